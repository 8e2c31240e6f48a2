// Redraws a box of the picture as a point mass bends it, by the thin-lens equation
// β = θ (1 − θE² / θ²).
VARYING vec2 place;
uniform vec4 box;  // the two corners of what is redrawn
#ifdef VERTEX
in vec2 corner;
void main() {
    place = mix(box.xy, box.zw, corner);
    set_position(place);
}
#else
uniform sampler2D source;
uniform vec2 center;
uniform float einstein;  // the radius θE of the ring
uniform vec2 fading;     // the bending fades out between these radii
uniform float tilt;      // how much further behind the mass the top of the picture is
uniform vec4 ring;       // the light of a far source that is exactly behind the mass
uniform float gain, luminous;
void main() {
    vec2 image = place - center;
    float squared = max(dot(image, image), 1e-6), radius = sqrt(squared);
    float bend = einstein * einstein / squared * max(1.0 + tilt * image.y / radius, 0.0);
    bend *= 1.0 - smoothstep(fading.x, fading.y, radius);
    vec2 from = clamp(place - bend * image, box.xy + 0.5 / ratio, box.zw - 0.5 / ratio);
    vec3 color = texture(source, from / size).rgb;
    // A star is a point, so it brightens as it is magnified.
    float near_ring = bend * bend / (1.0 + bend * bend * bend * bend) * 2.0;
    color *= 1.0 + gain * near_ring * near_ring;
    float miss = (1.0 - bend) * radius / (1.5 + 0.045 * einstein);
    float along = dot(image, vec2(0.8, 0.6)), arcs = along * along / squared;
    float light = ring.a * near_ring * (0.12 + 0.88 * arcs * arcs * arcs) / (1.0 + miss * miss);
    pixel = vec4(color * (1.0 - light * (1.0 - luminous)) + light * ring.rgb, 1.0);
}
#endif
