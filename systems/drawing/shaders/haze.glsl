// The glow of a swarm: its summed light is blurred, then tone-mapped so the core keeps detail.
FULL_SCREEN
#ifdef FRAGMENT
uniform sampler2D source;
void main() {
    // Each tap falls between texels, so nine of them cover a square of twenty-five.
    vec2 tap_spacing = 1.4 / vec2(textureSize(source, 0));
    vec3 light = vec3(0.0);
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            light += texture(source, uv + vec2(x, y) * tap_spacing).rgb
                   * (x == 0 ? 0.26 : 0.37) * (y == 0 ? 0.26 : 0.37);
    // Where few points fall their glow is blotchy, so the faintest glow is suppressed.
    float brightest = max(light.r, max(light.g, light.b));
    light *= brightest / (brightest + 0.05);
    pixel = vec4(light / (1.0 + light), 0.0);
}
#endif
