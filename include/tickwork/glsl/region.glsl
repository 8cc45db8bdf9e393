// Plumbing that vertex and fragment shaders share. For a game's shaders, see material.glsl.
//
// Drivers differ in how finely they place corners, interpolate and filter, and in how they break
// ties. So these shaders leave none of that to the driver. What decides a pixel's coverage or its
// texel is worked out from the pixel's own position, with `precise` sums and products, which every
// GPU rounds alike. GL has no `precise`, and may fuse the two, which moves only the last bit.

const float TW_IMAGE_ = 0, TW_GLYPH_ = 1, TW_BOX_ = 2, TW_TRIANGLE_ = 3;

// Corners are rounded to this many places in a pixel, and linear samples to as many in a texel.
const float TW_FINE_ = 256;

vec2 tw_round_finely_(vec2 point) {
    return roundEven(point * TW_FINE_) * (1 / TW_FINE_);
}

// Some drivers round a colour before they blend it, and some cut the result short, and over many
// layers that adds up. A colour that is on the target's own levels leaves them nothing to round.
// `levels` is how many there are up to 1, and its inverse.
vec4 tw_round_color_(vec4 color, vec2 levels) {
    return roundEven(color * levels.x) * levels.y;
}

// The centres of a region's outermost texels, all counted in texels. Samples kept between them take
// nothing from the region's neighbours in the atlas.
vec4 tw_region_limits_(vec4 region) {
    vec2 middle = (region.xy + region.zw) * 0.5;
    return vec4(min(min(region.xy, region.zw) + 0.5, middle),
                max(max(region.xy, region.zw) - 0.5, middle));
}
