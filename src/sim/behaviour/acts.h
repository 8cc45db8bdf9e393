// An act is a tree of parts, kept as a list in which each part is followed by those inside it.
#pragma once

#include <tickwork/game/actions.h>

/// Time is counted in fractions of a step. This many divide evenly by all the usual rates.
#define TW_TICKS_PER_STEP INT64_C(705600000)

typedef enum tw_act_part_kind {
    TW_PART_WAIT,
    TW_PART_TWEEN,
    TW_PART_CALL,
    TW_PART_EMIT,
    TW_PART_SOUND,
    TW_PART_REMOVE,
    TW_PART_SEQUENCE, ///< Also a repeat.
    TW_PART_GROUP,
} tw_act_part_kind;
TW_ENUM(tw_act_part_kind, TW_PART_WAIT, TW_PART_TWEEN, TW_PART_CALL, TW_PART_EMIT, TW_PART_SOUND,
        TW_PART_REMOVE, TW_PART_SEQUENCE, TW_PART_GROUP);

enum {
    TW_FOR_EVER = -1,
    TW_MAX_TWEENED_NUMBERS = 4,
    TW_MAX_ACT_DEPTH = 4096, ///< Of parts inside parts. Running an act takes stack for each level.
};

typedef struct tw_act_part {
    tw_act_part_kind kind;
    int size;      ///< How many parts it spans, itself included.
    tw_any detail; ///< What to tween, call, emit or play.
    /// In ticks; for a sequence, in rounds, and the length may be `TW_FOR_EVER`.
    int64_t length, progress;
    int current; ///< Of a sequence: how many parts its finished children span.
    bool takes_time;
    bool is_done;
} tw_act_part;
TW_STRUCT(tw_act_part, (tw_act_part_kind, kind), size, detail, length, progress, current,
          takes_time, is_done);
TW_LIST(tw_act_parts, tw_act_part);

/// An act of one part. `detail` may have no type.
tw_act tw_act_of(tw_act_part_kind kind, double seconds, tw_value detail);

/// Whether a list from a slot's file is a tree that can run. It may mend the parts.
bool tw_check_loaded_act(tw_act_parts parts);
bool tw_is_tween(tw_value detail);

struct tw_document_reader;

/// Once those checks have passed: fits a loaded world's tweens, or one, to today's structs.
void tw_refit_tweens(tw_world *world, const struct tw_document_reader *slot);
void tw_refit_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                    const struct tw_document_reader *slot);

typedef struct tw_tweened_number {
    const tw_type *type;
    size_t offset; ///< In its component.
} tw_tweened_number;

typedef struct tw_tweened_field {
    const tw_type *component;
    int count;
    tw_tweened_number numbers[TW_MAX_TWEENED_NUMBERS];
} tw_tweened_field;

/// The fields that were last looked up by name. All zeros is empty.
typedef struct tw_found_fields {
    struct tw_found_field {
        uint64_t component_name, path;
        tw_tweened_field field;
    } items[8];
    unsigned count; ///< Of all that were ever added; each replaces the oldest.
} tw_found_fields;

/// Sets the field of a tween part for the progress that the part has made.
void tw_apply_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                    tw_found_fields *found);
