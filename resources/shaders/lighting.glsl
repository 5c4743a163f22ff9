// Placed ahead of every shader.
uniform mat4 clipFromCharacter;
uniform mat3 viewFromCharacter;

vec3 toLinear(vec3 display) { return pow(display, vec3(2.2)); }
vec3 toDisplay(vec3 linear) { return pow(linear, vec3(1.0 / 2.2)); }

// Lights that ride with the camera, and a sky that does not. Both faces are lit, since rigs often hold mirrored parts.
vec3 shade(vec3 albedo, vec3 normalInCharacter)
{
    vec3 normal = normalize(normalInCharacter);
    vec3 inView = viewFromCharacter * normal;
    if (inView.z < -0.3) {
        normal = -normal;
        inView = -inView;
    }
    float key = max(dot(inView, normalize(vec3(-0.45, 0.55, 0.7))), 0.0);
    float fill = max(dot(inView, normalize(vec3(0.7, -0.1, 0.5))), 0.0);
    float sky = 0.5 + 0.5 * normal.y;
    float rim = pow(1.0 - abs(inView.z), 3.0);
    return albedo * (0.10 + 0.22 * sky + 0.72 * key + 0.16 * fill) + 0.05 * rim + 0.02 * pow(key, 24.0);
}
