// The walk that reads described values, for documents and messages alike. It follows the saved
// description through the bytes, and fits each value into today's type as docs/updating.md says.
//
// Functions that return a bool return false if the value held an enum's value that is gone. A map
// drops an entry whose key did, since the default would stand for another key.
#include "base/context.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/losses.h"
#include "sim/reflect/values.h"
#include <assert.h>

static const tw_destination nowhere;

/// Which of a struct's fields held an enum's value that is gone. A map's key is its entry's first.
enum {
    LOST_IN_FIRST_FIELD = 1,
    LOST_IN_LATER_FIELD = 2,
};

static bool take_one(tw_document_reader *reader, tw_saved_type *saved, tw_destination to);
static unsigned take_fields(tw_document_reader *reader, tw_saved_type *saved, tw_destination to);

tw_saved_type *tw_take_type(tw_document_reader *reader) {
    tw_wire *in = &reader->in;
    if (reader->is_message) {
        const tw_type *type = tw_type_with_id(tw_wire_take_fixed(in, 8));
        return tw_wire_require(in, type != NULL, "a type is unknown")
                   ? tw_message_type(reader, type)
                   : NULL;
    }
    uint64_t index = tw_wire_take(in, UINT32_MAX);
    return tw_wire_require(in, index < reader->type_count, "a type is not described")
               ? &reader->types[index]
               : NULL;
}

// ---- Ids and entities --------------------------------------------------------------------------

static void take_id(tw_document_reader *reader, tw_destination to) {
    uint64_t id = tw_wire_take_fixed(&reader->in, 8);
    if (!to.type)
        return;
    tw_names *names = &tw_context_current()->names;
    const char *old = reader->rename_id && id ? tw_names_find(names, id) : NULL;
    const char *name = old ? reader->rename_id(reader->user, &reader->site, to.type, old) : NULL;
    tw_write_bits(to.data, sizeof id, name == old ? id : tw_names_add(names, name));
}

static void take_entity(tw_wire *in, tw_destination to) {
    tw_entity entity = {.index = (uint32_t)tw_wire_take(in, UINT32_MAX)};
    entity.generation = (uint32_t)tw_wire_take(in, UINT32_MAX);
    if (to.type)
        memcpy(to.data, &entity, sizeof entity);
}

// ---- Containers and arrays ---------------------------------------------------------------------

/// Gives the container `count` elements with their defaults, and returns those. NULL on a fault.
static uint8_t *make_container(tw_document_reader *reader, tw_destination to,
                               const tw_type *element, uint32_t count, uint32_t width) {
    assert(count > 0 && to.type->kind >= TW_KIND_LIST);
    if (!tw_wire_require(&reader->in, reader->nesting < TW_MAX_NESTING, "it is nested too deep") ||
        !tw_document_charge(reader, tw_container_cost(element, count)))
        return NULL;
    tw_block_ handle = tw_heap_make(tw_thread_heap, element);
    memcpy(to.data, &handle, sizeof handle);
    tw_block *block = &tw_thread_heap->blocks.items[handle.index];
    tw_heap_resize(tw_thread_heap, block, count);
    block->width = to.type->kind == TW_KIND_GRID ? width : 0;
    return block->data;
}

static int by_key(const void *a, const void *b, const void *key_type) {
    return tw_compare_values(tw_thread_heap, key_type, a, b);
}

/// A key whose type or number has changed may sort differently, equal another key, or be gone.
static void take_entries(tw_document_reader *reader, tw_saved_type *saved, uint32_t count,
                         tw_destination map, uint8_t *data) {
    const tw_type *entry = map.type->element, *key = entry->fields[0].type;
    size_t size = entry->size, kept = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < count && !reader->in.fault; i++) {
        if (take_fields(reader, saved, (tw_destination){entry, data + i * size, 0}) &
            LOST_IN_FIRST_FIELD)
            continue;
        uint8_t *last = memmove(data + kept * size, data + i * size, size);
        is_sorted &= kept++ == 0 || by_key(last - size, last, key) < 0;
    }
    if (!is_sorted) {
        tw_sort_bytes(data, (int)kept, size, by_key, key);
        size_t sorted = kept;
        kept = 1;
        for (size_t i = 1; i < sorted; i++)
            if (by_key(data + (kept - 1) * size, data + i * size, key) < 0)
                memmove(data + kept++ * size, data + i * size, size);
        if (kept < sorted)
            tw_note_mismatch(reader, "loses entries whose keys have become the same");
    }
    tw_heap_find(tw_thread_heap, map.type, *(tw_block_ *)map.data)->count = (uint32_t)kept;
}

