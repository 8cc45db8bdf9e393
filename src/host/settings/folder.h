// Where this machine keeps a game's settings, profile and slots: a folder of the game's own among
// the user's data. What those files hold is the business of sim/save, since a game that links only
// the core reads them too.
#pragma once

#include "base/buffer.h"
#include <tickwork/game.h>

/// Appends the path of the folder for the game `name`, which may be any text, and makes nothing.
/// False if the user has no home.
bool tw_player_folder(const char *name, tw_buffer *path);

/// A folder storage there, for `tw_folder_storage_destroy`; or NULL if the user has no home. The
/// name is the first that is given of `.saves.folder`, `.title` and `program`.
tw_storage *tw_player_storage_create(const tw_game_desc *desc, const char *program);
