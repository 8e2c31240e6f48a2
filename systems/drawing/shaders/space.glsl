// Draws the background of Space mode: a faint nebula, and stars that are dimmer than any body.
FULL_SCREEN
#ifdef FRAGMENT
uniform vec4 space, nebula, nebula_warm, stars;

float clouds(vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * value_noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + 7.3;
        weight *= 0.52;
    }
    return sum;
}

// At most one star in each cell of a grid.
float starlight(vec2 p, float cell, float share, float radius) {
    vec2 id = floor(p / cell) + 17.0 * cell;
    vec2 at = (floor(p / cell) + 0.15 + 0.7 * vec2(hash(id + 101.0), hash(id + 211.0))) * cell;
    float bright = hash(id + 307.0), gap = length(p - at) / radius;
    return step(hash(id), share) * (0.2 + 0.8 * bright * bright * bright) * exp(-gap * gap);
}

void main() {
    vec2 p = (uv - 0.5) * size, q = p / 520.0;
    float off = dot(q, vec2(-0.45, 0.89)) + 0.5 * (clouds(q * 0.9 + 3.0) - 0.5);
    float band = exp(-2.6 * off * off);
    float cool = smoothstep(0.25, 0.85, clouds(q * 1.7 + 11.0));
    float warm = smoothstep(0.42, 0.85, clouds(q * 1.3 + 40.0));
    vec3 color = mix(space.rgb, nebula.rgb, nebula.a * cool * (0.22 + 0.78 * band));
    color = mix(color, nebula_warm.rgb, nebula_warm.a * warm * (0.15 + 0.85 * band));
    float light = 0.42 * starlight(p, 13.0, 0.10 + 0.30 * band, 0.62)
                + 0.85 * starlight(p, 61.0, 0.50, 0.85);
    vec3 tint = mix(stars.rgb, stars.bgr, value_noise(p / 23.0));
    pixel = vec4(mix(color, tint, stars.a * min(light, 1.0)) + dither(), 1.0);
}
#endif
