// A flipbook is a clip that is ready to play, whether it was declared in code or is a tag of a
// sheet. A place counts the frames shown since it began, through its repeats and reversals.
#pragma once

#include "sim/assets/assets.h"
#include "sim/components/common.h"

/// It lasts until the step ends. With no frames, it plays nothing.
typedef struct tw_flipbook {
    const tw_clip_desc *declared; ///< NULL for a tag.
    const tw_sheet_data *sheet;   ///< NULL for a declared clip.
    const tw_sheet_slice *pivot;  ///< The slice called "pivot", or NULL.
    int first, count;             ///< Among the sheet's frames.
    bool reverse, ping_pong;
    bool ends;
    int length; ///< In places, until it ends or loops.
} tw_flipbook;

/// A sheet's tag comes before a declared clip. With no clip, it is all of the sheet's frames.
tw_flipbook tw_flipbook_find(tw_sheet_id sheet, tw_clip_id clip);

/// Logs once why `tw_flipbook_find` gave no frames.
void tw_report_missing_clip(tw_sheet_id sheet, tw_clip_id clip);

/// Logs once that a sheet has no such `kind` of thing. Aseprite exports those if `box` is ticked.
void tw_report_not_in_sheet(tw_sheet_id sheet, const char *kind, const char *box,
                            tw_nearest nearest);

/// The flipbook must have frames. They count from its `first`.
int tw_flipbook_frame(const tw_flipbook *book, int place);
float tw_flipbook_seconds(const tw_flipbook *book, int frame);
void tw_flipbook_show(const tw_flipbook *book, int frame, tw_sprite *sprite);
