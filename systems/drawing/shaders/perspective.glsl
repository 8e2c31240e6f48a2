// This is included before the 3D shaders. It must agree with Sheet.height and Perspective.project.
uniform vec4 wells[40];   // x, y, strength, and width squared
uniform vec4 tints[40];   // each well's colour, and its core's radius squared
uniform vec3 throats[8];  // x, y, and the radius of the horizon
uniform int well_count, throat_count;
uniform float level;
uniform vec3 eye;  // the sine and cosine of its elevation, and its distance

// The gradient (xy) and the height (z) of the sheet at a point of the plane.
vec3 sheet(vec2 p) {
    vec3 sum = vec3(0.0, 0.0, -level);
    for (int k = 0; k < well_count; k++) {
        vec2 gap = p - wells[k].xy;
        float distance2 = dot(gap, gap), inverse_distance = inversesqrt(max(distance2, tints[k].w) + wells[k].w);
        sum += wells[k].z * inverse_distance * vec3(gap * inverse_distance * inverse_distance * step(tints[k].w, distance2), -1.0);
    }
    for (int k = 0; k < throat_count; k++) {
        vec2 gap = p - throats[k].xy;
        float r = length(gap), horizon = throats[k].z;
        float rise = 2.0 * sqrt(horizon * max(r - horizon, 0.0));  // Flamm's paraboloid
        sum += vec3(gap * 2.0 * horizon / max(r * rise, 0.01), rise);
    }
    return sum;
}

#ifdef VERTEX
void set_position_3d(vec3 p) {
    float depth = 1.0 + (p.y * eye.y - p.z * eye.x) / eye.z;
    // The third coordinate clips what is nearer than 0.05 of the eye's distance.
    gl_Position = vec4(2.0 * vec2(p.x, p.y * eye.x + p.z * eye.y) / size, depth - 0.1, depth);
}
#endif
