// Values as a person writes them in a walk, an edit or a map: reading and writing one as text,
// and moving it in and out of a field of any width.
#include "base/names.h"
#include "sim/paths/paths.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <inttypes.h>

static bool read_enum(const tw_type *type, const char *name, int64_t *value, tw_failure *failure) {
    tw_nearest nearest = {.wanted = name};
    int64_t number;
    bool is_number = tw_parse_int(name, &number);
    for (int i = 0; i < type->value_count; i++) {
        *value = type->values[i].value;
        if (is_number ? number == *value : strcmp(type->values[i].name, name) == 0)
            return true;
        tw_nearest_offer(&nearest, type->values[i].name);
    }
    return tw_fail(failure, "%s has no value \"%s\"; the nearest is \"%s\"", type->name, name,
                   nearest.name ? nearest.name : "");
}

/// The ids of images and the like need no declaring, so any name will do for those.
static bool check_id(const tw_type *type, const char *name, tw_failure *failure) {
    static const char *const kinds[][2] = {
        {"tw_state_id", "state"},     {"tw_scene_id", "scene"},
        {"tw_prefab_id", "prefab"},   {"tw_callback_id", "callback"},
        {"tw_machine_id", "machine"}, {"tw_machine_state_id", "machine state"},
        {"tw_clip_id", "clip"},
    };
    for (int i = 0; i < TW_COUNT(kinds); i++)
        if (strcmp(type->name, kinds[i][0]) == 0)
            return tw_check_definition(kinds[i][1], name, failure);
    return !type->definition_kind_ || tw_check_definition(type->definition_kind_, name, failure);
}

bool tw_read_literal(const tw_game *game, const tw_type *type, const tw_token *token,
                     tw_scalar *value, tw_failure *failure) {
    const char *text = token->text;
    bool is_none = tw_token_is_none(token);
    *value = (tw_scalar){0};
    switch (type->kind) {
    case TW_KIND_BOOL:
        value->natural = tw_same_letters(text, "true");
        return value->natural || tw_same_letters(text, "false") ||
               tw_fail(failure, "expected true or false, but found `%s`", text);
    case TW_KIND_INT:
        return tw_parse_int(text, &value->whole) ||
               tw_fail(failure, "expected a whole number, but found `%s`", text);
    case TW_KIND_FLOAT:
        return tw_parse_number(text, type->size == sizeof(float), &value->real) ||
               tw_fail(failure, "expected a number, but found `%s`", text);
    case TW_KIND_ENUM: return read_enum(type, text, &value->whole, failure);
    case TW_KIND_ENTITY:
        if (game && !is_none)
            value->entity = tw_find_in_reach(game, text);
        return true;
    case TW_KIND_ID:
        value->natural = is_none ? 0 : tw_name_hash(text);
        return is_none || check_id(type, text, failure);
    default:
        return tw_parse_unsigned(text, &value->natural) ||
               tw_fail(failure, "expected a whole number from 0, but found `%s`", text);
    }
}

static const char *name_of_id(const tw_game *game, uint64_t id) {
    const char *name = id ? tw_names_find(tw_game_names(game), id) : "none";
    return name ? name : tw_definition_name(id);
}

const char *tw_literal_text(const tw_game *game, const tw_type *type, tw_scalar value,
                            tw_buffer *scratch) {
    const char *name = type->kind == TW_KIND_ID ? name_of_id(game, value.natural)
                                                : tw_enum_name(type, value.whole);
    if (name)
        return name;
    scratch->size = 0;
    switch (type->kind) {
    case TW_KIND_BOOL: return value.natural ? "true" : "false";
    case TW_KIND_INT:
    case TW_KIND_ENUM: tw_buffer_print(scratch, "%" PRId64, value.whole); break;
    case TW_KIND_FLOAT: tw_buffer_print(scratch, "%.6g", value.real); break;
    case TW_KIND_ENTITY:
        tw_buffer_print(scratch, "#%" PRIu32 "v%" PRIu32, value.entity.index,
                        value.entity.generation);
        break;
    case TW_KIND_ID: tw_buffer_print(scratch, "%016" PRIx64, value.natural); break;
    default: tw_buffer_print(scratch, "%" PRIu64, value.natural);
    }
    return (const char *)scratch->bytes;
}

void tw_print_quoted(tw_buffer *out, const char *text) {
    tw_buffer_print(out, "\"");
    for (; *text; text++)
        tw_buffer_print(out, "%s%c", strchr("\"\\\n", *text) ? "\\" : "",
                        *text == '\n' ? 'n' : *text);
    tw_buffer_print(out, "\"");
}

tw_scalar tw_scalar_load(const tw_type *type, const void *data) {
    switch (type->kind) {
    case TW_KIND_INT: return (tw_scalar){.whole = tw_read_int(data, type->size)};
    case TW_KIND_ENUM: return (tw_scalar){.whole = tw_read_enum(type, data)};
    case TW_KIND_FLOAT:
        return (tw_scalar){.real = type->size == sizeof(float) ? *(const float *)data
                                                               : *(const double *)data};
    case TW_KIND_ENTITY: return (tw_scalar){.entity = *(const tw_entity *)data};
    default: return (tw_scalar){.natural = tw_read_unsigned(data, type->size)};
    }
}

bool tw_scalar_store(const tw_type *type, tw_scalar value, void *data) {
    union {
        float real;
        tw_scalar wide;
    } narrow = {.wide = value};
    if (type->kind == TW_KIND_FLOAT && type->size == sizeof(float))
        narrow.real = (float)value.real;
    else
        tw_write_bits(&narrow, type->size, value.natural);
    if (tw_scalar_load(type, &narrow).natural != value.natural)
        return false;
    memcpy(data, &narrow, type->size);
    return true;
}
