layout(location = 0) in vec3 positionInMesh;
layout(location = 1) in vec3 normalInMesh;
layout(location = 2) in vec2 texCoordIn;
layout(location = 3) in vec4 colourIn;

uniform usamplerBuffer influences; // A joint, and the bits of its weight.
uniform samplerBuffer matrixRows;  // Three a joint.
uniform int influencesPerVertex;
uniform bool flatten;

invariant gl_Position; // The passes that cut compare their depths.
out vec3 normal;
out vec2 texCoord;
out vec4 vertexColour;

void main()
{
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < influencesPerVertex; ++i) {
        uvec2 influence = texelFetch(influences, gl_VertexID * influencesPerVertex + i).xy;
        int first = 3 * int(influence.x);
        rows += uintBitsToFloat(influence.y) * mat3x4(texelFetch(matrixRows, first), texelFetch(matrixRows, first + 1),
                                                      texelFetch(matrixRows, first + 2));
    }
    vec3 position = vec4(positionInMesh, 1.0) * rows;

    // The cofactor matrix keeps normals square to a squashed surface.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = normalInMesh * mat3(cross(y, z), cross(z, x), cross(x, y));
    normal = turned / max(length(turned), 1e-30) * sign(dot(x, cross(y, z)));

    if (flatten)
        position = vec3(position.x + 0.18 * position.y, 0.0, position.z - 0.25 * position.y);
    texCoord = texCoordIn;
    vertexColour = colourIn;
    gl_Position = clipFromCharacter * vec4(position, 1.0);
}
