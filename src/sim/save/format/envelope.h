// The envelope of a slot or of the profile. docs/formats.md gives the format.
#pragma once

#include "base/wire.h"
#include <tickwork/game.h>

enum {
    TW_SAVE_FORMAT = 2,
    TW_MAX_SAVE_BYTES = 64 << 20,
    TW_THUMBNAIL_SIDE = 160,
};

/// These numbers are in replays.
typedef enum tw_save_status {
    TW_SAVE_GOOD,
    TW_SAVE_MISSING,
    TW_SAVE_DAMAGED,
    TW_SAVE_NEWER,
    TW_SAVE_UNREADABLE,
} tw_save_status;

/// What a list of slots shows.
typedef struct tw_slot_head {
    char label[TW_SLOT_LABEL_SIZE];
    int64_t saved_at_ms;
    int offset_minutes;
    uint64_t step;
} tw_slot_head;

void tw_put_slot_head(tw_buffer *out, const tw_slot_head *head);
tw_slot_head tw_take_slot_head(tw_wire *in);

/// A file's parts. They point into its bytes. A profile has no head and no thumbnail.
typedef struct tw_save_contents {
    int version; ///< The game's.
    tw_slot_head head;
    tw_pixels thumbnail;
    tw_wire document;
} tw_save_contents;

/// The caller appends the document between these.
void tw_save_begin(tw_buffer *out, bool is_slot, const tw_save_contents *contents);
void tw_save_seal(tw_buffer *out);

/// Takes any bytes. The failure follows the file's name. It needs this thread's game.
tw_save_status tw_save_unseal(tw_wire file, bool is_slot, int game_version,
                              tw_save_contents *contents, tw_failure *failure);

/// 0 if the file is too short to have one.
uint64_t tw_save_checksum(tw_wire file);
