// Lines with smooth edges, and plain triangles.
VARYING vec2 edge;
VARYING vec4 paint;
#ifdef VERTEX
in vec2 place;
in vec2 across;  // the offset from the middle of the line, and its half width; both 0 for a fill
in vec4 color;
void main() {
    edge = across.y > 0.0 ? across * ratio : vec2(0.0, 1.0);
    paint = vec4(color.rgb * color.a, color.a);
    put(place);
}
#else
void main() { pixel = paint * clamp(edge.y - abs(edge.x), 0.0, 1.0); }
#endif
