// Bringing a game's worlds up to their maps' files: layers, then objects, then tile sprites.
#include "sim/maps/reconcile.h"

#include "sim/game/scenes.h"
#include "sim/maps/internal.h"

/// Brings a gid that a component holds, and the reference beside it, up to `map`.
static bool update_gid(tw_tilemap_id id, const tw_map_data *map, tw_gid *gid, tw_tile_ref *ref,
                       const char *holder) {
    bool is_noted = ref->map.hash == id.hash && ref->gid_ == *gid;
    if (is_noted && (ref->digest_ == map->store_->tiles_digest || ref->digest_ == 0))
        return false;
    if (is_noted) {
        tw_tile_match match = tw_match_tile(map, ref);
        if (match.doubt)
            tw_report_map_loss(id, "%s held %s", holder, match.doubt);
        *gid = match.gid;
    }
    *ref = tw_tile_ref_of(id, *gid);
    return true;
}

bool tw_reconcile_tile_sprites(tw_world *world) {
    tw_tilemap_id id = {0};
    const tw_map_data *map = NULL;
    bool has_changes = false;
    TW_EACH(world, (tw_tile_sprite, sprite)) {
        if (sprite->gid == 0)
            continue;
        if (sprite->map.hash != id.hash)
            map = tw_map_data_of(id = sprite->map);
        if (map)
            has_changes |= update_gid(id, map, &sprite->gid, &sprite->tile_, "a tw_tile_sprite");
    }
    return has_changes;
}

void tw_record_object(tw_map_object *object, const tw_map_data *map, const tw_object_data *data) {
    tw_object_record_ *record = &object->record_;
    record->digest = map->store_->digest;
    record->tile = tw_tile_ref_of(object->map, object->gid);
    if (!data)
        return;
    record->name = tw_short_hash(data->name);
    record->class_name = tw_short_hash(data->class_name);
    record->whole = tw_object_signature(data);
}

/// Tiled keeps an object's id for good, but a map that another tool or code writes may not.
static const tw_object_data *match_object(const tw_map_data *map, const tw_map_object *object) {
    const tw_object_record_ *old = &object->record_;
    const tw_object_data *by_id = tw_map_find_object(map, object->id);
    if (old->digest == 0 || (by_id && tw_object_signature(by_id) == old->whole))
        return by_id;
    const tw_object_data *found = tw_map_object_like(map, old->whole);
    bool has_name = by_id && old->name != 0 && tw_short_hash(by_id->name) == old->name;
    if (!found && !has_name && old->name != 0)
        found = tw_map_object_named(map, old->name);
    if (found)
        return found->id != 0 ? found : NULL;
    return has_name || (by_id && tw_short_hash(by_id->class_name) == old->class_name) ? by_id
                                                                                      : NULL;
}

/// Its place among the objects of the layer that it is drawn in, or -1.
static int order_in(const tw_world *world, tw_entity layer, const tw_map_data *map,
                    const tw_object_data *data) {
    const tw_layer_data *owner = tw_layer_data_of(world, layer);
    if (!data || !owner)
        return -1;
    uint32_t index = tw_map_get(&map->store_->object_index, tw_mix64(data->id));
    tw_placed_object placed = map->store_->objects.items[index];
    return &map->layers[placed.layer] == owner ? (int)(placed.object - owner->objects) : -1;
}

static void update_object(tw_world *world, tw_entity entity, const tw_map_data *map) {
    tw_map_object *object = tw_get(world, entity, tw_map_object);
    const tw_object_data *data = object->id != 0 ? match_object(map, object) : NULL;
    const tw_name *name = tw_get(world, entity, tw_name);
    if (!data && object->id != 0 && !object->record_.is_gone)
        tw_report_map_loss(object->map, "it does not have object %u%s, whose entity stays",
                           (unsigned)object->id,
                           name ? tw_format(" \"%.*s\"", (int)sizeof name->text, name->text) : "");
    object->record_.is_gone = !data;
    update_gid(object->map, map, &object->gid, &object->record_.tile, "a tile object");
    tw_record_object(object, map, data);
    if (object->id == 0)
        return;
    object->id = data ? data->id : object->id;
    tw_tile_sprite *sprite = tw_get(world, entity, tw_tile_sprite);
    if (sprite && sprite->order_ >= 0)
        sprite->order_ = order_in(world, sprite->object_layer, map, data);
}

/// A prefab's sprites were raised by their object layer's drawing number, so they follow that.
static void follow_number(tw_world *world, tw_entity entity, tw_entity layer,
                          const tw_map *old_numbers) {
    const tw_layer_look *look = tw_get(world, layer, tw_layer_look);
    uint32_t old = look ? tw_map_get(old_numbers, tw_mix64(layer.index)) : TW_MISSING;
    if (old == TW_MISSING || old == tw_number_as_index(look->layer))
        return;
    // One that the game has attached to another object is raised with that.
    for (tw_entity above = entity; !tw_is_none(above = tw_parent_of(world, above));)
        if (tw_has(world, above, tw_map_object))
            return;
    tw_raise_sprites(world, entity, (int)(tw_number_as_index(look->layer) - old));
}

bool tw_reconcile_world(tw_world *world) {
    bool has_changes = false;
    tw_map old_numbers = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_placed_map, placed), TW_UNFLAGGED) {
        const tw_map_data *map = tw_map_data_of(placed->map);
        if (map && map->store_->digest != placed->record_.digest) {
            tw_fit_layers(world, entity, map, &old_numbers);
            has_changes = true;
        }
    }
    TW_EACH(world, (tw_entity, entity), (const tw_map_object, object), TW_UNFLAGGED) {
        const tw_map_data *map = tw_map_data_of(object->map);
        if (map && map->store_->digest != object->record_.digest) {
            update_object(world, entity, map);
            has_changes = true;
        }
        follow_number(world, entity, object->layer, &old_numbers);
    }
    tw_map_free(&old_numbers);
    return tw_reconcile_tile_sprites(world) || has_changes;
}

bool tw_reconcile_maps(tw_game *game) {
    bool has_changes = false;
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene)) {
        has_changes |= tw_reconcile_world(tw_begin_system(game, scene, "fitting maps"));
        tw_end_system(game);
    }
    return has_changes;
}
