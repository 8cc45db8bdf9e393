// Registering types before `main`, and checking their descriptions when a game starts.
//
// A type that is described in a header is registered once by each file that includes it. All those
// copies get the same index, and the first stands for them.
#include "sim/reflect/registry.h"

#include "base/context.h"
#include "base/hash.h"
#include <assert.h>
#include <string.h>

static struct {
    TW_ARRAY(tw_registered) types;
    tw_map by_name;
    tw_failure conflict; ///< It waits for a game, as nothing can be reported before `main`.
} registry;

static bool same_description(const tw_type *a, const tw_type *b) {
    if (a->kind != b->kind || a->size != b->size || a->is_component != b->is_component ||
        a->is_cosmetic != b->is_cosmetic || a->field_count != b->field_count ||
        a->value_count != b->value_count || !a->defaults != !b->defaults ||
        (a->element && strcmp(a->element->name, b->element->name) != 0))
        return false;
    for (int i = 0; i < a->field_count; i++) {
        const tw_field *x = &a->fields[i], *y = &b->fields[i];
        if (x->offset != y->offset || x->size != y->size || strcmp(x->name, y->name) != 0 ||
            strcmp(x->type->name, y->type->name) != 0)
            return false;
    }
    for (int i = 0; i < a->value_count; i++)
        if (a->values[i].value != b->values[i].value ||
            strcmp(a->values[i].name, b->values[i].name) != 0)
            return false;
    return !a->defaults || memcmp(a->defaults, b->defaults, a->size) == 0;
}

static const char *place_of(const tw_type *type) {
    return type->place ? type->place : "run time";
}

static bool has_containers(const tw_type *type) {
    for (int i = 0; i < type->field_count; i++)
        if (has_containers(type->fields[i].type))
            return true;
    return type->kind >= TW_KIND_LIST;
}

/// Sets the masks of `tw_registered.float_words` for a value at `offset`, unless `words` is NULL.
/// Returns how many floats there are, and sets `has_more` as `has_more_floats`.
static uint32_t mark_floats(uint32_t *words, const tw_type *type, uint32_t offset, bool *has_more) {
    if (type->kind == TW_KIND_FLOAT && type->size == sizeof(float)) {
        if (words)
            words[offset / 4] = INT32_MAX;
        return 1;
    }
    *has_more |= type->kind == TW_KIND_FLOAT || type->kind >= TW_KIND_LIST;
    uint32_t count = 0;
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        bool may_hold = field->type->kind == TW_KIND_FLOAT || field->type->kind >= TW_KIND_STRUCT;
        may_hold &= field->type->size > 0; // A tag holds nothing, though C gives it a byte.
        for (uint32_t at = 0; may_hold && at < field->size; at += field->type->size)
            count += mark_floats(words, field->type, offset + field->offset + at, has_more);
    }
    return count;
}

static tw_registered entry_for(const tw_type *type, uint64_t id) {
    tw_registered entry = {.type = type, .id = id};
    if (mark_floats(NULL, type, 0, &entry.has_more_floats) == 0)
        return entry;
    // Enough values to fill whole vectors, and to make a loop over them worth starting.
    uint32_t values = type->size > 512 ? 1 : type->size > 32 ? 4 : 16;
    entry.float_word_count = (values * type->size + 3) / 4;
    uint32_t *words = TW_NEW_ARRAY(uint32_t, entry.float_word_count);
    for (uint32_t i = 0; i < values; i++)
        mark_floats(words, type, i * type->size, &entry.has_more_floats);
    entry.float_words = words;
    return entry;
}

const char *tw_short_place(const char *place) {
    // A compiler on Windows may write either kind of slash.
    for (const char *slash; (slash = strpbrk(place, "/\\"));)
        place = slash + 1;
    return place;
}

