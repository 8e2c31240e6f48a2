// All that is within a radius of a line, filled or in outline.
VARYING vec2 local;  // along and across the line, from its middle
flat VARYING vec3 measures;
flat VARYING vec4 paint;
#ifdef VERTEX
in vec4 ends;
in vec2 form;  // the radius, and the width of the outline or 0
in vec4 color;
void main() {
    vec2 line = ends.zw - ends.xy;
    float reach = 0.5 * length(line);
    vec2 along = reach > 0.0 ? normalize(line) : vec2(1.0, 0.0);
    local = (2.0 * quad_corner() - 1.0) * (vec2(reach, 0.0) + form.x + 0.5 * form.y + 1.0);
    measures = vec3(reach, form);
    paint = vec4(color.rgb * color.a, color.a);
    put(ends.xy + 0.5 * line + local.x * along + local.y * vec2(-along.y, along.x));
}
#else
void main() {
    float gap = length(vec2(max(abs(local.x) - measures.x, 0.0), local.y)) - measures.y;
    pixel = paint * coverage(measures.z > 0.0 ? abs(gap) - 0.5 * measures.z : gap);
}
#endif