/// A run of values that the document holds: an array, or the contents of a container.
typedef struct run {
    tw_saved_type *type;
    uint32_t count, width;
    bool is_array; ///< Then it is no loss to drop the zeros that end it.
} run;

static bool take_into_array(tw_document_reader *reader, run saved, tw_destination to) {
    uint32_t room = !to.type ? 0 : to.length > 0 ? to.length : 1;
    uint32_t taken = 0;
    bool is_intact = true;
    for (; taken < saved.count && taken < room && !reader->in.fault; taken++)
        is_intact &=
            take_one(reader, saved.type,
                     (tw_destination){to.type, to.data + (size_t)taken * to.type->size, 0});
    const tw_wire rest = reader->in;
    for (uint32_t i = taken; i < saved.count && !reader->in.fault; i++)
        take_one(reader, saved.type, nowhere);
    uint32_t rest_size = (uint32_t)(rest.left - reader->in.left);
    if (to.type && taken < saved.count &&
        (!saved.is_array || tw_chars_used((const char *)rest.next, rest_size) > 0))
        tw_note_mismatch(reader, "is cut short");
    return is_intact;
}

/// Reads a run into an array or a container; or its first value into a single one.
static bool take_elements(tw_document_reader *reader, run saved, tw_destination to) {
    if (!to.type || to.length > 0 || !tw_has_elements(to.type->kind))
        return take_into_array(reader, saved, to);
    if (saved.count == 0)
        return true;
    if (to.type->kind == TW_KIND_MAP && saved.type->kind != TW_KIND_STRUCT) {
        tw_note_mismatch(reader, "is of another kind");
        return take_into_array(reader, saved, nowhere);
    }
    uint8_t *data = make_container(reader, to, to.type->element, saved.count, saved.width);
    bool is_intact = true;
    reader->nesting++;
    if (data && to.type->kind == TW_KIND_MAP)
        take_entries(reader, saved.type, saved.count, to, data);
    else if (data)
        is_intact =
            take_into_array(reader, saved, (tw_destination){to.type->element, data, saved.count});
    reader->nesting--;
    return is_intact;
}

static bool take_container(tw_document_reader *reader, const tw_saved_type *saved,
                           tw_destination to) {
    tw_wire *in = &reader->in;
    uint32_t count = tw_wire_take_count(in, UINT32_MAX), width = count;
    if (saved->kind == TW_KIND_GRID && count > 0) {
        width = (uint32_t)tw_wire_take(in, count);
        tw_wire_require(in, width > 0 && count % width == 0, "a grid is not a rectangle");
    }
    reader->has_reshaped |= to.type && (to.length > 0 || to.type->kind != saved->kind);
    return in->fault || take_elements(reader, (run){saved->element, count, width, false}, to);
}

static void take_any(tw_document_reader *reader, tw_destination to) {
    tw_saved_type *saved = tw_wire_take(&reader->in, 1) ? tw_take_type(reader) : NULL;
    if (!saved)
        return;
    if (to.type && !saved->today)
        tw_note_gone(reader, saved, NULL);
    uint8_t *data = to.type && saved->today ? make_container(reader, to, saved->today, 1, 0) : NULL;
    reader->nesting++;
    take_one(reader, saved, data ? (tw_destination){saved->today, data, 0} : nowhere);
    reader->nesting--;
}

// ---- Text --------------------------------------------------------------------------------------

static bool holds_text(tw_destination to) {
    return to.type->kind == TW_KIND_STRING || (to.type->kind == TW_KIND_CHAR && to.length > 0);
}

