// Spawning a map's layers, and bringing them up to another version of its file. Each layer's record
// says what the file held, so what the game has changed can be told from that.
#include "sim/draw/maps/maps.h"
#include "sim/maps/internal.h"
#include <limits.h>

enum {
    DEEPEST_GROUP = 256
};

/// One map's entity, on its way from the `old` records of its layers to those of `today`'s file.
typedef struct fitting {
    tw_world *world;
    tw_entity entity;
    tw_tilemap_id id;
    const tw_map_data *map;
    tw_map *old_numbers;
    int base_layer;
    tw_layer_records old, today;
    TW_ARRAY(tw_layer_record) present; ///< Bare records of the layers that are its descendants.
    tw_cell shift;
} fitting;

static const char *name_of(const fitting *work, tw_entity layer) {
    const tw_name *name = tw_get(work->world, layer, tw_name);
    return name ? tw_format("%.*s", (int)sizeof name->text, name->text) : "";
}

static bool is_there(const fitting *work, const tw_layer_record *record) {
    return tw_has(work->world, record->entity, tw_map_layer) &&
           !tw_is_flagged(work->world, record->entity);
}

static tw_entity parent_in(const fitting *work, tw_layer_records records, int group) {
    return group >= 0 && group < records.count ? records.items[group].entity : work->entity;
}

static tw_cell_tally edits_of(const fitting *work, const tw_layer_record *record) {
    return is_there(work, record)
               ? tw_sparse_tally(&tw_edits_kind,
                                 &tw_get(work->world, record->entity, tw_map_layer)->cells_)
               : (tw_cell_tally){0};
}

// ---- One layer ---------------------------------------------------------------------------------

