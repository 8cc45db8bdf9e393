// Adds the bloom to the scene and applies a tone map, both in linear light. Each tone map is a
// shader of its own, since a software GPU would run every side of a branch.
#include "finish.glsl"
#include "light.glsl"

// The bloom. GL knows the second sampler by this name.
layout(set = 2, binding = 1) uniform sampler2D tw_second_;

vec3 tone_map(vec3 light);

void main() {
    vec4 color = scene_here();
    vec3 light = to_linear(color.rgb) + textureLod(tw_second_, uv, 0).rgb * bloom_strength;
    result = vec4(to_encoded(clamp(tone_map(light), 0, 1)), color.a);
}
