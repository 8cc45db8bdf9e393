// What an explorer notices about a state. Two states with the same features count as one place.
#pragma once

#include "base/memory.h"
#include <tickwork/game.h>

/// Hashes, which may repeat.
typedef TW_ARRAY(uint64_t) tw_features;

/// Replaces `features` with the game's, which must be selected. Each is one thing seen in the
/// current state and scenes: a widget, a kind of entity and about how many, a machine's state,
/// about where a named entity is, or a small value in one of the game's own components.
void tw_find_features(const tw_game *game, tw_features *features);
