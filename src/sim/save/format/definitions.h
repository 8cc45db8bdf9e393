// A definition that is gone reads as zeros, which a game that keeps functions in it would call. So
// a slot that holds its id is refused; but not for an id that named nothing when it was saved
// either. The ids of assets and the engine's own are safe: what they no longer name is logged and
// skipped.
#pragma once

#include "sim/game/internal.h"
#include "sim/reflect/encoding/encoding.h"

/// These end a slot's document. The second adds them to `strays` as keys.
void tw_put_stray_ids(tw_document_writer *writer);
void tw_take_stray_ids(tw_document_reader *reader, tw_map *strays);

/// Whether the game has each definition that its state names, but for the `strays`.
bool tw_check_saved_definitions(tw_game *game, const tw_map *strays, tw_failure *failure);
