// Turning a map's objects into entities: each one's prefab or component, its references to others,
// its tile and its collider.
#include "sim/ecs/world.h"
#include "sim/maps/internal.h"
#include "sim/reflect/registry.h"
#include <string.h>

enum {
    MAX_REFERENCE_DEPTH = 16,
    MAX_SEARCHES = 16, ///< Of the world for a name, before an index of all its names is worth it.
};

typedef struct spawned {
    bool is_begun;
    bool has_pieces; ///< Its collider is the first of its tile's pieces.
    tw_entity entity;
    tw_filling filling;
} spawned;

typedef struct spawner {
    tw_world *world;
    tw_entity placed_map;
    tw_tilemap_id id;
    const tw_map_data *map;
    const tw_entity *layers;
    spawned *objects; ///< In the order of the map's store.
    int depth;
    tw_map checked_classes;

    tw_map named_objects; ///< The first of each name. It is filled when it is first needed.
    tw_map named_entities;
    TW_ARRAY(tw_entity) entities; ///< What `named_entities` indexes.
    int searches;
    bool is_finishing; ///< All of the objects have been spawned.
} spawner;

static void spawn_object(spawner *work, uint32_t index);

// What an object refers to is spawned first, so that its prefab can already look at it.
static bool find_object(const tw_filling *filling, uint32_t id, tw_entity *entity) {
    spawner *work = filling->user;
    uint32_t index = tw_map_get(&work->map->store_->object_index, tw_mix64(id));
    if (index == TW_MISSING)
        return false;
    spawn_object(work, index);
    *entity = work->objects[index].entity;
    return true;
}

// ---- References by name ------------------------------------------------------------------------

static uint32_t object_named(spawner *work, uint64_t name) {
    const tw_map_store *store = work->map->store_;
    if (work->named_objects.count == 0)
        for (uint32_t i = store->objects.count; i-- > 0;)
            tw_map_put(&work->named_objects, tw_name_hash(store->objects.items[i].object->name), i);
    return tw_map_get(&work->named_objects, name);
}

static void note_entity(spawner *work, const char *name, tw_entity entity) {
    if (tw_map_get(&work->named_entities, tw_name_hash(name)) != TW_MISSING)
        return;
    tw_map_put(&work->named_entities, tw_name_hash(name), work->entities.count);
    *TW_PUSH(work->entities) = entity;
}

static bool note_name_of(tw_entity entity, void *user) {
    spawner *work = user;
    const tw_name *name = tw_get(work->world, entity, tw_name);
    if (name)
        note_entity(work, tw_format("%.*s", (int)sizeof name->text, name->text), entity);
    return false;
}

static tw_entity find_in_world(spawner *work, const char *name) {
    if (tw_map_get(&work->named_entities, tw_name_hash(name)) == TW_MISSING &&
        work->searches++ <= MAX_SEARCHES) {
        tw_entity found = tw_find(work->world, name);
        if (!tw_is_none(found))
            note_entity(work, name, found);
        if (work->searches > MAX_SEARCHES) {
            TW_EACH(work->world, (tw_entity, entity), TW_WITH(tw_name))
                note_name_of(entity, work);
            tw_search_newcomers(work->world, TW_TYPE(tw_name), note_name_of, work);
        }
    }
    uint32_t index = tw_map_get(&work->named_entities, tw_name_hash(name));
    return index == TW_MISSING ? TW_NO_ENTITY : work->entities.items[index];
}

// The map's own objects come first, or its second copy in a world would point into the first.
static tw_entity find_named(const tw_filling *filling, const char *name) {
    spawner *work = filling->user;
    uint32_t index = object_named(work, tw_name_hash(name));
    if (index == TW_MISSING)
        return find_in_world(work, name);
    spawn_object(work, index);
    tw_entity entity = work->objects[index].entity;
    return tw_is_none(entity) && work->is_finishing ? find_in_world(work, name) : entity;
}

// ---- What the entity is given ------------------------------------------------------------------

static tw_map_object describe(const spawner *work, tw_placed_object placed) {
    const tw_object_data *data = placed.object;
    const tw_map_layout *layout = &work->map->layout;
    tw_object_box box = tw_object_box_of(work->map, data);
    tw_transform at =
        tw_transform_combine(tw_world_transform(work->world, work->layers[placed.layer]),
                             (tw_transform){box.center, data->angle, {1, 1}});
    tw_map_object object = {work->id,    work->placed_map, work->layers[placed.layer],
                            data->id,    data->shape,      box.size,
                            at.position, at.angle,         .gid = data->gid};
    tw_record_object(&object, work->map, data);
    const tw_vec2 *points = data->points;
    int count = data->shape == TW_OBJECT_POLYGON || data->shape == TW_OBJECT_POLYLINE
                    ? data->point_count
                    : 0;

    // An isometric map shows a rectangle as a rhombus.
    tw_vec2 half = tw_vec2_scale(data->size, 0.5f);
    tw_vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    if (layout->orientation == TW_ISOMETRIC && data->shape == TW_OBJECT_RECTANGLE && half.x != 0 &&
        half.y != 0) {
        object.shape = TW_OBJECT_POLYGON;
        points = corners;
        count = TW_COUNT(corners);
    }
    tw_vec2 origin = tw_project_object_point(layout, tw_xy(0, 0));
    for (int i = 0; i < count; i++) {
        tw_vec2 point =
            tw_transform_point(at, tw_vec2_sub(tw_project_object_point(layout, points[i]), origin));
        tw_list_insert_(TW_TYPE(tw_path_), &object.points_.block_, i, &point);
    }
    return object;
}

