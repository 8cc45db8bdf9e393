#version 450
// A finished picture, upside down and opaque, for a window whose rows count from the bottom.

layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D picture;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    result = vec4(texelFetch(picture, ivec2(at.x, textureSize(picture, 0).y - 1 - at.y), 0).rgb, 1);
}
