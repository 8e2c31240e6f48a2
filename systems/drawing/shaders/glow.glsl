// Draws a soft ellipse or ring: a bloom, a flash, a shock wave, a spark, a flame or a puff of smoke.
VARYING vec2 local;  // 1 at the edge
flat VARYING vec4 profile, tint;
#ifdef VERTEX
in vec2 center;
in vec4 axes;   // the two half axes
in vec4 form;   // the radius of the peak, 1 / the width inside it, the sharpness, and the opacity
in vec4 color;  // the last number is the strength at the peak, which may exceed 1
void main() {
    local = 2.0 * quad_corner() - 1.0;
    profile = form;
    tint = color;
    set_position(center + local.x * axes.xy + local.y * axes.zw);
}
#else
void main() {
    float beyond = length(local) - profile.x;
    float away = min(max(beyond / (1.0 - profile.x), -beyond * profile.y), 1.0);
    float strength = tint.a * (1.0 - away) * (1.0 - away) / (1.0 + profile.z * away);
    // Strong light saturates each channel in turn, so its core is white, as on a photograph.
    vec4 amount = strength * vec4(tint.rgb, 1.0);
    amount = min(amount / (1.0 + 0.6 * amount), 1.0);
    vec3 paint = mix(tint.rgb, vec3(1.0, 0.93, 0.62), smoothstep(1.8, 5.0, strength));
    pixel = mix(vec4(amount.rgb, 0.0), amount.a * vec4(paint, 1.0), profile.w);
}
#endif
