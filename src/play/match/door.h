// The checks at a match's door: that two machines have the same build, and the same assets wherever
// rules read them. The host says what it has, and the guest compares, so that a difference is
// named.
#pragma once

#include "base/wire.h"
#include <tickwork/game.h>

/// Appends a line of text for each thing that the game describes and that rules depend on.
void tw_list_build(const tw_game *game, tw_buffer *listing);

/// Names the first line that only one of two listings has. `hosts` may be any bytes.
tw_failure tw_name_build_difference(const tw_buffer *own, tw_wire hosts);

/// How many of the files and images that rules have read have been told of. All zeros is none.
typedef struct tw_assets_told {
    uint32_t files, images;
} tw_assets_told;

/// Appends those after `told`, and moves that on. Returns whether there were any.
bool tw_put_assets(const tw_game *game, tw_assets_told *told, tw_buffer *out);

/// Takes any bytes. Fails, naming the asset, if this machine's differs; or leaves a fault in `in`.
bool tw_check_assets(tw_game *game, tw_wire *in, tw_failure *failure);
