// Saves in a folder. SDL's file functions need no window and no main thread.
#ifndef _WIN32
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#endif

#include "base/buffer.h"
#include "base/memory.h"
#include "host/os/files.h"
#include "host/os/worker.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <string.h>
#include <tickwork/app.h>

/// One name will do, as writers take turns. So killed ones leave one stray file at most.
#define DRAFT "writing.tmp"

enum {
    MAX_LOCK_WAIT_MS = 10000 ///< A copy of the game that holds the lock may have been stopped.
};

#ifdef _WIN32
typedef void *folder_lock;
#else
typedef int folder_lock;
#endif

typedef struct folder {
    tw_storage storage; ///< First, so that it leads back here.
    char *path;
    tw_worker *writer;
    tw_failure trouble; ///< Of the writes behind, while there is any.
    folder_lock lock;
    int lock_depth; ///< Each write takes the lock, which its caller may hold already.
} folder;

/// The caller frees it.
static char *path_in(const folder *self, const char *name) {
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s/%s", self->path, name);
    return (char *)path.bytes;
}

// ---- What differs between systems. `take_lock` and `replace` return NULL, or why they failed. --

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool is_missing(const char *path) {
    wchar_t *wide = tw_widen(path);
    DWORD error = GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES ? GetLastError() : 0;
    tw_free(wide);
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
}

static void sync_folder(const char *path) {
    (void)path; // Its journal keeps a folder's entries.
}

/// The file goes when it is closed, or its process is killed.
static const char *take_lock(folder *self) {
    char *path = path_in(self, "lock.tmp");
    wchar_t *wide = tw_widen(path);
    for (int waited_ms = 0; waited_ms < MAX_LOCK_WAIT_MS; waited_ms++) {
        self->lock =
            CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (self->lock != INVALID_HANDLE_VALUE)
            break;
        // A file that is being deleted denies access for a moment, and so does a read-only folder.
        if (GetLastError() != ERROR_SHARING_VIOLATION && waited_ms >= 100)
            break;
        SDL_Delay(1);
    }
    tw_free(wide);
    tw_free(path);
    return self->lock != INVALID_HANDLE_VALUE ? NULL : "it is in use, or may not be written";
}

static void drop_lock(const folder *self) {
    CloseHandle(self->lock);
}

static const char *replace(const folder *self, const char *draft, const char *path,
                           const uint8_t *bytes, size_t size) {
    (void)self;
    wchar_t *from = tw_widen(draft), *to = tw_widen(path);
    // It stays open until it is renamed, which keeps other writers out.
    HANDLE file = CreateFileW(from, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written = 0;
    bool is_done = file != INVALID_HANDLE_VALUE &&
                   WriteFile(file, bytes, (DWORD)size, &written, NULL) && written == size &&
                   FlushFileBuffers(file) &&
                   MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    DWORD error = GetLastError();
    if (file != INVALID_HANDLE_VALUE && !is_done)
        DeleteFileW(from);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    tw_free(from);
    tw_free(to);
    return is_done                    ? NULL
           : error == ERROR_DISK_FULL ? "the disk is full"
                                      : "it is in use, or may not be written";
}

#else

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_missing(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

/// Returns 0 or an errno, as does `write_draft`.
static int reach_disk(int descriptor) {
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    // Some file systems cannot sync, which is no reason to refuse them.
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/// The lock goes when its descriptor is closed, or its process is killed.
static const char *take_lock(folder *self) {
    self->lock = open(self->path, O_RDONLY | O_CLOEXEC);
    if (self->lock < 0)
        return strerror(errno);
    for (int waited_ms = 0; flock(self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
        if (++waited_ms > MAX_LOCK_WAIT_MS) {
            (void)close(self->lock);
            return strerror(EBUSY);
        }
        SDL_Delay(1);
    }
    return NULL;
}

static void drop_lock(const folder *self) {
    (void)flock(self->lock, LOCK_UN); // A child that was forked meanwhile shares it.
    (void)close(self->lock);
}

static int write_draft(const char *draft, const uint8_t *bytes, size_t size) {
    // Writing past the limit raises SIGXFSZ, which ends a program that has no handler for it.
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        return EFBIG;
    (void)unlink(draft);
    // Only for its owner, as it may hold what the player typed.
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno;
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t count = write(file, bytes + done, size - done);
        done += count > 0 ? (size_t)count : 0;
        error = count > 0 ? 0 : count == 0 ? EIO : errno == EINTR ? 0 : errno;
    }
    error = error ? error : reach_disk(file);
    return close(file) != 0 && !error ? errno : error;
}

static void sync_folder(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)reach_disk(descriptor);
        (void)close(descriptor);
    }
}

static const char *replace(const folder *self, const char *draft, const char *path,
                           const uint8_t *bytes, size_t size) {
    int error = write_draft(draft, bytes, size);
    if (!error)
        error = rename(draft, path) == 0 ? reach_disk(self->lock) : errno;
    if (error)
        (void)unlink(draft);
    return error ? strerror(error) : NULL;
}

#endif

// ---- The storage -------------------------------------------------------------------------------

static void wait_for_writer(const folder *self) {
    tw_worker_wait(self->writer);
}

static tw_read_status read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    wait_for_writer(user);
    char *path = path_in(user, name);
    tw_read_status status = is_missing(path)                    ? TW_READ_MISSING
                            : tw_file_read(path, file, failure) ? TW_READ_DONE
                                                                : TW_READ_FAILED;
    tw_free(path);
    return status;
}

