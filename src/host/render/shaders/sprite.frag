#version 450
#extension GL_GOOGLE_include_directive : require
// Does what tw_sample does, with all that can be left to sprite.vert.
#include "tickwork/glsl/region.glsl"

layout(location = 0) flat in vec4 corner_and_pace;
layout(location = 1) flat in vec4 start_and_texel;
layout(location = 2) flat in vec4 limits;
layout(location = 3) flat in vec4 tint;
layout(location = 4) flat in vec2 levels;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D image;

void main() {
    precise vec2 texels =
        (gl_FragCoord.xy - corner_and_pace.xy) * corner_and_pace.zw + start_and_texel.xy;
    vec2 at = min(floor(max(texels, 0)) * start_and_texel.zw + limits.xy, limits.zw);
    result = tw_round_color_(textureLod(image, at, 0) * tint, levels);
}
