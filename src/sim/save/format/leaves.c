// Going through every number, id and handle that a slot would hold. Loading looks among them for
// definitions that are gone, and tests damage them one by one.
#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/reflect/values.h"
#include "sim/save/format/contents.h"

typedef struct visitor {
    const tw_heap *heap;
    void (*visit)(tw_leaf leaf, void *user);
    void *user;
} visitor;

static void visit_values(const visitor *self, tw_leaf first, uint32_t count) {
    const tw_type *type = first.type;
    for (size_t i = 0; i < count && type->size > 0; i++) {
        uint8_t *data = (uint8_t *)first.data + i * type->size;
        if (type->kind == TW_KIND_STRUCT) {
            for (const tw_field *field = type->fields; field < type->fields + type->field_count;
                 field++)
                visit_values(self, (tw_leaf){field->type, data + field->offset, type, field},
                             field->is_array ? tw_array_length(field) : 1);
        } else if (type->kind >= TW_KIND_LIST) {
            tw_contents in = tw_heap_contents(self->heap, type, data);
            visit_values(self, (tw_leaf){in.type, in.data, first.owner, first.field}, in.count);
        } else {
            self->visit((tw_leaf){type, data, first.owner, first.field}, self->user);
        }
    }
}

static void visit_world(const visitor *self, const tw_world *world) {
    for (uint32_t i = 0; i < world->events.count; i++) {
        const tw_event_queue *queue = &world->events.items[i];
        visit_values(self, (tw_leaf){.type = queue->type, .data = queue->data.bytes},
                     tw_event_queue_count(queue));
    }
    for (tw_archetype each = {.world = world}; tw_next_archetype(&each);) {
        for (uint32_t row = 0; row < each.count; row++) {
            if (tw_is_flagged(world, each.entities[row]))
                continue;
            for (uint32_t nth = 0; nth < each.type_count; nth++) {
                tw_leaf leaf = {.type = tw_archetype_type(&each, nth)->type,
                                .data = tw_archetype_value(&each, nth, row)};
                visit_values(self, leaf, leaf.data ? 1 : 0);
            }
        }
    }
}

void tw_visit_leaves(tw_game *game, void (*visit)(tw_leaf leaf, void *user), void *user) {
    const visitor self = {tw_store_heap(tw_game_store(game)), visit, user};
    visit_values(&self,
                 (tw_leaf){.type = TW_TYPE(tw_progress), .data = tw_game_edit_progress(game)}, 1);
    for (uint32_t i = 0; i < tw_scene_count(game); i++) {
        tw_scene *scene = tw_game_edit_scene(game, i);
        if (scene->role != TW_ROLE_NONE) {
            visit_values(&self, (tw_leaf){.type = TW_TYPE(tw_scene), .data = scene}, 1);
            visit_world(&self, tw_world_of(game, scene));
        }
    }
}
