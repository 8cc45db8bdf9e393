/// Sprite sheets: an image, and what an artist has said of its frames. To play one, see
/// components/animation.h.
#pragma once

#include <tickwork/base.h>

TW_BEGIN_C

#define TW_MAX_SHEET_ITEMS 65535 ///< The most frames; and tags, slices, keys of a slice, or cues.

/// How many clear pixels a packer has cut from each side of a region.
typedef struct tw_trim {
    int16_t left, top, right, bottom;
} tw_trim;

/// A frame as it was drawn, before trimming, is its *canvas*.
typedef struct tw_sheet_frame {
    tw_rect region; ///< In the image's pixels.
    tw_trim trim;
    float seconds;
} tw_sheet_frame;

/// A named run of frames.
typedef struct tw_sheet_tag {
    const char *name;
    int first, count;
    bool reverse, ping_pong;
    int repeat;  ///< How many passes it makes; each way of a ping-pong is one. 0 is without end.
    uint64_t id; ///< Of the name, as `tw_loader_id` gives it.
} tw_sheet_tag;

/// A slice from one frame until its next key.
typedef struct tw_slice_key {
    int frame;
    tw_rect bounds; ///< On the canvas. Empty while the slice is hidden.
    tw_rect center; ///< Of a nine-patch, from the corner of `bounds`. Otherwise empty.
    tw_vec2 pivot;  ///< From the corner of `bounds`. Their middle, if the artist set none.
} tw_slice_key;

/// A named rectangle, such as a hit box, that can change from frame to frame.
typedef struct tw_sheet_slice {
    const char *name;
    const tw_slice_key *keys; ///< By rising frame.
    int key_count;
    uint64_t id; ///< Of the name, as `tw_loader_id` gives it.
} tw_sheet_slice;

/// A word on a frame, such as "footstep".
typedef struct tw_sheet_cue {
    const char *name;
    int frame;
} tw_sheet_cue;

typedef struct tw_sheet_data {
    tw_image_id image;
    const tw_sheet_frame *frames;
    const tw_sheet_tag *tags;
    const tw_sheet_slice *slices;
    const tw_sheet_cue *cues;
    int frame_count, tag_count, slice_count, cue_count;
    const struct tw_sheet_key *keys_;
} tw_sheet_data;

/// The id of the sheet `name`, a JSON file from Aseprite such as "hero.json". The file is read when
/// it is first needed. NULL or "" is a mistake, and gives the zero id.
tw_sheet_id tw_sheet(const char *name);

/// What is in the sheet, until this step or picture ends. NULL for the zero id, and for a sheet
/// that is missing or broken, which logs an error once.
const tw_sheet_data *tw_sheet_of(tw_sheet_id sheet);

/// The key that holds on `frame`, counted from the sheet's first. NULL if the slice is hidden then.
const tw_slice_key *tw_slice_key_at(const tw_sheet_slice *slice, int frame);

TW_END_C
