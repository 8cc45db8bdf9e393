// A map's entity: spawning it with its layers and objects, keeping it up to its file, and removing
// its objects with it. A program that links this file has all of maps; see linking.h.
#include "base/context.h"
#include "base/wire.h"
#include "sim/draw/canvas.h"
#include "sim/maps/internal.h"
#include "sim/maps/linking.h"
#include "sim/maps/reconcile.h"
#include <string.h>

TW_BEFORE_MAIN_(connect_maps) {
    static const tw_map_calls calls = {tw_reconcile_maps, tw_reconcile_tile_sprites};
    tw_linked_maps = &calls;
    tw_linked_map_drawing = tw_canvas_add_maps;
}

void tw_link_maps(void) {}

tw_tilemap_id tw_tilemap(const char *name) {
    return (tw_tilemap_id){tw_asset_id(&tw_map_asset_type, name)};
}

tw_name tw_name_from_map(const char *text) {
    tw_name name = {0};
    tw_copy_text(name.text, sizeof name.text, text, strlen(text));
    return name;
}

tw_entity tw_spawn_map_with(tw_world *world, tw_tilemap_id map, tw_map_options options) {
    if (map.hash == 0)
        tw_mistake("game", "tw_spawn_map was given no map");
    tw_entity entity = tw_spawn(world, TW(tw_transform, .position = options.position),
                                TW(tw_placed_map, .map = map, .base_layer_ = options.layer,
                                   .skips_objects_ = options.skips_objects,
                                   .skips_background_ = options.skips_background,
                                   .ignores_parallax_ = options.ignores_parallax));
    const tw_map_data *data = tw_is_none(entity) ? NULL : tw_map_data_of(map);
    if (!data || tw_is_flagged(world, entity))
        return entity;
    tw_fit_layers(world, entity, data, NULL);
    if (!options.skips_objects)
        tw_spawn_map_objects(world, entity, tw_layers_of(world, entity).items);
    return entity;
}

// A snapshot may come from another game, or from before the oldest version that is still in memory.
static void follow_file(tw_world *world) {
    TW_EACH(world, (const tw_placed_map, placed), TW_UNFLAGGED) {
        const tw_map_data *map = tw_map_data_of(placed->map);
        if (map && map->store_->digest != placed->record_.digest) {
            tw_reconcile_world(world);
            return;
        }
    }
}

// One look at the objects serves all the maps that go in this step.
static void remove_objects(tw_world *world, tw_entity map) {
    if (tw_get(world, map, tw_placed_map)->are_objects_removed_)
        return;
    TW_EACH(world, (tw_placed_map, placed), TW_FLAGGED)
        placed->are_objects_removed_ = true;
    TW_EACH(world, (tw_entity, entity), (const tw_map_object, object)) {
        const tw_placed_map *owner = tw_get(world, object->placed_map, tw_placed_map);
        if (tw_same(object->placed_map, map) || (owner && owner->are_objects_removed_))
            tw_remove(world, entity);
    }
}

TW_HOOKS(tw_placed_map, .update = follow_file, .removing = remove_objects,
         .needs = {TW_TYPE(tw_transform)});
