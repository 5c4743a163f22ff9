// Summed over the body: for each of the cutters' layers, how often the ray has gone in, less how often it has come out.
uniform sampler2DArray cutLayers;
uniform int cutLayerCount;

layout(location = 0) out vec4 nearCounts;
layout(location = 1) out vec4 farCounts;

float crossing(int layer)
{
    if (layer >= cutLayerCount || gl_FragCoord.z >= abs(texelFetch(cutLayers, ivec3(gl_FragCoord.xy, layer), 0).r))
        return 0.0;
    return gl_FrontFacing ? 1.0 : -1.0;
}

void main()
{
    nearCounts = vec4(crossing(0), crossing(1), crossing(2), crossing(3));
    farCounts = vec4(crossing(4), crossing(5), crossing(6), crossing(7));
}
