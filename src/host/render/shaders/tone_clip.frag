#version 450
#extension GL_GOOGLE_include_directive : require
// No curve, so each channel is cut at 1.
#include "tone.glsl"

vec3 tone_map(vec3 light) {
    return light;
}
