// Fits the game's logical screen to a window's size, for its viewport and its pointer.
#include "host/platform/viewport.h"

#include "sim/draw/split.h"
#include "sim/game/game.h"

void tw_resize_viewport(tw_run_state *run, int width_px, int height_px, tw_vec2 *posted) {
    if (width_px < 1 || height_px < 1)
        return;
    run->width_px = width_px;
    run->height_px = height_px;
    tw_vec2 size = tw_fit_screen(tw_game_description(run->game)->screen, width_px, height_px).size;
    if (!run->is_driven && (size.x != posted->x || size.y != posted->y))
        tw_game_post(run->game, &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = size});
    *posted = size;
}

tw_vec2 tw_pixel_to_logical(const tw_game *game, int width_px, int height_px, tw_vec2 pixel) {
    tw_screen_fit fit = tw_fit_game_screen(tw_game_description(game)->screen, tw_game_input(game),
                                           width_px, height_px);
    return tw_pixel_to_screen(fit, pixel);
}
