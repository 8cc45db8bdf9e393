// The portable encoding: described values as bytes that mean the same on every platform.
// docs/formats.md gives the bytes. One walk writes values and one reads them, for two uses.
//
// A *document* holds values together with their descriptions and the names behind their ids, so a
// program whose types have changed can still read it. Slots and the profile are documents.
//
// A *message* is one value with no descriptions, so only the same types can read it. The host's
// messages enter a step, and a replay, in this form.
//
// All of these use the containers, names and scratch memory of this thread's game.
#pragma once

#include "base/names.h"
#include "base/wire.h"
#include "sim/reflect/heap.h"

// ---- Limits ------------------------------------------------------------------------------------
//
// The reader limits memory and depth. The writer counts both, so whatever it accepts can be read.

enum {
    /// The bytes that a document may take in memory once it is read. Writing stops at three
    /// quarters of this, which leaves types room to grow.
    TW_MAX_DOCUMENT_MEMORY = 192 << 20,
    TW_MAX_DOCUMENT_DEPTH = 256,    ///< Of structs and containers together.
    TW_MAX_DECODED_BYTES = 1 << 26, ///< What a message may take in memory, with its containers.
};

/// The memory that a container in a document counts for, in bytes.
static inline uint64_t tw_container_cost(const tw_type *element, uint32_t count) {
    return 96 + 2 * (uint64_t)count * (element->size > 0 ? element->size : 1);
}

// ---- Messages ----------------------------------------------------------------------------------

/// Appends `value` as a message. Appends nothing and returns false if its type is not registered,
/// or if it is too large or too deeply nested to be decoded.
bool tw_encode(tw_value value, tw_buffer *out);

/// Takes any bytes, and returns a value in scratch memory. Its type is NULL unless the bytes are
/// exactly what `tw_encode` makes of some value.
tw_value tw_decode(const uint8_t *bytes, size_t size);

// ---- Writing a document ------------------------------------------------------------------------

/// All zeros is an empty document.
typedef struct tw_document_writer {
    tw_buffer body;  ///< The caller may write numbers of its own here, between the values.
    uint64_t memory; ///< The bytes that reading will take. The caller adds those of its own parts.
    tw_names names;  ///< Of the ids that were written. The caller may add more.
    /// The ids of definitions that were written though they name none, each once.
    TW_ARRAY(uint64_t) undefined_ids;

    bool is_message;
    tw_map undefined_id_set;
    TW_ARRAY(const tw_type *) types; ///< Those to describe; the body refers to them by index.
    tw_map type_indices;             ///< By the hash of a type's name.
    int depth, nesting;              ///< Of all values, and of containers alone.
    bool is_over_limit;
} tw_document_writer;

/// Has the document describe a type, even if it holds no value of it. Returns the type's index.
uint32_t tw_mention_type(tw_document_writer *writer, const tw_type *type);

/// Writes a reference to a type; an array of values of a type; and a reference with one value.
void tw_put_type(tw_document_writer *writer, const tw_type *type);
void tw_put_values(tw_document_writer *writer, const tw_type *type, const void *values,
                   uint32_t count);
void tw_put_value(tw_document_writer *writer, tw_value value);

/// Appends the document to `out` and frees the writer. False if it is over a limit.
bool tw_document_finish(tw_document_writer *writer, tw_buffer *out);

// ---- Reading a document ------------------------------------------------------------------------
//
// "Saved" is what the document describes, and "today" is what this program does.

typedef struct tw_saved_type tw_saved_type;

typedef struct tw_saved_field {
    const char *name;
    tw_saved_type *type;
    uint32_t count;         ///< 0 unless it is an array.
    const tw_field *target; ///< The field of its owner's `matched_to` that it fills, or NULL.
    bool is_renamed;
} tw_saved_field;

typedef struct tw_saved_value {
    const char *name;
    int value;
    const tw_enum_value *target; ///< The value of this name in its enum's `matched_to`, or NULL.
} tw_saved_value;

/// A type as the document describes it, with renames applied. It is in scratch memory.
struct tw_saved_type {
    const char *name;
    const tw_type *today; ///< NULL if there is none of this name.
    tw_kind kind;
    uint32_t size; ///< Of a float.
    tw_saved_type *element;
    tw_saved_field *fields;
    tw_saved_value *values;
    uint32_t field_count, value_count;
    const tw_type *matched_to; ///< The type that it was last read as.
    tw_saved_type *next;       ///< In a reader's `message_types`.
    bool has_changed; ///< It, or a type inside it, has other fields or is of another kind today.
};

/// Where the reader is: in a field of a struct; or, with no field, in a value of `type` itself.
typedef struct tw_document_site {
    const tw_saved_type *type;
    const tw_saved_field *field;
    tw_value owner; ///< The struct that is being filled, which has the fields before this one.
} tw_document_site;

/// Today's name for a field or enum value of `owner`; or, if that is NULL, for a type. The second
/// is for the name behind an id of `type`. Each returns `name` itself if that is unchanged.
typedef const char *tw_renamer(const void *user, const char *owner, const char *name);
typedef const char *tw_id_renamer(const void *user, const tw_document_site *site,
                                  const tw_type *type, const char *name);

/// Takes any bytes: what is wrong with them is left in `in.fault`. What it has to drop or change in
/// order to fit today's types, it notes with `tw_note_loss`.
typedef struct tw_document_reader {
    // The caller sets these. All but `in` may be NULL.
    tw_wire in;
    tw_renamer *rename;
    tw_id_renamer *rename_id;
    const void *user;
    /// The first single value of this type only holds a place, so its losses are not noted.
    const tw_type *placeholder;

    tw_saved_type *types;
    uint32_t type_count;
    /// It has read something that would not convert back to the saved type as it was, though
    /// nothing is lost: a list as an array, say, which has no count.
    bool has_reshaped;

    bool is_message;
    tw_saved_type *message_types; ///< A list of today's, which stand in for saved ones.
    tw_document_site site;
    tw_map noted_losses;
    uint64_t memory;
    int depth, nesting;
} tw_document_reader;

/// Reads the names and descriptions that come before the body. The names join the game's.
void tw_document_open(tw_document_reader *reader);

/// Frees the reader, and returns whether it has read all its bytes with no fault.
bool tw_document_close(tw_document_reader *reader);

/// The document's description of what is `type` today, or NULL.
const tw_saved_type *tw_document_find(const tw_document_reader *reader, const tw_type *type);

/// Counts memory that is about to be taken. Past the limit that is a fault, and it returns false.
bool tw_document_charge(tw_document_reader *reader, uint64_t bytes);

/// Reads what `tw_put_type` wrote. NULL only after a fault.
tw_saved_type *tw_take_type(tw_document_reader *reader);

/// Reads `count` values as `type`, whose defaults stand wherever the document has nothing that
/// fits. With a NULL `type` it skips them, which is a loss unless they are of a component that the
/// game still has.
void tw_take_values(tw_document_reader *reader, tw_saved_type *saved, const tw_type *type,
                    void *values, uint32_t count);

/// Reads what `tw_put_value` wrote, in the same way.
void tw_take_value(tw_document_reader *reader, const tw_type *type, void *value);
