// Fits a game's logical screen into a picture of any size in pixels.
#include "sim/draw/internal.h"
#include "sim/draw/split.h"
#include <math.h>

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

tw_screen_fit tw_fit_game_screen(tw_screen_desc screen, tw_input *input, int width_px,
                                 int height_px) {
    tw_screen_fit own = tw_fit_screen(screen, width_px, height_px);
    if (screen.scaling != TW_SCALE_EXPAND || !input)
        return own;
    const tw_input_state *state = tw_input_get_state(input);
    tw_vec2 size = state->viewport.size;
    bool is_shared = tw_input_seating(input) || tw_input_state_is_online(state);
    bool is_size = size.x >= 1 && size.y >= 1 && isfinite(size.x + size.y);
    if (!is_shared || !is_size || (size.x == own.size.x && size.y == own.size.y))
        return own;
    float scale = tw_min(own.area.width / size.x, own.area.height / size.y);
    float width = tw_clamp(tw_round(size.x * scale), 1, own.area.width);
    float height = tw_clamp(tw_round(size.y * scale), 1, own.area.height);
    return (tw_screen_fit){.size = size,
                           .scale = scale,
                           .area = {tw_floor((own.area.width - width) / 2),
                                    tw_floor((own.area.height - height) / 2), width, height}};
}

tw_vec2 tw_pixel_to_screen(tw_screen_fit fit, tw_vec2 position_px) {
    return tw_xy((position_px.x - fit.area.x) / fit.scale,
                 (position_px.y - fit.area.y) / fit.scale);
}

tw_vec2 tw_screen_size(void) {
    const tw_canvas *canvas = tw_canvas_in_use();
    return canvas ? canvas->fit.size : tw_viewport().size;
}
