// The functions of play/ that need the system: those that take a path, and the one that takes a
// walk in UTF-16. Each does the system's part, and leaves the rest to play/.
#include "host/os/files/play_files.h"

#include "host/os/files/files.h"
#include "play/walk/walk.h"
#include <errno.h>
#include <string.h>

/// Stops early at what cannot be a replay, as a device may have no end. Sets `errno` on failure.
static bool read_replay(const char *path, tw_buffer *bytes) {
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
        return read_replay(self->path, bytes);
    errno = ESPIPE;
    return false;
}

static bool close_file(void *user) {
    output_file self = *(output_file *)user;
    tw_free(user);
    tw_free(self.path);
    return fclose(self.file) == 0;
}

static tw_output output_of(FILE *file, const char *path) {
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
    return file && tw_recorder_set_output(recorder, output_of(file, path), failure) ? file : NULL;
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

tw_replay *tw_replay_open(const char *path, tw_failure *failure) {
    tw_buffer bytes = {0};
    tw_replay *replay = NULL;
    if (read_replay(path, &bytes))
        replay = tw_replay_open_bytes(bytes.bytes, bytes.size, path, failure);
    else
        tw_fail(failure, "cannot read %s: %s", path, strerror(errno));
    tw_buffer_free(&bytes);
    return replay;
}

tw_trace *tw_trace_open(const char *spec, tw_failure *failure) {
    tw_trace_request request;
    if (!tw_trace_parse(spec, &request, failure))
        return NULL;
    tw_failure cause;
    FILE *file = tw_file_open_to_write(request.path, TW_WRITE_TRUNCATE, &cause);
    if (!file) {
        tw_fail(failure, "--trace: %s", cause.text);
        return NULL;
    }
    tw_buffer types_path = {0}, other_types = {0};
    tw_buffer_print(&types_path, "%s.types", request.path);
    tw_file_read_stream((const char *)types_path.bytes, SIZE_MAX, &other_types, NULL);
    tw_trace *trace = tw_trace_start(&request, output_of(file, request.path), &other_types);
    tw_buffer_free(&types_path);
    tw_buffer_free(&other_types);
    return trace;
}

tw_walk *tw_walk_create(const tw_walk_desc *desc, tw_failure *failure) {
    tw_bytes text = {desc->text, desc->size};
    tw_buffer converted = {0};
    tw_failure cause;
    if (desc->size > TW_MAX_WALK_BYTES)
        tw_fail(&cause, "a walk can have at most %d MiB", TW_MAX_WALK_BYTES >> 20);
    if (desc->size > TW_MAX_WALK_BYTES || !tw_decode_text(&text, &converted, &cause)) {
        tw_fail(failure, "%s: %s", desc->name ? desc->name : "walk", cause.text);
        return NULL;
    }
    tw_walk_desc in_utf8 = *desc;
    in_utf8.text = text.data;
    in_utf8.size = text.size;
    tw_walk *walk = tw_walk_parse(&in_utf8, failure);
    tw_buffer_free(&converted);
    return walk;
}
