// What the state remembers of the version of a map that it was fitted to, and how another version
// is matched with that. A slot outlives the file that it was saved with, and so does a running
// game.
#pragma once

#include "sim/tiles/layers.h"

typedef tw_block_ tw_digests_, tw_layer_records_;
TW_DECLARE_(tw_digests_);
TW_DECLARE_(tw_layer_records_);

/// What the file said of one layer. Where the entity differs from this, the game has changed it.
typedef struct tw_layer_record {
    tw_entity entity; ///< Not alive if the game has removed the layer.
    bool is_bare; ///< It is from a slot of the first release, and has only its key, name and group.
    uint32_t key;
    int kind, group;
    uint64_t name, path, contents;
    tw_landmark landmarks[TW_LAYER_LANDMARKS];

    tw_vec2 offset, parallax;
    tw_color tint;
    int number, blend;
    bool hidden, y_sort;
    tw_digests_ properties; ///< One for each.
} tw_layer_record;

/// From the back to the front, as a map's layers are.
typedef struct tw_layer_records {
    tw_layer_record *items;
    int count;
} tw_layer_records;

tw_layer_records tw_layer_records_of(const tw_placed_map *placed);

/// Brings `placed->record_` up to `map`, with a record for each layer that has all but its entity,
/// number and properties. The records that it had can be read until the step ends.
tw_layer_records tw_record_map(tw_placed_map *placed, const tw_map_data *map);

/// The hash of as much of a layer's name as its entity holds.
uint64_t tw_layer_name_hash(const char *name);

// ---- layer_matching.c --------------------------------------------------------------------------

typedef struct tw_layer_match {
    int index; ///< Among the layers of today, or -1.
    bool is_guess;
} tw_layer_match;

/// One for each of `old`, in scratch memory. No two have the same layer.
tw_layer_match *tw_match_layers(tw_layer_records old, tw_layer_records today);

/// How far resizing has moved the contents of a map that was `old_size` cells. False, with no
/// shift, if they may have moved and there is no telling how far.
bool tw_find_shift(const tw_map_data *map, tw_cell old_size, tw_layer_records old,
                   const tw_layer_match *matches, tw_cell *shift);

// ---- reconcile_cells.c -------------------------------------------------------------------------

/// Names something that a map's change has cost the state: as a loss of the slot that is being
/// loaded, or else in the log.
void tw_report_map_loss(tw_tilemap_id map, const char *format, ...) TW_PRINTF_(2, 3);

/// "the cell (1, 2)" or "3 cells, from (1, 2)", in scratch memory.
const char *tw_describe_cells(tw_cell_tally cells);

/// Gives the cells that the game has set the gids of `view->map`, and moves them by `shift`.
/// Returns whether any of them blocks.
bool tw_reconcile_cells(tw_map_layer *layer, const tw_layer_view *view, tw_cell shift);
