// Draws the background of Earth mode: the sky, distant hills and the ground.
FULL_SCREEN
#ifdef FRAGMENT
uniform vec4 sky, horizon, ground, turf;
uniform vec2 origin;  // where the world's origin is on the screen

float ridge(float x) { return 0.5 + 0.28 * sin(x) + 0.15 * sin(2.3 * x + 1.0) + 0.07 * sin(5.1 * x); }

void main() {
    vec2 p = uv * size;
    float height = p.y - origin.y;
    float up = origin.y < -size.y ? 0.3 + 0.7 * uv.y : clamp(height / size.y, 0.0, 1.0);
    vec3 color = mix(sky.rgb, horizon.rgb, (1.0 - up) * (1.0 - up) * (1.0 - 0.4 * up));
    // Parallax: the farther the hills are, the less they move as the view pans.
    float far = 130.0 * ridge((p.x - 0.1 * origin.x) / 210.0 + 2.0);
    float near = 72.0 * ridge((p.x - 0.25 * origin.x) / 150.0);
    color = mix(color, sky.rgb, 0.20 * coverage(height - far));
    color = mix(color, mix(sky.rgb, ground.rgb, 0.45), 0.32 * coverage(height - near));
    vec3 soil = soil_color(ground, turf, -height, 1.0);
    pixel = vec4(mix(color, soil, coverage(height)) + dither(), 1.0);
}
#endif
