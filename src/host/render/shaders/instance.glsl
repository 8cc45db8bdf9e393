// A tw_quad and its view, for the two vertex shaders that draw them.
#include "tickwork/glsl/region.glsl"

layout(location = 0) in vec4 corners_ab;
layout(location = 1) in vec2 corner_c;
layout(location = 2) in vec4 detail;
layout(location = 3) in vec4 color;
layout(location = 4) in uvec2 kind_and_additive;

// Pixels count from the corner of the whole target, as gl_FragCoord does.
layout(set = 1, binding = 0) uniform View {
    vec4 viewport_px; // Its corner and its size.
    vec2 origin;
    vec2 origin_px;
    vec2 x_axis_px;
    vec2 texels; // The size of the texture.
    vec2 texel;  // Its inverse.
    vec2 levels; // See tw_round_color_.
    float is_linear;
} view;

// (0, 0) at a, and (1, 1) at d.
vec2 which_corner() {
    return vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
}

// In an upright quad, each coordinate of d is copied from the corner that shares it.
vec2 fourth_corner() {
    vec2 a = corners_ab.xy, b = corners_ab.zw;
    precise vec2 d = b + (corner_c - a);
    return mix(d, corner_c, equal(a, b));
}

vec2 turned(vec2 v) {
    precise vec2 product = v * view.x_axis_px.x + vec2(-v.y, v.x) * view.x_axis_px.y;
    return product;
}

// The last sum is exact, so a view that moves by whole pixels moves every corner by just as many.
vec2 to_pixels(vec2 point) {
    precise vec2 point_px = tw_round_finely_(turned(point - view.origin)) + view.origin_px;
    return point_px;
}

vec4 to_clip(vec2 point_px) {
    vec2 unit = (point_px - view.viewport_px.xy) / view.viewport_px.zw * 2 - 1;
    return vec4(unit.x, -unit.y, 0, 1);
}

// Each GPU rounds a division in its own way. This is Newton's method, from a guess that negates the
// exponent.
vec2 reciprocal(vec2 x) {
    precise vec2 r = uintBitsToFloat(0x7ef311c7u - floatBitsToUint(x));
    r += r * (1 - x * r);
    r += r * (1 - x * r);
    r += r * (1 - x * r);
    return r;
}

vec4 premultiplied_color() {
    return vec4(max(color.rgb, 0), 1) * clamp(color.a, 0, 1);
}

// With the nearest filter, a pixel's centre often lies on the line between two texels. It is taken
// to be toward the bottom right of the screen, as it is on an edge: by this much, for exact ties...
const float lean_px = 0.25 / TW_FINE_;

// ...and by this many texels, for those that rounding the corners has upset.
vec2 texture_nudge(vec2 across, vec2 down) {
    return sign(vec2(across.x + across.y, down.x + down.y) * (detail.zw - detail.xy)) * (1.0 / 128);
}

// The quad's region, in texels from its first; and the grid that takes those to the texture.
vec4 texture_region(out vec4 grid) {
    vec4 region = vec4(tw_round_finely_(detail.xy * view.texels),
                       tw_round_finely_(detail.zw * view.texels));
    vec2 first = floor(min(region.xy, region.zw));
    grid = vec4(view.texel, (first + 0.5) * view.texel);
    return region - first.xyxy;
}
