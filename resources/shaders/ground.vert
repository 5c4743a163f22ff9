uniform vec2 centre;
uniform float radius;
out vec2 place; // X and Z in character space.

void main()
{
    place = centre + (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * radius;
    gl_Position = clipFromCharacter * vec4(place.x, 0.0, place.y, 1.0);
}
