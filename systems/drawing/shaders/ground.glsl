// Draws hills and other fixed ground.
VARYING vec3 depths;
#ifdef VERTEX
in vec2 place;
in vec3 soil;  // the depth below the surface, the height above the floor, and the slope's cosine
void main() {
    depths = soil;
    set_position(place);
}
#else
uniform vec4 ground, turf;
void main() {
    // Where the floor is higher than this surface, the floor is the surface.
    bool under_floor = -depths.y > depths.x;
    float depth = under_floor ? -depths.y : depths.x;
    pixel = vec4(soil_color(ground, turf, depth, under_floor ? 1.0 : depths.z) + dither(), 1.0);
}
#endif
