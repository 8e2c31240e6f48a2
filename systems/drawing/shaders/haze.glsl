// The glow of a swarm: summed light, compressed so that the core keeps some shape.
COVER
#ifdef FRAGMENT
uniform sampler2D source;
void main() {
    vec3 light = texture(source, uv).rgb;
    pixel = vec4(light / (1.0 + light), 0.0);
}
#endif
