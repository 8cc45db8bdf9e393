#version 450
#extension GL_GOOGLE_include_directive : require
// Shrinks the scene to the size of the bloom, keeping only the light above the threshold.
#include "light.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D scene;
layout(set = 3, binding = 0) uniform Bright {
    vec2 tap_step;
    float taps; // Across and down.
    float threshold;
};

void main() {
    float threshold_light = to_linear(vec3(threshold)).r;
    vec2 first = uv - tap_step * (taps - 1) / 2;
    vec3 sum = vec3(0);
    for (float y = 0; y < taps; y++) {
        for (float x = 0; x < taps; x++) {
            vec3 light = to_linear(textureLod(scene, first + tap_step * vec2(x, y), 0).rgb);
            float peak = brightest(light);
            // A choice and not a product, so that one NaN does not spread over the picture.
            sum += peak > threshold_light ? light * (1 - threshold_light / peak) : vec3(0);
        }
    }
    result = vec4(sum / (taps * taps), 0);
}
