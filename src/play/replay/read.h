// The inside of an open replay, and reading it a step at a time.
#pragma once

#include "base/arena.h"
#include "play/replay/format.h"
#include "sim/assets/entries.h"
#include <tickwork/record/replay.h>

typedef struct tw_named_id {
    uint64_t id;
    const char *name;
} tw_named_id;

typedef struct tw_recorded_step {
    tw_step_input input;
    uint64_t hash;
    uint8_t check;
    bool has_check, has_hash;
    bool is_unfinished; ///< It crashed, so what it measured is missing.
} tw_recorded_step;

/// Its strings point into `header`, `entries` and `copies`.
struct tw_replay {
    const char *name;
    tw_arena copies;
    tw_buffer header, entries; ///< The first chunk's payload, and all the others' end to end.
    tw_replay_info info;
    TW_ARRAY(const char *) arguments;
    const char *fingerprint; ///< Of the engine that made it; "" for version 0.1.0.
    bool has_checks, is_soak;
    uint64_t unhashed_steps; ///< How many follow its last whole hash, the game's start counting.
    tw_crash crash;

    // As far as it has been read.
    tw_wire rest;
    tw_value_history history;
    TW_ARRAY(tw_named_id) names;
    TW_ARRAY(tw_measured_image) images;
    TW_ARRAY(tw_read_file) files; ///< With only their names and hashes.
    int steps_left_in_run;        ///< Of those that the latest `TW_TAG_STEPS` entry ends.
    uint64_t steps_read;          ///< The start of the game counts as one.
    tw_recorded_step step;
    bool has_ended;

    // Playing.
    bool is_unverified;
    uint64_t last_hashed_step; ///< Before the current one.
    tw_failure mismatch;       ///< The first that `tw_replay_follow` found, or "".
};

/// Goes back to before the game's start.
void tw_replay_rewind(tw_replay *replay);

/// Reads the next step into `replay->step`; the first is the game's start. False at the end.
bool tw_replay_read_step(tw_replay *replay);

/// The recorded name of an action or control, or "".
const char *tw_replay_name_of(const tw_replay *replay, uint64_t id);
