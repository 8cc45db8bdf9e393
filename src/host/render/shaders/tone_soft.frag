#version 450
#extension GL_GOOGLE_include_directive : require
// Leaves dim colours alone, and bends bright ones toward white.
#include "tone.glsl"

// Above the knee the peak bends toward 1, with the slope that it had there. The light that is lost
// turns the colour toward white.
vec3 tone_map(vec3 light) {
    const float knee = 0.8, room = 1 - knee;
    float peak = max(brightest(light), knee);
    float bent = 1 - room * room / (peak - knee + room);
    float lost = peak - bent;
    return mix(light * (bent / peak), vec3(bent), lost / (lost + 8));
}
