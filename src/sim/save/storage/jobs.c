// Running storage jobs, and keeping their memory bounded when a game saves faster than its disk
// writes. A job's `stage` is all that the two threads share while it waits.
#include "sim/save/storage/jobs.h"

#include "sim/game/current.h"
#include <assert.h>
#include <string.h>

// Past either limit the game waits for its storage. A job that is replaced holds no bytes.
enum {
    MAX_UNFINISHED = 1024,
    MAX_UNFINISHED_BYTES = 128 << 20,
};

static bool has_thread(const tw_storage *storage) {
    return storage->run_behind && storage->catch_up;
}

static bool runs_later(const tw_storage *storage) {
    return storage->run_later && storage->catch_up;
}

/// False if the job was replaced.
static bool begin(tw_save_job *job) {
    tw_job_stage expected = TW_JOB_WAITING;
    return atomic_compare_exchange_strong(&job->stage, &expected, TW_JOB_RUNNING) ||
           expected == TW_JOB_RUNNING;
}

static void call_outside_game(tw_save_job *job, void (*function)(tw_save_job *job)) {
    tw_heap heap = {0};
    tw_context context = {.activity = TW_IN_HOST, .is_rerun = true}; // So that it logs nothing.
    tw_current outer = tw_swap_current((tw_current){.context = &context, .heap = &heap});
    function(job);
    tw_swap_current(outer);
    tw_context_free(&context);
    tw_heap_free(&heap);
}

static void run(tw_save_job *job) {
    job->has_worked = job->run && job->run(job);
}

static void run_job(void *argument) {
    tw_save_job *job = argument;
    if (!begin(job))
        return;
    call_outside_game(job, run);
    atomic_store(&job->stage, TW_JOB_DONE);
}

/// The `work` of `run_later`. The job is not done until the storage says what it has kept.
static void try_job(void *argument) {
    tw_save_job *job = argument;
    if (!begin(job))
        return;
    tw_file_history_checkpoint(job->history);
    call_outside_game(job, run);
}

static void settle_job(void *argument, const tw_failure *failure) {
    tw_save_job *job = argument;
    if (!begin(job))
        return;
    tw_file_history_settle(job->history, !failure);
    if (failure && job->run) {
        job->has_worked = false;
        job->failure = *failure;
        if (job->undo)
            call_outside_game(job, job->undo);
    }
    atomic_store(&job->stage, TW_JOB_DONE);
}

static void release(tw_save_job *job) {
    assert(atomic_load(&job->stage) >= TW_JOB_DONE);
    if (job->release)
        job->release(job);
    job->release = NULL;
    job->size = 0;
}

/// `job` itself or the last that replaced it, once that is done; until then NULL.
static const tw_save_job *outcome_of(tw_save_job *job) {
    while (job->successor)
        job = job->successor;
    // Jobs run in order, so by then the storage's thread has let go of those that it replaced.
    return atomic_load(&job->stage) == TW_JOB_DONE ? job : NULL;
}

void tw_save_jobs_collect(tw_save_jobs *jobs) {
    while (jobs->queue.count > 0) {
        tw_save_job **queue = jobs->queue.items, *job = queue[0];
        const tw_save_job *outcome = outcome_of(job);
        if (!outcome)
            return;
        memmove(queue, queue + 1, --jobs->queue.count * sizeof(tw_save_job *));
        if (outcome != job) {
            job->has_worked = outcome->has_worked;
            job->failure = outcome->failure;
        }
        release(job);
        job->report(job);
        tw_free(job);
    }
}

void tw_save_jobs_finish(tw_save_jobs *jobs) {
    bool can_catch_up = has_thread(jobs->storage) || (runs_later(jobs->storage) && jobs->is_ending);
    if (jobs->queue.count > 0 && can_catch_up)
        jobs->storage->catch_up(jobs->storage->user, NULL);
    tw_save_jobs_collect(jobs);
}

bool tw_save_jobs_will_change(const tw_save_jobs *jobs, uint64_t file) {
    for (uint32_t i = 0; i < jobs->queue.count; i++)
        if (jobs->queue.items[i]->file == file)
            return true;
    return false;
}

/// Cancels and returns the latest job on `file`, if it is a rewrite that has yet to begin. The
/// first on a file is never cancelled, so that the file is written however often it is asked for.
static tw_save_job *cancel_latest(const tw_save_jobs *jobs, uint64_t file) {
    tw_save_job *latest = NULL;
    int count = 0;
    for (uint32_t i = 0; i < jobs->queue.count; i++) {
        tw_save_job *job = jobs->queue.items[i];
        if (job->file == file && !job->successor) {
            latest = job;
            count++;
        }
    }
    tw_job_stage expected = TW_JOB_WAITING;
    bool is_cancelled = count >= 2 && latest->is_rewrite &&
                        atomic_compare_exchange_strong(&latest->stage, &expected, TW_JOB_REPLACED);
    return is_cancelled ? latest : NULL;
}

static bool is_overloaded(const tw_save_jobs *jobs) {
    size_t bytes = 0;
    int count = 0;
    for (uint32_t i = 0; i < jobs->queue.count; i++) {
        bytes += jobs->queue.items[i]->size;
        count += jobs->queue.items[i]->size > 0;
    }
    return jobs->queue.count >= MAX_UNFINISHED || (count >= 2 && bytes >= MAX_UNFINISHED_BYTES);
}

bool tw_save_jobs_would_block(tw_save_jobs *jobs, bool reads) {
    if (!runs_later(jobs->storage) || jobs->is_ending)
        return false;
    tw_save_jobs_collect(jobs);
    return reads ? jobs->queue.count > 0 : is_overloaded(jobs);
}

tw_save_job *tw_save_jobs_make_room(tw_save_jobs *jobs, uint64_t file) {
    tw_save_jobs_collect(jobs);
    tw_save_job *replaced = jobs->queue.count < MAX_UNFINISHED ? cancel_latest(jobs, file) : NULL;
    if (replaced)
        release(replaced);
    else if (is_overloaded(jobs))
        tw_save_jobs_finish(jobs);
    return replaced;
}

void tw_save_jobs_replace(tw_save_jobs *jobs, tw_save_job *replaced, tw_save_job *job) {
    assert(!replaced || (job->is_rewrite && job->file == replaced->file));
    if (replaced)
        replaced->successor = job;
    job->history = jobs->history;
    *TW_PUSH(jobs->queue) = job;
    if (has_thread(jobs->storage)) {
        jobs->storage->run_behind(jobs->storage->user, run_job, job);
    } else if (runs_later(jobs->storage)) {
        jobs->storage->run_later(jobs->storage->user, try_job, settle_job, job);
    } else {
        run_job(job);
        tw_save_jobs_collect(jobs);
    }
}

void tw_save_jobs_add(tw_save_jobs *jobs, tw_save_job *job) {
    if (jobs->queue.count >= MAX_UNFINISHED)
        tw_save_jobs_finish(jobs);
    tw_save_jobs_replace(jobs, NULL, job);
}
