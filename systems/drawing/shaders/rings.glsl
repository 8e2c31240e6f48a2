// Draws Saturn's rings over the planet, which hides their far side and casts its shadow on them.
VARYING vec2 local;  // the offset from the centre, in radii
uniform vec3 disc;   // the planet's centre and radius
#ifdef VERTEX
in vec4 box;
void main() {
    vec2 place = mix(box.xy, box.zw, quad_corner());
    local = (place - disc.xy) / disc.z;
    set_position(place);
}
#else
uniform vec3 pole, light;
uniform float luminous;
float band(float r, float inner, float outer, float blur) {
    return clamp((min(r + 0.5 * blur, outer) - max(r - 0.5 * blur, inner)) / blur, 0.0, 1.0);
}
void main() {
    float open = abs(pole.z) < 1e-3 ? 1e-3 : pole.z;
    vec3 p = vec3(local, -dot(local, pole.xy) / open);
    float r = length(p), blur = max(fwidth(r), 1e-5);
    // The C, B and A rings, with the Cassini division and the Encke gap.
    float c = band(r, 1.24, 1.53, blur), b = band(r, 1.53, 1.95, blur);
    float a = band(r, 2.03, 2.27, blur) - band(r, 2.21, 2.22, blur);
    vec3 scales = vec3(17.0, 61.0, 230.0), waves = sin(r * scales + 2.0 * sin(r * scales * 0.37));
    float grooves = dot(waves * clamp(1.5 - blur * scales, 0.0, 1.0), vec3(0.06, 0.05, 0.04));
    float alpha = (0.28 * c + 0.92 * b + 0.68 * a + 0.08 * band(r, 1.95, 2.03, blur)) * (1.0 + grooves);
    vec3 color = mix(vec3(0.70, 0.66, 0.60), vec3(0.90, 0.81, 0.65), b) * (1.0 + grooves);
    float behind = step(dot(p, light), 0.0), off_axis = length(cross(p, light));
    color *= (1.0 - 0.8 * behind * (1.0 - smoothstep(0.98, 1.02, off_axis))) * mix(0.72, 1.0, luminous);
    alpha *= 1.0 - step(p.z, 0.0) * coverage((length(local) - 1.0) * disc.z);
    pixel = vec4(color, 1.0) * min(alpha, 1.0) * smoothstep(3.0, 6.0, disc.z);
}
#endif
