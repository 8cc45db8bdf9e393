#version 450
#extension GL_GOOGLE_include_directive : require
// Stands in for tone_clip.frag when there is no bloom.
#include "finish.glsl"

void main() {
    result = clamp(scene_here(), 0, 1);
}
