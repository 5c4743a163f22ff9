// The core profile draws no line wider than a pixel, so each becomes a strip that faces the screen.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in vec3 normal[];
in vec4 vertexColour[];
uniform vec2 viewportPixels;
out vec4 lineColour;

void main()
{
    vec4 ends[2] = vec4[2](gl_in[0].gl_Position, gl_in[1].gl_Position);
    float beyondNear[2] = float[2](ends[0].z + ends[0].w, ends[1].z + ends[1].w);
    if (beyondNear[0] < 0.0 && beyondNear[1] < 0.0)
        return;
    for (int i = 0; i < 2; ++i)
        if (beyondNear[i] < 0.0)
            ends[i] = mix(ends[i], ends[1 - i], beyondNear[i] / (beyondNear[i] - beyondNear[1 - i]));

    vec2 along = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * viewportPixels;
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6) * normal[0].x / viewportPixels;
    for (int corner = 0; corner < 4; ++corner) {
        vec4 end = ends[corner / 2];
        lineColour = vertexColour[0];
        gl_Position = end + vec4(across * end.w * (corner % 2 == 0 ? 1.0 : -1.0), 0.0, 0.0);
        EmitVertex();
    }
}
