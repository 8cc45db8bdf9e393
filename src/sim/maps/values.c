// Setting a field of any described type from one property's value, along the path in its name.
#include "sim/reflect/values.h"
#include "base/context.h"
#include "base/utf8.h"
#include "base/wire.h"
#include "sim/maps/internal.h"
#include "sim/paths/paths.h"
#include <float.h>
#include <limits.h>
#include <string.h>

static bool set_value(tw_setter *work, tw_field_slot slot, const tw_property *property);

static bool refuse(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    static const char *const kinds[] = {
        [TW_PROPERTY_STRING] = "a string",  [TW_PROPERTY_INT] = "an int",
        [TW_PROPERTY_FLOAT] = "a float",    [TW_PROPERTY_BOOL] = "a bool",
        [TW_PROPERTY_COLOR] = "a colour",   [TW_PROPERTY_FILE] = "a file",
        [TW_PROPERTY_OBJECT] = "an object", [TW_PROPERTY_CLASS] = "a class",
        [TW_PROPERTY_LIST] = "a list",
    };
    return tw_fail(work->failure, "%s cannot fill a field of the type %s%s", kinds[property->kind],
                   slot.type == TW_TYPE(bool) ? "bool" : slot.type->name,
                   slot.array_length ? "[]" : "");
}

static bool store(tw_setter *work, tw_field_slot slot, tw_scalar value) {
    return tw_scalar_store(slot.type, value, slot.data) ||
           tw_fail(work->failure, "its value does not fit in the type %s", slot.type->name);
}

// ---- Numbers and names -------------------------------------------------------------------------

static bool set_number(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    double number = property->number;
    if (slot.type->kind == TW_KIND_FLOAT) {
        bool narrows = slot.type->size == sizeof(float) && number >= -(double)FLT_MAX &&
                       number <= (double)FLT_MAX;
        return store(work, slot, (tw_scalar){.real = narrows ? (double)(float)number : number});
    }
    int64_t whole = property->integer;
    if (property->kind == TW_PROPERTY_FLOAT) {
        if (!(number > -9e18 && number < 9e18) || (double)(int64_t)number != number)
            return tw_fail(work->failure, "its field takes only whole numbers");
        whole = (int64_t)number;
    }
    if (slot.type->kind == TW_KIND_UNSIGNED && whole < 0)
        return tw_fail(work->failure, "its field cannot be negative");
    switch (slot.type->kind) {
    case TW_KIND_BOOL: return store(work, slot, (tw_scalar){.natural = whole != 0});
    case TW_KIND_UNSIGNED:
    case TW_KIND_INT:
    case TW_KIND_ENUM: return store(work, slot, (tw_scalar){.whole = whole});
    default: return refuse(work, slot, property);
    }
}

/// In any case, and however their words are joined.
static bool same_words(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (!*a || tw_lower(*a) != tw_lower(*b))
            return *a == *b;
    }
}

/// How many words `full` has before it ends as `name`; or -1 if it does not.
static int words_before(const char *full, const char *name) {
    int words = 0;
    for (const char *at = full; *at; at++) {
        bool is_hump = at > full && at[-1] >= 'a' && at[-1] <= 'z' && *at >= 'A' && *at <= 'Z';
        bool starts_word = at == full || is_hump || (*at != '_' && at[-1] == '_');
        if (starts_word && same_words(at, name))
            return words;
        words += starts_word;
    }
    return -1;
}

// An editor's "Kinematic" may stand for TW_KINEMATIC: the one value that ends so after the fewest
// words.
static bool read_enum_name(const tw_type *type, const char *name, int64_t *value,
                           tw_failure *failure) {
    tw_nearest nearest = {.wanted = name};
    int fewest = INT_MAX, matches = 0;
    for (int i = 0; i < type->value_count; i++) {
        const char *full = type->values[i].name;
        if (tw_same_letters(full, name)) {
            *value = type->values[i].value;
            return true;
        }
        tw_nearest_offer(&nearest, full);
        int words = words_before(full, name);
        if (words < 0 || words > fewest)
            continue;
        matches = words < fewest ? 1 : matches + 1;
        fewest = words;
        *value = type->values[i].value;
    }
    return matches == 1 || tw_fail(failure, "%s has no value \"%s\"; the nearest is \"%s\"",
                                   type->name, name, nearest.name ? nearest.name : "");
}

// Tiled separates the names of flags with commas.
static bool read_enum(const tw_type *type, const char *names, int64_t *all, tw_failure *failure) {
    for (*all = 0; *names;) {
        size_t length = strcspn(names, ",");
        int64_t value = 0;
        if (!read_enum_name(type, tw_format("%.*s", (int)length, names), &value, failure))
            return false;
        *all |= value;
        names += length + (names[length] == ',');
    }
    return true;
}

