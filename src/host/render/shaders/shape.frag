#version 450
#extension GL_GOOGLE_include_directive : require
// For draw calls of any kinds of quad.
#include "unshaded.glsl"
