// The driver for `--walk`: reads the walk's file, plays it, and makes its verdict the run's. It
// compares the walk's frames with those recorded beside it, records them for `--update`, and writes
// the pictures that explain a failure.
#include "play/walk/walk.h"
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <inttypes.h>
#include <string.h>

typedef struct walk_driver {
    tw_app *app;
    tw_walk *walk;
    tw_walk_status status;
    tw_arena paths;
    tw_buffer written; ///< The paths of a failure's pictures, a line each.
} walk_driver;

// ---- Pictures ----------------------------------------------------------------------------------

#define PATH(...) tw_arena_format(&self->paths, __VA_ARGS__)

static char *beside_walk(walk_driver *self, const char *name) {
    const char *walk = self->app->options.walk_path;
    return PATH("%.*s%s", (int)(tw_path_name(walk) - walk), walk, name);
}

static const char *artifacts_folder(walk_driver *self) {
    const tw_options *options = &self->app->options;
    if (options->artifacts_path)
        return options->artifacts_path;
    // Without the extension, as the folder must not be taken for a walk.
    const char *name = tw_path_name(options->walk_path), *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : (int)strlen(name);
    return beside_walk(self, PATH("failures/%.*s", length, name));
}

static void write_artifact(walk_driver *self, const char *name, const char *suffix,
                           const tw_pixels *pixels) {
    if (!pixels->rgba)
        return;
    const char *folder = artifacts_folder(self), *path = PATH("%s/%s%s.png", folder, name, suffix);
    tw_folder_make_all(folder);
    tw_failure failure;
    if (tw_png_write(path, pixels, &failure))
        tw_buffer_print(&self->written, "  see %s\n", path);
    else
        tw_buffer_print(&self->written, "  %s\n", failure.text);
}

static tw_walk_status compare(walk_driver *self, const tw_frame_check *check,
                              const tw_pixels *actual, tw_failure *failure) {
    tw_arena_reset(&self->paths);
    const char *path = beside_walk(self, PATH("frames/%s.png", check->name));
    tw_pixels expected = {0}, difference = {0};
    tw_failure cause;
    tw_walk_status status = TW_WALK_FAILED;
    if (!tw_file_exists(path)) {
        tw_fail(failure,
                "frame %s has no recording; to make %s, run the walk with --update, or run "
                "`tickwork check --update`",
                check->name, path);
    } else if (!tw_png_read(path, &expected, &cause)) {
        tw_fail(failure, "frame %s: %s; --update records it again", check->name, cause.text);
        status = TW_WALK_INVALID;
    } else if (!tw_frame_matches(check, &expected, actual, &difference, &cause)) {
        tw_fail(failure, "frame %s differs: %s. If the new picture is right, --update records it",
                check->name, cause.text);
    } else {
        status = TW_WALK_PASSED;
    }

    // A name that comes twice says that two moments look the same, which no update can make so.
    if (status != TW_WALK_PASSED && self->app->options.updates_frames && !check->is_repeat) {
        tw_folder_make_all(beside_walk(self, "frames"));
        status = tw_png_write(path, actual, failure) ? TW_WALK_PASSED : TW_WALK_INVALID;
        if (status == TW_WALK_PASSED)
            tw_run_print(&self->app->run, "recorded %s", path);
    } else if (status != TW_WALK_PASSED) {
        write_artifact(self, check->name, ".expected", &expected);
        write_artifact(self, check->name, ".actual", actual);
        write_artifact(self, check->name, ".difference", &difference);
    }
    tw_pixels_free(&expected);
    tw_pixels_free(&difference);
    return status;
}

static tw_walk_status check_frame(void *user, tw_game *game, const tw_frame_check *check,
                                  tw_failure *failure) {
    walk_driver *self = user;
    tw_renderer *renderer = tw_app_renderer(self->app, failure);
    if (!renderer)
        return TW_WALK_INVALID;
    tw_pixels actual;
    tw_renderer_blend_precisely(renderer, true);
    bool is_drawn =
        tw_render_to_pixels(renderer, game, check->width, check->height, 1, &actual, failure);
    tw_renderer_blend_precisely(renderer, false);
    if (!is_drawn)
        return TW_WALK_INVALID;
    // A picture with a placeholder in it must not be recorded. The walk fails on the error.
    tw_walk_status status =
        tw_game_error_count(game) > 0 ? TW_WALK_PASSED : compare(self, check, &actual, failure);
    tw_pixels_free(&actual);
    return status;
}