static bool set_literal(tw_setter *work, tw_field_slot slot, const char *text) {
    tw_token token = {.is_quoted = true};
    tw_scalar value = {0};
    if (strlen(text) > TW_MAX_TOKEN)
        return tw_fail(work->failure, "its text is too long");
    memcpy(token.text, text, strlen(text));
    bool is_no_id = slot.type->kind == TW_KIND_ID && !*text;
    if (!is_no_id && !tw_read_literal(NULL, slot.type, &token, &value, work->failure))
        return false;
    // An asset is found by the name behind its id.
    if (slot.type->kind == TW_KIND_ID && *text)
        tw_names_add(&tw_context_current()->names, text);
    return store(work, slot, value);
}

static tw_entity find_named(const tw_filling *filling, const char *name) {
    return filling->find_named ? filling->find_named(filling, name) : tw_find(filling->world, name);
}

static bool set_text(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    const char *text = property->text;
    if (slot.array_length) {
        if (strlen(text) >= slot.array_length)
            return tw_fail(work->failure, "its text is too long for a field of %u bytes",
                           (unsigned)slot.array_length - 1);
        tw_copy_text(slot.data, slot.array_length, text, strlen(text));
    } else if (slot.type->kind == TW_KIND_STRING) {
        *(tw_string *)slot.data = tw_string_make("%s", text);
    } else if (slot.type->kind == TW_KIND_ENUM) {
        int64_t value;
        return read_enum(slot.type, text, &value, work->failure) &&
               store(work, slot, (tw_scalar){.whole = value});
    } else if (slot.type->kind == TW_KIND_ENTITY) {
        *(tw_entity *)slot.data = *text ? find_named(work->filling, text) : TW_NO_ENTITY;
        work->is_early |= *text && tw_is_none(*(tw_entity *)slot.data);
    } else {
        return slot.type->kind < TW_KIND_STRUCT ? set_literal(work, slot, text)
                                                : refuse(work, slot, property);
    }
    return true;
}

static bool set_reference(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    const tw_filling *filling = work->filling;
    bool is_point = slot.type == TW_TYPE(tw_vec2);
    if (slot.type->kind != TW_KIND_ENTITY && !is_point)
        return refuse(work, slot, property);
    tw_entity entity = {0};
    if (property->integer != 0 && !filling->find_object)
        return tw_fail(work->failure, "only an object can refer to another");
    if (property->integer != 0 &&
        (property->integer != (uint32_t)property->integer ||
         !filling->find_object(filling, (uint32_t)property->integer, &entity)))
        return tw_fail(work->failure, "it refers to object %lld, which the map does not have",
                       (long long)property->integer);
    work->is_early |= property->integer != 0 && tw_is_none(entity);
    if (!is_point)
        *(tw_entity *)slot.data = entity;
    else if (!tw_is_none(entity))
        *(tw_vec2 *)slot.data = tw_world_transform(filling->world, entity).position;
    return true;
}

// ---- Many values -------------------------------------------------------------------------------

static tw_field_slot element_of(const tw_type *type, void *data, uint32_t index) {
    return (tw_field_slot){type, 0, (uint8_t *)data + (size_t)index * type->size};
}

static bool set_list(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    uint32_t count = (uint32_t)property->members.count;
    if (slot.array_length && count > slot.array_length)
        return tw_fail(work->failure, "it has %u items, and its field holds %u", (unsigned)count,
                       (unsigned)slot.array_length);
    if (!slot.array_length) {
        if (slot.type->kind != TW_KIND_LIST)
            return refuse(work, slot, property);
        // The old list may be shared with the value that this one is a copy of.
        tw_block_ *block = slot.data;
        *block = (tw_block_){0};
        tw_list_resize_(slot.type, block, (int)count);
        count = (uint32_t)tw_block_count_(slot.type, *block);
        slot = (tw_field_slot){slot.type->element, count, tw_block_data_(slot.type, *block)};
    }
    for (uint32_t i = 0; i < count; i++)
        if (!set_value(work, element_of(slot.type, slot.data, i), &property->members.items[i]))
            return false;
    return true;
}

bool tw_is_left_unset(const tw_property *property) {
    tw_color color = property->color;
    return property->is_inherited &&
           ((property->kind == TW_PROPERTY_FILE && !*property->text) ||
            (property->kind == TW_PROPERTY_OBJECT && property->integer == 0) ||
            (property->kind == TW_PROPERTY_COLOR && color.r + color.g + color.b + color.a == 0));
}