void tw_type_register(tw_type *type) {
    if (type->index_ != 0)
        return;
    if (registry.types.count == 0)
        *TW_PUSH(registry.types) = (tw_registered){0};

    type->has_containers_ = has_containers(type);
    uint64_t id = tw_hash_name(type->name);
    type->index_ = tw_map_get(&registry.by_name, id);
    if (type->index_ == TW_MISSING) {
        type->index_ = registry.types.count;
        tw_map_put(&registry.by_name, id, type->index_);
        *TW_PUSH(registry.types) = entry_for(type, id);
    }

    const tw_type *first = registry.types.items[type->index_].type;
    if (!same_description(first, type))
        tw_fail(&registry.conflict, "two different types are named %s, at %s and at %s", type->name,
                place_of(first), place_of(type));
    if (type->alignment > _Alignof(max_align_t))
        tw_fail(&registry.conflict, "%s (%s) needs an alignment above malloc's", type->name,
                place_of(type));
}

void tw_hooks_register_(tw_type *type, const tw_hooks *hooks, const char *place) {
    tw_type_register(type);
    tw_registered *entry = &registry.types.items[type->index_];
    const char *file = tw_short_place(place);
    if (entry->hooks_place && strcmp(entry->hooks_place, file) != 0)
        tw_fail(&registry.conflict, "%s is given hooks twice, at %s and at %s", type->name,
                entry->hooks_place, file);
    entry->hooks = *hooks;
    entry->hooks_place = file;
}

const tw_type *tw_type_with_id(uint64_t id) {
    uint32_t index = tw_map_get(&registry.by_name, id);
    return index == TW_MISSING ? NULL : registry.types.items[index].type;
}

const tw_type *tw_type_find(const char *name) {
    return tw_type_with_id(tw_hash_name(name));
}

uint32_t tw_registry_count(void) {
    return registry.types.count;
}

const tw_registered *tw_registry_at(uint32_t index) {
    assert(index < registry.types.count);
    return &registry.types.items[index];
}

// ---- Finding fields that a description leaves out ----------------------------------------------

/// Whether the bytes between two listed fields are padding. `shown` is from `show_fields_`, and is
/// not zero where an unlisted field is. Without it, only alignment can tell.
static bool is_padding(const tw_type *type, const uint8_t *shown, uint32_t from, uint32_t to,
                       uint32_t next_alignment) {
    if (!shown)
        return to - from < next_alignment;
    for (uint32_t at = from; at < to; at++)
        if (shown[at] != 0)
            return false;
    return from > 0 && to - from < type->alignment;
}

/// Fails if padding cannot explain the gap between `offset` and the listed fields before it.
static bool check_gap(const tw_type *type, const uint8_t *shown, uint32_t offset,
                      uint32_t alignment, tw_failure *failure) {
    const tw_field *before = NULL;
    uint32_t end = 0;
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        if (field->offset < offset && field->offset + field->size > end) {
            before = field;
            end = field->offset + field->size;
        }
    }
    return end >= offset || is_padding(type, shown, end, offset, alignment) ||
           tw_fail(failure, "the description of %s (%s) leaves out a field %s%s", type->name,
                   place_of(type), before ? "after " : "at its start", before ? before->name : "");
}

bool tw_check_all_listed(const tw_type *type, tw_failure *failure) {
    if (type->kind != TW_KIND_STRUCT || type->size == 0)
        return true;
    void *ones = memset(tw_alloc(1, type->size), 1, type->size);
    const uint8_t *shown = type->show_fields_ ? type->show_fields_(ones) : NULL;
    bool is_complete = check_gap(type, shown, type->size, type->alignment, failure);
    for (int i = 0; is_complete && i < type->field_count; i++)
        is_complete = check_gap(type, shown, type->fields[i].offset,
                                type->fields[i].type->alignment, failure);
    tw_free(ones);
    return is_complete;
}

bool tw_registry_check(tw_failure *failure) {
    if (registry.conflict.text[0])
        return tw_fail(failure, "%s", registry.conflict.text);
    for (uint32_t i = 1; i < registry.types.count; i++)
        if (!tw_check_all_listed(registry.types.items[i].type, failure))
            return false;
    return tw_definitions_check(failure);
}
