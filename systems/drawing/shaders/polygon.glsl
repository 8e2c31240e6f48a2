// Draws one piece of a shaped body: a triangle of its face, or one of its bevelled edges.
const vec2 LIGHT = vec2(-0.6, 0.8);  // as for the balls
VARYING vec2 local;        // on a face, the offset from the centre of mass; on an edge, as in shape.glsl
flat VARYING vec4 style;   // the colour, and 1 for an edge
flat VARYING vec4 extent;  // a face's cos, sin, radius and width; an edge's half length and half width
#ifdef VERTEX
in vec4 ends;   // two corners
in vec3 third;  // the third corner, and 1 for an edge
in vec4 pose;   // the centre of mass, and the cos and sin of the body's angle
in vec4 look;   // the colour, and half the width of an edge
in vec2 form;   // the shape's radius and width
void main() {
    vec3 tint = min(look.rgb, 1.0);
    if (third.z == 0.0) {
        vec2 place = gl_VertexID == 0 ? ends.xy : gl_VertexID == 1 ? ends.zw : third.xy;
        local = place - pose.xy;
        style = vec4(tint, 0.0);
        extent = vec4(pose.zw, form);
        set_position(place);
        return;
    }
    vec2 line = ends.zw - ends.xy;
    float half_length = 0.5 * length(line);
    vec2 along = half_length > 0.0 ? normalize(line) : vec2(1.0, 0.0);
    float lit = dot(vec2(along.y, -along.x), LIGHT);
    vec3 shaded = lit > 0.0 ? mix(0.78 * tint, mix(tint, vec3(1.0), 0.4), lit) : tint * (0.78 + 0.33 * lit);
    local = (2.0 * quad_corner() - 1.0) * (vec2(half_length, 0.0) + look.a + 1.0);
    style = vec4(mix(tint, shaded, smoothstep(1.0, 5.0, form.y)), 1.0);
    extent = vec4(half_length, look.a, 0.0, 0.0);
    set_position(ends.xy + 0.5 * line + local.x * along + local.y * vec2(-along.y, along.x));
}
#else
void main() {
    if (style.a == 1.0) {
        float gap = length(vec2(max(abs(local.x) - extent.x, 0.0), local.y)) - extent.y;
        pixel = vec4(style.rgb, 1.0) * coverage(gap);
        return;
    }
    // A disc with two pale quarters marks the centre of mass, and shows the spin as a ball's do.
    vec2 own = vec2(dot(local, extent.xy), dot(local, vec2(-extent.y, extent.x)));
    float mark_radius = min(0.36 * extent.w, 8.0 + 0.1 * extent.w);
    float mark = coverage(length(own) - mark_radius) * smoothstep(2.0, 4.0, mark_radius);
    float quarter = coverage(-sign(own.x * own.y) * min(abs(own.x), abs(own.y)));
    vec3 albedo = mix(style.rgb, mix(0.8 * style.rgb, mix(style.rgb, vec3(1.0), 0.42), quarter), mark);
    pixel = vec4(albedo * (0.88 + 0.12 * dot(local, LIGHT) / extent.z), 1.0);
}
#endif
