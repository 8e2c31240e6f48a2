// Draws one large body of Space with its glow. The variant SHINING is a star, SHADED has shadows,
// and CLOSE adds detail that is finer than the maps.
// `faces/close_up.py` explains the anchor and the octaves.
#include "sphere.glsl"
VARYING vec2 local;  // the offset from the anchor
#ifdef VERTEX
uniform vec4 box;
void main() {
    pass_inputs();
    vec2 place = mix(box.xy, box.zw, quad_corner());
    local = place - disc.xy;
    set_position(place);
}
#else
uniform vec3 anchor;  // the normal there
uniform float aloft;
uniform vec3 boil;  // the weights of the three patterns of cells in a star's map
// The star and the bodies that cast shadows: a place and a radius each, in this body's radii.
uniform vec4 sun, casters[4];
uniform int caster_count;
uniform float has_rings;

uniform sampler2D detail_map;
uniform int octave_count;
uniform vec4 octave_origins[3];  // the anchor's place in the tile, and the tiles in a radius
uniform vec4 octave_depths[3];   // z and squash × depth at the anchor, less the lesser; squash; weight
uniform float roughness, raggedness;  // of the ground, and of shores and cracks

// The share of the star's disc that a point of the surface sees.
float sunlight_at(vec3 normal) {
    vec3 to_sun = sun.xyz - normal;
    float a = sun.w * inversesqrt(dot(to_sun, to_sun)), share = 1.0;
    to_sun = normalize(to_sun);
    for (int k = 0; k < caster_count; k++) {
        vec3 to_caster = casters[k].xyz - normal;
        float nearness = inversesqrt(dot(to_caster, to_caster)), b = casters[k].w * nearness;
        float apart = length(to_caster * nearness - to_sun);
        // The area of the lens that two discs share, to within a few hundredths.
        float t = clamp((a + b - apart) / (2.0 * min(a, b)), 0.0, 1.0);
        share *= 1.0 - min(b * b / (a * a), 1.0) * t * (0.35 + t * (1.15 - 0.5 * t));
    }
    float way = -dot(normal, pole.xyz) / dot(to_sun, pole.xyz);  // to the plane of the rings
    float r = length(normal + max(way, 0.0) * to_sun);
    return share * (1.0 - 0.85 * has_rings * smoothstep(1.24, 1.6, r) * (1.0 - smoothstep(1.9, 2.3, r)));
}

void main() {
    // Everything is measured from the anchor, so no two large numbers are subtracted.
    vec2 offset = local * quarter.w;
    float outward = dot(2.0 * anchor.xy + offset, offset), z_squared = anchor.z * anchor.z - outward;
    float distance = length(anchor.xy + offset), depth = z_squared / (1.0 + distance);
    vec3 normal = vec3((anchor.xy + offset) / max(distance, 1.0), sqrt(max(z_squared, 0.0)));
    vec4 at = on_map(normal), paint = texture(paint_map, at.xy), detail = vec4(0.0);
    float relief = 0.0, inside = coverage(-depth * disc.z);
#ifdef CLOSE
    // The tile lies on the side of a cube that the surface is most nearly parallel to.
    mat3 axes = mat3(meridian.xyz, quarter.xyz, pole.xyz);
    vec3 lean = abs(normal * axes);
    vec3 u = lean.x > max(lean.y, lean.z) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 v = lean.z > max(lean.x, lean.y) ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 u_axis = axes * u, v_axis = axes * v;
    vec2 gain = -outward / (vec2(normal.z + anchor.z, distance + length(anchor.xy)) + 1e-20);
    for (int k = 0; k < octave_count; k++) {
        vec4 origin = octave_origins[k], form = octave_depths[k];
        float down = 3.0 * max(depth, 0.0) * origin.w, squashed = step(form.z, 100.0), horizon = down * inversesqrt(down * (1.0 + down) + 1e-12);
        float z = min(form.x + gain.x, form.y + form.z * gain.y) * origin.w + 0.6 * squashed * horizon;
        vec3 way = vec3(offset * origin.w, z);
        vec2 in_tile = vec2(dot(origin.xyz, u) + dot(way, u_axis), dot(origin.xyz, v) + dot(way, v_axis));
        float edge_on = min(3.5 * mix(normal.z, horizon * 2.0, squashed), 1.0);  // it would shimmer
        detail += form.w * edge_on * (2.0 * textureLod(detail_map, in_tile, 0.0) - 1.0);
    }
    vec3 level_light = light.xyz - normal * dot(normal, light.xyz);
    // Ground under a high sun would look flat, so its detail is always lit from the side.
    level_light = normalize(level_light + 0.1 * (u_axis + v_axis));
    relief = -roughness * (detail.r * dot(u_axis, level_light) + detail.g * dot(v_axis, level_light));
#endif
#ifdef SHINING
    vec4 around = glow_at(-depth * disc.z, normal.xy, STAR);
    vec3 weights = mix(boil, boil.yzx, clamp(4.0 * paint.a - 2.0, 0.0, 1.0));  // out of step, by region
    float cells = dot(paint.rgb - 0.5, weights) + dot(detail.rba, weights) * 0.3;
    float spot = 1.0 - smoothstep(0.0, 0.22, paint.a), large = smoothstep(26.0, 50.0, disc.z);
    vec3 surface = starlight(normal.z, large * (0.55 * cells * (0.3 + 0.7 * normal.z) + 0.22 * (paint.a - 0.6) - 1.15 * spot));
    // Streamers stand over the brighter parts of the limb, and flames lick along it.
    float high = max(-depth, 0.0), flame = 1.0 - smoothstep(0.0, 0.01 + 0.09 * max(cells + paint.a - 0.5, 0.0), high);
    around *= 1.0 + large * aloft * 1.2 * (paint.a - 0.7) * smoothstep(0.0, 0.1, high);
    around.rgb *= mix(vec3(1.0), glow.rgb, 0.7 * large);
    around = mix(around, vec4(starlight(0.02, 0.0), 1.0), 0.6 * flame * large * aloft);
#else
    vec4 around = glow_at(-depth * disc.z, normal.xy, PLANET), form = texture(form_map, at.xy);
    float sunlight = 1.0;
#ifdef CLOSE
    form.b += detail.a * raggedness;
    form.a = clamp(form.a + detail.b * 1.4 * form.a * (1.0 - form.a), 0.0, 1.0);
    paint *= 1.0 + detail.b * (0.06 + 0.2 * roughness);
#endif
#ifdef SHADED
    sunlight = sunlight_at(normal);
#endif
    vec3 surface = daylight(normal, paint, form, at.zw, relief, sunlight, aloft);
#endif
    pixel = mix(around, vec4(surface, 1.0) * upper_half(normal), inside);
}
#endif
