// Goes before the shaders of the 3D view. It is the twin of Sheet.height and Perspective.project.
uniform vec4 wells[40];   // place, strength, and width squared
uniform vec4 tints[40];   // each well's colour, and its core's radius squared
uniform vec3 throats[8];  // place, and horizon
uniform int well_count, throat_count;
uniform float level;
uniform vec3 eye;  // the sine and cosine of its elevation, and its distance

// The sheet over a point of the plane: its slope, and its height.
vec3 sheet(vec2 p) {
    vec3 sum = vec3(0.0, 0.0, -level);
    for (int k = 0; k < well_count; k++) {
        vec2 gap = p - wells[k].xy;
        float square = dot(gap, gap), near = inversesqrt(max(square, tints[k].w) + wells[k].w);
        sum += wells[k].z * near * vec3(gap * near * near * step(tints[k].w, square), -1.0);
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
void put_in_depth(vec3 p) {
    float depth = 1.0 + (p.y * eye.y - p.z * eye.x) / eye.z;
    // The third coordinate clips what is nearer than 0.05 of the eye's distance.
    gl_Position = vec4(2.0 * vec2(p.x, p.y * eye.x + p.z * eye.y) / size, depth - 0.1, depth);
}
#endif
