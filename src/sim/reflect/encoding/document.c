// What comes before a document's values: the names behind its ids, and the descriptions of its
// types. Both directions are here, and so is the comparison of those descriptions with today's.
#include "base/context.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/values.h"

enum {
    DESCRIPTION_COST = 80 ///< The memory of a type, a field or an enum's value, besides its name.
};
_Static_assert(sizeof(tw_saved_type) <= DESCRIPTION_COST, "it is the largest of the three");

/// The letter that stands for each `tw_kind`, in their order.
static const char kind_letters[] = "biufceh#{lgmsa";
_Static_assert(sizeof kind_letters - 1 == TW_KIND_ANY + 1, "each kind needs a letter");

static uint64_t name_cost(size_t length) {
    return tw_container_cost(TW_TYPE(char), (uint32_t)length);
}

// ---- Writing -----------------------------------------------------------------------------------

static void put_name(tw_document_writer *writer, const char *name, tw_buffer *out) {
    writer->memory += name_cost(strlen(name));
    tw_wire_put_text(out, name);
}

static void put_description(tw_document_writer *writer, const tw_type *type, tw_buffer *out) {
    writer->memory += (uint64_t)(1 + type->field_count + type->value_count) * DESCRIPTION_COST;
    put_name(writer, type->name, out);
    tw_wire_put_fixed(out, (uint8_t)kind_letters[type->kind], 1);
    if (type->kind == TW_KIND_FLOAT)
        tw_wire_put(out, type->size);
    if (tw_has_elements(type->kind))
        tw_wire_put(out, tw_mention_type(writer, type->element));
    if (type->kind == TW_KIND_ENUM)
        tw_wire_put(out, (uint64_t)type->value_count);
    for (int i = 0; i < type->value_count; i++) {
        put_name(writer, type->values[i].name, out);
        tw_wire_put_signed(out, type->values[i].value);
    }
    if (type->kind == TW_KIND_STRUCT)
        tw_wire_put(out, (uint64_t)type->field_count);
    for (int i = 0; i < type->field_count; i++) {
        put_name(writer, type->fields[i].name, out);
        tw_wire_put(out, tw_mention_type(writer, type->fields[i].type));
        tw_wire_put(out, tw_array_length(&type->fields[i]));
    }
}

bool tw_document_finish(tw_document_writer *writer, tw_buffer *out) {
    tw_wire_put(out, writer->names.texts.count);
    for (uint32_t i = 0; i < writer->names.texts.count; i++)
        put_name(writer, writer->names.texts.items[i], out);

    // Describing a type may add others to the list.
    tw_buffer descriptions = {0};
    for (uint32_t i = 0; i < writer->types.count; i++)
        put_description(writer, writer->types.items[i], &descriptions);
    tw_wire_put(out, writer->types.count);
    tw_buffer_write(out, descriptions.bytes, descriptions.size);
    tw_buffer_write(out, writer->body.bytes, writer->body.size);

    tw_buffer_free(&descriptions);
    tw_buffer_free(&writer->body);
    tw_free(writer->types.items);
    tw_map_free(&writer->type_indices);
    tw_names_free(&writer->names);
    tw_free(writer->undefined_ids.items);
    tw_map_free(&writer->undefined_id_set);
    return !writer->is_over_limit && writer->memory <= (uint64_t)TW_MAX_DOCUMENT_MEMORY / 4 * 3;
}

// ---- Reading -----------------------------------------------------------------------------------

bool tw_document_charge(tw_document_reader *reader, uint64_t bytes) {
    reader->memory += bytes;
    return tw_wire_require(&reader->in, reader->memory <= TW_MAX_DOCUMENT_MEMORY,
                           "it would take over 192 MiB of memory");
}

static const char *take_name(tw_document_reader *reader) {
    tw_wire bytes = tw_wire_take_bytes(&reader->in);
    if (!tw_document_charge(reader, name_cost(bytes.left)))
        return "";
    return memcpy(tw_scratch(char, (int)bytes.left + 1), bytes.next, bytes.left);
}

static const char *renamed(const tw_document_reader *reader, const char *owner, const char *name) {
    return reader->rename ? reader->rename(reader->user, owner, name) : name;
}

/// A count of types, fields or enum values; 0 if they would take too much memory.
static uint32_t take_description_count(tw_document_reader *reader) {
    uint32_t count = tw_wire_take_count(&reader->in, UINT32_MAX);
    return tw_document_charge(reader, (uint64_t)count * DESCRIPTION_COST) ? count : 0;
}

