// Sprite sheets as a type of asset, and the look-ups that animations make in them.
#pragma once

#include <tickwork/assets.h>

extern const tw_asset_type tw_sheet_type;

/// The first of that name, or NULL.
const tw_sheet_tag *tw_tag_find(const tw_sheet_data *sheet, uint64_t id);
const tw_sheet_slice *tw_slice_find(const tw_sheet_data *sheet, uint64_t id);

/// The `nth` cue of a frame, from 0; or NULL.
const tw_sheet_cue *tw_cue_find(const tw_sheet_data *sheet, int frame, int nth);
