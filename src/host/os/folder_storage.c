// The `tw_storage` of a desktop: saves and settings as files in one folder, written atomically,
// under a lock that other copies of the game respect, and on a thread of their own.
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "host/os/worker.h"
#include <SDL3/SDL_error.h>
#include <SDL3/SDL_time.h>
#include <assert.h>
#include <string.h>
#include <tickwork/app.h>

/// One name will do, as writers take turns. So killed ones leave one stray file at most.
#define DRAFT "writing.tmp"

typedef struct folder {
    tw_storage storage; ///< First, so that it leads back here.
    char *path;
    tw_worker *writer;
    tw_failure late_failure; ///< Of the first write behind that failed, or empty.
    tw_folder_lock lock;
    int lock_depth; ///< Each write takes the lock, which its caller may hold already.
} folder;

/// As a player's editor may have saved them. Only the mark is trusted: the file is written back, so
/// a wrong guess would ruin it.
static bool is_settings_in_utf16(const char *name, const tw_blob *file) {
    return strcmp(name, "settings.txt") == 0 && file->size >= 2 &&
           (memcmp(file->data, "\xff\xfe", 2) == 0 || memcmp(file->data, "\xfe\xff", 2) == 0);
}

/// Replaces `file` with its UTF-8, or fails and leaves it empty.
static bool decode(const char *path, tw_blob *file, tw_failure *failure) {
    tw_blob raw = *file;
    tw_bytes text = {raw.data, raw.size / 2 * 2}; // `echo >> settings.txt` adds half a character.
    tw_buffer converted = {0};
    tw_failure cause;
    *file = (tw_blob){0};
    bool is_decoded =
        tw_decode_text(&text, &converted, &cause) && tw_blob_make(file, text.size, &cause);
    if (is_decoded)
        memcpy(file->data, text.data, text.size);
    tw_buffer_free(&converted);
    tw_blob_free(&raw);
    return is_decoded || tw_fail(failure, "%s: %s", path, cause.text);
}

static tw_read_status read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    const folder *self = user;
    tw_worker_wait(self->writer);
    char *path = tw_path_join(self->path, name);
    tw_read_status status = TW_READ_FAILED;
    if (tw_file_kind_of(path) == TW_FILE_MISSING)
        status = TW_READ_MISSING;
    else if (tw_file_read(path, file, failure) &&
             (!is_settings_in_utf16(name, file) || decode(path, file, failure)))
        status = TW_READ_DONE;
    tw_free(path);
    return status;
}

/// Makes the folder first, if it is missing.
static bool lock_folder(folder *self, tw_failure *failure) {
    if (tw_file_kind_of(self->path) == TW_FILE_MISSING) {
        if (!tw_folder_make_all(self->path))
            return tw_fail(failure, "cannot make the folder %s: %s", self->path, SDL_GetError());
        char *parent = tw_path_join(self->path, "..");
        tw_folder_sync(parent);
        tw_free(parent);
    }
    const int limit_ms = 10000; // A copy of the game that holds the lock may have been stopped.
    tw_failure cause;
    return tw_lock_folder(self->path, limit_ms, &self->lock, &cause) ||
           tw_fail(failure, "cannot write in %s: %s", self->path, cause.text);
}

static bool lock(void *user, tw_failure *failure) {
    folder *self = user;
    tw_worker_wait(self->writer);
    if (self->lock_depth == 0 && !lock_folder(self, failure))
        return false;
    self->lock_depth++;
    return true;
}

static void unlock(void *user) {
    folder *self = user;
    assert(self->lock_depth > 0);
    if (--self->lock_depth == 0)
        tw_unlock_folder(self->lock);
}

static bool write_file(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    folder *self = user;
    if (!lock(self, failure))
        return false;
    char *draft = tw_path_join(self->path, DRAFT), *path = tw_path_join(self->path, name);
    bool is_written = tw_file_write_through_draft(path, draft, bytes, size, failure);
    unlock(self);
    tw_free(draft);
    tw_free(path);
    return is_written;
}

static void run_behind(void *user, void (*work)(void *argument), void *argument) {
    tw_worker_add(((folder *)user)->writer, work, argument);
}

typedef struct late_write {
    folder *to;
    char *name;
    tw_buffer bytes;
} late_write;

static void write_late(void *argument) {
    late_write *self = argument;
    // A file must not be replaced if its backup could not be made.
    if (!self->to->late_failure.text[0])
        write_file(self->to, self->name, self->bytes.bytes, self->bytes.size,
                   &self->to->late_failure);
    tw_free(self->name);
    tw_buffer_free(&self->bytes);
    tw_free(self);
}

static bool write_behind(void *user, const char *name, const void *bytes, size_t size,
                         tw_failure *failure) {
    (void)failure;
    late_write *next = TW_NEW(late_write);
    *next = (late_write){user, tw_copy_string(name), {0}};
    tw_buffer_write(&next->bytes, bytes, size);
    run_behind(user, write_late, next);
    return true;
}

static bool catch_up(void *user, tw_failure *failure) {
    folder *self = user;
    tw_worker_wait(self->writer);
    bool has_worked =
        !self->late_failure.text[0] || tw_fail(failure, "%s", self->late_failure.text);
    self->late_failure.text[0] = 0;
    return has_worked;
}

static bool remove_file(void *user, const char *name, tw_failure *failure) {
    const folder *self = user;
    tw_worker_wait(self->writer);
    char *path = tw_path_join(self->path, name);
    bool was_there = tw_file_kind_of(path) != TW_FILE_MISSING;
    bool is_gone = !was_there || tw_path_remove(path) ||
                   tw_fail(failure, "cannot delete %s: %s", path, SDL_GetError());
    if (was_there)
        tw_folder_sync(self->path);
    tw_free(path);
    return is_gone;
}

static void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    const folder *self = user;
    tw_worker_wait(self->writer);
    tw_paths names = {0};
    tw_list_folder(&names, self->path);
    for (uint32_t i = 0; i < names.count; i++)
        found(names.items[i], list);
    tw_paths_free(&names);
}

static int64_t now_ms(void *user, int *offset_minutes) {
    (void)user;
    SDL_Time now = 0;
    SDL_DateTime local;
    SDL_GetCurrentTime(&now);
    *offset_minutes = SDL_TimeToDateTime(now, &local, true) ? local.utc_offset / 60 : 0;
    return now / 1000000;
}

tw_storage *tw_folder_storage_create(const char *path) {
    folder *self = TW_NEW(folder);
    self->path = tw_copy_string(path);
    self->writer = tw_worker_create();
    self->storage = (tw_storage){.user = self,
                                 .read = read_file,
                                 .write = write_file,
                                 .remove = remove_file,
                                 .list = list_files,
                                 .now_ms = now_ms,
                                 .write_behind = write_behind,
                                 .catch_up = catch_up,
                                 .run_behind = run_behind,
                                 .lock = lock,
                                 .unlock = unlock};
    return &self->storage;
}

void tw_folder_storage_destroy(tw_storage *storage) {
    if (!storage)
        return;
    tw_worker_destroy(((folder *)storage)->writer);
    tw_free(((folder *)storage)->path);
    tw_free(storage);
}
