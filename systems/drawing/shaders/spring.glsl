// Draws a coiled spring from the side: a bright wire in front, and a darker one behind.
VARYING vec2 local;       // along the spring from its first end, and across it
flat VARYING vec4 coil;   // its length, its radius, its number of turns, and half the wire's width
#ifdef VERTEX
in vec4 ends;
in vec2 form;  // the radius, and the number of turns
void main() {
    vec2 line = ends.zw - ends.xy, corner = quad_corner();
    float span = length(line), wire = max(0.13 * form.x, 0.6), margin = wire + 2.0;
    vec2 along = span > 0.0 ? line / span : vec2(1.0, 0.0);
    local = vec2(mix(-margin, span + margin, corner.x), (2.0 * corner.y - 1.0) * (form.x + margin));
    coil = vec4(span, form, wire);
    set_position(ends.xy + local.x * along + local.y * vec2(-along.y, along.x));
}
#else
uniform vec4 steel, iron;
void main() {
    float lead = min(1.2 * coil.y, 0.12 * coil.x);  // the straight wire at each end
    float pitch = max((coil.x - 2.0 * lead) / coil.z, 0.01), last = coil.x - lead;
    float front = min(to_segment(local, vec2(0.0), vec2(lead, 0.0)),
                      to_segment(local, vec2(last, 0.0), vec2(coil.x, 0.0)));
    float nearest = floor((local.x - lead) / pitch);
    vec2 half_turn = vec2(0.25 * pitch, coil.y);
    for (float k = nearest; k <= nearest + 1.0; k++) {
        // The front wire crosses the axis at each whole turn. The first and last are halves.
        float turn = clamp(k, 0.0, coil.z);
        vec2 middle = vec2(lead + turn * pitch, 0.0);
        front = min(front, to_segment(local, middle - half_turn * sign(turn), middle + half_turn * sign(coil.z - turn)));
    }
    vec2 behind = vec2(lead + (clamp(nearest, 0.0, coil.z - 1.0) + 0.5) * pitch, 0.0);
    float back = to_segment(local, behind - half_turn * vec2(1.0, -1.0), behind + half_turn * vec2(1.0, -1.0));
    float outlined = smoothstep(0.6, 1.0, coil.w);
    pixel = mix(steel, iron, 0.33) * coverage(back - coil.w);
    pixel = mix(pixel, iron, outlined * coverage(front - coil.w - 0.7));
    pixel = mix(pixel, steel, coverage(front - coil.w));
}
#endif
