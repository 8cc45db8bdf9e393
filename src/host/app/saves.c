#include "host/app/saving.h"

#include "host/render/renderer.h"
#include "sim/save/saves.h"
#include <SDL3/SDL_init.h>
#include <string.h>

/// Windows keeps these for devices, with any ending.
static bool is_reserved(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    char start[4] = {0};
    for (size_t i = 0; i < 3 && i < length; i++)
        start[i] = (char)SDL_tolower(name[i]);
    for (int i = 0; i < TW_COUNT(devices); i++)
        if (strcmp(start, devices[i]) == 0)
            return i < 4 ? length == 3 : length == 4 && SDL_isdigit(name[3]);
    return false;
}

/// One folder's name, the same on every system.
static void print_folder_name(tw_buffer *path, const char *name) {
    tw_buffer_print(path, "%s", is_reserved(name) ? "_" : "");
    for (const char *at = name; *at; at++) {
        bool is_at_edge = at == name || !at[1];
        bool is_refused = (uint8_t)*at < ' ' || strchr("/\\:*?\"<>|", *at) ||
                          (is_at_edge && (*at == '.' || *at == ' '));
        tw_buffer_print(path, "%c", is_refused ? '_' : *at);
    }
}

static bool print_home(tw_buffer *path, const char *variable, const char *below) {
    const char *home = SDL_getenv_unsafe(variable);
    if (!home || !*home)
        return false;
    tw_buffer_print(path, "%s%s/", home, below);
    return true;
}

// SDL_GetPrefPath would make the folder at once, even for a game that never saves.
bool tw_usual_saves_folder(const char *name, tw_buffer *path) {
#if defined(_WIN32)
    bool is_found = print_home(path, "APPDATA", "");
#elif defined(__APPLE__)
    bool is_found = print_home(path, "HOME", "/Library/Application Support");
#else
    const char *data = SDL_getenv_unsafe("XDG_DATA_HOME");
    bool is_found = data && data[0] == '/' ? print_home(path, "XDG_DATA_HOME", "")
                                           : print_home(path, "HOME", "/.local/share");
#endif
    if (is_found)
        print_folder_name(path, name);
    return is_found;
}

tw_storage *tw_open_saves(const tw_options *options, const tw_game_desc *desc) {
    bool is_repeatable = options->is_headless || tw_options_are_driven(options);
    if (options->saves_path) {
        tw_storage *storage = tw_folder_storage_create(options->saves_path);
        // Which step gets a result must not depend on how fast the disk is.
        if (is_repeatable)
            storage->run_behind = NULL;
        return storage;
    }
    if (is_repeatable || !desc)
        return NULL;
    const char *name = desc->saves.folder && *desc->saves.folder ? desc->saves.folder
                       : desc->title && *desc->title             ? desc->title
                                                                 : options->program;
    tw_buffer path = {0};
    tw_storage *storage = NULL;
    if (tw_usual_saves_folder(name, &path))
        storage = tw_folder_storage_create((const char *)path.bytes);
    else
        (void)fprintf(stderr, "%s: there is no home folder, so nothing is kept; see --saves\n",
                      options->program);
    tw_buffer_free(&path);
    return storage;
}

static bool take_picture(tw_game *game, int width, int height, tw_pixels *pixels, void *user) {
    tw_runner *runner = user;
    // While the timer thread steps, the main one may be blocked inside the GPU's driver.
    if (!runner->options.is_headless && !SDL_IsMainThread())
        return false;
    tw_renderer *renderer =
        runner->window_renderer ? runner->window_renderer : tw_runner_renderer(runner, NULL);
    if (!renderer)
        tw_game_set_photographer(game, NULL, NULL);
    return renderer && tw_render_to_pixels(renderer, game, width, height, 1, pixels, NULL);
}

static tw_readback *start_picture(tw_game *game, int width, int height, void *user) {
    const tw_runner *runner = user;
    return SDL_IsMainThread() && runner->window_renderer
               ? tw_renderer_start_readback(runner->window_renderer, game, width, height)
               : NULL;
}

void tw_lend_photographer(tw_runner *runner) {
    const tw_options *options = &runner->options;
    // A run that must repeat has no writer thread, and waits however slow the GPU is.
    if (runner->storage && runner->storage->run_behind)
        tw_game_set_readback_starter(runner->game, start_picture, runner);
    else if (runner->storage || runner->driver.needs_gpu || options->frame_path ||
             !options->is_headless)
        tw_game_set_photographer(runner->game, take_picture, runner);
}
