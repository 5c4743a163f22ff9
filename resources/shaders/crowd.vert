layout(location = 0) in vec3 fromJoint; // At rest, along the character's axes.
layout(location = 1) in vec3 normalAtRest;
layout(location = 2) in vec4 ownColour; // Alpha is its share against the member's colour.
layout(location = 3) in float slot;

// For each member: its colour, and then for each slot a quaternion, and a position with a scale.
uniform samplerBuffer members;
uniform int texelsPerMember;

out vec4 vertexColour;

vec3 turned(vec4 turn, vec3 vector)
{
    return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

void main()
{
    int first = gl_InstanceID * texelsPerMember;
    vec4 member = texelFetch(members, first);
    vec4 turn = texelFetch(members, first + 1 + 2 * int(slot));
    vec4 place = texelFetch(members, first + 2 + 2 * int(slot));
    gl_Position = clipFromCharacter * vec4(place.xyz + place.w * turned(turn, fromJoint), 1.0);

    // Lit here, since most of a crowd's triangles are no bigger than a pixel. What has no normal is a shadow.
    if (normalAtRest == vec3(0.0))
        vertexColour = ownColour;
    else
        vertexColour = vec4(toDisplay(shade(mix(member.rgb, ownColour.rgb, ownColour.a), turned(turn, normalAtRest))), 1.0);
}
