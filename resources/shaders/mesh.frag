in vec3 normal;
in vec2 texCoord;
in vec4 vertexColour;

uniform sampler2D colourMap;
uniform bool textured;
uniform bool lit;
uniform vec4 materialColour; // Linear.
uniform float alphaCutoff;
uniform vec4 tint;

out vec4 colour;

void main()
{
    vec4 albedo = materialColour * vertexColour;
    if (textured) {
        vec4 texel = texture(colourMap, texCoord);
        albedo *= vec4(toLinear(texel.rgb), texel.a);
    }
    if (albedo.a < alphaCutoff)
        discard;
    colour = lit ? vec4(toDisplay(shade(albedo.rgb, normal)), tint.a) : tint;
}