/// `saved_length` is that of the char array that the text was saved from, or 0 for a string.
static void store_text(tw_document_reader *reader, tw_wire text, uint32_t saved_length,
                       tw_destination to) {
    if (!to.type)
        return;
    const char *chars = (const char *)text.next;
    uint32_t size = (uint32_t)text.left, kept;
    // Converted back, a text that filled its array would give up a char for a final zero.
    reader->has_reshaped |= size > 0 && size == saved_length && to.length != saved_length;
    if (to.type->kind == TW_KIND_STRING) {
        kept = tw_chars_length(chars, size);
        uint8_t *data = kept > 0 ? make_container(reader, to, to.type->element, kept, 0) : NULL;
        if (data)
            memcpy(data, chars, kept);
    } else if (size >= to.length && (saved_length == to.length || memchr(chars, 0, to.length))) {
        // It needs no final zero: it filled its array before too, or has one already.
        kept = to.length;
        memcpy(to.data, chars, kept);
    } else {
        kept = size < to.length ? size : to.length - 1;
        tw_copy_text((char *)to.data, to.length, chars, size);
    }
    if (kept < size)
        tw_note_mismatch(reader, "is cut short");
}

static void take_char_array(tw_document_reader *reader, const tw_saved_field *field,
                            tw_destination to) {
    tw_wire text = tw_wire_take_bytes(&reader->in);
    if (!to.type ||
        !tw_wire_require(&reader->in, text.left <= field->count, "a text overruns its array"))
        return;
    if (holds_text(to)) {
        store_text(reader, text, field->count, to);
    } else if (to.length == 0 && !tw_has_elements(to.type->kind)) {
        tw_note_mismatch(reader, "is of another kind");
    } else if (tw_document_charge(reader, field->count)) {
        // It has become an array of numbers, so it is read as one, with the zeros that end it.
        tw_wire rest = reader->in;
        uint8_t *bytes = memcpy(tw_scratch(uint8_t, (int)field->count), text.next, text.left);
        reader->in = (tw_wire){bytes, field->count, NULL};
        take_elements(reader, (run){field->type, field->count, field->count, true}, to);
        rest.fault = reader->in.fault;
        reader->in = rest;
    }
}

// ---- Structs -----------------------------------------------------------------------------------

/// Sets each saved field's `target`. If two have the same name after renames, the renamed one wins.
static void match_fields(tw_saved_type *saved, const tw_type *type) {
    saved->matched_to = type;
    for (uint32_t i = 0; i < saved->field_count; i++)
        saved->fields[i].target = NULL;
    for (int j = 0; j < type->field_count; j++) {
        tw_saved_field *source = NULL;
        for (uint32_t i = 0; i < saved->field_count; i++) {
            tw_saved_field *field = &saved->fields[i];
            if (!field->target && strcmp(type->fields[j].name, field->name) == 0 &&
                (!source || field->is_renamed))
                source = field;
        }
        if (source)
            source->target = &type->fields[j];
    }
}

static void note_lost_field(tw_document_reader *reader, const tw_type *type) {
    // What the engine stops keeping in a type of its own is none of the player's data.
    if (strncmp(type->name, "tw_", 3) == 0 && strcmp(type->name, reader->site.type->name) == 0)
        return;
    const char *name = reader->site.field->name;
    if (tw_field_named(type, name, strlen(name)))
        tw_note_mismatch(reader, "gives way to a field that was renamed to it");
    else
        tw_note_gone(reader, reader->site.type, name);
}

static bool take_field(tw_document_reader *reader, const tw_saved_field *field, tw_destination to) {
    if (field->count == 0)
        return take_one(reader, field->type, to);
    if (field->type->kind == TW_KIND_CHAR) {
        take_char_array(reader, field, to);
        return true;
    }
    return !tw_wire_require(&reader->in, field->count <= reader->in.left, "it ends too soon") ||
           take_elements(reader, (run){field->type, field->count, field->count, true}, to);
}

