// Keeps the cutters' nearest surface behind the last one kept: its depth, made negative if it faces away.
uniform sampler2DArray cutLayers;
uniform int cutLayerCount;

out float signedDepth;

void main()
{
    if (cutLayerCount > 0 && gl_FragCoord.z <= abs(texelFetch(cutLayers, ivec3(gl_FragCoord.xy, cutLayerCount - 1), 0).r))
        discard;
    signedDepth = gl_FrontFacing ? gl_FragCoord.z : -gl_FragCoord.z;
}
