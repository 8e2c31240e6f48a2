// Makes the two maps of a face, in longitude and latitude, from a seed and a `Recipe`.
//   paint: a colour, and how much of the body's own colour to add to it.
//          With seas, the distance from a crack takes the place of that share.
//          For a star: three patterns of cells, and how bright the region is.
//   form:  the slope to the east and to the north; the height of the land, with the shore at a
//          half, or on a dry body the distance from a crack; and the cover of cloud.
flat VARYING vec4 map;  // its corner and its size, in texels
#ifdef VERTEX
in vec4 region;
in vec2 rows;  // the first row to make, and the one after the last
void main() {
    map = region;
    set_position(region.xy + mix(vec2(0.0, rows.x), vec2(region.z, rows.y), quad_corner()));
}
#else
layout(location = 1) out vec4 form;
const int ROCK = 0, DESERT = 1, OCEAN = 2, ICE = 3, LAVA = 4, GIANT = 5, STAR = 6;
uniform int style, seed, storms, streaks, neighbours;
uniform float craters, relief, stir, clouds, charted;
uniform vec4 great_storm;  // its direction and its radius
uniform sampler2D chart;   // of a real body: its colours, and 0 in seas and plains or else 1
const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
const uvec3 PRIMES = uvec3(1597334677u, 3812015801u, 2798796415u);
float finest;  // the highest frequency that the map can hold

// Four random numbers from -0.5 to 0.5.
vec4 scramble(uint h) {
    h = (h ^ (h >> 15)) * 2246822519u;
    h = (h ^ (h >> 13)) * 3266489917u;
    return vec4(ivec4((uvec4(h) >> uvec4(0u, 8u, 16u, 24u)) & 255u)) / 255.0 - 0.5;
}
uint key_of(vec3 cell, int salt) {
    uvec3 n = uvec3(ivec3(cell) + 4096) * PRIMES;
    return n.x + n.y + n.z + uint(seed) * 2654435761u + uint(salt) * 668265263u;
}
vec4 random(int salt) { return scramble(key_of(vec3(0.0), salt)); }

// Four fields of fractal noise, and the gradient of the first.
vec4 fractal(vec3 p, float frequency, float gain, int salt, out vec3 gradient) {
    vec4 sum = vec4(0.0);
    mat3 turn = TURN;
    gradient = vec3(0.0);
    for (float weight = 1.0; frequency < finest; weight *= gain, frequency *= 2.03) {
        vec3 q = turn * p * frequency + 0.37, f = fract(q), s = f * f * (3.0 - 2.0 * f);
        uint h = key_of(floor(q), salt++), x = PRIMES.x, y = PRIMES.y, z = PRIMES.z;
        vec4 a = scramble(h), b = scramble(h + y), c = scramble(h + z), d = scramble(h + y + z);
        vec4 da = scramble(h + x) - a, db = scramble(h + x + y) - b;
        vec4 dc = scramble(h + x + z) - c, dd = scramble(h + x + y + z) - d;
        a += s.x * da, b += s.x * db, c += s.x * dc, d += s.x * dd;
        vec4 low = mix(a, b, s.y), high = mix(c, d, s.y);
        float share = weight * min(finest / frequency - 1.0, 1.0);
        sum += share * mix(low, high, s.z);
        vec3 rise = vec3(mix(mix(da.x, db.x, s.y), mix(dc.x, dd.x, s.y), s.z), mix(b.x - a.x, d.x - c.x, s.z), high.x - low.x);
        gradient += share * frequency * (6.0 * f * (1.0 - f) * rise) * turn;
        turn = TURN * turn;
    }
    return sum;
}

