// A core that dies away inside a ring that spreads.
VARYING vec2 local;
flat VARYING float age;
#ifdef VERTEX
in vec4 burst;  // place, reach, and age from 0 to 1
void main() {
    local = 2.0 * quad_corner() - 1.0;
    age = burst.w;
    put(burst.xy + local * burst.z);
}
#else
uniform vec4 color;
void main() {
    float r = length(local), left = 1.0 - age;
    float front = (r - 0.9 * (1.0 - left * left * left)) / 0.05;
    float core = pow(max(1.0 - r, 0.0), 3.0) * 2.2 * left * left * left;
    pixel = color * min(core + 0.5 * left * left * exp(-front * front), 1.0);
}
#endif
