// Draws one point for each body of a swarm: a plain square with SPECKS, or else a soft dot.
flat VARYING vec4 vertex_color;
#ifdef VERTEX
uniform float width;  // in pixels
uniform float strength, luminous;
in vec4 speck;        // x and y from the middle of the view, the colour as 0xRRGGBB, and z
void main() {
    vec2 offset = speck.xy;
    ivec3 bytes = (ivec3(int(speck.z)) >> ivec3(16, 8, 0)) & 255;
    vertex_color = strength * vec4(vec3(bytes) / 255.0, 1.0 - luminous);
    gl_PointSize = width;
#ifdef DEEP
    set_position_3d(vec3(offset, sheet(offset).z + speck.w));
#else
    set_position(0.5 * size + offset);
#endif
}
#elif defined(SPECKS)
void main() { pixel = vertex_color; }
#else
void main() {
    vec2 p = 2.0 * gl_PointCoord - 1.0;
    float inside = max(1.0 - dot(p, p), 0.0);
    pixel = vertex_color * inside * (0.5 + 0.5 * inside);
}
#endif