static bool same_color(tw_color a, tw_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/// Each setting follows the file unless the game has changed it.
static void merge_look(tw_layer_look *look, const tw_layer_record *old,
                       const tw_layer_record *today) {
    look->tint = same_color(look->tint, old->tint) ? today->tint : look->tint;
    look->parallax =
        tw_same_point(look->parallax, old->parallax) ? today->parallax : look->parallax;
    look->layer = look->layer == old->number ? today->number : look->layer;
    look->blend = (int)look->blend == old->blend ? (tw_blend)today->blend : look->blend;
    look->hidden = look->hidden == old->hidden ? today->hidden : look->hidden;
    look->y_sort = look->y_sort == old->y_sort ? today->y_sort : look->y_sort;
}

static void merge_place(const fitting *work, const tw_layer_record *old,
                        const tw_layer_record *today) {
    tw_transform *at = tw_get(work->world, today->entity, tw_transform);
    if (at && !tw_same_point(old->offset, today->offset))
        at->position = tw_vec2_add(tw_vec2_sub(at->position, old->offset), today->offset);
    tw_entity was_in = parent_in(work, work->old, old->group);
    tw_entity goes_in = parent_in(work, work->today, today->group);
    if (!tw_same(was_in, goes_in) && tw_same(tw_parent_of(work->world, today->entity), was_in))
        tw_add(work->world, today->entity,
               TW(tw_parent, tw_is_alive(work->world, goes_in) ? goes_in : work->entity));
}

/// Only properties that have changed are applied again, as the game may have changed the fields
/// that the others filled.
static void give_new_properties(const fitting *work, const tw_layer_data *data,
                                const tw_layer_record *old, const tw_layer_record *today) {
    const tw_type *list = TW_TYPE(tw_digests_);
    const uint64_t *given = tw_block_data_(list, old->properties);
    const uint64_t *wanted = tw_block_data_(list, today->properties);
    tw_map known = {0};
    for (int i = 0; i < tw_block_count_(list, old->properties); i++)
        tw_map_put(&known, given[i], 0);
    tw_property *fresh = tw_scratch(tw_property, data->properties.count);
    int count = 0;
    for (int i = 0; i < data->properties.count; i++)
        if (tw_map_get(&known, wanted[i]) == TW_MISSING)
            fresh[count++] = data->properties.items[i];
    tw_map_free(&known);

    tw_filling filling = {
        .world = work->world,
        .owner = tw_format("the map \"%s\", layer \"%s\"", tw_name_of(work->id), data->name),
    };
    tw_filling_start(&filling, (tw_properties){0}, (tw_properties){fresh, count}, false);
    tw_filling_finish(&filling, today->entity);
}

static void fit_cells(const fitting *work, const tw_layer_record *today) {
    tw_world *world = work->world;
    tw_map_layer *layer = tw_get(world, today->entity, tw_map_layer);
    layer->map = work->id;
    layer->key_ = today->key;
    tw_layer_view view = tw_layer_view_of(layer);
    bool blocks = tw_reconcile_cells(layer, &view, work->shift) || view.info->collides;
    tw_layer_look *look = tw_get(world, today->entity, tw_layer_look);
    tw_cell_tally cut = look ? tw_sparse_move_cells(&tw_tints_kind, &look->cell_tints_, work->shift,
                                                    tw_settable_cells(&work->map->layout))
                             : (tw_cell_tally){0};
    if (cut.count > 0)
        tw_report_map_loss(work->id, "the tint of %s of the layer \"%s\" fell outside it",
                           tw_describe_cells(cut), view.data->name);

    // With a source and no grid, it is the game that has dropped the grid.
    if (tw_has(world, today->entity, tw_tile_grid) ||
        (blocks && !tw_has(world, today->entity, tw_tile_source)))
        tw_make_layer_collide(world, today->entity, &view);
}

static void fit_layer(const fitting *work, int index, const tw_layer_record *old) {
    tw_world *world = work->world;
    const tw_layer_data *data = &work->map->layers[index];
    const tw_layer_record *today = &work->today.items[index];
    tw_layer_look *look = tw_get(world, today->entity, tw_layer_look);
    int old_number = look ? look->layer : 0;

    // A bare record cannot tell the game's changes from the file's, so all that was saved stays.
    // Only the number must follow, since other layers may have come between.
    tw_layer_record known = old->is_bare ? *today : *old;
    known.number = old->is_bare ? old_number : old->number;
    known.group = old->group;
    if (look)
        merge_look(look, &known, today);
    if (old->name != today->name) {
        tw_name name = tw_name_from_map(data->name);
        tw_add(world, today->entity, TW_FROM(tw_name, &name));
    }
    merge_place(work, &known, today);
    fit_cells(work, today);
    give_new_properties(work, data, &known, today);

    look = tw_get(world, today->entity, tw_layer_look);
    if (work->old_numbers && look)
        tw_map_put(work->old_numbers, tw_mix64(today->entity.index),
                   tw_number_as_index(old_number));
}

static void spawn_layer(const fitting *work, int index) {
    tw_layer_record *today = &work->today.items[index];
    tw_entity parent = parent_in(work, work->today, today->group);
    if (!tw_is_alive(work->world, parent))
        return; // The game has removed its group.
    today->entity =
        tw_spawn(work->world, TW(tw_parent, parent), TW(tw_transform), TW(tw_name),
                 TW(tw_layer_look), TW(tw_map_layer, .map = work->id, .key_ = today->key));
    tw_layer_record defaults = {.group = -1, .parallax = {1, 1}, .tint = TW_WHITE};
    if (is_there(work, today))
        fit_layer(work, index, &defaults);
}

/// What the game has attached to the layer goes to its parent, and stays where it is.
static void remove_layer(const fitting *work, const tw_layer_record *old) {
    tw_world *world = work->world;
    tw_cell_tally edits = edits_of(work, old);
    const tw_layer_look *look = tw_get(world, old->entity, tw_layer_look);
    if (look && edits.count == 0)
        edits = tw_sparse_tally(&tw_tints_kind, &look->cell_tints_);
    if (edits.count > 0)
        tw_report_map_loss(work->id, "%s went with the layer \"%s\", which it does not have",
                           tw_describe_cells(edits), name_of(work, old->entity));
    const tw_transform *own = tw_get(world, old->entity, tw_transform);
    tw_entity above = tw_parent_of(world, old->entity);
    TW_EACH_CHILD(world, old->entity, child) {
        if (tw_is_flagged(world, child) || tw_has(world, child, tw_tile_patch))
            continue;
        tw_transform *at = tw_get(world, child, tw_transform);
        if (own && at)
            *at = tw_transform_combine(*own, *at);
        tw_add(world, child, TW(tw_parent, above));
    }
    tw_remove(world, old->entity);
}

// ---- All layers --------------------------------------------------------------------------------

static void list_present(fitting *work, tw_entity parent, int group, int depth) {
    TW_EACH_CHILD(work->world, parent, child) {
        const tw_map_layer *layer = tw_get(work->world, child, tw_map_layer);
        if (depth == 0 || !layer)
            continue;
        *TW_PUSH(work->present) =
            (tw_layer_record){child, true, layer->key_, .group = group,
                              .name = tw_layer_name_hash(name_of(work, child))};
        list_present(work, child, (int)work->present.count - 1, depth - 1);
    }
}

/// A slot with no records can tell only whether the layers and the tiles' shapes are the same.
static void infer_records(fitting *work, bool is_same_file) {
    if (is_same_file) {
        tw_layer_list layers = tw_layers_of(work->world, work->entity);
        for (int i = 0; i < work->today.count; i++)
            work->today.items[i].entity = layers.items[i];
        work->old = work->today;
        return;
    }
    work->old = (tw_layer_records){work->present.items, (int)work->present.count};
    for (int i = 0; i < work->old.count; i++) {
        tw_cell_tally edits = edits_of(work, &work->old.items[i]);
        if (edits.count > 0)
            tw_report_map_loss(
                work->id,
                "%s of the layer \"%s\" had only a number for a tile, and may hold another",
                tw_describe_cells(edits), name_of(work, work->old.items[i].entity));
    }
}

/// A clone's records still name the layers of the map that it was copied from.
static void find_own_layers(const fitting *work) {
    tw_map by_key = {0};
    for (int i = 0; i < work->old.count; i++) {
        tw_layer_record *old = &work->old.items[i];
        tw_entity owner = tw_placed_map_of(work->world, old->entity);
        if (!tw_is_none(owner) && !tw_same(owner, work->entity))
            old->entity = TW_NO_ENTITY;
        tw_map_put(&by_key, tw_mix64(old->key), (uint32_t)i);
    }
    for (uint32_t i = 0; i < work->present.count; i++) {
        const tw_layer_record *layer = &work->present.items[i];
        uint32_t index = tw_map_get(&by_key, tw_mix64(layer->key));
        if (index != TW_MISSING && !tw_is_flagged(work->world, layer->entity))
            work->old.items[index].entity = layer->entity;
    }
    tw_map_free(&by_key);
}

/// Adds what only a placed map knows: each layer's drawing number, and its properties' digests.
static void complete_records(const fitting *work) {
    for (int i = 0; i < work->today.count; i++) {
        tw_layer_record *record = &work->today.items[i];
        tw_properties properties = work->map->layers[i].properties;
        const tw_property *given = tw_property_find(properties, "layer");
        int64_t by_place = (int64_t)work->map->store_->layers[i].place * TW_MAP_LAYER_STEP;
        int64_t number =
            given && given->kind == TW_PROPERTY_INT ? given->integer : work->base_layer + by_place;
        record->number = number < INT_MIN ? INT_MIN : number > INT_MAX ? INT_MAX : (int)number;

        tw_list_resize_(TW_TYPE(tw_digests_), &record->properties, properties.count);
        uint64_t *digests = tw_block_data_(TW_TYPE(tw_digests_), record->properties);
        for (int p = 0; p < properties.count; p++)
            digests[p] = tw_digest_properties((tw_properties){&properties.items[p], 1});
    }
}

/// Entities have their places in the world, so it is the map that moves, to stay under them.
static void follow_resize(fitting *work, const tw_map_record_ *old, const tw_layer_match *matches) {
    if (!tw_find_shift(work->map, old->size, work->old, matches, &work->shift))
        tw_report_map_loss(work->id,
                           "it has another size, and its old cells are taken to start at (0, 0)");
    const tw_transform *at = tw_get(work->world, work->entity, tw_transform);
    tw_vec2 center = tw_layout_center(&work->map->layout, work->shift);
    if (at && tw_same_point(old->pitch, work->map->store_->grid.pitch) &&
        !tw_same_point(old->first_center, center))
        tw_teleport(work->world, work->entity,
                    tw_transform_point(*at, tw_vec2_sub(old->first_center, center)));
}

void tw_fit_layers(tw_world *world, tw_entity entity, const tw_map_data *map, tw_map *old_numbers) {
    tw_placed_map *placed = tw_get(world, entity, tw_placed_map);
    const tw_placed_map before = *placed;
    fitting work = {world, entity,      placed->map,
                    map,   old_numbers, .base_layer = placed->base_layer_};
    work.old = tw_layer_records_of(placed);
    work.today = tw_record_map(placed, map);
    complete_records(&work);
    list_present(&work, entity, -1, DEEPEST_GROUP);
    if (before.record_.digest == 0)
        infer_records(&work, before.digest_ == map->store_->layers_digest);
    else
        find_own_layers(&work);
    const tw_layer_match *matches = tw_match_layers(work.old, work.today);
    follow_resize(&work, &before.record_, matches);

    const tw_layer_record **olds = tw_scratch(const tw_layer_record *, work.today.count);
    for (int i = 0; i < work.old.count; i++) {
        const tw_layer_record *old = &work.old.items[i];
        if (matches[i].index < 0)
            continue;
        olds[matches[i].index] = old;
        work.today.items[matches[i].index].entity = old->entity;
        if (matches[i].is_guess && edits_of(&work, old).count > 0)
            tw_report_map_loss(work.id, "its layer \"%s\" is taken to be layer %d, \"%s\"",
                               name_of(&work, old->entity), matches[i].index + 1,
                               map->layers[matches[i].index].name);
    }
    for (int i = 0; i < work.today.count; i++)
        if (!olds[i])
            spawn_layer(&work, i);
        else if (is_there(&work, olds[i]))
            fit_layer(&work, i, olds[i]);
    // From the front, so that a group comes after what is in it.
    for (int i = work.old.count - 1; i >= 0; i--)
        if (matches[i].index < 0 && is_there(&work, &work.old.items[i]))
            remove_layer(&work, &work.old.items[i]);
    tw_free(work.present.items);
}
