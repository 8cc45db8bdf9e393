// The JSON that Aseprite's "Export Sprite Sheet" writes, as a hash or as an array.
#pragma once

#include <tickwork/assets.h>

/// A host's `load_sheet`.
tw_sheet_data *tw_aseprite_load(tw_loader *loader, const char *name, tw_failure *failure);
