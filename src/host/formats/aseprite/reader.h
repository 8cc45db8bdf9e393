// A sheet as it is being read: what aseprite.c and frames.c share.
#pragma once

#include "host/formats/json_file.h"
#include "host/formats/readers.h"

typedef struct tw_aseprite_reader {
    tw_json_file file;
    const json_t *meta;
    tw_loader *loader;
    tw_sheet_data sheet;
    int *numbers; ///< Rising: each frame's number in the sprite. NULL if they simply count from 0.
} tw_aseprite_reader;

/// The member `key`, which must be there: an object of x, y, w and h.
tw_rect tw_aseprite_rect(tw_json_file *file, const json_t *object, const char *key);

/// How many elements or members `items` has. Past the limit it fails, and gives 0.
int tw_aseprite_count(tw_json_file *file, const json_t *items);

/// Zeroed, and lasts as long as the sheet. Without memory it fails, and gives NULL.
void *tw_aseprite_items(tw_aseprite_reader *reader, int count, size_t size);

void tw_aseprite_read_frames(tw_aseprite_reader *reader);

/// How many of the sheet's frames come before the sprite's frame `number`, which tags, slices and
/// cels go by. They differ where "Ignore Empty" has left frames out.
int tw_aseprite_frames_before(const tw_aseprite_reader *reader, int number);
