// How many of a game's worlds a step's end still has to look at.
#pragma once

#include "sim/game/game.h"

static inline uint32_t count_awake_worlds(const tw_game *game) {
    uint32_t count = 0;
    while (tw_store_awake_world(tw_game_store(game), count))
        count++;
    return count;
}
