// Swaps red and blue, by way of each kind of packing that GLSL ES 3.00 has.
vec4 shade(vec2 uv) {
    vec2 ends = unpackHalf2x16(packHalf2x16(tw_tint.rb));
    ends = unpackUnorm2x16(packUnorm2x16(unpackSnorm2x16(packSnorm2x16(ends))));
    return vec4(ends.y, tw_tint.g, ends.x, tw_tint.a);
}
