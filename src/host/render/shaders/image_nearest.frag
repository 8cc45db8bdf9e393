#version 450
#extension GL_GOOGLE_include_directive : require
// For draw calls of nothing but turned images with the nearest filter.
#define TW_KIND_ TW_IMAGE_
#define TW_IS_LINEAR_ false
#include "unshaded.glsl"
