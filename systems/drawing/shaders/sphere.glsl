// What body.glsl and globe.glsl share: the inputs of a body in Space, its glow, and the light on
// its face. `faces/spheres.py` describes the inputs. Directions are right, up and towards the eye.
const float PLANET = 0.0, STAR = 1.0, HOLE = 2.0;
uniform float luminous;
flat VARYING vec4 disc, look, light, glow, tint, pole, meridian, cell;
// Software GL repeats at each pixel even what is the same for all, so the vertex stage does that.
flat VARYING vec4 quarter;  // the direction of longitude 90° east, and 1 over the radius
flat VARYING vec4 halfway;  // between the light and the eye, and 1 over the glow's reach
flat VARYING vec4 deep;     // the colour of the open sea, and how sharp the shore is
flat VARYING vec4 shallow;  // that of the coast, and the share of seas and clouds that heat leaves
flat VARYING vec4 night;    // the light of the night side, and that of the day side
flat VARYING vec3 melt;     // the heat in cracks, its fall beside them, and the lava's brightness
flat VARYING vec3 grown;    // from 0 to 1 with the radius: its shading, its face, a star's colour
#ifdef VERTEX
in vec4 disc_in, look_in, light_in, glow_in, tint_in, pole_in, meridian_in, cell_in;
void pass_inputs() {
    disc = disc_in, look = min(look_in, vec4(1.0, 1.0, 1.0, HOLE)), light = light_in;
    glow = min(glow_in, 1.0), tint = min(tint_in, 1.0);
    pole = pole_in, meridian = meridian_in, cell = cell_in;
    float radius = disc.z, heat = tint.a, cool = 1.0 - smoothstep(0.0, 0.7, heat);
    quarter = vec4(cross(pole.xyz, meridian.xyz), 1.0 / radius);
    halfway = vec4(normalize(light.xyz + vec3(0.0, 0.0, 1.001)), 1.0 / disc.w);
    deep = vec4(tint.rgb * (0.41 * tint.rgb + vec3(0.11, 0.14, 0.13)) + vec3(0.01, 0.03, 0.08), min(radius / 5.0, 300.0));
    shallow = vec4(tint.rgb * vec3(0.5, 0.72, 0.68) + 0.03, cool);
    // The night side is never black, and the smaller the body, the lighter it is.
    float dark = mix(0.42, mix(0.34, 0.21, luminous), smoothstep(6.0, 40.0, radius));
    night = vec4(dark * vec3(0.82, 0.92, 1.15), 1.04) * mix(0.35, 1.0, cool) * (1.2 - 0.2 * smoothstep(7.0, 24.0, radius));
    melt = vec3(1.05 * sqrt(heat), 2.0 - 1.35 * heat, min(12.0 * heat, 1.0));
    grown = smoothstep(vec3(2.5, 4.0, 8.0), vec3(6.0, 8.5, 60.0), vec3(radius));
}
#else
uniform vec2 plane;  // the normal of the plane z = 0: up the screen, and towards the eye
uniform sampler2D paint_map, form_map;  // as face_map.glsl makes them

float ramp(float low, float high, float x) { return clamp(x * (1.0 / (high - low)) - low / (high - low), 0.0, 1.0); }

// The glow of a PLANET, STAR or HOLE at a distance outside its edge, in a direction from its centre.
vec4 glow_at(float gap, vec2 direction, float kind) {
    float near = max(gap, 0.0) * halfway.w, fade = max(1.0 - near, 0.0), strength;
    vec3 color = glow.rgb;
    if (kind == HOLE) {  // a bright rim sets it off from the sky
        float rim = exp(-max(gap, 0.0) / (0.7 + 0.025 * min(disc.z, 200.0)));
        color *= mix(vec3(1.0, 0.62, 0.36), vec3(1.0), rim);
        strength = 0.42 / (1.0 + 7.0 * near) + 0.58 * rim;
    } else if (kind == STAR) {
        strength = 0.42 / (1.0 + 5.0 * near) + 0.58 / (1.0 + 260.0 * near * near);
    } else {  // air shines on the side of its star, and all round with the star behind it
        float sunward = ramp(-0.65, 0.4, dot(direction, light.xy) + 0.4 * light.z * light.z);
        strength = fade * max(max(sunward, 0.22), max(1.0 - grown.x, tint.a));
    }
    return glow.a * strength * fade * fade * vec4(color, 1.0 - luminous);
}

// How much of a pixel to keep, if only the half above the plane is drawn.
float upper_half(vec3 normal) { return 1.0 - light.w * coverage(dot(normal.yz, plane) * disc.z); }

