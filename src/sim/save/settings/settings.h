// The player's settings, which are kept in a text file that a player may edit; docs/formats.md
// gives its format. This is in the core because any game that has a `tw_storage` keeps them.
//
// file.c goes between the text and `tw_stored_settings`, and settings.c between those and the game.
#pragma once

#include "sim/game/game.h"
#include "sim/input/rebound.h"
#include <tickwork/sound.h>

/// The volumes follow the device settings, in thousandths.
enum {
    TW_VOLUME_COUNT = 1 + TW_MAX_BUSES, ///< The master, and then the buses.
    TW_STORED_VOLUMES = TW_DEVICE_SETTING_COUNT,
    TW_STORED_COUNT = TW_STORED_VOLUMES + TW_VOLUME_COUNT,
};

typedef struct tw_stored_settings {
    int numbers[TW_STORED_COUNT];
    tw_rebound rebound;
} tw_stored_settings;

// ---- The file: file.c. These use this thread's scratch memory. ---------------------------------

/// Changes those of `settings` that the file has a line for, and logs the lines that are wrong. A
/// missing file has no lines. Fails if the file must be neither used nor written.
bool tw_settings_file_read(const tw_storage *storage, const tw_action_table *actions,
                           tw_stored_settings *settings, tw_failure *failure);

/// Rewrites the lines of what differs between `old` and `now`, and no others.
bool tw_settings_file_update(const tw_storage *storage, const tw_action_table *actions,
                             const tw_stored_settings *old, const tw_stored_settings *now,
                             tw_failure *failure);

// ---- The game: settings.c ----------------------------------------------------------------------

typedef struct tw_settings_status {
    tw_stored_settings stored; ///< As last read or written, with the game's own for missing lines.
    bool is_locked;            ///< This run must not write the file.
    bool is_being_written;
} tw_settings_status;

/// Reads the file, gives the game its settings, queues its bindings, and answers with the volumes.
void tw_settings_open(tw_game *game);

/// One of `TW_VOLUME_COUNT`, in thousandths. NULL `volumes` are the defaults.
int tw_stored_volume(const tw_volumes *volumes, int which);

/// Copies the volumes that this machine has now.
void tw_settings_note_volumes(const tw_game *game, tw_stored_settings *settings);

/// For the first step. The file's dead zones override those that the enter hooks have set by then.
void tw_settings_apply_dead_zones(tw_game *game, tw_stored_settings *stored);

/// Adds a job to update the file, unless one is under way. Returns whether it did.
bool tw_settings_write_if_changed(tw_game *game);
