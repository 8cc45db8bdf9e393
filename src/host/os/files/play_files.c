// Gives play/ files to write: the functions of the recorder that take a path.
#include "host/os/files/play_files.h"

#include "host/os/files/files.h"
#include <errno.h>
#include <string.h>

bool tw_read_replay_file(const char *path, tw_buffer *bytes) {
    FILE *file = tw_file_open(path, NULL);
    if (!file)
        return false;
    const size_t piece = 64 << 10;
    size_t count;
    do {
        count = fread(tw_buffer_extend(bytes, piece), 1, piece, file);
        bytes->size -= piece - count;
    } while (count == piece && bytes->size <= TW_REPLAY_MAX_BYTES &&
             memcmp(bytes->bytes, TW_REPLAY_MAGIC, TW_REPLAY_MAGIC_SIZE) == 0);
    bool is_read = !ferror(file);
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return is_read;
}

typedef struct output_file {
    FILE *file;
    char *path;
} output_file;

static bool write_file(void *user, const void *bytes, size_t size) {
    const output_file *self = user;
    return fwrite(bytes, 1, size, self->file) == size && fflush(self->file) == 0;
}

static bool truncate_file(void *user, uint64_t size) {
    const output_file *self = user;
    return tw_file_truncate(self->file, size);
}

static bool read_file_back(void *user, tw_buffer *bytes) {
    const output_file *self = user;
    if (ftell(self->file) >= 0)
        return tw_read_replay_file(self->path, bytes);
    errno = ESPIPE;
    return false;
}

static bool close_file(void *user) {
    output_file self = *(output_file *)user;
    tw_free(user);
    tw_free(self.path);
    return fclose(self.file) == 0;
}

tw_output tw_output_of_file(FILE *file, const char *path) {
    output_file *self = TW_NEW(output_file);
    *self = (output_file){file, tw_copy_string(path)};
    return (tw_output){.name = self->path,
                       .user = self,
                       .write = write_file,
                       .truncate = truncate_file,
                       .read_back = read_file_back,
                       .close = close_file};
}

FILE *tw_recorder_open_file(tw_recorder *recorder, const char *path, tw_failure *failure) {
    FILE *file = tw_file_open_to_write(path, TW_WRITE_PRIVATE, failure);
    return file && tw_recorder_set_output(recorder, tw_output_of_file(file, path), failure) ? file
                                                                                            : NULL;
}

tw_recorder *tw_recorder_create(tw_game *game, const char *path, tw_failure *failure) {
    tw_failure cause;
    tw_recorder *recorder = tw_recorder_start(game, &cause);
    if (!recorder)
        tw_fail(failure, "cannot record to %s: %s", path, cause.text);
    else if (tw_recorder_open_file(recorder, path, failure))
        return recorder;
    tw_recorder_finish(recorder, NULL);
    return NULL;
}
