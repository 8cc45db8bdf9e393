// What the files that read a document's values share.
#pragma once

#include "sim/reflect/encoding/encoding.h"

/// Where something is read to. With no type, it is passed over.
typedef struct tw_destination {
    const tw_type *type;
    uint8_t *data;
    uint32_t length; ///< 0 unless it is an array.
} tw_destination;

/// How the value that is being read differs from what was saved.
typedef enum tw_misfit {
    TW_MISFIT_GONE,
    TW_MISFIT_REPLACED, ///< Another field was renamed to its name.
    TW_MISFIT_KIND,
    TW_MISFIT_NUMBER,
    TW_MISFIT_NAMELESS, ///< It was none of the values of an enum that has changed.
    TW_MISFIT_CUT,
    TW_MISFIT_SAME_KEYS,
} tw_misfit;

/// These note a loss: of the reader's site; and of a type, or with a `member` of one of its values.
void tw_note_misfit(tw_document_reader *reader, tw_misfit misfit);
void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member);

static inline bool tw_is_number_kind(tw_kind kind) {
    return kind <= TW_KIND_ENUM;
}

/// Reads a value of such a kind into any other. False if it is one of an enum's that is gone.
bool tw_take_number(tw_document_reader *reader, tw_saved_type *saved, tw_destination to);
