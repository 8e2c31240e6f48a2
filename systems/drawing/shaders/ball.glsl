// Draws a ball of Earth mode: a glossy sphere, with two pale quarters that show its spin.
VARYING vec2 local;       // the offset from the centre
flat VARYING vec4 style;  // colour and radius
flat VARYING vec2 turn;   // the cos and sin of the ball's angle
flat VARYING vec3 light;  // the direction to the light
#ifdef VERTEX
in vec3 disc, color, lighting;
in float angle;
void main() {
    vec2 place = clamp(disc.xy + (2.0 * quad_corner() - 1.0) * (disc.z + 1.0), vec2(0.0), size);
    local = place - disc.xy;
    style = vec4(min(color, 1.0), disc.z);
    turn = vec2(cos(angle), sin(angle));
    light = lighting;
    set_position(place);
}
#else
void main() {
    float radius = style.a;
    vec2 p = local / radius, turned = vec2(dot(p, turn), dot(p, vec2(-turn.y, turn.x)));
    vec3 normal = vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)));
    float detail = smoothstep(2.5, 8.0, radius);  // a tiny ball is unshaded, to stay visible
    float quarter = coverage(-sign(turned.x * turned.y) * min(abs(turned.x), abs(turned.y)) * radius);
    vec3 albedo = mix(style.rgb, vec3(1.0), 0.42 * quarter * detail);
    float specular = max(dot(normal, normalize(vec3(normalize(light.xy), 2.0))), 0.0);
    vec3 surface = albedo * (0.66 + 0.40 * dot(normal, light)) + 0.30 * pow(specular, 40.0);
    pixel = vec4(mix(style.rgb, surface, detail), 1.0) * coverage(length(local) - radius);
}
#endif
