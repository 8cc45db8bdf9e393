// What a game's fragment shader can use. `tickwork_add_shaders` puts this before the game's file,
// which defines `shade`. This one changes nothing:
//
//     vec4 shade(vec2 uv) {
//         return tw_sample(uv) * tw_tint;
//     }
//
// Colours are sRGB-encoded and premultiplied, and may pass 1.
//
//     vec4 tw_sample(vec2 uv)  the sprite's region or the scene, clamped to it; white for a shape
//     vec4 tw_tint             the sprite's tint or the shape's colour; white for the scene
#include "tickwork/glsl/quad.glsl"

layout(set = 2, binding = 1) uniform sampler2D tw_second_;
layout(set = 3, binding = 0) uniform tw_Material_ {
    vec4 tw_params_[2];
    vec4 tw_area_;
    float tw_seconds; // The scene's time, which starts again from 0 each hour.
};

// `uv` runs from (0, 0) at the top left of the sprite, box or scene to (1, 1) at its bottom right.
// It means nothing in a polygon.
vec4 shade(vec2 uv);

// The material's `params[index]`, from 0 to 7.
float tw_param(int index) {
    vec4 four = tw_params_[index >> 2]; // In two steps, or SPIRV-Cross cannot write it for GL.
    return four[index & 3];
}

// The whole of the material's `image`, with the linear filter.
vec4 tw_sample_second(vec2 uv) {
    vec2 size = vec2(textureSize(tw_second_, 0));
    vec2 at = tw_round_finely_(clamp(uv * size, vec2(0.5), size - 0.5)) - 0.5, weight = fract(at);
    ivec2 low = ivec2(floor(at)), high = ivec2(ceil(at));
    return mix(mix(texelFetch(tw_second_, low, 0),
                   texelFetch(tw_second_, ivec2(high.x, low.y), 0), weight.x),
               mix(texelFetch(tw_second_, ivec2(low.x, high.y), 0),
                   texelFetch(tw_second_, high, 0), weight.x), weight.y);
}

// How far `uv` moves from one texel of the region to the next. It means nothing in a shape.
vec2 tw_texel() {
    return 1 / abs(tw_shape_.zw - tw_shape_.xy);
}

// Where this pixel is on the screen, or in the texture being drawn, from (0, 0) to (1, 1).
vec2 tw_screen_uv() {
    return (gl_FragCoord.xy - tw_area_.xy) / tw_area_.zw;
}

// GLSL's own sin and cos may be off by 1 in 2,000, differently on each GPU, which moves any hard
// edge that comes of them. These give the same bits everywhere, or on GL all but the last.
float tw_sine_of_turns_(float turns) {
    precise float part = turns - roundEven(turns);
    precise float x = (abs(part) > 0.25 ? sign(part) * 0.5 - part : part) * 6.2831853, xx = x * x;
    // Taylor's series, which up to a quarter turn is as close as a float can hold.
    precise float tail = -1.984127e-4 + xx * (2.7557319e-6 - xx * 2.5052108e-8);
    precise float sine = x + x * xx * (-0.16666667 + xx * (8.3333333e-3 + xx * tail));
    return sine;
}

float tw_sin(float radians) {
    precise float turns = radians * 0.15915494;
    return tw_sine_of_turns_(turns);
}

float tw_cos(float radians) {
    precise float turns = radians * 0.15915494 + 0.25;
    return tw_sine_of_turns_(turns);
}

void main() {
    vec2 uv = tw_uv_();
    tw_finish_(shade(uv), uv);
}
