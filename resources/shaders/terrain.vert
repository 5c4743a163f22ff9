layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normalIn;

out vec3 place;
out vec3 normal;

void main()
{
    place = position;
    normal = normalIn;
    gl_Position = clipFromCharacter * vec4(position, 1.0);
}
