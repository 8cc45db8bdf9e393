// `tw_game_check_invariants`: searches the state for a NaN, and then runs each `TW_INVARIANT`.
// Walks do this after every step, so the search is made to be fast, and only naming the place is
// slow.
#include "play/inspect/inspect.h"
#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/reflect/registry.h"
#include <math.h>
#include <string.h>
#include <tickwork/record/invariants.h>

/// Values of one type, `stride` bytes apart.
typedef struct series {
    const tw_type *type;
    const uint8_t *first;
    size_t count, stride;
} series;

static bool has_nan(const tw_type *type, const void *values, uint32_t count, void *heap);

/// Checks the plain floats, which the registry marks with a mask for each 32-bit word. Without its
/// sign, a NaN's bits are above infinity's, so the subtraction borrows. With no branch, this is
/// vectorised.
static bool words_have_nan(const tw_registered *entry, const uint8_t *values, size_t word_count) {
    uint32_t past_infinity = 0;
    for (size_t done = 0; done < word_count; done += entry->float_word_count) {
        size_t left = word_count - done;
        size_t count = left < entry->float_word_count ? left : entry->float_word_count;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, values + (done + i) * sizeof bits, sizeof bits);
            past_infinity |= (0xffU << 23) - (bits & entry->float_words[i]);
        }
    }
    return past_infinity >> 31;
}

static bool doubles_have_nan(series owners, const tw_field *field) {
    bool is_found = false;
    for (size_t i = 0; i < owners.count; i++) {
        const void *doubles = owners.first + i * owners.stride + field->offset;
        for (size_t j = 0; j < field->size / sizeof(double); j++)
            is_found |= isnan(((const double *)doubles)[j]) != 0;
    }
    return is_found;
}

/// Whether it may hold floats that the masks do not cover: doubles, or any in a container.
static bool has_more_floats(const tw_type *type) {
    if (type->kind == TW_KIND_STRUCT)
        return tw_registry_at(type->index_)->has_more_floats;
    return type->kind >= TW_KIND_LIST ||
           (type->kind == TW_KIND_FLOAT && type->size == sizeof(double));
}

static bool rest_has_nan(tw_heap *heap, series values);

static bool field_has_nan(tw_heap *heap, series owners, const tw_field *field) {
    if (field->type->kind == TW_KIND_FLOAT)
        return doubles_have_nan(owners, field);
    for (uint32_t at = 0; at < field->size; at += field->type->size)
        if (rest_has_nan(heap, (series){field->type, owners.first + field->offset + at,
                                        owners.count, owners.stride}))
            return true;
    return false;
}

/// Checks what the masks do not cover. It goes field by field, to read a description only once.
static bool rest_has_nan(tw_heap *heap, series values) {
    const tw_type *type = values.type;
    if (type->kind == TW_KIND_FLOAT)
        return doubles_have_nan(values, &(tw_field){.size = type->size});
    for (size_t i = 0; type->kind >= TW_KIND_LIST && i < values.count; i++) {
        tw_contents inside = tw_heap_contents(heap, type, values.first + i * values.stride);
        if (has_nan(inside.type, inside.data, inside.count, heap))
            return true;
    }
    for (int i = 0; i < type->field_count; i++)
        if (has_more_floats(type->fields[i].type) && field_has_nan(heap, values, &type->fields[i]))
            return true;
    return false;
}

static bool has_nan(const tw_type *type, const void *values, uint32_t count, void *heap) {
    if (count == 0)
        return false;
    const tw_registered *entry = tw_registry_at(type->index_);
    if (entry->float_words && words_have_nan(entry, values, (size_t)count * type->size / 4))
        return true;
    return entry->has_more_floats && rest_has_nan(heap, (series){type, values, count, type->size});
}

/// Input is left out, as its queue lets no NaN in.
static bool game_has_nan(const tw_game *game) {
    tw_heap *heap = tw_store_heap(tw_game_store(game));
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        if (has_nan(TW_TYPE(tw_scene), scene, 1, heap) ||
            tw_search_values(tw_world_of(game, scene), has_nan, heap))
            return true;
    return has_nan(TW_TYPE(tw_progress), tw_game_progress(game), 1, heap);
}

static void name_first_nan(const tw_node *node, void *user) {
    tw_failure *failure = user;
    if (!failure->text[0] && node->json && strcmp(node->json, "\"NaN\"") == 0)
        tw_fail(failure, "there is a NaN in %s", node->path);
}

static const tw_invariant_ *broken_invariant(tw_game *game) {
    for (int i = 0, count = tw_definition_count("invariant"); i < count; i++) {
        const tw_invariant_ *invariant =
            tw_definition_find("invariant", tw_definition_at("invariant", i));
        tw_game_context(game)->system = invariant->name;
        for (const tw_scene *scene = tw_own_scene(game); scene;
             scene = tw_next_scene(game, scene)) {
            tw_game_set_time(game, scene);
            if (!invariant->holds(tw_world_of(game, scene)))
                return invariant;
        }
    }
    return NULL;
}

bool tw_game_check_invariants(tw_game *game, tw_failure *failure) {
    if (game_has_nan(game)) {
        tw_failure place = {""};
        tw_outline(game, NULL, name_first_nan, &place);
        return tw_fail(failure, "%s", place.text);
    }
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return true;
    const tw_invariant_ *broken = broken_invariant(game);
    tw_game_context(game)->system = NULL;
    tw_game_set_time(game, tw_current_scene(game));
    tw_game_leave(game);
    return !broken || tw_fail(failure, "the invariant %s is broken", broken->name);
}
