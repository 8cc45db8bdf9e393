// Which views run, in which worlds, and which of them get input.
#pragma once

#include "sim/game/internal.h"

/// Starts a step: the views that are on top answer its input, and take what they use.
void tw_give_views_input(tw_game *game);

/// Ends a step: every view of the current scene declares what is to be shown.
void tw_show_views(tw_game *game);
