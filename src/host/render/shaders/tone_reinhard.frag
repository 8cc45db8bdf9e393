#version 450
#extension GL_GOOGLE_include_directive : require
#include "tone.glsl"

vec3 tone_map(vec3 light) {
    return light / (1 + light);
}
