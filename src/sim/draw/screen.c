// Fits a game's logical screen into a picture of any size in pixels.
#include "sim/draw/internal.h"
#include <tickwork/input.h>

static int at_least_one(int64_t number) {
    if (number > INT32_MAX)
        return INT32_MAX;
    return number < 1 ? 1 : (int)number;
}

tw_screen_desc tw_screen_with_defaults(tw_screen_desc screen) {
    if (screen.width == 0)
        screen.width = screen.height == 0 ? 320 : at_least_one((int64_t)screen.height * 16 / 9);
    if (screen.height == 0)
        screen.height = at_least_one((int64_t)screen.width * 9 / 16);
    if (screen.filter == TW_FILTER_DEFAULT)
        screen.filter = TW_FILTER_NEAREST;
    return screen;
}

tw_screen_fit tw_fit_screen(tw_screen_desc screen, int width_px, int height_px) {
    screen = tw_screen_with_defaults(screen);
    int64_t width = at_least_one(screen.width);
    int64_t height = at_least_one(screen.height);
    width_px = at_least_one(width_px);
    height_px = at_least_one(height_px);

    // The scale is kept as a fraction, so that the side which fills the picture does so exactly.
    bool width_limits = width_px * height <= height_px * width;
    int64_t pixels = width_limits ? width_px : height_px;
    int64_t units = width_limits ? width : height;
    if (screen.scaling == TW_SCALE_INTEGER && pixels >= units) {
        pixels /= units;
        units = 1;
    }

    tw_screen_fit fit = {.scale = (float)((double)pixels / (double)units)};
    if (screen.scaling == TW_SCALE_EXPAND) {
        fit.size = tw_xy((float)((double)(width_px * units) / (double)pixels),
                         (float)((double)(height_px * units) / (double)pixels));
        fit.area = tw_xywh(0, 0, (float)width_px, (float)height_px);
        return fit;
    }
    int area_width = at_least_one(width * pixels / units);
    int area_height = at_least_one(height * pixels / units);
    int left = (width_px - area_width) / 2;
    int top = (height_px - area_height) / 2;
    fit.size = tw_xy((float)width, (float)height);
    fit.area = tw_xywh((float)left, (float)top, (float)area_width, (float)area_height);
    return fit;
}

tw_vec2 tw_pixel_to_screen(tw_screen_fit fit, tw_vec2 position_px) {
    return tw_xy((position_px.x - fit.area.x) / fit.scale,
                 (position_px.y - fit.area.y) / fit.scale);
}

tw_vec2 tw_screen_size(void) {
    const tw_canvas *canvas = tw_canvas_in_use();
    return canvas ? canvas->fit.size : tw_viewport().size;
}
