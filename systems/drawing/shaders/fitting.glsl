// Draws a small machine part. Each fits in a square of twice its radius, turned by its angle.
const float PIN = 0.0, PLATE = 1.0, HINGE = 2.0, WELD = 3.0, MOTOR = 4.0, LIMITS = 5.0;
const float NEEDLE = 6.0, NOZZLE = 7.0, DRAIN = 8.0, PI = 3.14159265;
VARYING vec2 local;
flat VARYING vec3 form;  // the radius, the kind, and a motor's direction or half a range of angles
#ifdef VERTEX
in vec4 spot;  // x, y, the radius and the kind
in vec2 turn;  // the angle, and the last of `form`
void main() {
    local = (2.0 * quad_corner() - 1.0) * (spot.z + 2.0);
    form = vec3(spot.zw, turn.y);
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
    paint(color, gap + clamp(0.12 * form.x, 0.4, 1.1));
}

void main() {
    float radius = form.x, kind = form.y, r = length(local);
    vec4 dull = mix(steel, iron, 0.55);
    pixel = vec4(0.0);
    if (kind == PIN) {
        outlined(steel, r - radius);
    } else if (kind == PLATE) {  // with a bolt in each corner
        outlined(dull, to_box(local, vec2(radius), 0.25 * radius));
        paint(steel, length(abs(local) - 0.6 * radius) - 0.12 * radius);
    } else if (kind == HINGE) {
        outlined(steel, r - radius);
        paint(iron, r - 0.4 * radius);
    } else if (kind == WELD) {  // a square with a cross
        outlined(steel, to_box(local, vec2(0.9 * radius), 0.1 * radius));
        paint(iron, to_segment(abs(local), vec2(0.0), vec2(0.45 * radius)) - 0.13 * radius);
    } else if (kind == MOTOR) {  // two arrows chase each other; one that only holds is a ring
        vec2 p = local * vec2(1.0, form.z < 0.0 ? -1.0 : 1.0) / radius;
        float ahead = (mod(atan(p.y, p.x), PI) - 2.0) * 0.7, aside = abs(length(p) - 0.7);
        float shaft = max(aside - 0.09, abs(ahead + 0.6) - 0.62);
        float head = max(-ahead, 0.85 * aside + 0.5 * ahead - 0.25);
        float gap = radius * (form.z == 0.0 ? aside - 0.09 : min(shaft, head));
        paint(iron, gap - 0.8);
        paint(motor, gap);
    } else if (kind == LIMITS) {  // the sector that it may turn in, with a stop at each side
        vec2 p = vec2(local.x, abs(local.y)), side = vec2(cos(min(form.z, PI)), sin(min(form.z, PI)));
        float to_side = to_segment(p, vec2(0.0), side * (radius - 1.0));
        float outside = atan(p.y, p.x) > form.z ? to_side : -to_side;
        paint(0.3 * accent, max(r - radius, outside));
        paint(accent, min(max(abs(r - radius + 0.6) - 0.6, outside), to_side - 0.7));
    } else if (kind == NEEDLE) {
        outlined(steel, to_segment(local, vec2(0.0), vec2(0.9 * radius, 0.0)) - max(0.07 * radius, 0.9));
    } else if (kind == NOZZLE) {  // a barrel with a coloured lip, where the balls leave along x
        vec2 p = local / radius;
        vec4 shaded = mix(dull, steel, 0.75 * max(1.0 - 6.0 * p.y * p.y, 0.0));
        outlined(shaded, to_box(local + vec2(0.35 * radius, 0.0), radius * vec2(0.65, 0.42), 0.25 * radius));
        outlined(accent, to_box(local - vec2(0.25 * radius, 0.0), radius * vec2(0.16, 0.54), 0.08 * radius));
    } else {  // the drain darkens towards its middle, and three arms wind into it
        float depth = max(1.0 - r / radius, 0.0);
        float arm = abs(mod(3.0 * atan(local.y, local.x) - 7.0 * depth, 2.0 * PI) - PI) * r / 3.0;
        paint(vec4(0.01, 0.02, 0.05, 1.0) * min(0.4 + 1.1 * depth, 1.0), r - radius);
        pixel = mix(pixel, accent, 0.7 * (1.0 - depth) * coverage(max(0.5 * arm - 0.7, r - radius)));
        paint(accent, abs(r - radius) - 0.8);
    }
}
#endif
