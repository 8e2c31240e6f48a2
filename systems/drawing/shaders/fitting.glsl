// Draws a small machine part. Each fits in a square of twice its radius, turned by its angle.
// Software GL pays for every branch at every pixel, so each kind of part is a variant.
const float PI = 3.14159265;
VARYING vec2 local;
flat VARYING float radius, detail;  // the second is a motor's direction, or half a range of angles
#ifdef VERTEX
in vec3 spot;  // x, y and the radius
in vec2 turn;  // the angle and the detail
void main() {
    local = (2.0 * quad_corner() - 1.0) * (spot.z + 2.0);
    radius = spot.z;
    detail = turn.y;
    vec2 along = vec2(cos(turn.x), sin(turn.x));
    set_position(spot.xy + local.x * along + local.y * vec2(-along.y, along.x));
}
#else
uniform vec4 steel, iron, motor, accent;

float to_box(vec2 p, vec2 half_size, float rounding) {
    vec2 beyond = abs(p) - half_size + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding;
}
// Lay a colour over all that is inside an edge. `outlined` also gives it a dark border.
void paint(vec4 color, float gap) { pixel = mix(pixel, color, coverage(gap)); }
void outlined(vec4 color, float gap) {
    paint(iron, gap);
    paint(color, gap + clamp(0.12 * radius, 0.4, 1.1));
}

void main() {
    float r = length(local);
    vec4 dull = mix(steel, iron, 0.55);
    pixel = vec4(0.0);
#if defined(PIN)
    outlined(steel, r - radius);
#elif defined(PLATE)  // with a bolt in each corner
    outlined(dull, to_box(local, vec2(radius), 0.25 * radius));
    paint(steel, length(abs(local) - 0.6 * radius) - 0.12 * radius);
#elif defined(HINGE)
    outlined(steel, r - radius);
    paint(iron, r - 0.4 * radius);
#elif defined(WELD)  // a square with a cross
    outlined(steel, to_box(local, vec2(0.9 * radius), 0.1 * radius));
    paint(iron, to_segment(abs(local), vec2(0.0), vec2(0.45 * radius)) - 0.13 * radius);
#elif defined(MOTOR)  // two arrows chase each other; one that only holds is a ring
    vec2 p = local * vec2(1.0, detail < 0.0 ? -1.0 : 1.0) / radius;
    float ahead = (mod(atan(p.y, p.x), PI) - 2.0) * 0.7, aside = abs(length(p) - 0.7);
    float shaft = max(aside - 0.09, abs(ahead + 0.6) - 0.62);
    float head = max(-ahead, 0.85 * aside + 0.5 * ahead - 0.25);
    float gap = radius * (detail == 0.0 ? aside - 0.09 : min(shaft, head));
    paint(iron, gap - 0.8);
    paint(motor, gap);
#elif defined(LIMITS)  // the sector that it may turn in, with a stop at each side
    vec2 p = vec2(local.x, abs(local.y)), side = vec2(cos(min(detail, PI)), sin(min(detail, PI)));
    float to_side = to_segment(p, vec2(0.0), side * (radius - 1.0));
    float outside = atan(p.y, p.x) > detail ? to_side : -to_side;
    paint(0.3 * accent, max(r - radius, outside));
    paint(accent, min(max(abs(r - radius + 0.6) - 0.6, outside), to_side - 0.7));
#elif defined(NEEDLE)
    outlined(steel, to_segment(local, vec2(0.0), vec2(0.9 * radius, 0.0)) - max(0.07 * radius, 0.9));
#elif defined(NOZZLE)  // a barrel with a coloured lip, where the balls leave along x
    vec2 p = local / radius;
    vec4 shaded = mix(dull, steel, 0.75 * max(1.0 - 6.0 * p.y * p.y, 0.0));
    outlined(shaded, to_box(local + vec2(0.35 * radius, 0.0), radius * vec2(0.65, 0.42), 0.25 * radius));
    outlined(accent, to_box(local - vec2(0.25 * radius, 0.0), radius * vec2(0.16, 0.54), 0.08 * radius));
#elif defined(DRAIN)  // it darkens towards its middle, and three arms wind into it
    float depth = max(1.0 - r / radius, 0.0);
    float arm = abs(mod(3.0 * atan(local.y, local.x) - 7.0 * depth, 2.0 * PI) - PI) * r / 3.0;
    paint(vec4(0.01, 0.02, 0.05, 1.0) * min(0.4 + 1.1 * depth, 1.0), r - radius);
    pixel = mix(pixel, accent, 0.7 * (1.0 - depth) * coverage(max(0.5 * arm - 0.7, r - radius)));
    paint(accent, abs(r - radius) - 0.8);
#endif
}
#endif
