// What a game's state and requests should sound like, as cue sheets.
#pragma once

#include "host/audio/cues.h"
#include <tickwork/game.h>

typedef struct tw_hearing tw_hearing;

/// Starts to gather the requests of `game`, which must outlive the result.
tw_hearing *tw_hearing_create(tw_game *game);
void tw_hearing_destroy(tw_hearing *hearing);

/// Takes the requests since the last call, and loads each sound that is cued. The sheet lasts until
/// the next call or step. NULL in the middle of a step or a hook.
const tw_cue_sheet *tw_hear(tw_hearing *hearing);
