// The envelope of a save file: the magic, the versions, a slot's head and thumbnail, and the
// checksum. Between those lies the document, which is in contents.h. docs/formats.md gives the
// format.
#pragma once

#include "base/wire.h"
#include <tickwork/game.h>

enum {
    TW_SAVE_FORMAT = 2,
    TW_MAX_SAVE_BYTES = 64 << 20,
    TW_THUMBNAIL_SIDE = 160, ///< The most pixels across or down.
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
    int64_t saved_at_ms; ///< Since 1970, in UTC.
    int offset_minutes;  ///< How far the player's clock was ahead of that.
    uint64_t step;
} tw_slot_head;

void tw_put_slot_head(tw_buffer *out, const tw_slot_head *head);
tw_slot_head tw_take_slot_head(tw_wire *in);

/// A file's parts, which point into its bytes. A profile has no head and no thumbnail.
typedef struct tw_save_contents {
    int version; ///< The game's.
    tw_slot_head head;
    tw_pixels thumbnail;
    tw_wire document;
    uint64_t checksum;
} tw_save_contents;

/// These write a file. The caller appends the document between them.
void tw_save_begin(tw_buffer *out, bool is_slot, const tw_save_contents *contents);
void tw_save_seal(tw_buffer *out);

/// Takes any bytes, and needs this thread's scratch memory and heap. The failure is worded to
/// follow the file's name.
tw_save_status tw_save_unseal(tw_wire file, bool is_slot, int game_version,
                              tw_save_contents *contents, tw_failure *failure);

/// 0 if the file is too short to have one.
uint64_t tw_save_checksum(tw_wire file);
