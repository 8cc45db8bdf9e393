// Opens what checks a game: a replay, a trace, and a walk in UTF-16. Each does the system's part,
// and leaves the rest to play/. A file of its own, as a shipped game records but plays nothing
// back.
#include "host/os/files/play_files.h"

#include "host/os/files/files.h"
#include "play/walk/walk.h"
#include <errno.h>
#include <string.h>

tw_replay *tw_replay_open(const char *path, tw_failure *failure) {
    tw_buffer bytes = {0};
    tw_replay *replay = NULL;
    if (tw_read_replay_file(path, &bytes))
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
    tw_trace *trace = tw_trace_start(&request, tw_output_of_file(file, request.path), &other_types);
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
