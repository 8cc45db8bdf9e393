// A queue of work and the one thread that runs it. Saves are written there, so a process that exits
// waits for the queue to empty.
#include "host/os/worker.h"

#include "base/memory.h"
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct task {
    void (*work)(void *argument);
    void *argument;
    struct task *next;
} task;

struct tw_worker {
    SDL_Thread *thread;
    SDL_Mutex *mutex; ///< Guards all that follows.
    SDL_Condition *has_changed;
    task *first, *last; ///< A task stays first in the queue while it runs.
    bool is_ending;
};

// An `atexit` function can reach only globals.
static atomic_int unfinished_count;
static atomic_flag is_exit_watched = ATOMIC_FLAG_INIT;
static _Thread_local const tw_worker *current_worker; ///< NULL except on a worker's thread.

void tw_workers_wait(int most_ms) {
    for (int ms = 0; !current_worker && atomic_load(&unfinished_count) > 0 && ms < most_ms; ms++)
        SDL_Delay(1);
}

static void wait_before_exit(void) {
    // A process that was forked has the count of unfinished work, but no thread to do it.
    const int most_ms = 30000;
    tw_workers_wait(most_ms);
}

static int SDLCALL run_thread(void *user) {
    tw_worker *self = user;
    current_worker = self;
    SDL_LockMutex(self->mutex);
    while (self->first || !self->is_ending) {
        task *first = self->first;
        if (!first) {
            SDL_WaitCondition(self->has_changed, self->mutex);
            continue;
        }
        SDL_UnlockMutex(self->mutex);
        first->work(first->argument);
        SDL_LockMutex(self->mutex);
        self->first = first->next;
        tw_free(first);
        atomic_fetch_sub(&unfinished_count, 1);
        SDL_BroadcastCondition(self->has_changed);
    }
    SDL_UnlockMutex(self->mutex);
    return 0;
}

tw_worker *tw_worker_create(void) {
    tw_worker *self = TW_NEW(tw_worker);
    *self = (tw_worker){.mutex = SDL_CreateMutex(), .has_changed = SDL_CreateCondition()};
    if (!self->mutex || !self->has_changed)
        tw_out_of_memory("a thread's lock");
    return self;
}

void tw_worker_destroy(tw_worker *worker) {
    SDL_LockMutex(worker->mutex);
    worker->is_ending = true;
    SDL_BroadcastCondition(worker->has_changed);
    SDL_UnlockMutex(worker->mutex);
    SDL_WaitThread(worker->thread, NULL);
    assert(!worker->first);
    SDL_DestroyCondition(worker->has_changed);
    SDL_DestroyMutex(worker->mutex);
    tw_free(worker);
}

void tw_worker_add(tw_worker *worker, void (*work)(void *argument), void *argument) {
    if (!atomic_flag_test_and_set(&is_exit_watched))
        (void)atexit(wait_before_exit);
    SDL_LockMutex(worker->mutex);
    if (!worker->thread)
        worker->thread = SDL_CreateThread(run_thread, "tickwork saves", worker);
    bool has_thread = worker->thread != NULL;
    if (has_thread) {
        task *added = TW_NEW(task);
        *added = (task){work, argument, NULL};
        *(worker->first ? &worker->last->next : &worker->first) = added;
        worker->last = added;
        atomic_fetch_add(&unfinished_count, 1);
        SDL_BroadcastCondition(worker->has_changed);
    }
    SDL_UnlockMutex(worker->mutex);
    if (!has_thread)
        work(argument);
}

void tw_worker_wait(tw_worker *worker) {
    if (current_worker == worker)
        return;
    SDL_LockMutex(worker->mutex);
    while (worker->first)
        SDL_WaitCondition(worker->has_changed, worker->mutex);
    SDL_UnlockMutex(worker->mutex);
}