static void take_enum(tw_document_reader *reader, tw_saved_type *type) {
    type->value_count = take_description_count(reader);
    type->values = tw_scratch(tw_saved_value, (int)type->value_count + 1);
    for (uint32_t i = 0; i < type->value_count; i++) {
        type->values[i].name = renamed(reader, type->name, take_name(reader));
        type->values[i].value = (int)tw_wire_take_signed(&reader->in);
    }
}

static void take_fields(tw_document_reader *reader, tw_saved_type *type) {
    type->field_count = take_description_count(reader);
    type->fields = tw_scratch(tw_saved_field, (int)type->field_count + 1);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const char *old = take_name(reader);
        type->fields[i].name = renamed(reader, type->name, old);
        type->fields[i].is_renamed = type->fields[i].name != old;
        type->fields[i].type = tw_take_type(reader);
        type->fields[i].count = (uint32_t)tw_wire_take(&reader->in, UINT32_MAX);
    }
}

static void take_description(tw_document_reader *reader, tw_saved_type *type) {
    tw_wire *in = &reader->in;
    type->name = renamed(reader, NULL, take_name(reader));
    type->today = tw_type_find(type->name);
    const char *letter =
        memchr(kind_letters, (int)tw_wire_take_fixed(in, 1), sizeof kind_letters - 1);
    if (!tw_wire_require(in, letter != NULL, "a type is of no known kind"))
        return;
    type->kind = (tw_kind)(letter - kind_letters);
    if (type->kind == TW_KIND_FLOAT) {
        type->size = (uint32_t)tw_wire_take(in, 8);
        tw_wire_require(in, type->size == 4 || type->size == 8, "a float is of no known size");
    } else if (tw_has_elements(type->kind)) {
        type->element = tw_take_type(reader);
    } else if (type->kind == TW_KIND_ENUM) {
        take_enum(reader, type);
    } else if (type->kind == TW_KIND_STRUCT) {
        take_fields(reader, type);
    }
}

static bool is_unchanged(const tw_saved_type *saved, const tw_type *type) {
    return saved->kind == type->kind && !saved->has_changed;
}

static bool differs_today(const tw_saved_type *saved) {
    const tw_type *type = saved->today;
    if (!type || type->kind != saved->kind)
        return saved->kind == TW_KIND_STRUCT || type;
    if (saved->element)
        return !is_unchanged(saved->element, type->element);
    if (saved->field_count != (uint32_t)type->field_count)
        return true;
    for (uint32_t i = 0; i < saved->field_count; i++) {
        const tw_field *field = &type->fields[i];
        uint64_t count = saved->fields[i].count > 0 ? saved->fields[i].count : 1;
        if (strcmp(field->name, saved->fields[i].name) != 0 ||
            !is_unchanged(saved->fields[i].type, field->type) ||
            count * field->type->size != field->size)
            return true;
    }
    return false;
}

/// Sets `has_changed`. In each pass, a change spreads outward by at least one level of nesting.
static void find_changes(tw_document_reader *reader) {
    bool has_spread = !reader->in.fault;
    for (int pass = 0; has_spread && pass < TW_MAX_NESTING; pass++) {
        has_spread = false;
        for (uint32_t i = reader->type_count; i-- > 0;)
            if (!reader->types[i].has_changed && differs_today(&reader->types[i]))
                has_spread = reader->types[i].has_changed = true;
    }
}

const tw_saved_type *tw_document_find(const tw_document_reader *reader, const tw_type *type) {
    for (uint32_t i = 0; i < reader->type_count; i++)
        if (reader->types[i].today && reader->types[i].today->index_ == type->index_)
            return &reader->types[i];
    return NULL;
}

void tw_document_open(tw_document_reader *reader) {
    uint32_t name_count = tw_wire_take_count(&reader->in, UINT32_MAX);
    for (uint32_t i = 0; i < name_count && !reader->in.fault; i++)
        tw_names_add(&tw_context_current()->names, take_name(reader));
    reader->type_count = take_description_count(reader);
    reader->types = tw_scratch(tw_saved_type, (int)reader->type_count + 1);
    for (uint32_t i = 0; i < reader->type_count && !reader->in.fault; i++)
        take_description(reader, &reader->types[i]);
    find_changes(reader);
}

bool tw_document_close(tw_document_reader *reader) {
    tw_map_free(&reader->noted_losses);
    return tw_wire_require(&reader->in, reader->in.left == 0, "something follows its end");
}
