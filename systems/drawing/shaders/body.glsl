// Draws the small bodies of Space, many at once. Software GL pays for every branch at every pixel,
// so there are three variants: GLOWS draws only the wide glows, the plain one draws the discs, and
// MAPPED draws them with faces.
#include "sphere.glsl"
VARYING vec2 local;  // the offset from the centre
#ifdef VERTEX
void main() {
    pass_inputs();
#ifdef GLOWS
    float reach = disc.z + disc.w;
#else
    float reach = disc.z + 1.0;
#endif
    // Clip to the screen, so that a huge body costs no more than one that just fills it.
    vec2 place = clamp(disc.xy + (2.0 * quad_corner() - 1.0) * reach, vec2(0.0), size);
    local = place - disc.xy;
    set_position(place);
}
#else
void main() {
    float radius = disc.z, distance = length(local), inside = coverage(distance - radius);
#ifdef GLOWS
    pixel = glow_at(distance - radius, local / max(distance, 1e-3), look.a) * step(inside, 0.99);
#else
    vec2 p = local / max(radius, distance);
    vec3 normal = vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)));
    float rim = 1.0 - normal.z, day = smoothstep(-0.30, 0.85, dot(normal, light.xyz));
    vec3 surface = look.rgb * (0.27 + 0.78 * day) + rim * rim * (0.22 * look.rgb + 0.22 * day);
#ifdef MAPPED
    vec4 at = on_map(normal);
    vec3 face = daylight(normal, texture(paint_map, at.xy), texture(form_map, at.xy), at.zw, 0.0, 1.0, 1.0);
    surface = mix(surface, face, step(1e-6, cell.z) * grown.y);
#endif
    surface = mix(look.rgb, surface, grown.x);  // a dot is unshaded, to stay visible
    if (look.a == STAR) surface = starlight(normal.z, 0.0);
    if (look.a == HOLE) surface = vec3(0.0);
    pixel = vec4(surface, 1.0) * inside * upper_half(normal);
#endif
}
#endif
