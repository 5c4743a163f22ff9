in vec3 place;
in vec3 normal;

uniform vec2 centre;
uniform float radius;
uniform float cellMetres;
uniform vec4 groundColour;

out vec4 colour;

void main()
{
    vec2 away = abs(place.xz - centre) / radius;
    float opacity = 1.0 - smoothstep(0.75, 1.0, pow(pow(away.x, 6.0) + pow(away.y, 6.0), 1.0 / 6.0));
    if (opacity <= 0.0)
        discard;
    // A low sun, since gentle slopes barely show under the lights that ride with the camera.
    float sun = dot(normalize(normal), normalize(vec3(-0.7, 0.55, 0.45)));
    vec3 lit = groundColour.rgb * (0.5 + 0.9 * sun);
    // Tiles, against which a sliding foot is seen. They fade before they are small enough to shimmer.
    vec2 cells = place.xz / cellMetres;
    float blur = length(fwidth(cells));
    vec2 wave = clamp((abs(fract(cells / 2.0) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0);
    colour = vec4(lit * (1.0 + 0.03 * wave.x * wave.y * (1.0 - smoothstep(0.3, 0.8, blur))), opacity);
}
