#version 450
#extension GL_GOOGLE_include_directive : require
// Krzysztof Narkowicz's fit to the ACES curve.
#include "tone.glsl"

vec3 tone_map(vec3 x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}
