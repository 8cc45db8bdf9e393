#version 450
#extension GL_GOOGLE_include_directive : require
// For draw calls of nothing but images with the linear filter.
#define TW_KIND_ TW_IMAGE_
#define TW_IS_LINEAR_ true
#include "unshaded.glsl"
