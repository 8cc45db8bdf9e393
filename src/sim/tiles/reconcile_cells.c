// Carrying a layer's edits over to another version of its map, and reporting those that are lost.
#include "base/context.h"
#include "sim/reflect/losses.h"
#include "sim/tiles/versions.h"

#include <stdarg.h>

void tw_report_map_loss(tw_tilemap_id map, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tw_format_list(format, arguments);
    va_end(arguments);
    text = tw_format("the map \"%s\" has changed: %s", tw_name_of(map), text);
    if (tw_thread_losses)
        tw_note_loss("%s", text);
    else
        tw_log_once(TW_LOG_WARNING, "tiles", "%s", text);
}

const char *tw_describe_cells(tw_cell_tally cells) {
    return cells.count == 1
               ? tw_format("the cell (%d, %d)", cells.first.x, cells.first.y)
               : tw_format("%d cells, from (%d, %d),", cells.count, cells.first.x, cells.first.y);
}

/// What becomes of one tile of the legend.
typedef struct outcome {
    tw_tile_match match;
    tw_cell_tally cells;
} outcome;

/// Returns whether any edit blocks. A cell whose tile is gone shows the map's own again.
static bool renumber(tw_map_layer *layer, const tw_layer_view *view) {
    tw_sparse_view legend = tw_sparse_view_of(&tw_legend_kind, &layer->legend_);
    const tw_tile_ref *refs = (const void *)legend.values;
    outcome *outcomes = tw_scratch(outcome, legend.count);
    layer->legend_ = (tw_sparse_){0};

    tw_gid *gids = (void *)view->edits.values;
    bool blocks = false;
    for (int i = 0; i < view->edits.count * TW_BLOCK_CELLS; i++) {
        tw_gid tile = tw_unflipped(gids[i]);
        if (tile == 0)
            continue;
        // A game saved by the first release has no legend, and its numbers stand.
        const tw_tile_ref *ref = tw_sparse_find(&legend, tw_legend_key(tile));
        if (ref) {
            outcome *its = &outcomes[ref - refs];
            if (its->cells.count == 0)
                its->match = tw_match_tile(view->map, ref);
            tw_tally_cell(&its->cells, tw_sparse_cell_at(&view->edits, i));
            gids[i] = its->match.gid != 0 ? its->match.gid | (gids[i] ^ tile) : 0;
        }
        if (!tw_map_tileset(view->map, gids[i])) {
            gids[i] = 0;
            continue;
        }
        tw_add_to_legend(layer, gids[i]);
        blocks = blocks || tw_tile_blocks(view->map, view->info, gids[i]);
    }
    for (int i = 0; i < legend.count; i++)
        if (outcomes[i].match.doubt)
            tw_report_map_loss(layer->map, "%s of the layer \"%s\" held %s",
                               tw_describe_cells(outcomes[i].cells), view->data->name,
                               outcomes[i].match.doubt);
    return blocks;
}

bool tw_reconcile_cells(tw_map_layer *layer, const tw_layer_view *view, tw_cell shift) {
    bool blocks = renumber(layer, view);
    tw_cell_range kept =
        view->data->kind == TW_LAYER_TILE ? tw_settable_cells(&view->map->layout) : TW_NO_CELLS;
    tw_cell_tally dropped = tw_sparse_move_cells(&tw_edits_kind, &layer->cells_, shift, kept);
    if (dropped.count > 0)
        tw_report_map_loss(layer->map, "%s of the layer \"%s\" fell outside it",
                           tw_describe_cells(dropped), view->data->name);

    tw_cell_range filled = tw_filled_cells(layer);
    tw_cell_range moved = {tw_cell_add(filled.low, shift), tw_cell_add(filled.high, shift)};
    tw_set_filled_cells(layer, tw_cell_range_overlap(moved, kept));
    return blocks;
}
