// A clip as it is played, whether it was declared or is a tag of a sheet.
#pragma once

#include "sim/assets/sheets.h"
#include "sim/components/common.h"

/// It lasts until the step ends. With no frames, it plays nothing.
typedef struct tw_reel {
    const tw_clip_desc *declared; ///< NULL for a tag.
    const tw_sheet_data *sheet;   ///< NULL for a declared clip.
    const tw_sheet_slice *pivot;
    int first, count; ///< Among the sheet's frames.
    bool reverse, ping_pong;
    bool ends;
    int place_count; ///< How many frames it shows before it ends or comes round.
} tw_reel;

tw_reel tw_reel_find(tw_sheet_id sheet, tw_clip_id clip);

/// Logs once why that gave no frames.
void tw_reel_explain(tw_sheet_id sheet, tw_clip_id clip);

int tw_reel_frame_at(const tw_reel *reel, int place);
float tw_reel_seconds(const tw_reel *reel, int frame);
void tw_reel_show(const tw_reel *reel, int frame, tw_sprite *sprite);

static inline tw_vec2 tw_canvas_size_of(const tw_sheet_frame *frame) {
    return tw_xy(frame->region.width + (float)(frame->trim.left + frame->trim.right),
                 frame->region.height + (float)(frame->trim.top + frame->trim.bottom));
}
