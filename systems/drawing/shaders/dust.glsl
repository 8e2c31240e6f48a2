// One point for each body of a swarm: a bare speck, or a soft dot.
flat VARYING vec4 paint;
#ifdef VERTEX
uniform float width;  // in pixels
uniform float strength, luminous;
in vec4 speck;        // its offset from the middle of the view, seen from above, and its colour
void main() {
    vec2 offset = speck.xy;
    ivec3 bytes = (ivec3(int(speck.z)) >> ivec3(16, 8, 0)) & 255;
    paint = strength * vec4(vec3(bytes) / 255.0, 1.0 - luminous);
    gl_PointSize = width;
#ifdef DEEP
    put_in_depth(vec3(offset, sheet(offset).z));
#else
    put(0.5 * size + offset);
#endif
}
#elif defined(SPECKS)
void main() { pixel = paint; }
#else
void main() {
    vec2 p = 2.0 * gl_PointCoord - 1.0;
    float inside = max(1.0 - dot(p, p), 0.0);
    pixel = paint * inside * (0.5 + 0.5 * inside);
}
#endif