// Winds the sphere up around each storm. `eye` is 1 in the middle of a small one.
vec3 swirl(vec3 p, out float eye) {
    eye = 0.0;
    for (int k = 0; k < storms; k++) {
        vec4 r = random(100 + k), storm = vec4(normalize(r.xyz + 1e-3), (style == GIANT ? 0.05 : 0.2) * (1.0 + r.w));
        if (k == 0 && great_storm.w > 0.0) storm = great_storm;
        vec3 gap = (p - storm.xyz) / storm.w * vec3(1.0, 1.0, style == GIANT ? 1.6 : 1.0);
        float near = exp(-dot(gap, gap)), angle = 2.6 * near * sign(storm.z);
        p = mix(storm.xyz * dot(storm.xyz, p), p, cos(angle)) + sin(angle) * cross(storm.xyz, p);
        eye = max(eye, near * min(float(k), 1.0));
    }
    return p;
}

// The slope of the craters, and how much they brighten the ground. Space is cut into cells of
// many sizes. A cell may hold a ball, and a crater lies where the sphere cuts that ball.
vec4 pockmarks(vec3 p, float share) {
    vec4 sum = vec4(0.0);
    mat3 turn = TURN;
    int salt = 200;
    for (float frequency = 1.7 + 2.0 * charted; craters > 0.0 && frequency < 0.3 * finest; frequency *= 1.17) {
        vec3 up = turn * p, q = up * frequency + 0.31 * float(salt);
        uint key = key_of(floor(q), salt++);
        vec4 r = scramble(key), age = scramble(key + 1u);
        float ball = 0.22 + 0.14 * r.w;
        vec3 gap = fract(q) - 0.5 - r.xyz * (1.0 - 3.4 * ball);
        float above = dot(gap, up), radius = sqrt(max(ball * ball - above * above, 1e-9));
        gap -= above * up;
        float x = length(gap) / radius, apron = 1.0 - smoothstep(0.9, 1.7, x);
        float there = step(age.x + 0.5, share) * smoothstep(1.0, 3.0, radius / frequency * finest * 1.5);
        float wall = smoothstep(0.3, 0.85, x) * (1.0 - smoothstep(0.85, 1.02, x));
        float slope = wall - 0.45 * smoothstep(0.92, 1.1, x) * apron * apron;
        float fresh = smoothstep(0.25, 0.5, age.y) * min(frequency / 12.0, 1.0);
        sum.xyz += there * (0.5 + 0.6 * age.y) * slope * normalize(gap + 1e-9) * turn;
        sum.w += there * (0.3 * fresh * apron + 0.07 * wall - 0.07 * (1.0 - smoothstep(0.4, 0.8, x)));
        turn = TURN * mat3(turn[1], turn[2], turn[0]);
    }
    return sum;
}

// The distance to the nearest edge between plates of crust.
float plates(vec3 q) {
    vec2 nearest = vec2(9.0);
    for (int k = 0; k < neighbours; k++) {  // a uniform, so that the loop is not unrolled
        vec3 cell = floor(q - 0.5) + vec3(k & 1, (k >> 1) & 1, k >> 2);
        float d = length(cell + 0.5 + 0.62 * scramble(key_of(cell, 300)).xyz - q);
        nearest = vec2(min(nearest.x, d), min(nearest.y, max(nearest.x, d)));
    }
    return nearest.y - nearest.x;
}

// Long cracks in ice: arcs of circles.
float arcs(vec3 p, vec4 fade) {
    float sum = 0.0;
    for (int k = 0; k < streaks; k++) {
        vec4 r = random(400 + k);
        float width = 0.002 + 0.03 * r.w * r.w, blur = width + 1.0 / finest;
        float off = (dot(p, normalize(r.xyz + 1e-3)) - 0.8 * r.w) / blur;
        sum += width / blur * exp(-off * off) * smoothstep(-0.12, 0.2, dot(fade, r.wzyx) + dot(p, r.yzx));
    }
    return min(sum, 1.0);
}

float belts(float latitude, int salt) {
    float at = floor(latitude);
    return mix(scramble(key_of(vec3(at), salt)).x, scramble(key_of(vec3(at + 1.0), salt)).x, smoothstep(0.2, 0.8, latitude - at));
}

vec4 on_chart(vec3 p) {
    return texture(chart, 0.5 + vec2(0.5 * atan(p.y, p.x + 1e-9), atan(p.z, length(p.xy))) / 3.1415927);
}