/// Writes the picture of this moment, if there is a GPU, and prints where all of them are.
static void show_failure(walk_driver *self) {
    tw_app *app = self->app;
    int width, height;
    tw_walk_screen_size(app->run.game, &width, &height);
    int scale = (int)tw_max(1, tw_min(1280 / (float)width, 720 / (float)height));
    tw_renderer *renderer = tw_app_renderer(app, NULL);
    tw_pixels moment = {0};
    if (renderer && tw_render_to_pixels(renderer, app->run.game, width * scale, height * scale, 1,
                                        &moment, NULL))
        write_artifact(self, "failure", "", &moment);
    tw_pixels_free(&moment);
    if (self->written.size > 0)
        (void)fputs((const char *)self->written.bytes, stderr);
}

// ---- The driver --------------------------------------------------------------------------------

static void advance(void *user, tw_app *app) {
    walk_driver *self = user;
    if (app->run.is_stopped)
        return;
    tw_failure failure;
    self->status = tw_walk_advance(self->walk, app->run.game, &failure);
    // Steps that were asked for are run, even past the walk's end, and a guest stays for the
    // match's.
    if (self->status == TW_WALK_PASSED && !app->options.has_steps &&
        !tw_options_join_match(&app->options))
        app->run.is_stopped = true;
    if (self->status != TW_WALK_FAILED && self->status != TW_WALK_INVALID)
        return;
    tw_run_fail(&app->run, (tw_exit_status)self->status, "%s%s%s", failure.text,
                app->errors.has_error ? ": " : "", app->errors.first.text);
    if (!app->options.explore_spec) // Shrinking tries walks by the hundred.
        show_failure(self);
}

static void end(void *user, tw_app *app) {
    const walk_driver *self = user;
    const tw_options *options = &app->options;
    if (self->status != TW_WALK_RUNNING)
        return;
    bool was_asked_for = (options->has_steps && app->run.steps == options->steps) ||
                         (tw_options_join_match(options) && !tw_signal_has_arrived());
    tw_run_fail(&app->run, was_asked_for ? TW_EXIT_OK : TW_EXIT_CHECK_FAILED,
                "%s:%d: step %" PRIu64 ": the run stopped before the walk ended",
                options->walk_path, tw_walk_line(self->walk), app->run.steps);
}

static void close_driver(void *user, tw_app *app) {
    walk_driver *self = user;
    tw_failure cause;
    if (app->run.status == TW_EXIT_OK && !tw_check_clean_exit(&app->errors, &cause))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "%s: %s", app->options.walk_path, cause.text);
    tw_arena_free(&self->paths);
    tw_buffer_free(&self->written);
    tw_walk_destroy(self->walk);
    tw_free(self);
}

bool tw_open_walk_driver(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    walk_driver *self = TW_NEW(walk_driver);
    *self = (walk_driver){.app = app, .status = TW_WALK_RUNNING};
    tw_buffer text = {0};
    // A file that is past the limit is reported by the walk's reader.
    if (tw_file_read_stream(options->walk_path, TW_MAX_WALK_BYTES, &text, failure))
        self->walk = tw_walk_create(&(tw_walk_desc){.name = options->walk_path,
                                                    .text = text.bytes,
                                                    .size = text.size,
                                                    .game = &app->desc,
                                                    .check_frame = check_frame,
                                                    .user = self},
                                    failure);
    tw_buffer_free(&text);
    if (!self->walk) {
        tw_free(self);
        return false;
    }

    tw_run_desc given = app->run_desc;
    tw_walk_prepare(self->walk, &app->run_desc);
    if (options->has_seed)
        app->run_desc.seed = given.seed;
    if (options->argument_count > 0)
        app->run_desc.arguments = given.arguments;
    app->driver = (tw_driver){.user = self,
                              .needs_gpu = tw_walk_has_frames(self->walk),
                              .begin = advance,
                              .after_step = advance,
                              .give_input = advance,
                              .end = end,
                              .close = close_driver};
    return true;
}
