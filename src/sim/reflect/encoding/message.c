// Messages: one value after the id of its type, with no descriptions.
//
// The reader is the one that reads documents, given today's types in place of saved ones. It is
// lenient, as it must be with an old save. But a message must have only one encoding, so what has
// been read is encoded again, and is accepted only if that gives the same bytes.
#include "base/context.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/values.h"

bool tw_encode(tw_value value, tw_buffer *out) {
    if (!value.type || value.type->index_ == 0)
        return false;
    value.data = value.data ? value.data : value.type->defaults;
    value.data = value.data ? value.data : tw_scratch_bytes(1, value.type->size + 1);
    tw_document_writer writer = {
        .body = *out, .memory = tw_message_cost(value.type, 1), .is_message = true};
    tw_put_value(&writer, value);
    bool fits = !writer.is_over_limit && writer.memory <= TW_MAX_DECODED_BYTES;
    writer.body.size = fits ? writer.body.size : out->size;
    *out = writer.body;
    return fits;
}

tw_saved_type *tw_message_type(tw_document_reader *reader, const tw_type *type) {
    for (tw_saved_type *known = reader->message_types; known; known = known->next)
        if (known->today == type)
            return known;
    // This is done for each message, so the type and its fields are one piece, and not zeroed.
    size_t size = sizeof(tw_saved_type) + (size_t)type->field_count * sizeof(tw_saved_field);
    tw_saved_type *saved = tw_arena_alloc(&tw_context_current()->decoding, size);
    *saved = (tw_saved_type){.name = type->name,
                             .today = type,
                             // An enum's numbers cannot have moved, so its names do not matter.
                             .kind = type->kind == TW_KIND_ENUM ? TW_KIND_INT : type->kind,
                             .size = type->size,
                             .fields = (tw_saved_field *)(saved + 1),
                             .field_count = (uint32_t)type->field_count,
                             .matched_to = type,
                             .next = reader->message_types};
    reader->message_types = saved;
    if (tw_has_elements(type->kind))
        saved->element = tw_message_type(reader, type->element);
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        saved->fields[i] = (tw_saved_field){.name = field->name,
                                            .type = tw_message_type(reader, field->type),
                                            .count = tw_array_length(field),
                                            .target = field};
    }
    return saved;
}

static bool encodes_as(tw_value value, const uint8_t *bytes, size_t size) {
    tw_buffer again = {0};
    bool is_same =
        tw_encode(value, &again) && again.size == size && memcmp(again.bytes, bytes, size) == 0;
    tw_buffer_free(&again);
    return is_same;
}

tw_value tw_decode(const uint8_t *bytes, size_t size) {
    tw_arena_reset(&tw_context_current()->decoding);
    tw_document_reader reader = {.in = {bytes, size, NULL}, .is_message = true};
    tw_saved_type *saved = tw_take_type(&reader);
    if (!saved || saved->today->size > TW_MAX_DECODED_BYTES)
        return (tw_value){0};
    void *data = tw_scratch_bytes(1, saved->today->size + 1);
    tw_take_values(&reader, saved, saved->today, data, 1);
    tw_value value = {saved->today, data};
    return tw_document_close(&reader) && encodes_as(value, bytes, size) ? value : (tw_value){0};
}
