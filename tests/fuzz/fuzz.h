// What each fuzz target defines, and what those that run a game share.
#pragma once

#include "sim/game/game.h"
#include <stdio.h>
#include <stdlib.h>

/// Tries one input and returns 0. A crash, a leak or `abort` is a finding.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(*-identifier-naming)

/// No input may leave a game's state invalid. Call it between steps.
static inline void validate_or_abort(tw_game *game) {
    tw_failure failure;
    if (tw_game_validate(game, &failure))
        return;
    (void)fprintf(stderr, "%s\n", failure.text);
    abort();
}
