// What the files of the portable encoding share.
#pragma once

#include "sim/reflect/encoding/encoding.h"

/// Whether it is a list, a grid or a map.
static inline bool tw_has_elements(tw_kind kind) {
    return kind >= TW_KIND_LIST && kind <= TW_KIND_MAP;
}

/// The memory that a message's value, or a container in it, counts for, in bytes.
static inline uint64_t tw_message_cost(const tw_type *element, uint32_t count) {
    return 64 + (uint64_t)count * (element->size > 0 ? element->size : 1);
}

/// One of today's types, as a document would have described it.
tw_saved_type *tw_message_type(tw_document_reader *reader, const tw_type *type);

/// Where a value is read to. With no type, the value is skipped.
typedef struct tw_destination {
    const tw_type *type;
    uint8_t *data;
    uint32_t length; ///< 0 unless it is an array.
} tw_destination;

/// Reads a number, char or enum into any other. False if it is an enum's value that is gone.
bool tw_take_number(tw_document_reader *reader, tw_saved_type *saved, tw_destination to);

/// Notes a loss at the reader's site. `words` is a literal to follow its name, as "is cut short".
void tw_note_mismatch(tw_document_reader *reader, const char *words);

/// Notes the loss of a type; or, with a `member`, of one of its fields or enum values.
void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member);
