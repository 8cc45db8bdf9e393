// Checks the paths of a run's outputs before it starts, and writes them when it is over.
#include "host/app/app.h"
#include "host/os/files/files.h"
#include "sim/game/game.h"
#include "sim/time/clock.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <tickwork/formats.h>

bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure) {
    if (!path)
        return true;
    if (tw_file_kind_of(path) == TW_FILE_FOLDER)
        return tw_fail(failure, "%s: cannot write %s: it is a folder", flag, path);
    const char *name = tw_path_name(path);
    if (name == path || tw_file_exists(path))
        return true;
    char *folder = tw_copy_string(path);
    folder[name - path] = '\0';
    bool is_there = tw_file_kind_of(folder) == TW_FILE_FOLDER;
    tw_free(folder);
    return is_there || tw_fail(failure, "%s: cannot write %s: there is no such folder", flag, path);
}

bool tw_check_outputs(const tw_options *options, tw_failure *failure) {
    const struct {
        const char *flag, *path;
        bool may_replace_input;
    } outputs[] = {
        {"--frame", options->frame_path, false},
        {"--dump", options->dump_path, false},
        {"--record", options->record_path, options->is_unverified},
        {"--to-walk", options->to_walk_path, false},
        {"--invite-file", options->online.invite_path, false},
    };
    const char *played = options->walk_path ? options->walk_path : options->replay_path;
    for (int i = 0; i < TW_COUNT(outputs); i++) {
        const char *flag = outputs[i].flag, *path = outputs[i].path;
        if (!tw_check_output_path(flag, path, failure))
            return false;
        if (!outputs[i].may_replace_input && tw_file_is_same(path, played))
            return tw_fail(failure, "%s would write over %s, which is being played", flag, played);
        for (int j = 0; j < i; j++)
            if (tw_file_is_same(path, outputs[j].path))
                return tw_fail(failure, "%s and %s would both write %s", outputs[j].flag, flag,
                               path);
    }
    return true;
}

static void write_dump(tw_run_state *run, const char *path) {
    FILE *file = tw_file_open_to_write(path, TW_WRITE_PRIVATE, NULL);
    bool is_written = file && tw_linked_testing->dump(run->game, file);
    int cause = errno;
    if (file && fclose(file) != 0 && is_written) {
        is_written = false;
        cause = errno;
    }
    if (!is_written)
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "--dump: cannot write %s: %s", path, strerror(cause));
}

void tw_write_outputs(tw_app *app) {
    tw_run_state *run = &app->run;
    if (app->options.dump_path)
        write_dump(run, app->options.dump_path);
    if (!app->options.frame_path)
        return;
    tw_failure cause;
    tw_pixels picture;
    if (!tw_render_to_pixels(app->renderer, run->game, run->width_px, run->height_px, 1, &picture,
                             &cause) ||
        !tw_png_write(app->options.frame_path, &picture, &cause))
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "--frame: %s", cause.text);
    tw_pixels_free(&picture);
}

void tw_make_report(const tw_app *app, tw_buffer *line) {
    const tw_run_state *run = &app->run;
    uint64_t steps = run->steps;
    tw_buffer of_match = {0};
    if (app->online)
        tw_linked_online->report(app->online, &steps, &of_match);
    // The seconds are printed as two integers, because a game's locale may have a decimal comma.
    int64_t dropped_us = (tw_clock_dropped_ns(tw_game_clock(run->game)) + 500) / 1000;
    tw_buffer_print(line,
                    "{\"steps\": %" PRIu64 ", \"frames\": %" PRIu64
                    ", \"dropped_seconds\": %" PRId64 ".%06" PRId64 ", \"state\": ",
                    steps, tw_game_frame_time(run->game)->frame, dropped_us / 1000000,
                    dropped_us % 1000000);
    const char *state = tw_game_state(run->game);
    if (state)
        tw_json_string(line, state, strlen(state));
    tw_buffer_print(line, "%s, \"hash\": \"%016" PRIx64 "\"%s}\n", state ? "" : "null",
                    tw_game_replay_hash(run->game),
                    of_match.size ? (const char *)of_match.bytes : "");
    tw_buffer_free(&of_match);
}
