// Collecting a query's entities, and sorting them.
#include "sim/ecs/internal.h"
#include "sim/reflect/values.h"

tw_selection tw_select(const tw_world *world, const tw_term *terms, int term_count) {
    bool takes_flagged = true;
    bool takes_unflagged = true;
    for (int i = 0; i < term_count; i++) {
        takes_flagged &= terms[i].match != TW_MATCH_UNFLAGGED;
        takes_unflagged &= terms[i].match != TW_MATCH_FLAGGED;
    }
    int most = 0;
    for (tw_query query = tw_query_make(world, terms, term_count); tw_query_next(&query);)
        most += query.count;

    tw_selection selection = {.entities = tw_scratch(tw_entity, most)};
    for (tw_query query = tw_query_make(world, terms, term_count);
         selection.entities && tw_query_next(&query);) {
        if (takes_flagged && takes_unflagged) {
            memcpy(selection.entities + selection.count, query.entities,
                   (size_t)query.count * sizeof(tw_entity));
            selection.count += query.count;
            continue;
        }
        for (int i = 0; i < query.count; i++)
            if (tw_is_flagged(world, query.entities[i]) ? takes_flagged : takes_unflagged)
                selection.entities[selection.count++] = query.entities[i];
    }
    return selection;
}

typedef struct by_function {
    const tw_world *world;
    int (*compare)(const tw_world *world, tw_entity a, tw_entity b);
} by_function;

static int compare_by_function(const void *a, const void *b, const void *user) {
    const by_function *by = user;
    return by->compare(by->world, *(const tw_entity *)a, *(const tw_entity *)b);
}

void tw_sort_selection(const tw_world *world, tw_selection selection,
                       int (*compare)(const tw_world *world, tw_entity a, tw_entity b)) {
    by_function by = {world, compare};
    tw_sort(selection.entities, selection.count, compare_by_function, &by);
}

typedef struct by_field {
    const tw_world *world;
    const tw_type *component, *field;
    size_t offset;
    int sign;
} by_field;

static int compare_by_field(const void *a, const void *b, const void *user) {
    const by_field *by = user;
    const uint8_t *x = tw_get_type(by->world, *(const tw_entity *)a, by->component);
    const uint8_t *y = tw_get_type(by->world, *(const tw_entity *)b, by->component);
    if (!x || !y)
        return !x - !y;
    x += by->offset;
    y += by->offset;
    int order = by->field->kind == TW_KIND_CHAR
                    ? strncmp((const char *)x, (const char *)y, by->component->size - by->offset)
                    : tw_compare_values(&by->world->store->heap, by->field, x, y);
    return by->sign * order;
}

void tw_sort_by_field(const tw_world *world, tw_selection selection, const tw_type *component,
                      size_t offset, const tw_type *field, tw_order order) {
    if (!field) {
        tw_mistake("ecs", "tw_sort_by cannot compare that field of %s; use tw_sort_selection",
                   component->name);
        return;
    }
    by_field by = {world, component, field, offset, order == TW_DESCENDING ? -1 : 1};
    tw_sort(selection.entities, selection.count, compare_by_field, &by);
}
