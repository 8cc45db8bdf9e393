// Shows the input that the last parameter chooses.
vec4 shade(vec2 uv) {
    vec4 inputs[] = {
        vec4(tw_param(0), tw_param(3), tw_param(6), 1),
        vec4(uv, 0, 1),
        vec4(tw_screen_uv(), tw_seconds, 1),
        tw_sample(uv + tw_texel()),
        vec4(tw_sin(uv.x * 50 - 25), tw_cos(uv.x * 50 - 25), 0, 1) * 0.5 + vec4(0.5, 0.5, 0, 0.5),
    };
    return inputs[int(tw_param(7))];
}