/// Returns `LOST_IN_` flags.
static unsigned take_fields(tw_document_reader *reader, tw_saved_type *saved, tw_destination to) {
    const tw_type *type = to.type;
    // Where its owner's defaults say nothing of a nested struct, its own stand for what is new.
    if (type && type->defaults && tw_chars_used((const char *)to.data, type->size) == 0)
        memcpy(to.data, type->defaults, type->size);
    if (saved->field_count == 0)
        tw_wire_take(&reader->in, 0);
    const tw_document_site outer = reader->site;
    unsigned lost = 0;
    for (uint32_t i = 0; i < saved->field_count && !reader->in.fault; i++) {
        if (type && saved->matched_to != type)
            match_fields(saved, type);
        reader->site = (tw_document_site){saved, &saved->fields[i], {type, to.data}};
        const tw_field *target = type ? saved->fields[i].target : NULL;
        tw_destination at = nowhere;
        if (target)
            at = (tw_destination){target->type, to.data + target->offset, tw_array_length(target)};
        else if (type)
            note_lost_field(reader, type);
        if (!take_field(reader, &saved->fields[i], at) && target)
            lost |= target == type->fields ? LOST_IN_FIRST_FIELD : LOST_IN_LATER_FIELD;
    }
    reader->site = outer;
    return lost;
}

// ---- Any value ---------------------------------------------------------------------------------

static bool can_become(const tw_saved_type *saved, tw_destination to) {
    if (saved->kind <= TW_KIND_ENUM) // Any number can become any other.
        return to.type->kind <= TW_KIND_ENUM;
    if (saved->kind == TW_KIND_STRING)
        return holds_text(to);
    return tw_has_elements(saved->kind) || saved->kind == to.type->kind;
}

static bool take_one(tw_document_reader *reader, tw_saved_type *saved, tw_destination to) {
    // A damaged document may describe a struct that holds itself. A message describes nothing.
    if (!tw_wire_require(&reader->in, reader->is_message || reader->depth < TW_MAX_DOCUMENT_DEPTH,
                         "it is nested too deep"))
        return true;
    if (to.type && !can_become(saved, to)) {
        tw_note_mismatch(reader, "is of another kind");
        to = nowhere;
    }
    bool is_intact = true;
    reader->depth++;
    switch (saved->kind) {
    case TW_KIND_ENTITY: take_entity(&reader->in, to); break;
    case TW_KIND_ID: take_id(reader, to); break;
    case TW_KIND_STRUCT: is_intact = take_fields(reader, saved, to) == 0; break;
    case TW_KIND_STRING: store_text(reader, tw_wire_take_bytes(&reader->in), 0, to); break;
    case TW_KIND_ANY: take_any(reader, to); break;
    case TW_KIND_LIST:
    case TW_KIND_GRID:
    case TW_KIND_MAP: is_intact = take_container(reader, saved, to); break;
    default: is_intact = tw_take_number(reader, saved, to);
    }
    reader->depth--;
    return is_intact;
}

/// The type for values that the caller skips. One that has become a tag is still read as such, so
/// that its fields are noted as lost. Otherwise NULL: the type is gone, or the component is
/// rebuilt.
static const tw_type *type_for_skipping(tw_document_reader *reader, const tw_saved_type *saved) {
    if (!saved->today || !saved->today->is_component)
        tw_note_gone(reader, saved, NULL);
    return saved->today && saved->today->size == 0 ? saved->today : NULL;
}

void tw_take_values(tw_document_reader *reader, tw_saved_type *saved, const tw_type *type,
                    void *values, uint32_t count) {
    if (count == 0 || reader->in.fault)
        return;
    bool is_placeholder =
        type && reader->placeholder && count == 1 && type->index_ == reader->placeholder->index_;
    tw_losses *losses = tw_collect_losses(is_placeholder ? NULL : tw_thread_losses);
    reader->placeholder = is_placeholder ? NULL : reader->placeholder;
    reader->site = (tw_document_site){.type = saved};
    type = type ? type : type_for_skipping(reader, saved);
    uint8_t no_bytes;
    for (size_t i = 0; i < count && !reader->in.fault; i++) {
        tw_destination to = {type, &no_bytes, 0};
        if (type && type->size > 0) {
            to.data = (uint8_t *)values + i * type->size;
            tw_value_place(to.data, (tw_value){type, NULL});
        }
        take_one(reader, saved, to);
    }
    tw_collect_losses(losses);
    assert(reader->depth == 0 && reader->nesting == 0);
}

void tw_take_value(tw_document_reader *reader, const tw_type *type, void *value) {
    tw_take_values(reader, tw_take_type(reader), type, value, 1);
}
