// Draws a line of text from a region of the text atlas.
VARYING vec2 uv;
flat VARYING vec4 vertex_color;
#ifdef VERTEX
in vec4 box, region, color;
void main() {
    vec2 corner = quad_corner();
    uv = region.xy + vec2(corner.x, 1.0 - corner.y) * region.zw;
    vertex_color = vec4(color.rgb * color.a, color.a);
    set_position(box.xy + corner * box.zw);
}
#else
uniform sampler2D letters;
void main() { pixel = vertex_color * texture(letters, uv).r; }
#endif
