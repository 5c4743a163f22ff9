in float height;
uniform vec4 top;
uniform vec4 bottom;
out vec4 colour;

void main()
{
    colour = mix(bottom, top, height);
}
