// The settings file, which is text that a player may edit. docs/formats.md gives the format.
#pragma once

#include "base/buffer.h"
#include "sim/input/rebound.h"
#include <tickwork/game.h>
#include <tickwork/sound.h>

enum {
    TW_VOLUME_COUNT = 1 + TW_MAX_BUSES, ///< The master, and then the buses.
};

/// The settings that are one number each.
enum {
    TW_KEPT_FULLSCREEN,
    TW_KEPT_VSYNC,
    TW_KEPT_FRAME_CAP,
    TW_KEPT_STICK_ZONE, ///< This and the rest are in thousandths.
    TW_KEPT_TRIGGER_ZONE,
    TW_KEPT_VOLUMES,
    TW_KEPT_COUNT = TW_KEPT_VOLUMES + TW_VOLUME_COUNT,
};

typedef struct tw_kept_settings {
    int numbers[TW_KEPT_COUNT];
    tw_rebound rebound;
    bool is_locked; ///< The file is not to be written.
    bool is_being_written;
} tw_kept_settings;

/// Gives the game its settings, queues its bindings, and appends the volumes to `answers`.
void tw_settings_read(tw_game *game, tw_kept_settings *kept, tw_buffer *answers);

/// Notes the display's settings and the dead zones that the game has now.
void tw_settings_note_devices(const tw_game *game, int numbers[TW_KEPT_VOLUMES]);

/// Call it in the first step, once the dead zones that the enter hooks asked for are in place.
void tw_settings_apply_dead_zones(tw_game *game, tw_kept_settings *kept);

/// Notes the volumes that the game has now.
void tw_settings_note_volumes(const tw_game *game, tw_kept_settings *kept);

/// Adds a job that rewrites the lines of what has changed, unless one is under way. Returns whether
/// it did.
bool tw_settings_write(tw_game *game);
