in vec3 normal;
in vec2 texCoord;
in vec4 vertexColour;

uniform sampler2D colourMap;
uniform bool textured;
uniform bool lit;
uniform vec4 materialColour; // Linear.
uniform float alphaCutoff;
uniform vec4 tint;

// See CutterPass.
uniform sampler2DArray cutLayers;
uniform sampler2DArray cutCounts;
uniform int cutLayerCount;
uniform bool isCutter;

out vec4 colour;

bool insideCutter()
{
    float winding = 0.0;
    for (int layer = 0; layer < cutLayerCount; ++layer) {
        float depth = texelFetch(cutLayers, ivec3(gl_FragCoord.xy, layer), 0).r;
        winding += abs(depth) < gl_FragCoord.z ? sign(depth) : 0.0;
    }
    return winding != 0.0;
}

// Whether the ray leaves the last of the cutters here, and does so inside the body.
bool wallOfCut()
{
    int own = -1;
    float least = 1.0, winding = 0.0, windingBehind = 1.0;
    for (int layer = 0; layer < cutLayerCount; ++layer) {
        float depth = texelFetch(cutLayers, ivec3(gl_FragCoord.xy, layer), 0).r;
        float gap = abs(abs(depth) - gl_FragCoord.z);
        winding += sign(depth);
        if (gap < least) {
            own = layer;
            least = gap;
            windingBehind = winding;
        }
    }
    return windingBehind == 0.0 && texelFetch(cutCounts, ivec3(gl_FragCoord.xy, own / 4), 0)[own % 4] != 0.0;
}

void main()
{
    vec4 albedo = materialColour * vertexColour;
    if (textured) {
        vec4 texel = texture(colourMap, texCoord);
        albedo *= vec4(toLinear(texel.rgb), texel.a);
    }
    if (albedo.a < alphaCutoff || (isCutter ? !wallOfCut() : insideCutter()))
        discard;
    colour = lit ? vec4(toDisplay(shade(albedo.rgb, isCutter ? -normal : normal)), tint.a) : tint;
}
