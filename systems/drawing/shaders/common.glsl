// This is included before every shader. Lengths are in window units, and output colours have
// premultiplied alpha.
uniform vec2 size;    // of the screen
uniform float ratio;  // the number of pixels in a window unit

#ifdef VERTEX
#define VARYING out
void set_position(vec2 place) {
    gl_Position = vec4(2.0 * place / size - 1.0, 0.0, 1.0);
#ifdef UPSIDE_DOWN
    gl_Position.y = -gl_Position.y;
#endif
}
// The corner of the quad that this vertex is. Each coordinate is 0 or 1.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
#else
#define VARYING in
layout(location = 0) out vec4 pixel;
// The fraction of a pixel that lies inside an edge. The distance is negative on the inside.
float coverage(float signed_distance) { return clamp(0.5 - signed_distance * ratio, 0.0, 1.0); }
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
// Noise that hides the banding of a dark gradient.
float dither() { return (hash(gl_FragCoord.xy) - 0.5) / 255.0; }
float to_segment(vec2 p, vec2 start, vec2 end) {
    vec2 line = end - start;
    return length(p - start - line * clamp(dot(p - start, line) / max(dot(line, line), 1e-9), 0.0, 1.0));
}
// The colour of the ground at a depth straight below a surface whose slope has this cosine.
vec3 soil_color(vec4 ground, vec4 turf, float depth, float cosine) {
    vec3 soil = mix(ground.rgb * 0.6, mix(ground.rgb, turf.rgb, 0.22), exp(-max(depth, 0.0) / 45.0));
    return mix(soil, turf.rgb, coverage(depth * cosine - 4.0));
}
#endif

// A shader that covers the screen writes FULL_SCREEN in place of its own vertex stage.
#ifdef VERTEX
#define FULL_SCREEN in vec2 corner; out vec2 uv; void main() { uv = corner; set_position(corner * size); }
#else
#define FULL_SCREEN in vec2 uv;
#endif
