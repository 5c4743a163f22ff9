layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normalIn; // For a line, X is its width in pixels.
layout(location = 2) in vec4 colourIn;

out vec3 normal;
out vec4 vertexColour;

void main()
{
    normal = normalIn;
    vertexColour = colourIn;
    gl_Position = clipFromCharacter * vec4(position, 1.0);
}
