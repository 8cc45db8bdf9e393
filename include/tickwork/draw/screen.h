/// The logical screen, and how it fills a window or picture of any size. Drawing is always done at
/// the picture's own resolution, so motion, shapes and text are as fine as the display allows.
#pragma once

#include <tickwork/base.h>

TW_BEGIN_C

typedef enum tw_scaling {
    TW_SCALE_FIT,     ///< As large as fits, between black bars.
    TW_SCALE_INTEGER, ///< The largest whole multiple that fits; like FIT if even 1 does not.
    TW_SCALE_EXPAND,  ///< FIT's scale, but the screen grows to leave no bars; online, the host's.
} tw_scaling;

typedef enum tw_filter {
    TW_FILTER_DEFAULT, ///< The screen's.
    TW_FILTER_NEAREST, ///< Square texels, for pixel art.
    TW_FILTER_LINEAR,  ///< Smooth.
} tw_filter;

typedef struct tw_screen_desc {
    int width, height;  ///< In logical pixels. Default: 320 by 180, or 16:9 if only one is given.
    tw_scaling scaling; ///< Default: fit.
    tw_filter filter;   ///< For sprites that name none. Default: nearest.
} tw_screen_desc;

/// Where the logical screen lies in a picture.
typedef struct tw_screen_fit {
    tw_vec2 size; ///< In logical pixels.
    float scale;  ///< Pixels to a logical pixel.
    tw_rect area; ///< In whole pixels. What is outside it is the bars.
} tw_screen_fit;

/// Fits `screen` into a picture. A size below 1 counts as 1.
tw_screen_fit tw_fit_screen(tw_screen_desc screen, int width_px, int height_px);

/// The logical point at a position in the picture. One on the bars is outside the logical screen.
/// Multiply a position in a window by the window's pixel density first.
tw_vec2 tw_pixel_to_screen(tw_screen_fit fit, tw_vec2 position_px);

/// The size of screen space in logical pixels: while drawing, that of the picture or texture being
/// drawn; otherwise `tw_viewport().size`.
tw_vec2 tw_screen_size(void);

TW_END_C
