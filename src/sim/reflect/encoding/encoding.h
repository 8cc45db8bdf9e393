// A document is described values together with their descriptions and the names behind their ids.
// So it can be read by a program whose types have changed. docs/formats.md gives the format.
//
// The reader has two limits, memory and depth, and the writer counts both as the reader will.
//
// All of these use the containers, names and scratch memory of this thread's game.
#pragma once

#include "base/map.h"
#include "base/names.h"
#include "base/wire.h"
#include "sim/reflect/heap.h"

enum {
    /// What a document may take in memory once it is read. Writing stops at three quarters of this,
    /// which leaves types room to grow.
    TW_MAX_DOCUMENT_MEMORY = 192 << 20,
    TW_MAX_DOCUMENT_DEPTH = 256, ///< Of structs and containers together.
    TW_DESCRIPTION_COST = 80,    ///< Of a type, a field or an enum's value, besides its name.
};

/// The letter that stands for each `tw_kind`, in their order.
#define TW_KIND_LETTERS "biufceh#{lgmsa"

static inline uint64_t tw_container_cost(const tw_type *element, uint32_t count) {
    return 96 + 2 * (uint64_t)count * (element->size > 0 ? element->size : 1);
}

static inline uint64_t tw_name_cost(size_t length) {
    return tw_container_cost(TW_TYPE(char), (uint32_t)length);
}

/// 0 unless it is an array. One of tags holds nothing, and counts as a single tag.
static inline uint32_t tw_array_length(const tw_field *field) {
    return field->is_array && field->type->size > 0 ? field->size / field->type->size : 0;
}

// ---- Writing -----------------------------------------------------------------------------------

/// All zeros is empty. The caller writes its own numbers into `body`, between the values.
typedef struct tw_document_writer {
    tw_buffer body;
    uint64_t memory;
    TW_ARRAY(const tw_type *) types;
    tw_map type_numbers;
    tw_names names;
    /// The ids of definitions that were written though they name none, each once.
    TW_ARRAY(uint64_t) stray_ids;
    tw_map stray_places;
    int depth, nesting;
    bool is_too_deep;
} tw_document_writer;

/// Has the document describe a type, even if it holds no value of it.
void tw_mention_type(tw_document_writer *writer, const tw_type *type);

/// Which type the values that follow have.
void tw_put_type(tw_document_writer *writer, const tw_type *type);
void tw_put_values(tw_document_writer *writer, const tw_type *type, const void *values,
                   uint32_t count);

/// Appends the document to `out` and frees the writer. False if it could not be read again.
bool tw_document_finish(tw_document_writer *writer, tw_buffer *out);

// ---- Reading -----------------------------------------------------------------------------------

typedef struct tw_saved_field {
    const char *name;
    struct tw_saved_type *type;
    uint32_t count;         ///< 0 unless it is an array.
    const tw_field *target; ///< In its owner's `planned_for`.
    bool is_renamed;
} tw_saved_field;

typedef struct tw_saved_value {
    const char *name;
    int value;
    const tw_enum_value *target; ///< In its enum's `planned_for`.
} tw_saved_value;

/// A type as the document describes it, with the names of today.
typedef struct tw_saved_type {
    const char *name;
    const tw_type *today; ///< NULL if there is none of this name.
    tw_kind kind;
    uint32_t size; ///< Of a float.
    struct tw_saved_type *element;
    tw_saved_field *fields;
    tw_saved_value *values;
    uint32_t field_count, value_count;
    const tw_type *planned_for;
    bool has_changed; ///< It, or a type inside it, has other fields or is of another kind today.
} tw_saved_type;

/// Where the reader is: in a field of a struct; or, with no field, in a value of `type` itself.
typedef struct tw_document_site {
    const tw_saved_type *type;
    const tw_saved_field *field;
    tw_value owner; ///< The struct that is being filled, which has the fields before this one.
} tw_document_site;

/// Today's name for a field or value of `owner`; or, if that is NULL, for a type. The second is for
/// what an id of `type` names. Each returns `name` itself if that is unchanged.
typedef const char *tw_renamer(const void *user, const char *owner, const char *name);
typedef const char *tw_id_renamer(const void *user, const tw_document_site *site,
                                  const tw_type *type, const char *name);

/// What it has to drop or change, it notes with `tw_note_loss`.
typedef struct tw_document_reader {
    tw_wire in;
    tw_renamer *rename;       ///< May be NULL.
    tw_id_renamer *rename_id; ///< May be NULL.
    const void *user;
    /// If not NULL, the first lone value of this type only holds a place, and so can lose nothing.
    const tw_type *placeholder;

    tw_heap *heap;
    tw_saved_type *types;
    uint32_t type_count;
    tw_document_site site;
    /// It has read something that the document's own types would not get back as it was, though
    /// nothing is lost: a list as an array, say, which has no count.
    bool has_reshaped;
    tw_map noted; ///< The losses that have been put into words.
    uint64_t memory;
    int depth, nesting;
} tw_document_reader;

/// Reads up to the body, given the first group of fields. The names join the game's.
void tw_document_open(tw_document_reader *reader);

/// Frees the reader, and returns whether it has read all its bytes with no fault.
bool tw_document_close(tw_document_reader *reader);

/// The document's description of what is `type` today, or NULL. It lasts as scratch memory does.
const tw_saved_type *tw_document_find(const tw_document_reader *reader, const tw_type *type);

/// Counts memory that is about to be taken. False past the limit.
bool tw_document_charge(tw_document_reader *reader, uint64_t bytes);

/// NULL only after a fault.
tw_saved_type *tw_take_type(tw_document_reader *reader);

/// Reads `count` values as `type`, whose defaults stand wherever the document has nothing that
/// fits. With a NULL `type` it passes over them, which is a loss unless they are of a component
/// that the game still has.
void tw_take_values(tw_document_reader *reader, tw_saved_type *saved, const tw_type *type,
                    void *values, uint32_t count);

/// One value with its type before it.
void tw_put_value(tw_document_writer *writer, tw_value value);
void tw_take_value(tw_document_reader *reader, const tw_type *type, void *value);
