// Where this machine keeps a game's settings, profile and slots: a folder of the game's own among
// the user's data. What those files hold is the business of sim/save, since a game that links only
// the core reads them too.
#pragma once

#include "base/buffer.h"
#include <tickwork/game.h>

/// What tells a game's files from those of other games.
static inline const char *tw_player_storage_name(const tw_game_desc *desc, const char *program) {
    return desc->saves.folder && *desc->saves.folder ? desc->saves.folder
           : desc->title && *desc->title             ? desc->title
                                                     : program;
}

/// Not in a browser. Appends the path of the folder for the game `name`, which may be any text, and
/// makes nothing. False if the user has no home.
bool tw_player_folder(const char *name, tw_buffer *path);

/// Only in a browser, whose store must be read before the storage is made. Calls `ready` later,
/// even if there is no store to read.
void tw_fetch_player_storage(const tw_game_desc *desc, const char *program,
                             void (*ready)(void *user), void *user);

/// That folder, or the browser's store of that name. NULL if the user has no home.
tw_storage *tw_player_storage_create(const tw_game_desc *desc, const char *program);
void tw_player_storage_destroy(tw_storage *storage); ///< NULL is ignored.
