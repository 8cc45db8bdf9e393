// The queue of changes to a storage. Jobs run in order: on the storage's own thread if it has one,
// when it is ready if it runs them later, and otherwise at once. They then report in order on the
// game's thread.
#pragma once

#include "sim/save/storage/files.h"
#include <stdatomic.h>
#include <tickwork/game.h>

typedef enum tw_job_stage {
    TW_JOB_WAITING,
    TW_JOB_RUNNING,
    TW_JOB_DONE,
    TW_JOB_REPLACED, ///< By a later job, whose outcome it shares.
} tw_job_stage;

/// The first member of a block from `tw_alloc`, which the queue frees after the job's report.
typedef struct tw_save_job {
    /// Returns whether it worked. It has scratch memory of its own. Of the game it may use only the
    /// description and the storage, as the game may be in a step. With NULL, the job fails.
    bool (*run)(struct tw_save_job *job);
    /// Runs as `run` does, when a storage's `run_later` has kept nothing of it. May be NULL.
    void (*undo)(struct tw_save_job *job);
    void (*report)(struct tw_save_job *job);
    /// Frees what only `run` needs, once that has ended or the job is replaced. May be NULL.
    void (*release)(struct tw_save_job *job);
    tw_game *game;
    uint64_t file; ///< The hash of the name of the file that it changes; 0 if that is of no matter.
    size_t size;   ///< The bytes that `release` frees.
    bool is_rewrite; ///< It writes the whole file, so a later job that does may replace it.

    // The outcome, for `report`.
    bool has_worked;
    tw_failure failure;

    _Atomic tw_job_stage stage;
    struct tw_save_job *successor; ///< The job that replaced it, or NULL.
    tw_file_history *history;      ///< The queue's.
} tw_save_job;

typedef struct tw_save_jobs {
    const tw_storage *storage;
    tw_file_history *history;
    bool is_ending; ///< No step will come to see a result, so `run_later` may be hurried.
    TW_ARRAY(tw_save_job *) queue; ///< Those that have yet to report, oldest first.
} tw_save_jobs;

// Any of these may have jobs report, so they need the game to be entered.

void tw_save_jobs_add(tw_save_jobs *jobs, tw_save_job *job);

/// Call this before gathering the data of a job that rewrites `file`. If the storage is falling
/// behind, it cancels a waiting job on that file and returns it, or else waits.
tw_save_job *tw_save_jobs_make_room(tw_save_jobs *jobs, uint64_t file);

/// Adds that job. `replaced` is what `tw_save_jobs_make_room` returned, which may be NULL.
void tw_save_jobs_replace(tw_save_jobs *jobs, tw_save_job *replaced, tw_save_job *job);

/// Has the jobs that are done report.
void tw_save_jobs_collect(tw_save_jobs *jobs);

/// Waits for all the jobs, if the storage can be waited for, and has them report.
void tw_save_jobs_finish(tw_save_jobs *jobs);

/// Whether a request would now have to wait for a storage that cannot be waited for. One that
/// `reads` needs all the jobs done, and any other only room in the queue.
bool tw_save_jobs_would_block(tw_save_jobs *jobs, bool reads);

/// For a report to ask: whether a later job changes the same file.
bool tw_save_jobs_will_change(const tw_save_jobs *jobs, uint64_t file);
