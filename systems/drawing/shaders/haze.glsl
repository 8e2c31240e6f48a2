// The glow of a swarm: summed light, compressed so that the core keeps some shape.
COVER
#ifdef FRAGMENT
uniform sampler2D source;
void main() {
    vec3 light = texture(source, uv).rgb;
    // Where few points fall their glow is blotchy, so the faintest is held back.
    float most = max(light.r, max(light.g, light.b));
    light *= most / (most + 0.05);
    pixel = vec4(light / (1.0 + light), 0.0);
}
#endif
