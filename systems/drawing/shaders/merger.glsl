// Draws two bodies as they flow into one, like drops. Only what stands out from the merged body is
// drawn, since that body is on the screen already.
VARYING vec2 place;
flat VARYING vec3 guest, host, merged;  // each is a centre and a radius
flat VARYING vec4 guest_look, host_look;
#ifdef VERTEX
in vec4 box;
in vec3 guest_disc, host_disc, merged_disc;
in vec4 guest_style;  // the colour, and how molten the bodies are
in vec4 host_style;   // the colour, and the age from 0 to 1
void main() {
    place = clamp(mix(box.xy, box.zw, quad_corner()), vec2(0.0), size);
    guest = guest_disc;
    host = host_disc;
    merged = merged_disc;
    guest_look = guest_style;
    host_look = host_style;
    set_position(place);
}
#else
// The distance to two shapes, whose crease is filled with a neck of some width.
float joined(float first, float second, float width) {
    float neck = max(1.0 - abs(first - second) / width, 0.0);
    return min(first, second) - 0.25 * width * neck * neck;
}
void main() {
    float age = host_look.a, molten = guest_look.a;
    vec2 on_guest = (place - guest.xy) / guest.z, on_host = (place - host.xy) / host.z;
    float to_guest = (length(on_guest) - 1.0) * guest.z, to_host = (length(on_host) - 1.0) * host.z;
    float to_merged = length(place - merged.xy) - merged.z;
    float width = guest.z * (0.1 + 5.0 * age * (1.0 - age) * (1.0 - age));
    float gap = joined(to_host, to_merged, min(width, distance(host.xy, merged.xy)) + 1e-3);
    gap = joined(gap, to_guest, width);

    float share = smoothstep(-0.5, 0.5, (to_host - to_guest) / guest.z);
    vec2 across = mix(on_host, on_guest, share);
    float height = sqrt(max(1.0 - dot(across, across), 0.0));
    float day = smoothstep(-0.3, 0.9, dot(vec3(across, height), vec3(-0.35, 0.45, 0.82)));
    vec3 rock = mix(host_look.rgb, guest_look.rgb, share) * (0.25 + 0.7 * day);
    // The melt spreads from where they met, through cracks.
    vec2 grain = mat2(2.1, 1.5, -1.5, 2.1) * on_guest, fine = mat2(1.9, 1.2, -1.2, 1.9) * grain;
    float cracks = 1.0 - abs(value_noise(grain) + value_noise(fine + 9.0) - 1.0) * 2.0;
    float from_seam = abs(to_host - to_guest) / guest.z;
    float heat = molten * clamp(0.75 + 2.2 * age - 0.8 * from_seam + 0.5 * (cracks - 0.7), 0.0, 1.2);
    heat *= (0.66 + 0.3 * cracks * cracks) * (0.75 + 0.25 * height);
    vec3 lava = vec3(1.7, 0.95, 0.45) * vec3(heat, heat * heat, heat * heat * heat * heat);
    vec3 color = min(rock * (1.0 - min(1.6 * heat, 0.9)) + lava, 1.0);

    float proud = to_merged - gap + 0.5 * max(0.4 * guest.z - to_guest, 0.0);
    float opacity = max(smoothstep(0.0, 0.3 * guest.z, proud), 1.0 - coverage(to_merged + 1.0));
    opacity *= coverage(gap) * smoothstep(0.0, 0.5, proud);
    pixel = vec4(color, 1.0) * opacity * (1.0 - smoothstep(0.65, 1.0, age));
}
#endif
