VARYING vec2 uv;
flat VARYING vec4 paint;
#ifdef VERTEX
in vec4 box, region, color;
void main() {
    vec2 corner = quad_corner();
    uv = region.xy + vec2(corner.x, 1.0 - corner.y) * region.zw;
    paint = vec4(color.rgb * color.a, color.a);
    put(box.xy + corner * box.zw);
}
#else
uniform sampler2D letters;
void main() { pixel = paint * texture(letters, uv).r; }
#endif
