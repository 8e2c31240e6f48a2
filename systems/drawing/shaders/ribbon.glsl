// Draws antialiased lines, and plain triangles.
VARYING vec2 edge;
VARYING vec4 vertex_color;
#ifdef VERTEX
in vec2 place;
in vec2 across;  // the offset from the middle of the line, and its half width; both 0 for a fill
in vec4 color;
void main() {
    edge = across.y > 0.0 ? across * ratio : vec2(0.0, 1.0);
    vertex_color = vec4(color.rgb * color.a, color.a);
    set_position(place);
}
#else
void main() { pixel = vertex_color * clamp(edge.y - abs(edge.x), 0.0, 1.0); }
#endif
