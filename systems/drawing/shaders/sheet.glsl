// A disc of grid, bent by the masses. It lets the sky through, and fades out at its rim.
VARYING vec3 spot;  // on the plane, and the height there
VARYING vec4 line, fill;
uniform vec3 hub;   // where the mesh's rings start: a place, and a radius
#ifdef VERTEX
in vec3 polar;       // a direction, and the share of the way out
uniform float reach; // the disc's radius
uniform vec4 color;
uniform float luminous;
void main() {
    // Rings crowd around the hub, where a throat is steep, and end on a rim about the middle.
    float t = polar.z, out_to = t * t * (1.0 + 0.12 - 1.1 * t + t * t) / (0.12 + 0.9 * t);
    out_to = hub.z > 0.0 ? out_to : t * (0.65 + 0.35 * t * t);
    vec2 p = hub.xy * (1.0 - out_to * out_to) + polar.xy * (hub.z + reach * out_to);
    // The mesh is drawn together at each well, so that a narrow one has enough vertices.
    vec3 glow = vec3(0.0);
    vec2 pull = vec2(0.0);
    float pulls = 0.0;
    for (int k = 0; k < well_count; k++) {
        vec2 gap = wells[k].xy - p;
        float near = wells[k].w / (wells[k].w + 0.3 * max(dot(gap, gap) - tints[k].w, 0.0));
        float weight = near * near * step(wells[k].w + tints[k].w, 900.0);
        pull += gap * weight;
        pulls += weight;
        glow += tints[k].rgb * near * near;
    }
    p += 0.55 * pull / max(pulls, 1.0);
    vec3 surface = sheet(p);
    spot = vec3(p, surface.z);
    put_in_depth(spot);

    vec3 normal = normalize(vec3(-surface.xy, 1.0));
    float steep = length(normal.xy), lit = max(dot(normal, vec3(-0.55, -0.45, 0.70)), 0.0);
    float fade = 1.0 - smoothstep(0.35, 1.0, length(p) / reach);
    float tinted = min(max(glow.r, max(glow.g, glow.b)), 1.0);
    vec3 paint = mix(color.rgb, glow / max(max(glow.r, max(glow.g, glow.b)), 1e-3), 0.8 * tinted * luminous);
    line = vec4(paint, 1.0) * color.a * fade * (0.34 + 0.6 * steep + 0.3 * tinted);
    fill = vec4(paint * (0.03 + 0.17 * lit * lit * lit * lit + 0.13 * tinted), mix(0.12, 0.35, luminous)) * fade;
}
#else
uniform vec4 grid;    // the complex factor from the plane to cells, and the cell at the middle
uniform float finer;  // how much the lines between every other one show
uniform float rings;  // spaces a round grid's rings, which are at equal steps of height
uniform float azimuth;
void main() {
#ifdef ROUND  // not a branch, since software GL would run both sides
    vec2 gap = spot.xy - hub.xy;
    float r = max(length(gap), 1e-3), spokes = 96.0 / 6.2831853;
    vec2 cells = vec2(rings * sqrt(max(r - hub.z, 0.0)) + 0.5, spokes * (atan(gap.y, gap.x) + azimuth));
    // The angle jumps on one side, so its rate is taken from the direction.
    vec2 change = vec2(fwidth(cells.x), spokes * length(fwidth(gap / r)));
#else
    vec2 cells = grid.zw + vec2(grid.x * spot.x - grid.y * spot.y, grid.y * spot.x + grid.x * spot.y);
    vec2 change = fwidth(cells);
#endif
    vec2 apart = 1.0 / (change * ratio);  // window units between lines
    vec2 on = clamp(1.1 - abs(fract(cells + 0.5) - 0.5) * apart, 0.0, 1.0);
    on *= mix(vec2(1.0), vec2(finer), step(0.5, fract(0.5 * cells + 0.25)));
    on *= clamp(0.16 * apart - 0.15, 0.0, 1.0);  // lines too close together would shimmer
    pixel = fill + line * max(on.x, on.y) * (1.0 - fill);
}
#endif
