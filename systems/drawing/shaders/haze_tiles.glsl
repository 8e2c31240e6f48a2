// Stretches the glow of a swarm over the screen. Software GL pays for each pixel, so this is done
// in square tiles, and those with no light in them are left out.
uniform sampler2D source;
VARYING vec2 uv;
#ifdef VERTEX
uniform int side;  // of a tile, in texels
in vec2 tile;      // its lowest texel
void main() {
    ivec2 texels = textureSize(source, 0);
    vec3 light = vec3(0.0);
    // The glow is blurred, so every second texel is enough to find it.
    for (int x = 0; x <= side; x += 2)
        for (int y = 0; y <= side; y += 2)
            light = max(light, texelFetch(source, min(ivec2(tile) + ivec2(x, y), texels - 1), 0).rgb);
    bool is_lit = max(light.r, max(light.g, light.b)) > 1.5 / 255.0;
    uv = (tile + quad_corner() * float(is_lit ? side : 0)) / vec2(texels);
    set_position(uv * size);
}
#else
void main() { pixel = texture(source, uv); }
#endif