static const tw_type *component_named(const char *name) {
    const tw_type *type = tw_type_find(name);
    return type && type->is_component && !tw_registry_at(type->index_)->hooks.is_private ? type
                                                                                         : NULL;
}

// Any other class marks places for the game to look up, unless it looks like a typing mistake.
static void check_spelling(spawner *work, const char *owner, const char *class_name) {
    if (tw_map_get(&work->checked_classes, tw_name_hash(class_name)) != TW_MISSING)
        return;
    tw_map_put(&work->checked_classes, tw_name_hash(class_name), 0);
    tw_nearest nearest = {.wanted = class_name};
    const char *prefab = tw_definition_nearest("prefab", class_name);
    if (prefab)
        tw_nearest_offer(&nearest, prefab);
    for (uint32_t i = 1; i < tw_registry_count(); i++) {
        const tw_type *type = tw_registry_at(i)->type;
        if (type->is_component && strncmp(type->name, "tw_", 3) != 0)
            tw_nearest_offer(&nearest, type->name);
    }
    size_t length = strlen(class_name);
    if (nearest.name && nearest.distance <= (length >= 8 ? 2 : length >= 4))
        tw_log_once(TW_LOG_WARNING, "game",
                    "%s: its class \"%s\" is no prefab or component; the nearest is \"%s\"", owner,
                    class_name, nearest.name);
}

bool tw_raise_sprites(tw_world *world, tw_entity entity, int layers) {
    tw_sprite *sprite = tw_get(world, entity, tw_sprite);
    if (sprite)
        sprite->layer = (int)((unsigned)sprite->layer + (unsigned)layers);
    bool has_any = sprite != NULL;
    TW_EACH_CHILD(world, entity, child)
        has_any = tw_raise_sprites(world, child, layers) || has_any;
    return has_any;
}

static void give_sprite(const spawner *work, tw_placed_object placed, tw_entity entity,
                        const tw_map_object *object) {
    const tw_object_data *data = placed.object;
    const tw_layer_look *look = tw_get(work->world, object->layer, tw_layer_look);
    // Where a prefab has a sprite, the tile only stood for it in the editor.
    if (tw_raise_sprites(work->world, entity, look ? look->layer : 0) ||
        data->shape != TW_OBJECT_TILE || tw_object_is_scenery(work->map, data) ||
        tw_has(work->world, entity, tw_tile_sprite))
        return;
    tw_add(work->world, entity,
           TW(tw_tile_sprite, .map = work->id, .gid = data->gid, .size = object->size,
              .tint = {1, 1, 1, data->opacity}, .object_layer = object->layer,
              .hidden = data->hidden,
              .order_ = (int)(data - work->map->layers[placed.layer].objects)));
}

/// A bool property of the object, or else of its tile.
static bool has_flag(const spawner *work, const tw_object_data *data, const char *name,
                     bool otherwise) {
    const tw_tile_data *tile =
        data->shape == TW_OBJECT_TILE ? tw_map_tile(work->map, data->gid) : NULL;
    float of_tile = tile ? tw_property_number(tile->properties, name, otherwise) : otherwise;
    return tw_property_number(data->properties, name, of_tile) != 0;
}

static bool is_solid(const spawner *work, tw_placed_object placed) {
    tw_solidity of_layer = work->map->store_->layers[placed.layer].solidity;
    const tw_property *own = tw_property_find(placed.object->properties, "solid");
    if (placed.object->shape == TW_OBJECT_POINT ||
        (of_layer == TW_NONE_SOLID && (!own || own->is_inherited)))
        return false;
    return has_flag(work, placed.object, "solid", of_layer == TW_ALL_SOLID);
}

static bool is_one_way(const spawner *work, tw_placed_object placed, const tw_tile_piece *piece) {
    const tw_property *own = tw_property_find(placed.object->properties, "one_way");
    bool by_layer = work->map->store_->layers[placed.layer].is_one_way;
    if (piece && (!own || own->is_inherited))
        return by_layer || piece->is_one_way;
    return has_flag(work, placed.object, "one_way", by_layer);
}

static void give_collider(const spawner *work, tw_placed_object placed, spawned *it,
                          const tw_map_object *object) {
    if (!is_solid(work, placed) || tw_has(work->world, it->entity, tw_collider))
        return;
    int count;
    const tw_tile_piece *first = tw_object_pieces(object, &count);
    it->has_pieces = count > 0;
    tw_shape shape =
        count > 0 ? tw_polygon(first->points, first->count) : tw_object_outline(object);
    bool one_way = is_one_way(work, placed, count > 0 ? first : NULL);
    tw_add(work->world, it->entity, TW(tw_collider, .shape = shape, .is_one_way = one_way));
}

