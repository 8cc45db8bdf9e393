// The inside of an act: a tree of parts, kept as a list in which each part is followed by those
// inside it.
#pragma once

#include "sim/reflect/encoding/encoding.h"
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

/// Once that check has passed: moves the numbers of a loaded world's tweens to where their structs
/// have those fields in this version of the game.
void tw_remap_loaded_tweens(tw_world *world, const tw_document_reader *slot);
