#version 450
// Four bilinear taps around the pixel, on the way down the bloom's levels and on the way up.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D level;
layout(set = 3, binding = 0) uniform Blur {
    vec2 reach;
    float weight;
};

void main() {
    vec2 other = vec2(reach.x, -reach.y);
    result = (textureLod(level, uv + reach, 0) + textureLod(level, uv - reach, 0) +
              textureLod(level, uv + other, 0) + textureLod(level, uv - other, 0)) * (weight / 4);
}
