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

/// How a value that has been read differs from what was saved.
typedef enum tw_mismatch {
    TW_MISMATCH_GONE,
    TW_MISMATCH_REPLACED, ///< Another field was renamed to its name.
    TW_MISMATCH_KIND,
    TW_MISMATCH_NUMBER,
    TW_MISMATCH_NAMELESS, ///< It was none of the values of an enum that has changed.
    TW_MISMATCH_CUT,
    TW_MISMATCH_SAME_KEYS,
} tw_mismatch;

/// Notes a loss at the reader's site.
void tw_note_mismatch(tw_document_reader *reader, tw_mismatch mismatch);

/// Notes the loss of a type; or, with a `member`, of one of its enum values.
void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member);