static bool make_folder(const folder *self, tw_failure *failure) {
    if (!is_missing(self->path))
        return true;
    if (!SDL_CreateDirectory(self->path))
        return tw_fail(failure, "cannot make the folder %s: %s", self->path, SDL_GetError());
    char *parent = path_in(self, "..");
    sync_folder(parent);
    tw_free(parent);
    return true;
}

static bool lock(void *user, tw_failure *failure) {
    folder *self = user;
    wait_for_writer(self);
    if (self->lock_depth == 0) {
        if (!make_folder(self, failure))
            return false;
        const char *cause = take_lock(self);
        if (cause)
            return tw_fail(failure, "cannot write in %s: %s", self->path, cause);
    }
    self->lock_depth++;
    return true;
}

static void unlock(void *user) {
    folder *self = user;
    if (--self->lock_depth == 0)
        drop_lock(self);
}

static bool write_file(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    folder *self = user;
    if (!lock(self, failure))
        return false;
    char *draft = path_in(self, DRAFT), *path = path_in(self, name);
    const char *cause = replace(self, draft, path, bytes, size);
    if (cause)
        tw_fail(failure, "cannot write %s: %s", path, cause);
    unlock(self);
    tw_free(draft);
    tw_free(path);
    return !cause;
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
    if (!self->to->trouble.text[0])
        write_file(self->to, self->name, self->bytes.bytes, self->bytes.size, &self->to->trouble);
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
    wait_for_writer(self);
    bool has_worked = !self->trouble.text[0] || tw_fail(failure, "%s", self->trouble.text);
    self->trouble.text[0] = 0;
    return has_worked;
}

static bool remove_file(void *user, const char *name, tw_failure *failure) {
    wait_for_writer(user);
    char *path = path_in(user, name);
    bool is_gone = is_missing(path);
    if (!is_gone) {
        is_gone =
            SDL_RemovePath(path) || tw_fail(failure, "cannot delete %s: %s", path, SDL_GetError());
        sync_folder(((folder *)user)->path);
    }
    tw_free(path);
    return is_gone;
}

static void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    wait_for_writer(user);
    // With a pattern that has no slash, it does not go into folders.
    errno = 0;
    char **names = SDL_GlobDirectory(((folder *)user)->path, "*", 0, NULL);
    // A game that saw no slots might offer a used one for a new game.
    if (!names && errno == ENOMEM)
        tw_out_of_memory("the list of saves");
    for (char **name = names; name && *name; name++)
        found(*name, list);
    SDL_free(names);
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
    self->writer = tw_worker_create("tickwork saves");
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