void main() {
    // The first and last texels lie on the seam and on the poles, so no sampler needs to wrap.
    vec2 angles = ((gl_FragCoord.xy - map.xy - 0.5) / (map.zw - 1.0) - 0.5) * vec2(6.2831853, 3.1415927);
    vec3 east = vec3(-sin(angles.x), cos(angles.x), 0.0);
    vec3 p = vec3(cos(angles.y) * vec2(east.y, -east.x), sin(angles.y)), slope, unused;
    finest = map.z / 8.0;
    bool gas = style == GIANT, star = style == STAR;
    float eye, polar = abs(p.z);
    vec3 wound = swirl(p, eye), base = gas ? wound * vec3(1.0, 1.0, 2.6) : p;
    vec4 drift = fractal(base, gas ? 3.5 : 2.3, 0.55, 0, unused);
    vec4 land = fractal(base + drift.xyz * (gas ? 0.2 : 0.16), gas ? 6.0 : 1.5, 0.58, 20, slope);
    vec3 wind = star ? p : (wound + 0.17 * drift.yzw) * vec3(1.0, 1.0, style == OCEAN ? 1.7 : 1.0);
    vec4 fine = fractal(wind, star ? 9.0 : 3.6, star ? 0.92 : 0.68, 40, unused);

    float oval = length((p - great_storm.xyz) * vec3(1.0, 1.0, 1.6)) / max(great_storm.w, 1e-3);
    vec3 flow = mix(p + 0.3 * stir * land.yzx, wound + stir * land.yzx * vec3(2.0, 2.0, 0.4 + 1.2 * smoothstep(-0.2, 0.25, drift.w)), smoothstep(1.1, 1.7, oval));
    vec3 charted_at = gas ? flow : p + stir * (0.5 * drift.xyz + fine.yzw);
    vec4 known = on_chart(charted_at);
    // Deserts and forests may wander farther than coasts.
    if (style == OCEAN) known.rgb = on_chart(p + 0.085 * fine.wyz * (1.0 - 0.8 * polar * polar)).rgb;
    float upland = mix(1.0 - smoothstep(0.04, 0.2, land.y + 0.15 * fine.z), known.a, charted);
    vec4 pits = pockmarks(p, craters * (0.25 + 0.75 * upland));
    float lines = arcs(p + 0.05 * drift.xyz + 0.008 * fine.xyz, land) * (0.8 + 0.6 * fine.w);
    float crust = min(2.4 * plates(3.3 * p + 0.6 * drift.xyz + 0.16 * fine.xyz), 0.2 + 2.6 * abs(fine.w) + 5.0 / finest) * (1.15 + 1.5 * land.z) + 0.25 * max(drift.w, 0.0);
    float level = crust, cloud = 0.0, grain = 1.0 + 0.2 * fine.y + pits.w, rugged = 0.4 + 0.6 * upland;
    vec4 paint;
    if (style == ROCK) {
        paint = vec4(0.43, 0.42, 0.41, 0.42) * mix(0.62, 1.0, upland) * grain;
    } else if (style == DESERT) {
        paint = mix(vec4(0.17, 0.13, 0.11, 0.36), vec4(0.25, 0.19, 0.12, 0.66), smoothstep(-0.25, 0.12, 0.5 * fine.z - land.y)) * grain;
        paint = mix(paint, vec4(0.93, 0.92, 0.9, 0.04), smoothstep(0.94, 0.96, polar + 0.07 * fine.w));
    } else if (style == OCEAN) {
        float ice = smoothstep(0.91, 0.93, polar + 0.09 * land.w + 0.03 * fine.w) * (1.0 - charted);
        float height = land.x - 0.07, dry = land.y + 0.5 * fine.y + 0.3 * exp(-30.0 * (polar - 0.4) * (polar - 0.4));
        level = max(mix(0.5 + 1.7 * height, 0.5 + (known.a - 0.5) * (0.9 + 0.5 * land.x) + 0.13 * fine.z, charted), 0.6 * ice);
        paint = mix(vec4(0.17, 0.37, 0.15, 0.0), vec4(0.74, 0.64, 0.41, 0.0), smoothstep(-0.05, 0.45, dry));
        paint = mix(paint, vec4(0.44, 0.4, 0.33, 0.0), smoothstep(0.15, 0.4, height)) * grain;
        paint = mix(paint, vec4(0.93, 0.96, 0.98, 0.0), max(ice, smoothstep(0.52, 0.62, height + 0.3 * polar * polar + 0.2 * fine.z)));
        // Clouds gather at the equator and in the storm tracks, and leave the deserts clear.
        float desert = charted * known.a * smoothstep(0.1, 0.3, known.r - known.b);
        float damp = fine.x + 0.25 * drift.w + 0.09 * cos(6.5 * angles.y) + 0.2 * eye - 0.3 * desert;
        damp += clouds - 0.5;
        cloud = 0.68 * smoothstep(0.02, 0.45, damp) + 0.28 * smoothstep(-0.2, 0.3, damp + 0.5 * fine.z);
        rugged = smoothstep(-0.2, 0.3, land.z);
        grain += (0.35 * land.w + 0.3 * fine.z) * (1.0 - known.b) - 0.04;
    } else if (style == ICE) {
        paint = mix(vec4(0.66, 0.69, 0.72, 0.26), vec4(0.3, 0.34, 0.4, 0.5), smoothstep(-0.15, 0.35, land.y + 0.4 * fine.z)) * (0.5 + 0.5 * grain);
        paint = mix(paint, vec4(0.08, 0.12, 0.2, 0.5), 0.8 * lines);
    } else if (style == LAVA) {
        paint = vec4(0.26, 0.23, 0.22, 0.25) * (grain + 0.6 * land.y);
    } else if (gas) {
        float latitude = wound.z + stir * land.x, count = 7.0 + 4.0 * random(500).x;
        float narrow = belts(latitude * 37.0, 502) * min(finest / 37.0, 1.0);
        float belt = 0.22 * sin(latitude * count * 1.9 + float(seed)) + 0.35 * belts(latitude * count, 501) + 0.35 * belts(latitude * count * 2.3, 503) + 0.22 * narrow + 0.25 * land.w;
        paint = mix(vec4(0.0, 0.0, 0.02, 0.62), vec4(0.06, 0.05, 0.04, 0.86), smoothstep(-0.5, -0.05, belt));
        paint = mix(paint, vec4(0.66, 0.62, 0.55, 0.32), smoothstep(-0.15, 0.5, belt)) * (1.0 + 0.12 * (narrow + fine.y));
        oval += 0.35 * land.y;
        paint = mix(paint, vec4(0.7, 0.66, 0.6, 0.28), 0.7 * (1.0 - smoothstep(0.85, 1.15, oval)));
        paint = mix(paint, vec4(0.16, 0.0, 0.0, 0.6 + 0.3 * land.z), 1.0 - smoothstep(0.62, 0.8, oval));
        paint *= 1.0 - 0.25 * smoothstep(0.75, 1.0, polar);
        cloud = 0.6 * smoothstep(0.45, 0.8, eye);
        grain = 1.0 + min(stir * 9.0 + 0.05, 0.3) * (0.6 * narrow + 0.6 * land.w);
    } else {
        paint = vec4(0.5 + 0.62 * fine.xyz + 0.3 * drift.yzw, 0.62 + 0.35 * drift.x + 0.2 * fine.w);
        paint.a = max(paint.a, 0.25) * (1.0 - smoothstep(0.55, 0.85, land.y + 0.5 * drift.w + 0.12 * fine.w - 0.6 * polar * polar + 0.1));
    }
    vec3 real = known.rgb * grain * mix(vec3(1.0), vec3(0.74, 0.55, 0.42), lines);
    pixel = mix(paint, vec4(real, 0.0), charted);
    if (style == OCEAN) pixel.a = crust;
    slope = slope * relief * rugged + pits.xyz;
    form = vec4(0.5 + 0.5 * vec2(dot(slope, east), dot(slope, cross(p, east))), level, cloud);
}
#endif
