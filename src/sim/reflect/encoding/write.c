// The walk that writes described values, for documents and messages alike.
#include "base/context.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/values.h"

uint32_t tw_mention_type(tw_document_writer *writer, const tw_type *type) {
    uint64_t id = tw_hash_name(type->name);
    uint32_t index = tw_map_get(&writer->type_indices, id);
    if (index == TW_MISSING) {
        index = writer->types.count;
        tw_map_put(&writer->type_indices, id, index);
        *TW_PUSH(writer->types) = type;
    }
    return index;
}

void tw_put_type(tw_document_writer *writer, const tw_type *type) {
    if (writer->is_message)
        tw_wire_put_fixed(&writer->body, tw_registry_at(type->index_)->id, 8);
    else
        tw_wire_put(&writer->body, tw_mention_type(writer, type));
}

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
    writer->memory += writer->is_message ? tw_message_cost(contents.type, contents.count)
                                         : tw_container_cost(contents.type, contents.count);
    writer->is_over_limit |=
        writer->nesting++ == TW_MAX_NESTING || writer->memory > TW_MAX_DOCUMENT_MEMORY;
    tw_put_values(writer, contents.type, contents.data, contents.count);
    writer->nesting--;
}

/// A document also keeps the id's name, for renames and for the log.
static void put_id(tw_document_writer *writer, const tw_type *type, uint64_t id) {
    tw_wire_put_fixed(&writer->body, id, 8);
    if (id == 0 || writer->is_message)
        return;
    if (type->definition_kind_ && !tw_definition_find(type->definition_kind_, id) &&
        tw_map_get(&writer->undefined_id_set, id) == TW_MISSING) {
        tw_map_put(&writer->undefined_id_set, id, 0);
        *TW_PUSH(writer->undefined_ids) = id;
    }
    if (tw_names_find(&writer->names, id))
        return;
    const char *name = tw_names_find(&tw_context_current()->names, id);
    name = name ? name : tw_definition_name(id);
    if (name)
        tw_names_add(&writer->names, name);
}

void tw_put_values(tw_document_writer *writer, const tw_type *type, const void *values,
                   uint32_t count) {
    tw_buffer *out = &writer->body;
    writer->is_over_limit |=
        count > 0 && !writer->is_message && writer->depth == TW_MAX_DOCUMENT_DEPTH;
    writer->depth++;
    for (uint32_t i = 0; i < count && !writer->is_over_limit; i++) {
        const uint8_t *data = (const uint8_t *)values + (size_t)i * type->size;
        switch (type->kind) {
        case TW_KIND_BOOL:
        case TW_KIND_UNSIGNED: tw_wire_put(out, tw_read_unsigned(data, type->size)); break;
        case TW_KIND_INT: tw_wire_put_signed(out, tw_read_int(data, type->size)); break;
        case TW_KIND_ENUM:
            // A document's number must equal that in its description, however narrow the enum is.
            tw_wire_put_signed(out, writer->is_message ? tw_read_int(data, type->size)
                                                       : tw_read_enum(type, data));
            break;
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
