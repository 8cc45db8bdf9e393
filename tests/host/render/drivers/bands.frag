// Hard edges from all that a shader is given, so that the least difference shows.
vec4 shade(vec2 uv) {
    vec2 texel = floor(uv / tw_texel());
    float band = step(0.3, tw_sin(texel.x * 0.71 + 40) * tw_cos(texel.y * 1.37));
    return mix(tw_sample(uv), tw_sample_second(uv), band) * tw_tint;
}
