#version 450
#extension GL_GOOGLE_include_directive : require
// For draw calls of upright images with the nearest filter, which are most of them. Their corners
// go on the corners of pixels, where no rasteriser has a choice. See shape.vert for the rest.
#include "instance.glsl"

layout(location = 0) flat out vec4 corner_and_pace; // In pixels, and in texels a pixel.
layout(location = 1) flat out vec4 start_and_texel; // In texels from the lower limit; see `grid`.
layout(location = 2) flat out vec4 limits;          // In texture coordinates.
layout(location = 3) flat out vec4 tint;
layout(location = 4) flat out vec2 levels;

void main() {
    vec2 a = to_pixels(corners_ab.xy), d = to_pixels(vec2(corners_ab.z, corner_c.y));
    vec2 corner = ceil(mix(a, d, equal(which_corner(), vec2(1))) - 0.5);
    gl_Position =
        to_clip(clamp(corner, view.viewport_px.xy, view.viewport_px.xy + view.viewport_px.zw));

    vec4 grid;
    vec2 size = d - a;
    vec4 region = texture_region(grid);
    precise vec2 pace = (region.zw - region.xy) * reciprocal(size);
    region += texture_nudge(vec2(size.x, 0), vec2(0, size.y)).xyxy;
    vec4 outermost = floor(tw_region_limits_(region));
    corner_and_pace = vec4(a - lean_px, pace);
    start_and_texel = vec4(region.xy - outermost.xy, grid.xy);
    limits = outermost * grid.xyxy + grid.zwzw;
    levels = view.levels;
    tint = premultiplied_color();
    tint.a *= 1 - float(kind_and_additive.y);
}
