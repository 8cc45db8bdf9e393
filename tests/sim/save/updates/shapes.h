// Random types, and the changes that an update makes to them. A shape is the test's own account of
// a type, from which it registers the description.
#pragma once

#include "base/arena.h"
#include "support/test.h"
#include <stdio.h>
#include <tickwork/game.h>

enum {
    MAX_PARTS = 8,
    NEW_PART = -1,
};

typedef enum form {
    NUMBER,
    ENUM,
    ENTITY,
    ID,
    STRING,
    ANY,
    STRUCT,
    LIST,
    GRID,
    MAP,
    ARRAY, ///< This and the next can only be fields.
    CHARS,
} form;

typedef struct shape shape;

/// A struct's field, or an enum's value.
typedef struct part {
    const char *name;
    const shape *shape;
    int number;
    int origin; ///< Its index before the update, or `NEW_PART`.
} part;

struct shape {
    form form;
    const tw_type *type; ///< Of one element, for the forms that are arrays.
    int length;
    const shape *element, *key;
    part parts[MAX_PARTS];
    int part_count;
};

static tw_random dice;
static tw_arena for_good; ///< The registry never lets go of a type.
static tw_rename renames[1024];
static int rename_count;

#define NEW_ARRAY(T, count)                                                 \
    ((T *)memset(tw_arena_alloc(&for_good, sizeof(T) * (size_t)(count)), 0, \
                 sizeof(T) * (size_t)(count)))

static inline int below(int limit) {
    return tw_random_int(&dice, 0, limit - 1);
}

static inline const char *fresh_name(void) {
    static int count;
    char *name = NEW_ARRAY(char, 16);
    (void)snprintf(name, 16, "n%d", count++);
    return name;
}

/// In version 1 or 2; or in both, by way of a third name.
static inline void add_rename(const char *owner, const char *from, const char *to) {
    const char *names[] = {from, below(3) ? NULL : fresh_name(), to};
    assert_true(rename_count + 3 <= TW_COUNT(renames));
    for (int i = 0; i < (names[1] ? 2 : 1); i++) {
        char *path = NEW_ARRAY(char, 40);
        (void)snprintf(path, 40, "%s%s%s", owner, *owner ? "." : "", names[i]);
        renames[rename_count++] =
            names[1] ? (tw_rename){1 + i, path, names[i + 1]} : (tw_rename){1 + below(2), path, to};
    }
    renames[rename_count] = (tw_rename){0};
}

// ---- Descriptions ------------------------------------------------------------------------------

static inline tw_type *new_type(tw_kind kind, uint32_t size) {
    tw_type *type = NEW_ARRAY(tw_type, 1);
    *type = (tw_type){.name = fresh_name(), .kind = kind, .size = size, .alignment = 4};
    return type;
}

static inline tw_type *struct_of(const part *parts, int count) {
    tw_type *type = new_type(TW_KIND_STRUCT, 0);
    tw_field *fields = NEW_ARRAY(tw_field, count);
    for (int i = 0; i < count; i++) {
        const shape *inner = parts[i].shape;
        uint32_t align = inner->type->alignment, length = (uint32_t)inner->length;
        fields[i] = (tw_field){parts[i].name, inner->type, (type->size + align - 1) / align * align,
                               inner->type->size * (length ? length : 1), length > 0};
        type->size = fields[i].offset + fields[i].size;
        type->alignment = align > type->alignment ? align : type->alignment;
    }
    type->size = (type->size + type->alignment - 1) / type->alignment * type->alignment;
    type->fields = fields;
    type->field_count = count;
    return type;
}

static inline tw_type *enum_of(const part *parts, int count) {
    tw_type *type = new_type(TW_KIND_ENUM, sizeof(int));
    tw_enum_value *values = NEW_ARRAY(tw_enum_value, count);
    for (int i = 0; i < count; i++)
        values[i] = (tw_enum_value){parts[i].name, parts[i].number};
    type->values = values;
    type->value_count = count;
    return type;
}

static inline const tw_type *registered(tw_type *type) {
    tw_type_register(type);
    return type;
}

static inline const tw_type *container_of(const shape *it) {
    tw_kind kind = it->form == LIST ? TW_KIND_LIST : it->form == GRID ? TW_KIND_GRID : TW_KIND_MAP;
    tw_type *type = new_type(kind, sizeof(tw_block_));
    const part entry[] = {{.name = "key", .shape = it->key},
                          {.name = "value", .shape = it->element}};
    type->element = it->form == MAP ? registered(struct_of(entry, 2)) : it->element->type;
    return registered(type);
}

