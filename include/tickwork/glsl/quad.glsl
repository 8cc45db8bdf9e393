// Plumbing that shades every kind of quad. For a game's shaders, see material.glsl.
#include "tickwork/glsl/region.glsl"

// Where uv is zero, in pixels; and the size of the quad.
layout(location = 0) flat in vec4 tw_corner_size_;
// The rows of the matrix that takes pixels from there to uv.
layout(location = 1) flat in vec4 tw_to_uv_;
// The corners, clockwise, in pixels. All zero for a box, whose edge fades.
layout(location = 2) flat in vec4 tw_xs_;
layout(location = 3) flat in vec4 tw_ys_;
// An image's region in texels from its first, a box's corner radius and thickness in pixels, or a
// triangle's coverage at each corner.
layout(location = 4) flat in vec4 tw_shape_;
layout(location = 5) flat in vec4 tw_tint;
// The texture coordinates of one texel, and of the middle of the region's first.
layout(location = 6) flat in vec4 tw_grid_;
layout(location = 7) flat in vec3 tw_kind_hides_linear_;
layout(location = 8) flat in vec2 tw_levels_;
layout(location = 0) out vec4 tw_result_;
layout(set = 2, binding = 0) uniform sampler2D tw_image_;

// A software GPU runs every side of a branch, so a shader that knows these ahead defines them.
#ifndef TW_KIND_
#define TW_KIND_ tw_kind_hides_linear_.x
#define TW_IS_LINEAR_ (tw_kind_hides_linear_.z != 0)
#endif

// From 0 to 1 along the edges ab and ac.
vec2 tw_uv_() {
    precise vec4 terms = (gl_FragCoord.xy - tw_corner_size_.xy).xyxy * tw_to_uv_;
    precise vec2 uv = terms.xz + terms.yw;
    return uv;
}

vec4 tw_texel_at_(vec2 texel) {
    return textureLod(tw_image_, texel * tw_grid_.xy + tw_grid_.zw, 0);
}

// `at` counts texels from the region's first, so it does not matter where the image was packed.
vec4 tw_filter_(vec2 at) {
    if (!TW_IS_LINEAR_)
        return tw_texel_at_(floor(at));
    at = tw_round_finely_(at) - 0.5;
    vec2 first = floor(at), weight = at - first;
    return mix(mix(tw_texel_at_(first), tw_texel_at_(first + vec2(1, 0)), weight.x),
               mix(tw_texel_at_(first + vec2(0, 1)), tw_texel_at_(first + 1), weight.x), weight.y);
}

vec4 tw_sample(vec2 uv) {
    float kind = TW_KIND_;
    if (kind >= TW_BOX_)
        return vec4(1);
    precise vec2 at = tw_shape_.xy + (tw_shape_.zw - tw_shape_.xy) * uv;
    if (kind == TW_GLYPH_) {
        // The linear filter's blend is squeezed into the one pixel that lies across each seam.
        vec2 pixel = min((tw_shape_.zw - tw_shape_.xy) / tw_corner_size_.zw, 1);
        vec2 seam = roundEven(at);
        at = seam + clamp((at - seam) / pixel, -0.5, 0.5);
    } else {
        vec4 limits = tw_region_limits_(tw_shape_);
        at = clamp(at, limits.xy, limits.zw);
    }
    return tw_filter_(at);
}

// Pineda's edge functions. Two quads that share an edge get exactly opposite values for it, and a
// pixel that lies on it goes to the one on the right or, if the edge is level, to the one below.
// Each is a difference of products, and only its sign matters. So the two are compared, as GL has no
// `precise` to keep a GPU from fusing a subtraction with one of them.
bool tw_covers_pixel_() {
    precise vec4 x = tw_xs_ - gl_FragCoord.x, y = tw_ys_ - gl_FragCoord.y;
    precise vec4 inward = x * y.yzwx, outward = y * x.yzwx;
    vec4 tie = mix(tw_ys_ - tw_ys_.yzwx, tw_xs_.yzwx - tw_xs_, equal(tw_ys_, tw_ys_.yzwx));
    bvec4 is_tied = equal(inward, outward);
    return all(greaterThanEqual(mix(inward, tie, is_tied), mix(outward, vec4(0), is_tied)));
}

float tw_box_coverage_(vec2 uv) {
    vec2 size = tw_corner_size_.zw;
    float shorter = min(size.x, size.y);
    float radius = min(tw_shape_.x, shorter / 2);
    // Inigo Quilez's signed distance to a rounded box.
    vec2 past = (abs(uv - 0.5) - 0.5) * size + radius;
    float outside = length(max(past, 0)) + min(max(past.x, past.y), 0) - radius;
    // Taking away what lies past the far side lets a line that is thinner than a pixel fade.
    float thickness = tw_shape_.y > 0 && tw_shape_.y < shorter / 2 ? tw_shape_.y : shorter;
    return clamp(0.5 - outside, 0, 1) - clamp(0.5 - outside - thickness, 0, 1);
}

void tw_finish_(vec4 color, vec2 uv) {
    float kind = TW_KIND_;
    if (kind == TW_BOX_)
        color *= tw_box_coverage_(uv);
    else if (kind == TW_TRIANGLE_)
        color *= clamp(tw_shape_.x + dot(tw_shape_.yz - tw_shape_.x, uv), 0, 1);
    if (!tw_covers_pixel_())
        discard;
    tw_result_ = tw_round_color_(vec4(color.rgb, color.a * tw_kind_hides_linear_.y), tw_levels_);
}
