// Draws a tile layer: the cells that cameras see, in Tiled's order. A node is a cell's place on the
// map's node grid; see sim/tiles.
#include "base/context.h"
#include "sim/draw/maps/maps.h"

enum {
    MOST_NODES = 1 << 24, ///< In one view of one layer.
    CACHE_BITS = 8,
};

typedef struct tile_drawing {
    tw_layer_drawing *layer;
    float foot; ///< From a node to the height by which its tile is sorted.
    tw_sparse_view tints;
    tw_gid gids[1 << CACHE_BITS];
    tw_shown_tile *cache; ///< For each of `gids`. A quad's corners count from the node's point.
} tile_drawing;

static tw_shown_tile show_in_cell(const tw_layer_drawing *layer, tw_gid gid) {
    tw_shown_tile shown = tw_show_tile(layer, layer->view.id, layer->view.map, gid);
    if (!shown.tileset)
        return shown;
    tw_tile_place place =
        tw_place_in_cell(layer->view.grid, shown.tileset, gid, shown.size, shown.own_size);
    shown.quad.a = place.corner;
    shown.quad.b = tw_vec2_add(place.corner, place.across);
    shown.quad.c = tw_vec2_add(place.corner, place.down);
    shown.quad.color = layer->look.tint;
    shown.quad.is_additive = layer->look.blend == TW_BLEND_ADD;
    return shown;
}

static const tw_shown_tile *tile_of(tile_drawing *work, tw_gid gid) {
    // Neighbouring gids get different slots, and flips move them by an odd stride.
    uint32_t slot = (gid + (gid >> 28) * 37) % (1 << CACHE_BITS);
    if (work->gids[slot] != gid) {
        work->gids[slot] = gid;
        work->cache[slot] = show_in_cell(work->layer, gid);
    }
    return &work->cache[slot];
}

static void add_cell(tile_drawing *work, tw_cell node, tw_cell cell, tw_gid gid) {
    const tw_layer_drawing *layer = work->layer;
    const tw_shown_tile *it = tile_of(work, gid);
    if (!it->tileset)
        return;
    // Corners are summed in the map's pixels, where they are exact, so neighbours share theirs.
    tw_vec2 corner = tw_node_point(layer->view.grid, node);
    tw_quad quad = it->quad;
    quad.a = tw_layer_point(layer, tw_vec2_add(corner, quad.a));
    quad.b = tw_layer_point(layer, tw_vec2_add(corner, quad.b));
    quad.c = tw_layer_point(layer, tw_vec2_add(corner, quad.c));
    if (!tw_batcher_sees(&layer->canvas->world_batcher, tw_quad_bounds(&quad)))
        return;

    const tw_color *tint = tw_sparse_cell(&work->tints, cell);
    if (tint)
        quad.color = tw_color_times(quad.color, *tint);
    tw_draw_state state = layer->state;
    state.source = it->source;
    tw_layer_add(layer, layer->look.layer, &state, &quad,
                 tw_layer_point(layer, tw_xy(corner.x, corner.y + work->foot)).y);
}

static void add_nodes(tile_drawing *work, tw_cell_range nodes) {
    tw_layer_view *view = &work->layer->view;
    if (tw_cell_range_count(nodes) > MOST_NODES) {
        tw_mistake("draw", "the layer \"%s\" is not drawn: a camera sees over %d of its cells",
                   view->data->name, MOST_NODES);
        return;
    }
    const tw_map_layout *layout = &view->map->layout;
    tw_render_order order =
        layout->orientation == TW_ORTHOGONAL ? layout->render_order : TW_RIGHT_DOWN;
    bool goes_left = order == TW_LEFT_DOWN || order == TW_LEFT_UP;
    bool goes_up = order == TW_RIGHT_UP || order == TW_LEFT_UP;
    for (int row = 0; row <= nodes.high.y - nodes.low.y; row++)
        for (int column = 0; column <= nodes.high.x - nodes.low.x; column++) {
            tw_cell cell, node = {goes_left ? nodes.high.x - column : nodes.low.x + column,
                                  goes_up ? nodes.high.y - row : nodes.low.y + row};
            tw_gid gid = tw_cell_of_node(view->grid, node, &cell) ? tw_layer_gid(view, cell) : 0;
            if (gid != 0)
                add_cell(work, node, cell, gid);
        }
}

// Views that overlap become one, so that no cell is drawn twice. Returns how many are left.
static int add_range(tw_cell_range *ranges, int count, tw_cell_range added) {
    for (int i = 0; i < count; i++)
        if (!tw_cell_range_is_empty(tw_cell_range_overlap(ranges[i], added))) {
            added = tw_cell_range_union(ranges[i], added);
            ranges[i] = ranges[--count];
            i = -1;
        }
    ranges[count] = added;
    return count + 1;
}

void tw_draw_tile_layer(tw_layer_drawing *layer) {
    const tw_layer_view *view = &layer->view;
    const tw_batcher *batcher = &layer->canvas->world_batcher;
    tw_bounds reach = view->edits.count > 0 ? view->map->store_->picture_reach : view->info->reach;
    tw_cell_range filled = tw_nodes_of(view->grid, view->cells);
    tw_cell_range *ranges = tw_scratch(tw_cell_range, (int)batcher->viewers.count);
    int count = 0;
    for (uint32_t i = 0; i < batcher->viewers.count; i++) {
        const tw_viewer *viewer = &batcher->viewers.items[i];
        tw_bounds seen = tw_bounds_within(layer->at, viewer->bounds);
        tw_cell_range nodes =
            tw_cell_range_overlap(tw_nodes_reaching(view->grid, seen, reach), filled);
        if (tw_viewer_shows(viewer, layer->look.layer) && !tw_cell_range_is_empty(nodes))
            count = add_range(ranges, count, nodes);
    }

    tw_shown_tile cache[1 << CACHE_BITS];
    tile_drawing work = {
        .layer = layer,
        .foot = view->grid->box.y * (view->map->layout.orientation == TW_ORTHOGONAL ? 1 : 0.5f),
        .tints = tw_sparse_view_of(&tw_tints_kind, &layer->look.cell_tints_),
        .cache = cache,
    };
    for (int i = 0; i < count; i++)
        add_nodes(&work, ranges[i]);
}