/// Gives a shape its description, unless it is a number, which has one.
static inline const shape *finished(shape it) {
    switch (it.form) {
    case NUMBER: break;
    case ENUM: it.type = registered(enum_of(it.parts, it.part_count)); break;
    case ENTITY: it.type = TW_TYPE(tw_entity); break;
    case ID: it.type = TW_TYPE(tw_image_id); break;
    case STRING: it.type = TW_TYPE(tw_string); break;
    case ANY: it.type = TW_TYPE(tw_any); break;
    case STRUCT: it.type = registered(struct_of(it.parts, it.part_count)); break;
    case ARRAY: it.type = it.element->type; break;
    case CHARS: it.type = TW_TYPE(char); break;
    default: it.type = container_of(&it);
    }
    return memcpy(NEW_ARRAY(shape, 1), &it, sizeof it);
}

// ---- Making and changing -----------------------------------------------------------------------

static inline const shape *any_number(void) {
    const tw_type *types[] = {TW_TYPE(bool),     TW_TYPE(int8_t),   TW_TYPE(uint8_t),
                              TW_TYPE(int16_t),  TW_TYPE(uint16_t), TW_TYPE(int),
                              TW_TYPE(uint32_t), TW_TYPE(int64_t),  TW_TYPE(uint64_t),
                              TW_TYPE(float),    TW_TYPE(double)};
    return finished((shape){.form = NUMBER, .type = types[below(TW_COUNT(types))]});
}

static inline const shape *any_shape(int depth, bool is_field);

static inline const shape *shape_of(form chosen, int depth) {
    if (chosen == NUMBER)
        return any_number();
    shape it = {.form = chosen};
    if (chosen == ENUM || chosen == STRUCT)
        it.part_count = 1 + below(5);
    for (int i = 0; i < it.part_count; i++)
        it.parts[i] =
            (part){fresh_name(), chosen == STRUCT ? any_shape(depth - 1, true) : NULL, i, NEW_PART};
    if (chosen >= LIST && chosen <= ARRAY)
        it.element = any_shape(depth - 1, false);
    if (chosen == MAP)
        it.key = shape_of(below(2) ? NUMBER : ENUM, 0);
    if (chosen >= ARRAY)
        it.length = 1 + below(6);
    return finished(it);
}

static inline const shape *any_shape(int depth, bool is_field) {
    form chosen = (form)below(depth <= 0 ? STRUCT : is_field ? CHARS + 1 : ARRAY);
    return shape_of(below(6) ? chosen : NUMBER, depth);
}

static inline const shape *updated(const shape *old, bool is_field);

/// Removes, renames, adds and reorders.
static inline void update_parts(const shape *old, shape *it) {
    it->part_count = 0;
    for (int i = 0; i < old->part_count; i++)
        if (below(12))
            it->parts[it->part_count++] =
                (part){below(5) ? old->parts[i].name : fresh_name(),
                       old->form == STRUCT ? updated(old->parts[i].shape, true) : NULL, 0, i};
    while (it->part_count == 0 || (it->part_count < MAX_PARTS && !below(3)))
        it->parts[it->part_count++] =
            (part){fresh_name(), old->form == STRUCT ? any_shape(1, true) : NULL, 0, NEW_PART};
    for (int i = it->part_count - 1; i >= 0; i--) {
        int other = below(i + 1);
        part chosen = it->parts[other];
        it->parts[other] = it->parts[i];
        it->parts[i] = chosen;
        it->parts[i].number = i;
    }
}

/// One process cannot have two types of one name, so each is renamed. A part's line names its type
/// as it is today, or as it was before a later version renamed it.
static inline void add_renames(const shape *old, const shape *it) {
    bool is_late = below(2);
    if (is_late)
        renames[rename_count++] = (tw_rename){3, old->type->name, it->type->name};
    else
        add_rename("", old->type->name, it->type->name);
    for (const part *own = it->parts; own < it->parts + it->part_count; own++)
        if (own->origin != NEW_PART && own->name != old->parts[own->origin].name)
            add_rename((is_late ? old : it)->type->name, old->parts[own->origin].name, own->name);
    renames[rename_count] = (tw_rename){0};
}

/// The other form that holds the same things, if there is one.
static inline form counterpart_of(form old) {
    switch (old) {
    case STRING: return CHARS;
    case CHARS: return STRING;
    case LIST: return ARRAY;
    case ARRAY: return LIST;
    default: return old;
    }
}

static inline const shape *updated(const shape *old, bool is_field) {
    if (old->form == NUMBER)
        return below(3) ? old : any_number();
    if (old->form == ENTITY || old->form == ID || old->form == ANY)
        return below(10) ? old : any_number();
    shape it = *old;
    it.element = old->element ? updated(old->element, false) : NULL;
    it.key = old->key ? updated(old->key, false) : NULL;
    if (is_field && !below(3))
        it.form = counterpart_of(old->form);
    it.length = it.form < ARRAY ? 0 : old->length > 0 && below(2) ? old->length : 1 + below(8);
    if (old->part_count == 0)
        return finished(it);
    update_parts(old, &it);
    const shape *result = finished(it);
    add_renames(old, result);
    return result;
}
