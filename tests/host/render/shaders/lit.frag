vec4 shade(vec2 uv) {
    return tw_sample(uv) * tw_sample_second(uv);
}
