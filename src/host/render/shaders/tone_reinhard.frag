#version 450
#extension GL_GOOGLE_include_directive : require
// x / (1 + x), after Reinhard.
#include "tone.glsl"

vec3 tone_map(vec3 light) {
    return light / (1 + light);
}
