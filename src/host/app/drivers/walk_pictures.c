// Compares a walk's frames with those recorded beside it, records them for `--update`, and writes
// the pictures that explain a failure.
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include "host/render/renderer.h"
#include "play/walk/walk.h"
#include <SDL3/SDL_filesystem.h>
#include <string.h>

#define PATH(...) tw_arena_format(&self->paths, __VA_ARGS__)

static char *beside_walk(tw_walk_pictures *self, const char *name) {
    const char *walk = self->app->options.walk_path;
    return PATH("%.*s%s", (int)(tw_path_name(walk) - walk), walk, name);
}

static const char *artifacts_folder(tw_walk_pictures *self) {
    const tw_options *options = &self->app->options;
    if (options->artifacts_path)
        return options->artifacts_path;
    // Without the extension, as the folder must not be taken for a walk.
    const char *name = tw_path_name(options->walk_path), *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : (int)strlen(name);
    return beside_walk(self, PATH("failures/%.*s", length, name));
}

static void write_artifact(tw_walk_pictures *self, const char *name, const char *suffix,
                           const tw_pixels *pixels) {
    if (!pixels->rgba)
        return;
    const char *folder = artifacts_folder(self), *path = PATH("%s/%s%s.png", folder, name, suffix);
    SDL_CreateDirectory(folder);
    tw_failure failure;
    if (tw_png_write(path, pixels, &failure))
        tw_buffer_print(&self->written, "  see %s\n", path);
    else
        tw_buffer_print(&self->written, "  %s\n", failure.text);
}

static tw_walk_status compare(tw_walk_pictures *self, const tw_frame_check *check,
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
        SDL_CreateDirectory(beside_walk(self, "frames"));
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

tw_walk_status tw_walk_pictures_check(void *user, tw_game *game, const tw_frame_check *check,
                                      tw_failure *failure) {
    tw_walk_pictures *self = user;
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

void tw_walk_pictures_show_failure(tw_walk_pictures *pictures) {
    tw_app *app = pictures->app;
    int width, height;
    tw_walk_screen_size(app->run.game, &width, &height);
    int scale = SDL_max(1, SDL_min(1280 / width, 720 / height));
    tw_renderer *renderer = tw_app_renderer(app, NULL);
    tw_pixels moment = {0};
    if (renderer && tw_render_to_pixels(renderer, app->run.game, width * scale, height * scale, 1,
                                        &moment, NULL))
        write_artifact(pictures, "failure", "", &moment);
    tw_pixels_free(&moment);
    if (pictures->written.size > 0)
        (void)fputs((const char *)pictures->written.bytes, stderr);
}

void tw_walk_pictures_free(tw_walk_pictures *pictures) {
    tw_arena_free(&pictures->paths);
    tw_buffer_free(&pictures->written);
}
