/// Recording a run, and playing it again. `tw_run` does both through `--record` and `--replay`;
/// these are for a program that steps a game itself. See docs/replays.md.
#pragma once

#include <tickwork/game.h>

TW_BEGIN_C

// ---- Recording ---------------------------------------------------------------------------------

typedef struct tw_recorder tw_recorder;

/// Writes each step of `game` from now on to the file at `path`, once in each second of play. The
/// game must not have stepped yet, and can have one recorder. NULL if it cannot start. The file
/// holds what the player typed and saved, so only its owner can read it.
tw_recorder *tw_recorder_create(tw_game *game, const char *path, tw_failure *failure);

/// Ends the file and frees the recorder, before or after the game is destroyed. False if the file
/// is incomplete, because a write failed, it grew past what a replay can hold, or the game was
/// restored to another step. NULL is ignored.
bool tw_recorder_finish(tw_recorder *recorder, tw_failure *failure);

// ---- Playing -----------------------------------------------------------------------------------
//
// `tw_replay_check` is all that a test needs. To look at each step:
//
//     tw_game *game = tw_replay_start(replay, &desc, NULL, &failure);
//     while (tw_replay_verify(replay, game, &failure) && tw_replay_feed(replay, game))
//         tw_game_step(game);

typedef struct tw_replay tw_replay;

typedef enum tw_replay_ending {
    TW_REPLAY_FINISHED,
    TW_REPLAY_CUT_SHORT, ///< The file stops early. What it has plays, but it is no check.
    TW_REPLAY_CRASHED,
} tw_replay_ending;

/// It, and what it points at, last as long as the replay.
typedef struct tw_replay_info {
    const char *title, *engine_version;
    int steps_per_second;
    tw_run_desc run;     ///< With no host.
    uint64_t step_count; ///< With a step that crashed.
    tw_replay_ending ending;
    const char *crash; ///< Such as `SIGSEGV in step 7, in "fly"`; or NULL.
} tw_replay_info;

typedef struct tw_playback_desc {
    const tw_host *host;
    /// Play the input into a game that has changed: nothing is compared, not even the title, and
    /// text is measured afresh.
    bool is_unverified;
} tw_playback_desc;

/// Reads and checks the whole file, of at most 1 GiB. NULL if it is missing, damaged, not a replay
/// or of a newer format.
tw_replay *tw_replay_open(const char *path, tw_failure *failure);

/// The same from memory, which it copies. `name` is for messages.
tw_replay *tw_replay_open_bytes(const void *bytes, size_t size, const char *name,
                                tw_failure *failure);

/// Close it after the game that it started is destroyed. NULL is ignored.
void tw_replay_close(tw_replay *replay);

const tw_replay_info *tw_replay_about(const tw_replay *replay);

/// Makes the game, plays the replay and destroys the game. True only if the file is whole and every
/// hash matches. If another engine computed the hashes, all the input is played before it fails
/// with that reason. `host` may be NULL.
bool tw_replay_check(tw_replay *replay, const tw_game_desc *desc, const tw_host *host,
                     tw_failure *failure);

/// Goes back to the replay's start, and makes the game as it was recorded. `playback` may be NULL.
/// NULL if the replay is of a game with another title, or `tw_game_create` would fail.
tw_game *tw_replay_start(tw_replay *replay, const tw_game_desc *desc,
                         const tw_playback_desc *playback, tw_failure *failure);

/// Makes the next recorded input that of the game's next step, in place of all that was posted.
/// False at the end.
bool tw_replay_feed(tw_replay *replay, tw_game *game);

/// Compares the game with the recording, at its start or after a step. A failure names the step,
/// and any asset, action, step rate or engine that has changed. The input can still be fed.
bool tw_replay_verify(const tw_replay *replay, const tw_game *game, tw_failure *failure);

TW_END_C
