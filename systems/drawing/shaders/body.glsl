// Draws a body as a lit sphere with a halo.
const float PLANET = 0.0, STAR = 1.0, BALL = 2.0, HOLE = 3.0;
VARYING vec2 local;        // the offset from the centre
flat VARYING vec2 extent;  // the radius, and how far the halo reaches beyond it
flat VARYING vec4 style;   // colour and kind
flat VARYING vec4 facing;  // the direction to the light, and the cos and sin of the body's angle
flat VARYING vec4 light_3d;    // that direction in 3D, and 1 if only the upper half is drawn
#ifdef VERTEX
in vec4 disc, look, lighting;
in float angle;
void main() {
    // Clip to the screen, so that a huge body costs no more than one that just fills it.
    vec2 place = clamp(disc.xy + (2.0 * quad_corner() - 1.0) * (disc.z + disc.w), vec2(0.0), size);
    local = place - disc.xy;
    extent = disc.zw;
    style = vec4(min(look.rgb, 1.0), look.a);
    facing = vec4(lighting.xy, cos(angle), sin(angle));
    light_3d = vec4(normalize(lighting.xyz), lighting.w);
    set_position(place);
}
#else
uniform float luminous;
uniform vec2 pole;  // in 3D, the components of the plane's normal up the screen and to the eye
uniform vec3 hole_glow;
void main() {
    float radius = extent.x, gap = length(local) - radius, inside = coverage(gap);
    float halo = clamp(1.0 - gap / extent.y, 0.0, 1.0);
    vec3 tint = style.rgb, surface = tint;
    vec2 p = local / radius;
    vec3 normal = vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)));
    vec2 body_frame = vec2(dot(p, facing.zw), dot(p, vec2(-facing.w, facing.z)));
    float glow = 0.0, latitude = dot(normal.yz, pole);
    if (style.a == HOLE) {
        // No light leaves it, so it is black, and a bright rim sets it off from the sky.
        float outside = max(gap, 0.0), rim = exp(-outside / (0.7 + 0.025 * min(radius, 200.0)));
        surface = vec3(0.0);
        tint = mix(hole_glow * vec3(1.0, 0.62, 0.36), hole_glow, rim);
        glow = halo * halo * (0.42 / (1.0 + 7.0 * outside / extent.y) + 0.58 * rim);
    } else if (style.a == STAR) {
        // On a light sky a white star would be invisible, so there it gets its full colour.
        tint /= mix(max(max(tint.r, tint.g), max(tint.b, 0.01)), 1.0, luminous);
        surface = mix(tint, vec3(1.0), mix(0.25, 1.0, luminous) * (0.30 + 0.68 * sqrt(normal.z)));
        float near = max(gap, 0.0) / extent.y;
        glow = halo * halo * (0.42 / (1.0 + 5.0 * near) + 0.58 / (1.0 + 260.0 * near * near));
    } else {
        float diffuse = dot(normal, light_3d.xyz);
        float detail = smoothstep(2.5, 8.0, radius);  // a tiny body is unshaded, to stay visible
        if (style.a == BALL) {
            // Two pale quarters show the spin.
            float quarter = coverage(-sign(body_frame.x * body_frame.y) * min(abs(body_frame.x), abs(body_frame.y)) * radius);
            vec3 albedo = mix(tint, vec3(1.0), 0.42 * quarter * detail);
            float specular = max(dot(normal, normalize(vec3(facing.xy, 2.0))), 0.0);
            surface = albedo * (0.66 + 0.40 * diffuse) + 0.30 * pow(specular, 40.0);
        } else {
            float belt = (pole.y > 0.0 ? latitude : body_frame.y) + 0.05 * sin(5.0 * body_frame.x + 9.0 * body_frame.y) * normal.z;
            float belts = sin(11.0 * belt) + 0.6 * sin(23.0 * belt + 5.0 * facing.z);
            vec3 albedo = tint * (1.0 + 0.045 * belts * smoothstep(8.0, 30.0, radius));
            float rim = 1.0 - normal.z, day = smoothstep(-0.30, 0.85, diffuse);
            surface = albedo * (0.27 + 0.78 * day) + rim * rim * (0.22 * tint + 0.22 * day);
            float sunward = 0.5 + 0.5 * dot(p, facing.xy) / max(length(p), 1.0);
            glow = mix(0.42, 0.12 + 0.30 * sunward, detail) * halo * halo * halo;
        }
        surface = mix(tint, surface, detail);
    }
    pixel = mix(glow * vec4(tint, 1.0 - luminous), vec4(surface, 1.0), inside);
    pixel *= 1.0 - light_3d.w * inside * coverage(latitude * radius);
}
#endif
