// A game's state as a value, beyond the public header: snapshots at unusual moments, read-only
// copies, hashes of any scope, and the write access that loading a saved game needs.
#pragma once

#include "sim/game/game.h"
#include "sim/game/progress.h"
#include "sim/reflect/hasher.h"

/// About how many bytes of memory it holds.
size_t tw_snapshot_size(const tw_snapshot *snapshot);

uint64_t tw_game_hash_of(const tw_game *game, tw_hash_scope scope);

/// `tw_game_snapshot` and `tw_game_restore` for a game that is entered, between steps or in a step
/// that has not yet changed anything.
void tw_take_snapshot(const tw_game *game, tw_snapshot *snapshot);
void tw_put_back_snapshot(tw_game *game, const tw_snapshot *snapshot);

/// The same between two stages of a step's finish, before its containers are kept.
void tw_take_unfinished_snapshot(tw_game *game, tw_snapshot *snapshot);
void tw_put_back_unfinished_snapshot(tw_game *game, const tw_snapshot *snapshot);

/// A game that holds the snapshot's state and nothing else: no host, assets or storage. It is only
/// to be read, on any one thread, and what it logs is dropped. End it with `tw_game_free`.
tw_game *tw_game_create_copy(const tw_game_desc *desc, const tw_snapshot *snapshot);

// ---- Writing the state, for sim/save alone -----------------------------------------------------

tw_progress *tw_game_edit_progress(tw_game *game);

/// The device settings as steps know them. Snapshots hold these, but no hash does and a load leaves
/// them alone. They start as the description's, and change only when a step's input says so.
int *tw_game_edit_known_settings(tw_game *game);

/// The record of the world with this index. Closed records are added up to there if need be.
tw_scene *tw_game_edit_scene(tw_game *game, uint32_t index);
