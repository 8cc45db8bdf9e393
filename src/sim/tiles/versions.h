// Surviving a change to a map's file, which a saved game and a running game both outlive. The state
// keeps a record of the version that it last saw, and these functions match a new version with that
// record. sim/maps then applies the result to the entities.
#pragma once

#include "sim/tiles/layers.h"

typedef tw_block_ tw_digests_, tw_layer_records_;
TW_DECLARE_(tw_digests_);
TW_DECLARE_(tw_layer_records_);

/// What the file said of one layer. It is stored, so its names are fixed. Where the entity differs
/// from this, the game has changed it.
typedef struct tw_layer_record {
    tw_entity entity; ///< Not alive if the game has removed the layer.
    bool is_bare;     ///< Saved by the first release: it has only its key, name and group.
    uint32_t key;
    int kind, group;
    uint64_t name, path, contents;
    tw_landmark landmarks[TW_LAYER_LANDMARKS];

    tw_vec2 offset, parallax;
    tw_color tint;
    int number, blend;
    bool hidden, y_sort;
    tw_digests_ properties; ///< A digest of each.
} tw_layer_record;

/// From the back to the front, as a map's layers are.
typedef struct tw_layer_records {
    tw_layer_record *items;
    int count;
} tw_layer_records;

tw_layer_records tw_layer_records_of(const tw_placed_map *placed);

/// Brings `placed->record_` up to `map`, and returns a record for each layer. The caller fills in
/// their `entity`, `number` and `properties`. The old records last until the step ends.
tw_layer_records tw_record_map(tw_placed_map *placed, const tw_map_data *map);

/// The hash of as much of a layer's name as its entity holds.
uint64_t tw_layer_name_hash(const char *name);

typedef struct tw_layer_match {
    int index; ///< Among the new version's layers, or -1.
    bool is_guess;
} tw_layer_match;

/// Returns a match for each of `old`, in scratch memory. No two have the same index.
tw_layer_match *tw_match_layers(tw_layer_records old, tw_layer_records current);

/// How far resizing has moved the contents of a map that was `old_size` cells. False, with no
/// shift, if they may have moved and there is no telling how far.
bool tw_find_shift(const tw_map_data *map, tw_cell old_size, tw_layer_records old,
                   const tw_layer_match *matches, tw_cell *shift);

/// Reports something that a map's change has cost the state: among the losses of the saved game
/// that is being loaded, or else in the log.
void tw_report_map_loss(tw_tilemap_id map, const char *format, ...) TW_PRINTF_(2, 3);

/// "the cell (1, 2)" or "3 cells, from (1, 2)", in scratch memory.
const char *tw_describe_cells(tw_cell_tally cells);

/// Renumbers the layer's edits to the gids of `view->map`, and moves them by `shift`.
/// Returns whether any of them blocks.
bool tw_reconcile_cells(tw_map_layer *layer, const tw_layer_view *view, tw_cell shift);
