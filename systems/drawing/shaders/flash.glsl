// Draws the flash of a merge: a fading core inside an expanding ring.
VARYING vec2 local;
flat VARYING float age;
#ifdef VERTEX
in vec4 burst;  // x, y, the final radius, and the age from 0 to 1
void main() {
    local = 2.0 * quad_corner() - 1.0;
    age = burst.w;
    set_position(burst.xy + local * burst.z);
}
#else
uniform vec4 color;
void main() {
    float r = length(local), remaining = 1.0 - age;
    float front = (r - 0.9 * (1.0 - remaining * remaining * remaining)) / 0.05;
    float core = pow(max(1.0 - r, 0.0), 3.0) * 2.2 * remaining * remaining * remaining;
    pixel = color * min(core + 0.5 * remaining * remaining * exp(-front * front), 1.0);
}
#endif
