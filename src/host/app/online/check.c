// `--check-online`: joins play/match/check to the walk's file, the output and the exit status. It
// defines `tw_linked_match_check`. Nothing else here may be seen outside, or a shipped game, which
// has its own, would link this file too.
#include "play/match/check/check.h"
#include "host/app/online/online.h"
#include "host/os/files/files.h"
#include <inttypes.h>

static void print_line(void *user, const char *line) {
    (void)user;
    (void)printf("%s\n", line);
    (void)fflush(stdout); // The game may crash next.
}

static void keep_replay(void *user, int machine, const tw_buffer *replay) {
    const tw_app *app = user;
    char kind[24];
    (void)snprintf(kind, sizeof kind, "machine%d", machine);
    tw_failure_replay *file = TW_NEW(tw_failure_replay);
    tw_failure_replay_prepare(file, &app->options, kind);
    const char *path = tw_failure_replay_write(file, replay);
    tw_run_print(&app->run, "machine %d leaves %s: %s", machine, path ? "a replay" : "no replay",
                 path ? path : "no folder could be written");
    tw_free(file);
}

/// `text` is in UTF-8, in one of the two buffers.
static bool read_walk(const char *path, tw_buffer *file, tw_buffer *converted, tw_bytes *text,
                      tw_failure *failure) {
    if (!tw_file_read_stream(path, TW_MAX_WALK_BYTES, file, failure))
        return false;
    *text = (tw_bytes){file->bytes, file->size};
    tw_failure cause;
    if (file->size > TW_MAX_WALK_BYTES)
        return tw_fail(failure, "%s: a walk can have at most %d MiB", path,
                       TW_MAX_WALK_BYTES >> 20);
    return tw_decode_text(text, converted, &cause) || tw_fail(failure, "%s: %s", path, cause.text);
}

static void run_check(tw_app *app) {
    const tw_options *options = &app->options;
    const uint64_t seed = options->has_seed ? options->seed : 1;
    tw_failure failure;
    tw_buffer file = {0}, converted = {0};
    tw_bytes text;
    tw_walk_status status = TW_WALK_INVALID;
    if (read_walk(options->walk_path, &file, &converted, &text, &failure))
        status = tw_check_match(
            &(tw_match_check_desc){
                .walk = {options->walk_path, text.data, text.size, .game = &app->desc},
                .host = app->host,
                .arguments =
                    options->argument_count ? (const char *const *)options->arguments : NULL,
                .tools = tw_library_tools,
                .machine_count = options->online.machine_count,
                .seed = seed,
                .user = app,
                .tell = print_line,
                .keep_replay = keep_replay},
            &failure);
    tw_buffer_free(&file);
    tw_buffer_free(&converted);
    if (status == TW_WALK_INVALID)
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "%s", failure.text);
    else if (status == TW_WALK_FAILED)
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED,
                    "%s fails with --check-online %d --seed %" PRIu64 ": %s", options->walk_path,
                    options->online.machine_count, seed, failure.text);
}

void (*const tw_linked_match_check)(tw_app *app) = run_check;
