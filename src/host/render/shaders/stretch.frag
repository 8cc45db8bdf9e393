#version 450
// A finished picture, stretched over the viewport.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D picture;

void main() {
    result = textureLod(picture, uv, 0);
}
