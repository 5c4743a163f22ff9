in vec3 normal;
in vec4 vertexColour;
out vec4 colour;

void main()
{
    colour = vertexColour;
    if (dot(normal, normal) > 0.0)
        colour.rgb = toDisplay(shade(toLinear(colour.rgb), normal) * 1.15);
}
