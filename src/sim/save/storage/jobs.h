// Everything that changes the storage is a job. Jobs run in order, on the storage's own thread if
// it has one and otherwise at once, and report in order on the game's.
#pragma once

#include "base/memory.h"
#include <stdatomic.h>
#include <tickwork/game.h>

typedef enum tw_job_stage {
    TW_JOB_WAITING,
    TW_JOB_RUNNING,
    TW_JOB_DONE,
    TW_JOB_REPLACED, ///< By a later one, whose outcome it shares.
} tw_job_stage;

/// The first member of a block from `tw_alloc`, which is freed after its report.
typedef struct tw_save_job {
    /// Has a context of its own, for scratch memory, and must not touch the game.
    bool (*run)(struct tw_save_job *job);
    void (*report)(tw_game *game, struct tw_save_job *job);
    /// Frees what only `run` needs, as soon as that is over or will never be. May be NULL.
    void (*release)(tw_game *game, struct tw_save_job *job);
    uint64_t file;   ///< Stands for the file that it changes; 0 if no later job need know.
    size_t size;     ///< Of what `release` frees.
    bool is_rewrite; ///< It writes the whole file, so a later one that does may take its place.

    bool has_worked;
    tw_failure failure;

    _Atomic tw_job_stage stage;
    struct tw_save_job *successor; ///< The one that took its place.
} tw_save_job;

/// Those that have yet to report, oldest first.
typedef TW_ARRAY(tw_save_job *) tw_save_jobs;

// These need the game to be entered.

/// Call this before gathering what a job that rewrites `file` will hold. If the storage is falling
/// behind, it returns an older job to be replaced, for the new one's `tw_save_jobs_replace`; or
/// waits.
tw_save_job *tw_save_jobs_make_room(tw_game *game, uint64_t file);

void tw_save_jobs_add(tw_game *game, tw_save_job *job);

/// The same for a job that takes the place of `replaced`, which may be NULL.
void tw_save_jobs_replace(tw_game *game, tw_save_job *replaced, tw_save_job *job);

/// Has the jobs that are done report.
void tw_save_jobs_collect(tw_game *game);

/// The same, once all are done.
void tw_save_jobs_finish(tw_game *game);

/// From a report: whether a later job changes the same file.
bool tw_save_job_is_followed(const tw_game *game, const tw_save_job *job);
