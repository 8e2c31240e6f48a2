// What body.glsl and globe.glsl share: the inputs of a body in Space, its glow, and the light on
// its face. `faces/spheres.py` describes the inputs. Directions are right, up and towards the eye.
const float PLANET = 0.0, STAR = 1.0, HOLE = 2.0;
flat VARYING vec4 disc, look, light, glow, tint, pole, meridian, cell;
#ifdef VERTEX
in vec4 disc_in, look_in, light_in, glow_in, tint_in, pole_in, meridian_in, cell_in;
void pass_inputs() {
    disc = disc_in, look = min(look_in, vec4(1.0, 1.0, 1.0, HOLE)), light = light_in;
    glow = min(glow_in, 1.0), tint = min(tint_in, 1.0);
    pole = pole_in, meridian = meridian_in, cell = cell_in;
}
#else
uniform float luminous;
uniform vec2 plane;  // the normal of the plane z = 0: up the screen, and towards the eye
uniform sampler2D paint_map, form_map;  // as face_map.glsl makes them

// The glow at a distance outside the edge, in a direction from the centre.
vec4 glow_at(float gap, vec2 direction) {
    float near = max(gap, 0.0) / disc.w, fade = max(1.0 - near, 0.0), strength;
    vec3 color = glow.rgb;
    if (look.a == HOLE) {  // a bright rim sets it off from the sky
        float rim = exp(-max(gap, 0.0) / (0.7 + 0.025 * min(disc.z, 200.0)));
        color *= mix(vec3(1.0, 0.62, 0.36), vec3(1.0), rim);
        strength = 0.42 / (1.0 + 7.0 * near) + 0.58 * rim;
    } else if (look.a == STAR) {
        strength = 0.42 / (1.0 + 5.0 * near) + 0.58 / (1.0 + 260.0 * near * near);
    } else {  // air shines on the side of its star, and all round with the star behind it
        float sunward = smoothstep(-0.5, 0.5, dot(direction, light.xy) + 0.4 * light.z * light.z);
        float evenness = max(1.0 - smoothstep(2.5, 8.0, disc.z), tint.a);
        strength = fade * mix(0.22 + 0.78 * sunward, 1.0, evenness);
    }
    return glow.a * strength * fade * fade * vec4(color, 1.0 - luminous);
}

// How much of a pixel to keep, if only the half above the plane is drawn.
float upper_half(vec3 normal) { return 1.0 - light.w * coverage(dot(normal.yz, plane) * disc.z); }

// Where the maps show the point that has this normal.
vec2 on_map(vec3 normal) {
    float longitude = atan(dot(normal, cross(pole.xyz, meridian.xyz)), dot(normal, meridian.xyz) + 1e-9);
    float latitude = asin(clamp(dot(normal, pole.xyz), -1.0, 1.0));
    return cell.xy + cell.zw * (0.5 + vec2(0.5 * longitude, latitude) / 3.14159265);
}

// A star is white-hot where the eye looks deep into it, and cooler at its limb and in dark lanes.
vec3 starlight(float facing, float boil) {
    float large = smoothstep(8.0, 60.0, disc.z), heat = sqrt(facing) + boil;
    vec3 color = pow(max(glow.rgb, 0.02), vec3(1.0 + large * 2.6 * clamp(1.0 - heat, 0.0, 1.3)));
    float white = mix(0.30 + 0.68 * heat, 0.9 * heat - 0.42, large) * mix(0.25, 1.0, luminous);
    return mix(color, vec3(1.0), clamp(white, 0.0, 1.0)) * clamp(1.0 + large * (0.7 * heat - 0.3), 0.15, 1.0);
}

// The light on a planet's face. `relief` is the extra light that small slopes catch, `sunlight`
// the share that no shadow takes, and `aloft` is 0 if the eye is under the clouds.
vec3 daylight(vec3 normal, vec4 paint, vec4 form, float relief, float sunlight, float aloft) {
    float heat = tint.a, cool = 1.0 - smoothstep(0.0, 0.7, heat), has_sea = pole.w;
    float shore = max(3.0 / disc.z, 0.002), cloud = form.a * aloft * cool;
    float sea = has_sea * cool * smoothstep(-shore, shore, 0.5 - form.b);
    vec3 water = mix(tint.rgb * tint.rgb * 0.50 + vec3(0.01, 0.03, 0.09), tint.rgb * vec3(0.6, 0.8, 0.72) + 0.03,
                     0.18 + 0.62 * smoothstep(0.25, 0.55, form.b));
    vec3 albedo = mix(mix(paint.rgb + paint.a * tint.rgb, water, sea), vec3(0.97), cloud);

    vec3 east = normalize(cross(pole.xyz, normal) + 1e-6);
    vec2 slope = 2.0 * form.rg - 1.0, along = vec2(dot(east, light.xyz), dot(cross(normal, east), light.xyz));
    relief = (relief - 0.8 * aloft * dot(slope, along)) * (1.0 - sea * (0.55 + 0.42 * aloft)) * (1.0 - cloud);
    float height = dot(normal, light.xyz), haze = meridian.w * aloft;
    float diffuse = max(height + relief + 0.06 * haze, 0.0);
    float day = 1.55 * diffuse / (diffuse + 0.55) * smoothstep(-0.12, 0.12, height) * sunlight;
    // The night side is never black, and the smaller the body, the lighter it is.
    float night = mix(0.42, mix(0.34, 0.21, luminous), smoothstep(6.0, 40.0, disc.z));
    vec3 ambient = night * vec3(0.82, 0.92, 1.15);
    vec3 color = albedo * mix(0.35, 1.0, cool) * mix(ambient, vec3(1.05, 1.03, 1.0), day);
    color *= max(1.0 + 0.55 * relief, 0.3) * (1.2 - 0.2 * smoothstep(7.0, 24.0, disc.z));

    float glint = max(dot(normal, normalize(light.xyz + vec3(0.0, 0.0, 1.001))), 0.0);
    glint = 1.0 / (1.0 + 70.0 * (1.0 - glint));
    color += sea * (1.0 - cloud) * day * aloft * glint * glint * vec3(0.42, 0.39, 0.32);
    float rim = 1.0 - normal.z, lit_air = 0.2 + 0.8 * smoothstep(-0.3, 0.35, height) * sunlight;
    color = mix(color, glow.rgb * lit_air, haze * rim * rim * (0.3 + 0.55 * rim));

    // Lava covers all at first, and draws back into the cracks as it cools.
    float crust = mix(form.b, min(abs(form.b - 0.5) * 2.2, 1.0), has_sea);
    float molten = 1.05 * sqrt(heat) - crust * (2.0 - 1.35 * heat);
    vec3 lava = smoothstep(vec3(-0.1, 0.05, 0.5), vec3(0.6, 1.1, 1.4), vec3(molten)) * min(12.0 * heat, 1.0);
    color = color * (1.0 - lava.r) + lava + heat * vec3(0.16, 0.02, 0.0);
    // On a light sky, a dark edge sets off ice and clouds.
    return color * (1.0 - 0.35 * (1.0 - luminous) * rim * rim * aloft);
}
#endif
