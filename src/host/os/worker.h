// A thread that runs pieces of work one after another, in the order that they were added.
#pragma once

typedef struct tw_worker tw_worker;

/// The thread starts with the first work.
tw_worker *tw_worker_create(void);

/// Waits for the work first.
void tw_worker_destroy(tw_worker *worker);

/// If no thread can be had, the work runs before this returns. A program that calls `exit` waits
/// for it.
void tw_worker_add(tw_worker *worker, void (*work)(void *argument), void *argument);

/// Returns when all the work is done; or at once, if it is the work that calls.
void tw_worker_wait(tw_worker *worker);

/// For a process that is about to end: waits that long at most for the work of all workers, or not
/// at all on one's own thread. It takes no lock, so a signal's handler may call it.
void tw_workers_wait(int most_ms);
