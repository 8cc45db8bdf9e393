// How a window's pixels lie on the game's logical screen, on any platform.
#pragma once

#include "host/platform/run_state.h"

/// Gives the run's picture this size. Unless a driver plays, it also posts the logical size that
/// results, if that is not `posted` already, and keeps it there. An empty size is ignored.
void tw_resize_viewport(tw_run_state *run, int width_px, int height_px, tw_vec2 *posted);

/// The place on the logical screen of a pixel in a window of this size. In a match that screen is
/// the host's, between bars.
tw_vec2 tw_pixel_to_logical(const tw_game *game, int width_px, int height_px, tw_vec2 pixel);
