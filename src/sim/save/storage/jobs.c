#include "sim/save/storage/jobs.h"

#include "sim/save/saves.h"
#include <string.h>

// Past either limit the game waits for its storage. A job that is replaced holds no bytes.
enum {
    MAX_UNFINISHED = 1024,
    MAX_UNFINISHED_BYTES = 128 << 20,
};

static bool runs_behind(const tw_storage *storage) {
    return storage->run_behind && storage->catch_up;
}

static void run_job(void *argument) {
    tw_save_job *job = argument;
    tw_job_stage expected = TW_JOB_WAITING;
    if (!atomic_compare_exchange_strong(&job->stage, &expected, TW_JOB_RUNNING))
        return;
    tw_heap heap = {0};
    tw_context context = {.activity = TW_IN_HOST, .is_rerun = true};
    tw_current outer = tw_swap_current((tw_current){.context = &context, .heap = &heap});
    job->has_worked = job->run(job);
    tw_swap_current(outer);
    tw_context_free(&context);
    tw_heap_free(&heap);
    atomic_store(&job->stage, TW_JOB_DONE);
}

static void release(tw_game *game, tw_save_job *job) {
    if (job->release)
        job->release(game, job);
    job->release = NULL;
    job->size = 0;
}

// ---- Reporting ---------------------------------------------------------------------------------

/// The job whose outcome is that of `job`, or NULL while there is none.
static const tw_save_job *outcome_of(tw_save_job *job) {
    while (job->successor)
        job = job->successor;
    // Jobs run in order, so by then the storage has let go of those that it replaced.
    return atomic_load(&job->stage) == TW_JOB_DONE ? job : NULL;
}

void tw_save_jobs_collect(tw_game *game) {
    tw_save_jobs *jobs = &game->saves->jobs;
    for (const tw_save_job *outcome; jobs->count > 0 && (outcome = outcome_of(jobs->items[0]));) {
        tw_save_job *job = jobs->items[0];
        memmove(jobs->items, jobs->items + 1, --jobs->count * sizeof(tw_save_job *));
        if (outcome != job) {
            job->has_worked = outcome->has_worked;
            job->failure = outcome->failure;
        }
        release(game, job);
        job->report(game, job);
        tw_free(job);
    }
}

void tw_save_jobs_finish(tw_game *game) {
    const tw_storage *storage = &game->saves->storage;
    if (game->saves->jobs.count > 0 && runs_behind(storage))
        storage->catch_up(storage->user, NULL);
    tw_save_jobs_collect(game);
}

bool tw_save_job_is_followed(const tw_game *game, const tw_save_job *job) {
    const tw_save_jobs *later = &game->saves->jobs;
    for (uint32_t i = 0; i < later->count; i++)
        if (later->items[i]->file == job->file)
            return true;
    return false;
}

// ---- Adding ------------------------------------------------------------------------------------

/// The latest job on `file`, if it is a rewrite that has yet to begin and another comes before it.
/// That one is left to run, so that a file is written however often it is asked for.
static tw_save_job *take_back_latest(const tw_save_jobs *jobs, uint64_t file) {
    tw_save_job *latest = NULL;
    int count = 0;
    for (uint32_t i = 0; i < jobs->count; i++) {
        if (jobs->items[i]->file == file && !jobs->items[i]->successor) {
            latest = jobs->items[i];
            count++;
        }
    }
    tw_job_stage expected = TW_JOB_WAITING;
    bool is_taken = count >= 2 && latest->is_rewrite &&
                    atomic_compare_exchange_strong(&latest->stage, &expected, TW_JOB_REPLACED);
    return is_taken ? latest : NULL;
}

static bool is_overloaded(const tw_save_jobs *jobs) {
    size_t bytes = 0;
    int count = 0;
    for (uint32_t i = 0; i < jobs->count; i++) {
        bytes += jobs->items[i]->size;
        count += jobs->items[i]->size > 0;
    }
    return jobs->count >= MAX_UNFINISHED || (count >= 2 && bytes >= MAX_UNFINISHED_BYTES);
}

tw_save_job *tw_save_jobs_make_room(tw_game *game, uint64_t file) {
    const tw_save_jobs *jobs = &game->saves->jobs;
    tw_save_jobs_collect(game);
    tw_save_job *replaced = jobs->count < MAX_UNFINISHED ? take_back_latest(jobs, file) : NULL;
    if (replaced)
        release(game, replaced);
    else if (is_overloaded(jobs))
        tw_save_jobs_finish(game);
    return replaced;
}

void tw_save_jobs_replace(tw_game *game, tw_save_job *replaced, tw_save_job *job) {
    const tw_storage *storage = &game->saves->storage;
    if (replaced)
        replaced->successor = job;
    *TW_PUSH(game->saves->jobs) = job;
    if (runs_behind(storage)) {
        storage->run_behind(storage->user, run_job, job);
    } else {
        run_job(job);
        tw_save_jobs_collect(game);
    }
}

void tw_save_jobs_add(tw_game *game, tw_save_job *job) {
    if (game->saves->jobs.count >= MAX_UNFINISHED)
        tw_save_jobs_finish(game);
    tw_save_jobs_replace(game, NULL, job);
}
