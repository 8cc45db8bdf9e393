// The sprites of children. Each takes the sort keys of an ancestor, its anchor, and so is drawn
// right after its parent, in the order of the family's tree.
#include "base/hash.h"
#include "sim/draw/internal.h"
#include "sim/ecs/world.h"

// Only a `y_sort` sprite on a plain one, as a sailor on a ship, leaves its ancestors' place.
static tw_sort_anchor anchor_of(const tw_world *world, tw_entity entity, const tw_sprite *sprite,
                                float y, tw_sort_anchor outer) {
    if (outer.birth != 0 && (outer.height != TW_NO_HEIGHT || !sprite->y_sort))
        return outer;
    return (tw_sort_anchor){tw_birth_of(world, entity),
                            sprite->y_sort ? tw_sort_height(y) : TW_NO_HEIGHT, sprite->layer};
}

void tw_canvas_note_sorted_tile(tw_canvas *canvas, const tw_world *world, tw_entity entity,
                                int layer, float y) {
    if (tw_is_none(tw_first_child(world, entity)))
        return;
    tw_map_put(&canvas->tile_anchor_places, tw_mix64(entity.index), canvas->tile_anchors.count);
    *TW_PUSH(canvas->tile_anchors) =
        (tw_sort_anchor){tw_birth_of(world, entity), tw_sort_height(y), layer};
}

// Adds the entity's sprite, unless it is a root, and returns the anchor that its children get.
static tw_sort_anchor add_member(tw_canvas *canvas, const tw_world *world, tw_entity entity) {
    uint32_t depth = canvas->ancestor_anchors.count;
    tw_sort_anchor anchor =
        depth > 0 ? canvas->ancestor_anchors.items[depth - 1] : (tw_sort_anchor){0};
    const tw_sprite *sprite = tw_get(world, entity, tw_sprite);
    if (!sprite) {
        uint32_t tile = tw_map_get(&canvas->tile_anchor_places, tw_mix64(entity.index));
        return tile == TW_MISSING ? anchor : canvas->tile_anchors.items[tile];
    }
    tw_placement place = tw_place(&canvas->placements, world, entity);
    anchor = anchor_of(world, entity, sprite, place.at.position.y, anchor);
    bool has_height = sprite->y_sort || sprite->layer == anchor.layer;
    if (depth > 0)
        tw_canvas_add_placed(canvas, sprite, tw_get(world, entity, tw_material), place,
                             &(tw_rank){has_height ? anchor.height : TW_NO_HEIGHT, anchor.birth});
    return anchor;
}

// Depth first, an order that the stable sort keeps among the sprites of one anchor.
static void add_descendants(tw_canvas *canvas, const tw_world *world, tw_entity root) {
    tw_entity entity = root;
    do {
        tw_sort_anchor anchor = add_member(canvas, world, entity);
        tw_entity next = tw_first_child(world, entity);
        if (!tw_is_none(next))
            *TW_PUSH(canvas->ancestor_anchors) = anchor;
        while (tw_is_none(next) && canvas->ancestor_anchors.count > 0) {
            next = tw_next_sibling(world, entity);
            if (tw_is_none(next)) {
                entity = tw_parent_of(world, entity);
                canvas->ancestor_anchors.count--;
            }
        }
        entity = next;
    } while (!tw_is_none(entity));
}

void tw_canvas_add_children(tw_canvas *canvas, const tw_world *world) {
    // Each root is found once, through its first child.
    TW_EACH(world, (tw_entity, child), TW_WITH(tw_parent)) {
        tw_entity parent = tw_parent_of(world, child);
        if (tw_same(tw_first_child(world, parent), child) &&
            tw_is_none(tw_parent_of(world, parent)))
            add_descendants(canvas, world, parent);
    }
    tw_map_clear(&canvas->tile_anchor_places);
    canvas->tile_anchors.count = 0;
}
