#include "sim/save/format/leaves.h"

#include "sim/game/scenes.h"
#include "sim/reflect/registry.h"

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
                             field->type->size > 0 ? field->size / field->type->size : 0);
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
                     (uint32_t)(queue->span.end - queue->span.first));
    }
    for (uint32_t t = 0; t < world->tables.count; t++) {
        const tw_table *table = world->tables.items[t];
        for (uint32_t row = 0; row < table->count; row++)
            for (uint32_t c = 0; c < table->column_count; c++) {
                tw_leaf leaf = {.type = world->store->types[table->columns[c].type].type,
                                .data = tw_table_value(table, table->columns[c], row)};
                visit_values(self, leaf, leaf.data && !tw_is_flagged(world, table->entities[row]));
            }
    }
}

void tw_visit_leaves(tw_game *game, void (*visit)(tw_leaf leaf, void *user), void *user) {
    const visitor self = {&game->store->heap, visit, user};
    visit_values(&self, (tw_leaf){.type = TW_TYPE(tw_progress), .data = &game->progress}, 1);
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        tw_scene *scene = game->scenes.items[i];
        if (scene->role != TW_ROLE_NONE) {
            visit_values(&self, (tw_leaf){.type = TW_TYPE(tw_scene), .data = scene}, 1);
            visit_world(&self, tw_world_of(game, scene));
        }
    }
}
