#include "host/app/outputs.h"
#include "base/memory.h"
#include "play/inspect/json.h"
#include "play/replay/private_file.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <tickwork/record.h>

static bool is_folder(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_DIRECTORY;
}

bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure) {
    if (!path)
        return true;
    if (is_folder(path))
        return tw_fail(failure, "%s: cannot write %s: it is a folder", flag, path);
    const char *slash = strrchr(path, '/');
    if (!slash)
        return true;
    char *folder = tw_copy_string(path);
    folder[slash - path + 1] = '\0';
    bool is_there = is_folder(folder);
    tw_free(folder);
    return is_there || tw_fail(failure, "%s: cannot write %s: there is no such folder", flag, path);
}

bool tw_is_same_file(const char *path, const char *other_path) {
    struct stat one, other;
    if (!path || !other_path)
        return false;
    bool is_same_text = strcmp(path, other_path) == 0;
    if (stat(path, &one) != 0 || stat(other_path, &other) != 0)
        return is_same_text;
    // Windows numbers every file 0.
    bool is_same_number =
        one.st_ino != 0 && one.st_ino == other.st_ino && one.st_dev == other.st_dev;
    return S_ISREG(one.st_mode) && (is_same_text || is_same_number);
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
    };
    const char *played = options->walk_path ? options->walk_path : options->replay_path;
    for (int i = 0; i < TW_COUNT(outputs); i++) {
        const char *flag = outputs[i].flag, *path = outputs[i].path;
        if (!tw_check_output_path(flag, path, failure))
            return false;
        if (!outputs[i].may_replace_input && tw_is_same_file(path, played))
            return tw_fail(failure, "%s would write over %s, which is being played", flag, played);
        for (int j = 0; j < i; j++)
            if (tw_is_same_file(path, outputs[j].path))
                return tw_fail(failure, "%s and %s would both write %s", outputs[j].flag, flag,
                               path);
    }
    return true;
}

bool tw_write_frame(tw_renderer *renderer, tw_game *game, int width_px, int height_px,
                    const char *path, tw_failure *failure) {
    tw_failure cause;
    tw_pixels picture = {0};
    bool is_written =
        tw_render_to_pixels(renderer, game, width_px, height_px, 1, &picture, &cause) &&
        tw_png_write(path, &picture, &cause);
    tw_pixels_free(&picture);
    return is_written || tw_fail(failure, "--frame: %s", cause.text);
}

bool tw_write_dump(const tw_game *game, const char *path, tw_failure *failure) {
    FILE *file = tw_create_private_file(path);
    bool is_written = file && tw_game_dump(game, file);
    int cause = errno;
    if (file && fclose(file) != 0 && is_written) {
        is_written = false;
        cause = errno;
    }
    return is_written || tw_fail(failure, "--dump: cannot write %s: %s", path, strerror(cause));
}

bool tw_write_report(const tw_report *report, FILE *file, tw_failure *failure) {
    tw_buffer state = {0};
    if (report->state)
        tw_json_string(&state, report->state, strlen(report->state));
    else
        tw_buffer_print(&state, "null");
    // The seconds are printed as two integers, because a game's locale may have a decimal comma.
    int64_t dropped_us = (report->dropped_ns + 500) / 1000;
    int length =
        fprintf(file,
                "{\"steps\": %" PRIu64 ", \"frames\": %" PRIu64 ", \"dropped_seconds\": %" PRId64
                ".%06" PRId64 ", \"state\": %.*s, \"hash\": \"%016" PRIx64 "\"}\n",
                report->steps, report->frames, dropped_us / 1000000, dropped_us % 1000000,
                (int)state.size, (const char *)state.bytes, report->hash);
    tw_buffer_free(&state);
    if (length < 0 || fflush(file) != 0)
        return tw_fail(failure, "--report: cannot write to the output: %s", strerror(errno));
    return true;
}
