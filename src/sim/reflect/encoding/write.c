// Writing values into a document, and then the names and descriptions that they need.
#include "base/context.h"
#include "sim/reflect/encoding/encoding.h"
#include "sim/reflect/heap.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"

static uint32_t number_of(tw_document_writer *writer, const tw_type *type) {
    uint64_t id = tw_hash_name(type->name);
    uint32_t number = tw_map_get(&writer->type_numbers, id);
    if (number == TW_MISSING) {
        number = writer->types.count;
        tw_map_put(&writer->type_numbers, id, number);
        *TW_PUSH(writer->types) = type;
    }
    return number;
}

void tw_mention_type(tw_document_writer *writer, const tw_type *type) {
    number_of(writer, type);
}

void tw_put_type(tw_document_writer *writer, const tw_type *type) {
    tw_wire_put(&writer->body, number_of(writer, type));
}

// ---- Values ------------------------------------------------------------------------------------

static void put_struct(tw_document_writer *writer, const tw_type *type, const uint8_t *data) {
    // So that every value takes a byte, and a count can be checked against the size.
    if (type->field_count == 0)
        tw_wire_put(&writer->body, 0);
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        const uint8_t *place = data + field->offset;
        uint32_t length = tw_array_length(field);
        if (length > 0 && field->type->kind == TW_KIND_CHAR)
            tw_wire_put_bytes(&writer->body, place, tw_chars_used((const char *)place, length));
        else
            tw_put_values(writer, field->type, place, length > 0 ? length : 1);
    }
}

static void put_container(tw_document_writer *writer, const tw_type *type, const uint8_t *data) {
    tw_contents contents = tw_heap_contents(tw_thread_heap, type, data);
    tw_wire_put(&writer->body, contents.count);
    if (contents.count == 0)
        return;
    if (type->kind == TW_KIND_GRID)
        tw_wire_put(&writer->body, contents.width);
    if (type->kind == TW_KIND_ANY)
        tw_put_type(writer, contents.type);
    writer->memory += tw_container_cost(contents.type, contents.count);
    writer->is_too_deep |= writer->nesting++ == TW_MAX_NESTING;
    tw_put_values(writer, contents.type, contents.data, contents.count);
    writer->nesting--;
}

static void put_id(tw_document_writer *writer, const tw_type *type, uint64_t id) {
    tw_wire_put_fixed(&writer->body, id, 8);
    if (id != 0 && type->definition_kind_ && !tw_definition_find(type->definition_kind_, id) &&
        tw_map_get(&writer->stray_places, id) == TW_MISSING) {
        tw_map_put(&writer->stray_places, id, writer->stray_ids.count);
        *TW_PUSH(writer->stray_ids) = id;
    }
    if (id == 0 || tw_names_find(&writer->names, id))
        return;
    const char *name = tw_names_find(&tw_context_current()->names, id);
    name = name ? name : tw_definition_name(id);
    if (name)
        tw_names_add(&writer->names, name);
}

void tw_put_values(tw_document_writer *writer, const tw_type *type, const void *values,
                   uint32_t count) {
    tw_buffer *out = &writer->body;
    writer->is_too_deep |= count > 0 && writer->depth == TW_MAX_DOCUMENT_DEPTH;
    writer->depth++;
    for (uint32_t i = 0; i < count && !writer->is_too_deep; i++) {
        const uint8_t *data = (const uint8_t *)values + (size_t)i * type->size;
        switch (type->kind) {
        case TW_KIND_BOOL:
        case TW_KIND_UNSIGNED: tw_wire_put(out, tw_read_unsigned(data, type->size)); break;
        case TW_KIND_INT: tw_wire_put_signed(out, tw_read_int(data, type->size)); break;
        case TW_KIND_ENUM: tw_wire_put_signed(out, tw_read_enum(type, data)); break;
        case TW_KIND_FLOAT:
        case TW_KIND_CHAR:
            tw_wire_put_fixed(out, tw_read_unsigned(data, type->size), type->size);
            break;
        case TW_KIND_ID: put_id(writer, type, tw_read_unsigned(data, type->size)); break;
        case TW_KIND_ENTITY:
            tw_wire_put(out, ((const tw_entity *)data)->index);
            tw_wire_put(out, ((const tw_entity *)data)->generation);
            break;
        case TW_KIND_STRUCT: put_struct(writer, type, data); break;
        default: put_container(writer, type, data);
        }
    }
    writer->depth--;
}

void tw_put_value(tw_document_writer *writer, tw_value value) {
    tw_put_type(writer, value.type);
    tw_put_values(writer, value.type, value.data, 1);
}

// ---- Descriptions ------------------------------------------------------------------------------

static void put_name(tw_document_writer *writer, const char *name, tw_buffer *out) {
    writer->memory += tw_name_cost(strlen(name));
    tw_wire_put_text(out, name);
}

static void describe(tw_document_writer *writer, const tw_type *type, tw_buffer *out) {
    writer->memory += (uint64_t)(1 + type->field_count + type->value_count) * TW_DESCRIPTION_COST;
    put_name(writer, type->name, out);
    tw_wire_put_fixed(out, (uint8_t)TW_KIND_LETTERS[type->kind], 1);
    if (type->kind == TW_KIND_FLOAT)
        tw_wire_put(out, type->size);
    if (type->kind >= TW_KIND_LIST && type->kind <= TW_KIND_MAP)
        tw_wire_put(out, number_of(writer, type->element));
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
        tw_wire_put(out, number_of(writer, type->fields[i].type));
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
        describe(writer, writer->types.items[i], &descriptions);
    tw_wire_put(out, writer->types.count);
    tw_buffer_write(out, descriptions.bytes, descriptions.size);
    tw_buffer_write(out, writer->body.bytes, writer->body.size);

    tw_buffer_free(&descriptions);
    tw_buffer_free(&writer->body);
    tw_free(writer->types.items);
    tw_map_free(&writer->type_numbers);
    tw_names_free(&writer->names);
    tw_free(writer->stray_ids.items);
    tw_map_free(&writer->stray_places);
    return !writer->is_too_deep && writer->memory <= (uint64_t)TW_MAX_DOCUMENT_MEMORY / 4 * 3;
}
