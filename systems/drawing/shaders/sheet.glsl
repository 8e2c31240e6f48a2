// Draws the sheet of the 3D view: a translucent disc with a grid, which fades out at its rim.
VARYING vec3 spot;  // on the plane, and the height there
VARYING vec4 line, fill;
uniform vec3 hub;   // the centre (xy) and the radius (z) of the mesh's innermost ring
#ifdef VERTEX
in vec3 polar;       // a direction, and the fraction of the way to the rim
uniform float reach; // the disc's radius
uniform vec4 color;
uniform float luminous;
void main() {
    // Rings are dense near the hub, where a throat is steep. The last is centred on the view.
    float t = polar.z, outward = t * t * (1.0 + 0.12 - 1.1 * t + t * t) / (0.12 + 0.9 * t);
    outward = hub.z > 0.0 ? outward : t * (0.65 + 0.35 * t * t);
    vec2 p = hub.xy * (1.0 - outward * outward) + polar.xy * (hub.z + reach * outward);
    // Vertices are moved toward each well, so that a narrow well has enough of them.
    vec3 glow = vec3(0.0);
    vec2 shift = vec2(0.0);
    float total_weight = 0.0;
    for (int k = 0; k < well_count; k++) {
        vec2 gap = wells[k].xy - p;
        float near = wells[k].w / (wells[k].w + 0.3 * max(dot(gap, gap) - tints[k].w, 0.0));
        float weight = near * near * step(wells[k].w + tints[k].w, 900.0);
        shift += gap * weight;
        total_weight += weight;
        glow += tints[k].rgb * near * near;
    }
    p += 0.55 * shift / max(total_weight, 1.0);
    vec3 surface = sheet(p);
    spot = vec3(p, surface.z);
    set_position_3d(spot);

    vec3 normal = normalize(vec3(-surface.xy, 1.0));
    float steep = length(normal.xy), diffuse = max(dot(normal, vec3(-0.55, -0.45, 0.70)), 0.0);
    float fade = 1.0 - smoothstep(0.35, 1.0, length(p) / reach);
    float tinted = min(max(glow.r, max(glow.g, glow.b)), 1.0);
    vec3 grid_color = mix(color.rgb, glow / max(max(glow.r, max(glow.g, glow.b)), 1e-3), 0.8 * tinted * luminous);
    line = vec4(grid_color, 1.0) * color.a * fade * (0.34 + 0.6 * steep + 0.3 * tinted);
    fill = vec4(grid_color * (0.03 + 0.17 * diffuse * diffuse * diffuse * diffuse + 0.13 * tinted), mix(0.12, 0.35, luminous)) * fade;
}
#else
uniform vec4 grid;    // the complex factor from the plane to cells, and the cell at the middle
uniform float finer;  // the opacity of every second grid line
uniform float rings;  // sets the spacing of a polar grid's rings, which are at equal height steps
uniform float azimuth;
void main() {
#ifdef ROUND  // not a branch, since software GL would run both sides
    vec2 gap = spot.xy - hub.xy;
    float r = max(length(gap), 1e-3), spokes = 96.0 / 6.2831853;
    vec2 cells = vec2(rings * sqrt(max(r - hub.z, 0.0)) + 0.5, spokes * (atan(gap.y, gap.x) + azimuth));
    // The angle jumps on one side, so its derivative is taken from the direction.
    vec2 change = vec2(fwidth(cells.x), spokes * length(fwidth(gap / r)));
#else
    vec2 cells = grid.zw + vec2(grid.x * spot.x - grid.y * spot.y, grid.y * spot.x + grid.x * spot.y);
    vec2 change = fwidth(cells);
#endif
    vec2 line_spacing = 1.0 / (change * ratio);  // window units between lines
    vec2 on_line = clamp(1.1 - abs(fract(cells + 0.5) - 0.5) * line_spacing, 0.0, 1.0);
    on_line *= mix(vec2(1.0), vec2(finer), step(0.5, fract(0.5 * cells + 0.25)));
    on_line *= clamp(0.16 * line_spacing - 0.15, 0.0, 1.0);  // lines too close together would shimmer
    pixel = fill + line * max(on_line.x, on_line.y) * (1.0 - fill);
}
#endif