// A class may have more members than the game reads.
static bool set_members(tw_setter *work, tw_field_slot slot, tw_properties members) {
    for (int i = 0; i < members.count; i++) {
        const tw_property *member = &members.items[i];
        bool is_unread = member->is_inherited &&
                         !tw_settable_field(slot.type, member->name, strcspn(member->name, ".["));
        if (!is_unread && !tw_is_left_unset(member) &&
            !tw_fill_path(work, slot, member->name, member))
            return false;
    }
    return true;
}

static bool takes_kind(const tw_type *type, tw_property_kind kind) {
    switch (kind) {
    case TW_PROPERTY_COLOR: return type == TW_TYPE(tw_color);
    case TW_PROPERTY_FILE: return type->kind == TW_KIND_ID;
    case TW_PROPERTY_OBJECT: return type->kind == TW_KIND_ENTITY || type == TW_TYPE(tw_vec2);
    default: return false;
    }
}

static bool set_value(tw_setter *work, tw_field_slot slot, const tw_property *property) {
    if (takes_kind(slot.type, property->other_kind)) {
        tw_property typed = *property;
        typed.kind = property->other_kind;
        typed.other_kind = TW_PROPERTY_STRING;
        typed.text = property->file ? property->file : property->text;
        return set_value(work, slot, &typed);
    }
    // Tiled numbers an enum by the order of its values, which need not be the game's.
    int64_t named;
    if (property->kind == TW_PROPERTY_INT && *property->text && slot.type->kind == TW_KIND_ENUM &&
        !slot.array_length && read_enum(slot.type, property->text, &named, NULL))
        return store(work, slot, (tw_scalar){.whole = named});

    bool is_text = property->kind == TW_PROPERTY_STRING || property->kind == TW_PROPERTY_FILE;
    if (property->kind == TW_PROPERTY_LIST)
        return set_list(work, slot, property);
    if (slot.array_length && !(is_text && slot.type->kind == TW_KIND_CHAR))
        return refuse(work, slot, property);
    switch (property->kind) {
    case TW_PROPERTY_STRING:
    case TW_PROPERTY_FILE: return set_text(work, slot, property);
    case TW_PROPERTY_OBJECT: return set_reference(work, slot, property);
    case TW_PROPERTY_COLOR:
        if (slot.type != TW_TYPE(tw_color))
            return refuse(work, slot, property);
        *(tw_color *)slot.data = property->color;
        return true;
    case TW_PROPERTY_CLASS:
        return slot.type->kind == TW_KIND_STRUCT ? set_members(work, slot, property->members)
                                                 : refuse(work, slot, property);
    default: return set_number(work, slot, property);
    }
}

// ---- Paths -------------------------------------------------------------------------------------

const tw_field *tw_settable_field(const tw_type *type, const char *name, size_t length) {
    return length > 0 && name[length - 1] != '_' ? tw_field_named(type, name, length) : NULL;
}

static bool enter_field(tw_field_slot *slot, const char **path, tw_failure *failure) {
    size_t length = strcspn(*path, ".[");
    const tw_type *type = slot->type;
    const tw_field *field = slot->array_length ? NULL : tw_settable_field(type, *path, length);
    if (!field) {
        tw_nearest nearest = {.wanted = tw_format("%.*s", (int)length, *path)};
        for (int i = 0; !slot->array_length && i < type->field_count; i++)
            if (tw_settable_field(type, type->fields[i].name, strlen(type->fields[i].name)))
                tw_nearest_offer(&nearest, type->fields[i].name);
        return tw_fail(failure, "%s%s has no field \"%s\"%s", type->name,
                       slot->array_length ? "[]" : "", nearest.wanted,
                       nearest.name ? tw_format("; the nearest is \"%s\"", nearest.name) : "");
    }
    *slot =
        (tw_field_slot){field->type, tw_array_length(field), (uint8_t *)slot->data + field->offset};
    *path += length;
    return true;
}

static bool enter_element(tw_field_slot *slot, const char **path, tw_failure *failure) {
    size_t length = strcspn(*path, "]");
    uint64_t index;
    if (!(*path)[length] ||
        !tw_parse_unsigned(tw_format("%.*s", (int)length - 1, *path + 1), &index))
        return tw_fail(failure, "its name needs a number between [ and ]");
    if (index >= slot->array_length)
        return tw_fail(failure, "its field has %u elements", (unsigned)slot->array_length);
    *slot = element_of(slot->type, slot->data, (uint32_t)index);
    *path += length + 1;
    return true;
}

bool tw_fill_path(tw_setter *work, tw_field_slot slot, const char *path,
                  const tw_property *property) {
    while (*path) {
        path += *path == '.';
        if (!(*path == '[' ? enter_element(&slot, &path, work->failure)
                           : enter_field(&slot, &path, work->failure)))
            return false;
    }
    return set_value(work, slot, property);
}
