// Goes before every shader. Lengths are window units, and colours come out premultiplied.
uniform vec2 size;    // of the screen
uniform float ratio;  // pixels to a window unit

#ifdef VERTEX
#define VARYING out
void put(vec2 place) { gl_Position = vec4(2.0 * place / size - 1.0, 0.0, 1.0); }
// This vertex's corner of a quad, each coordinate 0 or 1.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
#else
#define VARYING in
out vec4 pixel;
// How much of a pixel is inside an edge that is this far away; negative is inside.
float coverage(float gap) { return clamp(0.5 - gap * ratio, 0.0, 1.0); }
float hash(vec2 p) {
    uvec2 n = uvec2(ivec2(floor(p)) + 32768) * uvec2(1597334677u, 3812015801u);
    uint h = (n.x ^ n.y) * 1597334677u;
    h = (h ^ (h >> 15)) * 2246822519u;
    return float(h >> 8) / 16777216.0;
}
float value_noise(vec2 p) {
    vec2 f = smoothstep(0.0, 1.0, fract(p)), e = vec2(0.0, 1.0);
    return mix(mix(hash(p), hash(p + e.yx), f.x), mix(hash(p + e), hash(p + e.yy), f.x), f.y);
}
// Hides the bands of a dark gradient.
float dither() { return (hash(gl_FragCoord.xy) - 0.5) / 255.0; }
#endif

// A shader that covers the screen defines no vertex stage of its own, and says COVER instead.
#ifdef VERTEX
#define COVER in vec2 corner; out vec2 uv; void main() { uv = corner; put(corner * size); }
#else
#define COVER in vec2 uv;
#endif
