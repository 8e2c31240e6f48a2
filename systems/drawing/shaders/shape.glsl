// Draws a capsule, which is all points within a radius of a line segment, filled or in outline.
VARYING vec2 local;  // along and across the line, from its middle
flat VARYING vec3 dimensions;
flat VARYING vec4 vertex_color;
#ifdef VERTEX
in vec4 ends;
in vec2 form;  // the radius, and the width of the outline or 0
in vec4 color;
void main() {
    vec2 line = ends.zw - ends.xy;
    float half_length = 0.5 * length(line);
    vec2 along = half_length > 0.0 ? normalize(line) : vec2(1.0, 0.0);
    local = (2.0 * quad_corner() - 1.0) * (vec2(half_length, 0.0) + form.x + 0.5 * form.y + 1.0);
    dimensions = vec3(half_length, form);
    vertex_color = vec4(color.rgb * color.a, color.a);
    set_position(ends.xy + 0.5 * line + local.x * along + local.y * vec2(-along.y, along.x));
}
#else
void main() {
    float gap = length(vec2(max(abs(local.x) - dimensions.x, 0.0), local.y)) - dimensions.y;
    pixel = vertex_color * coverage(dimensions.z > 0.0 ? abs(gap) - 0.5 * dimensions.z : gap);
}
#endif
