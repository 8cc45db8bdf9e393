// What a host needs of a recorder beyond the public header: every run has one from before its game
// is made, so that a crash can leave a replay, and the timeline can take back its latest steps.
#pragma once

#include "play/replay/format.h"
#include "play/replay/output.h"
#include <tickwork/record/replay.h>

enum {
    /// What a recorder with no flags keeps, at most. The memory is not touched until it is used.
    TW_MAX_KEPT_BYTES = 32 << 20
};

/// A recorder for a game that is about to be made. It keeps its bytes until it has an output.
/// `flags` are the header's; without `TW_REPLAY_HAS_CHECKS` it hashes the game only once a second.
tw_recorder *tw_recorder_prepare(const tw_game_desc *desc, const tw_run_desc *run, unsigned flags);

/// Records the start of that game, and then each of its live steps.
void tw_recorder_attach(tw_recorder *recorder, tw_game *game);

/// Both at once, with checks, for a game that is made. NULL if it has stepped or has a recorder.
tw_recorder *tw_recorder_start(tw_game *game, tw_failure *failure);

/// Writes all that is recorded so far to `output`, and the rest as it comes. The recorder closes
/// the stream when it is finished, even if this fails.
bool tw_recorder_set_output(tw_recorder *recorder, tw_output output, tw_failure *failure);

/// Writes what it has to its output now. Call it between steps.
void tw_recorder_flush(tw_recorder *recorder);

/// Gives the last step a whole hash, if it has none. Call it between steps, before the game ends.
void tw_recorder_hash_last_step(tw_recorder *recorder);

/// How far a recording has come.
typedef struct tw_recorder_progress {
    uint64_t step, hash; ///< Of the last step that ended.
    int steps_until_hash;
    uint32_t images_written, files_written;
    bool is_hash_written;
} tw_recorder_progress;

/// A place between two steps of a recording: all that it takes to write on from there.
typedef struct tw_recorder_mark {
    uint64_t size; ///< In bytes.
    tw_recorder_progress progress;
    uint64_t chain; ///< This and the rest are the writer's.
    tw_value_history history;
    uint32_t name_count;
} tw_recorder_mark;

tw_recorder_mark tw_recorder_set_mark(tw_recorder *recorder);

/// Drops all that follows the mark, for a game that is restored to that step. At any moment the
/// file is a sound replay. If it cannot be cut, the recording stops.
void tw_recorder_go_back(tw_recorder *recorder, const tw_recorder_mark *mark);

/// `tw_game_step_again`, but the step is recorded as a live one is.
void tw_recorder_step_again(tw_recorder *recorder, const tw_step_input *input);

/// All that is recorded so far, as a replay to close; or NULL. Call it between steps.
tw_replay *tw_recorder_read_back(tw_recorder *recorder, tw_failure *failure);

/// Appends to `bytes` a whole replay of the run so far, and records on. Call it between steps.
bool tw_recorder_copy(tw_recorder *recorder, tw_buffer *bytes, tw_failure *failure);

/// The bytes of memory that it has set aside for input.
size_t tw_recorder_size(const tw_recorder *recorder);

/// Whether it has the input of a step that has not ended, or waits for the game to be made.
bool tw_recorder_is_in_step(const tw_recorder *recorder);

/// Ends a recording that has no output, and returns all of it; or NULL if it had stopped. `crash`
/// may be NULL.
const tw_buffer *tw_recorder_end(tw_recorder *recorder, const tw_crash *crash, tw_failure *failure);

/// For a signal handler: ends the recording, and returns all that is not in its output yet; or NULL
/// if it had stopped.
const tw_buffer *tw_recorder_end_in_crash(tw_recorder *recorder, const tw_crash *crash);
