#version 450
#extension GL_GOOGLE_include_directive : require
// For every kind of quad. The rasteriser is given a rectangle with room to spare, and the fragment
// shader finds the quad in it. tickwork/glsl/quad.glsl says what the outputs mean.
#include "instance.glsl"

layout(location = 0) flat out vec4 corner_size;
layout(location = 1) flat out vec4 to_uv;
layout(location = 2) flat out vec4 xs;
layout(location = 3) flat out vec4 ys;
layout(location = 4) flat out vec4 shape;
layout(location = 5) flat out vec4 tint;
layout(location = 6) flat out vec4 grid;
layout(location = 7) flat out vec3 kind_hides_linear;
layout(location = 8) flat out vec2 levels;

// The coarsest rasteriser moves a corner by a sixteenth of a pixel, and again when it clips.
const float spare_px = 0.25;
const float smooth_edge_px = 0.5;

float extreme(vec4 values, float is_upper, float margin) {
    vec2 low = min(values.xy, values.zw), high = max(values.xy, values.zw);
    return is_upper > 0 ? max(high.x, high.y) + margin : min(low.x, low.y) - margin;
}

// This vertex of the rectangle that lies along `axis` and holds the corners.
vec2 around_corners(vec2 axis, float margin) {
    vec2 which = which_corner();
    return axis * extreme(xs * axis.x + ys * axis.y, which.x, margin) +
           vec2(-axis.y, axis.x) * extreme(ys * axis.x - xs * axis.y, which.y, margin);
}

void main() {
    float kind = float(kind_and_additive.x);
    vec2 a = to_pixels(corners_ab.xy), b = to_pixels(corners_ab.zw), c = to_pixels(corner_c);
    vec2 d = kind == TW_TRIANGLE_ ? c : to_pixels(fourth_corner());
    // Rounded corners would change the weight of a thin line.
    precise vec2 across = kind == TW_BOX_ ? turned(corners_ab.zw - corners_ab.xy) : b - a;
    precise vec2 down = kind == TW_BOX_ ? turned(corner_c - corners_ab.xy) : c - a;
    precise float area = across.x * down.y - across.y * down.x;
    precise vec4 inverse_rows =
        vec4(down.y, -down.x, -across.y, across.x) * reciprocal(vec2(area)).x;
    vec2 size = vec2(length(across), length(down));

    xs = area > 0 ? vec4(a.x, b.x, d.x, c.x) : vec4(a.x, c.x, d.x, b.x);
    ys = area > 0 ? vec4(a.y, b.y, d.y, c.y) : vec4(a.y, c.y, d.y, b.y);
    vec2 vertex = around_corners(size.x > size.y ? across / size.x : down / size.y,
                                 kind == TW_BOX_ ? spare_px + smooth_edge_px : spare_px);
    gl_Position = to_clip(abs(area) > 1e-12 ? vertex : vec2(0));

    shape = texture_region(grid);
    if (kind == TW_BOX_) {
        shape = detail * length(view.x_axis_px);
        xs = ys = vec4(0);
    } else if (kind == TW_TRIANGLE_) {
        shape = detail;
    } else {
        // With a branch on a uniform, Mesa 22's software driver compiles this shader anew for each
        // draw call, and leaks it.
        float is_nearest = 1 - view.is_linear;
        shape += is_nearest * texture_nudge(across, down).xyxy;
        a -= is_nearest * lean_px;
    }
    corner_size = vec4(a, size);
    levels = view.levels;
    to_uv = inverse_rows;
    tint = premultiplied_color();
    kind_hides_linear = vec3(kind, 1 - float(kind_and_additive.y), view.is_linear);
}
