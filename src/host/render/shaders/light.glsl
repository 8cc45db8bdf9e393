// The sRGB curve. A software GPU spends a quarter of a frame in pow, so these are minimax fits,
// each within about a tenth of an 8-bit level, and exact at 1.

// Past 1 it stays near the curve's own power of 2.4, up to where light would overflow a half float.
vec3 to_linear(vec3 encoded) {
    vec3 x = clamp(encoded, 0, 32);
    vec3 curve = 0.001053 + x * (0.028114 + x * (0.563063 + x * (0.519514 - 0.111744 * min(x, 2))));
    return mix(curve, x * (1 / 12.92), lessThanEqual(x, vec3(0.04045)));
}

// For light from 0 to 1.
vec3 to_encoded(vec3 light) {
    vec3 root = sqrt(light);
    vec3 curve = -0.077428 + 0.828419 * root + 0.301497 * sqrt(root) - 0.052488 * light;
    return mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}