/// The other pieces are children, which are made last, to have what properties gave the first.
static void give_other_pieces(const spawner *work, tw_placed_object placed, tw_entity entity) {
    const tw_map_object *object = tw_get(work->world, entity, tw_map_object);
    const tw_collider *first = tw_get(work->world, entity, tw_collider);
    int count = 0;
    const tw_tile_piece *pieces = object && first ? tw_object_pieces(object, &count) : NULL;
    for (int i = 1; i < count; i++) {
        tw_collider collider = *first;
        collider.shape = tw_polygon(pieces[i].points, pieces[i].count);
        collider.is_one_way = is_one_way(work, placed, &pieces[i]);
        tw_spawn(work->world, TW(tw_parent, entity), TW(tw_transform),
                 TW_FROM(tw_collider, &collider));
    }
}

// ---- Spawning ----------------------------------------------------------------------------------

static tw_entity build(spawner *work, tw_filling *filling, const tw_object_data *data,
                       const char *class_name, const tw_map_object *object) {
    tw_given_editor editor = {tw_filling_edit, filling};
    tw_transform at = {object->start, object->angle, {1, 1}};
    tw_name name = tw_name_from_map(data->name);
    if (strcmp(name.text, data->name) != 0)
        tw_log_once(TW_LOG_WARNING, "game", "%s: its name is cut to \"%s\"", filling->owner,
                    name.text);
    const tw_value given[] = {
        {&tw_given_editor_type, &editor},
        TW_FROM(tw_transform, &at),
        TW_FROM(tw_map_object, object),
        *data->name ? TW_FROM(tw_name, &name) : (tw_value){0},
        {0},
    };
    tw_prefab_id prefab = {tw_name_hash(class_name)};
    if (!tw_definition_find("prefab", prefab.hash)) {
        const tw_type *component = component_named(class_name);
        if (!component && *data->class_name)
            check_spelling(work, filling->owner, class_name);
        return tw_spawn_given_values(work->world, given, TW_VALUES((tw_value){component, NULL}));
    }
    tw_entity entity = tw_spawn_prefab_values(work->world, prefab, given);
    if (tw_is_alive(work->world, entity) && !tw_has(work->world, entity, tw_map_object))
        tw_add_values(work->world, entity, given + 1); // The prefab took no notice of them.
    return entity;
}

static void spawn_object(spawner *work, uint32_t index) {
    spawned *it = &work->objects[index];
    if (it->is_begun || work->depth >= MAX_REFERENCE_DEPTH)
        return;
    it->is_begun = true;
    tw_placed_object placed = work->map->store_->objects.items[index];
    const tw_object_data *data = placed.object;
    const tw_tile_data *tile =
        data->shape == TW_OBJECT_TILE ? tw_map_tile(work->map, data->gid) : NULL;
    const char *class_name = *data->class_name || !tile ? data->class_name : tile->class_name;
    bool is_known =
        tw_definition_find("prefab", tw_name_hash(class_name)) || component_named(class_name);

    it->filling = (tw_filling){
        .world = work->world,
        .owner = tw_format("the map \"%s\", object %u%s", tw_name_of(work->id), (unsigned)data->id,
                           *data->name ? tw_format(" \"%s\"", data->name) : ""),
        .find_object = find_object,
        .find_named = find_named,
        .user = work,
    };
    tw_filling_start(&it->filling, tile ? tile->properties : (tw_properties){0}, data->properties,
                     is_known);
    tw_map_object object = describe(work, placed);
    work->depth++;
    it->entity = build(work, &it->filling, data, class_name, &object);
    work->depth--;
    if (!tw_is_alive(work->world, it->entity))
        return;
    give_sprite(work, placed, it->entity, &object);
    give_collider(work, placed, it, &object);
}

void tw_spawn_map_objects(tw_world *world, tw_entity placed_map, const tw_entity *layers) {
    tw_tilemap_id id = tw_get(world, placed_map, tw_placed_map)->map;
    const tw_map_data *map = tw_map_data_of(id);
    uint32_t count = map->store_->objects.count;
    spawner work = {world, placed_map, id, map, layers, .objects = tw_scratch(spawned, (int)count)};
    for (uint32_t i = 0; i < count; i++) {
        tw_placed_object placed = map->store_->objects.items[i];
        if (!tw_object_is_scenery(map, placed.object) || is_solid(&work, placed))
            spawn_object(&work, i);
    }
    work.is_finishing = true;
    work.searches = 0;
    for (uint32_t i = 0; i < count; i++) {
        tw_filling_finish(&work.objects[i].filling, work.objects[i].entity);
        if (work.objects[i].has_pieces)
            give_other_pieces(&work, map->store_->objects.items[i], work.objects[i].entity);
    }
    tw_map_free(&work.named_objects);
    tw_map_free(&work.named_entities);
    tw_free(work.entities.items);
    tw_map_free(&work.checked_classes);
}
