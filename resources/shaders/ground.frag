in vec2 place;
uniform vec2 centre;
uniform float radius;
uniform float cellMetres;
uniform vec4 groundColour;
uniform vec4 ink;
out vec4 colour;

// Lines a pixel wide, which fade before they are close enough to shimmer.
float grid(float spacing)
{
    vec2 cells = place / spacing;
    vec2 cellsPerPixel = fwidth(cells);
    vec2 pixelsToLine = abs(fract(cells - 0.5) - 0.5) / cellsPerPixel;
    float line = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
    return line * (1.0 - smoothstep(0.08, 0.4, max(cellsPerPixel.x, cellsPerPixel.y)));
}

void main()
{
    float lines = max(0.09 * grid(cellMetres), 0.22 * grid(10.0 * cellMetres));
    float opacity = 1.0 - smoothstep(0.3, 1.0, distance(place, centre) / radius);
    if (opacity <= 0.0)
        discard;
    colour = vec4(mix(groundColour.rgb, ink.rgb, lines), opacity);
}