// The direction of (x, y) in half turns. It is quicker than atan, and as good as a map needs.
float half_turns(float y, float x) {
    float t = (abs(y) - abs(x)) / (abs(y) + abs(x) + 1e-20), s = t * t;
    float angle = 0.25 + t * (0.318059 + s * (-0.102232 + s * (0.046557 - 0.012410 * s)));
    angle = x < 0.0 ? 1.0 - angle : angle;
    return y < 0.0 ? -angle : angle;
}

// Where the maps show the point that has this normal; and the light there from the east and north.
vec4 on_map(vec3 normal) {
    vec3 p = vec3(dot(normal, meridian.xyz), dot(normal, quarter.xyz), dot(normal, pole.xyz));
    float across = sqrt(dot(p.xy, p.xy) + 1e-12);
    vec2 at = vec2(0.5 * half_turns(p.y, p.x), half_turns(p.z, across));
    vec2 along = vec2(p.x * dot(light.xyz, quarter.xyz) - p.y * dot(light.xyz, meridian.xyz), dot(light.xyz, pole.xyz) - p.z * dot(light.xyz, normal));
    return vec4(cell.xy + cell.zw * (0.5 + at), along / across);
}

// A star is white-hot where the eye looks deep into it, and cooler at its limb and in dark lanes.
vec3 starlight(float facing, float boil) {
    float large = grown.z, heat = mix(sqrt(facing), 0.12 + 0.88 * facing, 0.7 * large) + boil;
    vec3 color = glow.rgb * mix(vec3(1.0), glow.rgb * glow.rgb, large * clamp(1.3 - 1.3 * heat, 0.0, 1.0));
    float white = mix(0.30 + 0.68 * heat, 1.0 * heat - 0.45, large) * mix(0.25, 1.0, luminous);
    return mix(color, vec3(1.0), clamp(white, 0.0, 1.0)) * clamp(1.0 + large * (0.7 * heat - 0.2), 0.15, 1.0);
}

// The light on a planet's face. `along` is from `on_map`, `relief` is the extra light that finer
// slopes catch, `sunlight` the share that no shadow takes, and `aloft` is 0 under the clouds.
vec3 daylight(vec3 normal, vec4 paint, vec4 form, vec2 along, float relief, float sunlight, float aloft) {
    float has_sea = pole.w, cloud = form.a * aloft * shallow.a;
    float sea = has_sea * shallow.a * clamp(0.5 + (0.5 - form.b) * deep.a, 0.0, 1.0);
    vec3 water = mix(deep.rgb, shallow.rgb, ramp(0.28, 0.52, form.b));
    vec3 albedo = mix(mix(paint.rgb + paint.a * (1.0 - has_sea) * tint.rgb, water, sea), vec3(0.97), cloud);

    relief = (relief - 1.6 * aloft * dot(form.rg - 0.5, along)) * (1.0 - sea * (0.55 + 0.42 * aloft)) * (1.0 - cloud);
    float height = dot(normal, light.xyz), haze = meridian.w * aloft;
    float shade = 1.0 - clamp(height + relief + 0.06 * haze, 0.0, 1.0);
    float day = (1.0 - shade * shade * (0.5 + 0.5 * shade)) * ramp(-0.1, 0.1, height) * sunlight;
    vec3 color = albedo * max(1.0 + 0.55 * relief, 0.3) * mix(night.rgb * (0.55 + 0.45 * min(12.0 * sunlight + shade * shade, 1.0)), vec3(night.a), day);

    float glint = 1.0 / (71.0 - 70.0 * dot(normal, halfway.xyz));
    color += sea * (1.0 - cloud) * day * aloft * glint * glint * vec3(0.42, 0.39, 0.32);
    float rim = 1.0 - normal.z, lit_air = 0.2 + 0.8 * ramp(-0.25, 0.3, height) * sunlight;
    color = mix(color, glow.rgb * lit_air, haze * rim * rim * (0.3 + 0.55 * rim));

    // Lava covers all at first, and draws back into the cracks as it cools.
    float molten = melt.x - melt.y * mix(form.b, paint.a, has_sea);
    vec3 lava = vec3(ramp(0.0, 0.55, molten), ramp(0.18, 1.05, molten), ramp(0.62, 1.35, molten)) * melt.z;
    color = color * (1.0 - lava.r) + lava + tint.a * vec3(0.16, 0.02, 0.0);
    // On a light sky, a dark edge sets off ice and clouds.
    return color * (1.0 - 0.35 * (1.0 - luminous) * rim * rim * aloft);
}
#endif
