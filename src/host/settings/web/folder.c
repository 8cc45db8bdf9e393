// The `tw_storage` of a browser: a game's files in an IndexedDB database, behind
// store.js. Reads come from its copy in memory, and each job's changes are one transaction.
#include "host/settings/folder.h"

#include "base/memory.h"
#include <assert.h>

/// `cause` is empty if the job's changes are committed.
typedef void settler(void *job, const char *cause);

// library.js has these.
void tw_store_open(const char *name, void (*ready)(void *user), void *user);
bool tw_store_failure(char *text, size_t size);
double tw_store_size(const char *name);
void tw_store_read(const char *name, uint8_t *bytes);
void tw_store_write(const char *name, const void *bytes, size_t size);
void tw_store_remove(const char *name);
void tw_store_list(void (*found)(const char *name, void *list), void *list);
void tw_store_run(void (*work)(void *argument), void *argument, settler *settle, void *job);
void tw_store_hurry(void);
double tw_store_now_ms(void);
int tw_store_offset_minutes(void);

static tw_read_status read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    (void)user;
    tw_failure cause;
    if (tw_store_failure(cause.text, sizeof cause.text)) {
        tw_fail(failure, "cannot read %s: %s", name, cause.text);
        return TW_READ_FAILED;
    }
    double size = tw_store_size(name);
    if (size < 0)
        return TW_READ_MISSING;
    if (!tw_blob_make(file, (uint64_t)size, failure))
        return TW_READ_FAILED;
    tw_store_read(name, file->data);
    return TW_READ_DONE;
}

/// What can fail is the transaction, later.
static bool write_file(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    (void)user, (void)failure;
    tw_store_write(name, bytes, size);
    return true;
}

static bool remove_file(void *user, const char *name, tw_failure *failure) {
    (void)user, (void)failure;
    tw_store_remove(name);
    return true;
}

static void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    (void)user;
    tw_store_list(found, list);
}

static int64_t now_ms(void *user, int *offset_minutes) {
    (void)user;
    *offset_minutes = tw_store_offset_minutes();
    return (int64_t)tw_store_now_ms();
}

typedef struct waiting_job {
    void (*done)(void *argument, const tw_failure *failure);
    void *argument;
} waiting_job;

static void settle(void *job, const char *cause) {
    waiting_job *self = job;
    tw_failure failure;
    tw_fail(&failure, "%s", cause);
    self->done(self->argument, *cause ? &failure : NULL);
    tw_free(self);
}

static void run_later(void *user, void (*work)(void *argument),
                      void (*done)(void *argument, const tw_failure *failure), void *argument) {
    (void)user;
    waiting_job *job = TW_NEW(waiting_job);
    *job = (waiting_job){done, argument};
    tw_store_run(work, argument, settle, job);
}

static bool catch_up(void *user, tw_failure *failure) {
    (void)user, (void)failure;
    tw_store_hurry();
    return true;
}

/// An instance of the module runs one game, so it has one store.
static tw_storage store = {.read = read_file,
                           .write = write_file,
                           .remove = remove_file,
                           .list = list_files,
                           .now_ms = now_ms,
                           .catch_up = catch_up,
                           .run_later = run_later};
static bool is_fetched;

void tw_fetch_player_storage(const tw_game_desc *desc, const char *program,
                             void (*ready)(void *user), void *user) {
    assert(!is_fetched);
    is_fetched = true;
    tw_store_open(tw_player_storage_name(desc, program), ready, user);
}

tw_storage *tw_player_storage_create(const tw_game_desc *desc, const char *program) {
    (void)desc, (void)program;
    assert(is_fetched);
    return &store;
}

void tw_player_storage_destroy(tw_storage *storage) {
    assert(!storage || storage == &store);
    (void)storage; // The store goes on until it has written all.
}
