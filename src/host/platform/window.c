#include "host/platform/window.h"
#include "base/memory.h"
#include "host/platform/devices.h"
#include "host/platform/x11_cover.h"
#include "host/platform/x11.h"
#include "sim/game/game.h"
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <string.h>

struct tw_window {
    tw_runner *runner;
    SDL_Window *sdl;
    tw_renderer *renderer;
    tw_devices *devices; ///< NULL while a driver plays.
    tw_x11_cover *cover;
    tw_x11_loss *loss;
    tw_window_map map;
    tw_vec2 viewport;    ///< As it was last posted.
    tw_settings applied; ///< As the window system was last told.
    bool is_shown;
    SDL_AtomicInt switches; ///< To the background and back, so it is odd while there.
    int posted_switches;
};

// ---- Without the game --------------------------------------------------------------------------

// SDL gives these events only to watchers, on any thread.
static bool watch_background(void *user, SDL_Event *event) {
    tw_window *window = user;
    int switches = SDL_GetAtomicInt(&window->switches);
    Uint32 awaited =
        switches % 2 ? SDL_EVENT_DID_ENTER_FOREGROUND : SDL_EVENT_WILL_ENTER_BACKGROUND;
    if (event->type == awaited)
        SDL_AddAtomicInt(&window->switches, 1);
    return true;
}

static void apply_settings(tw_window *window, const tw_settings *settings) {
    if (settings->fullscreen != window->applied.fullscreen)
        SDL_SetWindowFullscreen(window->sdl, settings->fullscreen);
    if (settings->no_vsync != window->applied.no_vsync)
        tw_renderer_set_vsync(window->renderer, !settings->no_vsync);
    window->applied = *settings;
}

static tw_sight pump(void *user, const tw_settings *settings) {
    tw_window *window = user;
    apply_settings(window, settings);
    if (!window->is_shown)
        SDL_ShowWindow(window->sdl);
    window->is_shown = true;
    SDL_PumpEvents();

    const SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    bool is_seen = !tw_x11_is_covered(window->cover) && !(SDL_GetWindowFlags(window->sdl) & unseen);
    // Someone may play for an hour with only a pad, but a hidden game must let the screen sleep.
    if (is_seen)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
    const SDL_DisplayMode *mode = SDL_GetDesktopDisplayMode(SDL_GetDisplayForWindow(window->sdl));
    return (tw_sight){.is_seen = is_seen, .refresh_rate = mode ? (int)mode->refresh_rate : 0};
}

static tw_presented present(void *user, tw_failure *failure) {
    tw_window *window = user;
    return tw_renderer_present(window->renderer, failure);
}

// ---- With the game -----------------------------------------------------------------------------

static void follow_size(tw_window *window) {
    tw_window_map map = {0};
    SDL_GetWindowSize(window->sdl, &map.width, &map.height);
    SDL_GetWindowSizeInPixels(window->sdl, &map.width_px, &map.height_px);
    if (map.width < 1 || map.height < 1 || map.width_px < 1 || map.height_px < 1)
        return;
    window->map = map;
    tw_runner *runner = window->runner;
    runner->width_px = map.width_px;
    runner->height_px = map.height_px;

    if (!window->devices)
        return;
    tw_screen_desc screen = tw_game_description(runner->game)->screen;
    tw_vec2 size = tw_fit_screen(screen, map.width_px, map.height_px).size;
    if (size.x != window->viewport.x || size.y != window->viewport.y)
        tw_game_post(runner->game, &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = size});
    window->viewport = size;
}

/// The player may switch through the window manager, and the game's next request must still be a
/// change.
static void follow_fullscreen(tw_window *window, bool on) {
    window->applied.fullscreen = on;
    tw_game_note_fullscreen(window->runner->game, on);
}

static void pass_on(tw_window *window, const SDL_Event *event) {
    tw_inspector *inspector = window->runner->inspector;
    bool is_taken = inspector && inspector->take_event(inspector, event, &window->map);
    if (window->devices && is_taken)
        tw_devices_withhold(window->devices, event);
    else if (window->devices)
        tw_devices_translate(window->devices, event, &window->map);
}

static void post_events(void *user) {
    tw_window *window = user;
    if (tw_x11_is_lost(window->loss)) {
        if (!window->runner->is_stopped)
            tw_runner_fail(window->runner, TW_EXIT_BAD_INPUT, &(tw_failure){"the display is lost"});
        return;
    }
    follow_size(window);
    while (window->devices && window->posted_switches != SDL_GetAtomicInt(&window->switches)) {
        bool is_in_background = ++window->posted_switches % 2;
        tw_game_post_message(window->runner->game, TW(tw_system_pause, is_in_background));
    }
    SDL_Event event;
    // Unlike SDL_PollEvent, this never goes to the window system.
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0) {
        if (event.type == SDL_EVENT_QUIT)
            window->runner->is_stopped = true;
        if (event.type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN ||
            event.type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN)
            follow_fullscreen(window, event.type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN);
        pass_on(window, &event);
    }
    if (window->devices)
        tw_devices_update(window->devices);
}

static bool prepare(void *user, float interpolation, tw_failure *failure) {
    tw_window *window = user;
    tw_runner *runner = window->runner;
    if (runner->inspector)
        return runner->inspector->prepare(runner->inspector, window->sdl, window->renderer,
                                          interpolation, failure);
    return tw_renderer_prepare(window->renderer, runner->game, runner->width_px, runner->height_px,
                               interpolation, failure);
}

static void release_input(void *user) {
    tw_window *window = user;
    if (window->devices)
        tw_devices_release_window_input(window->devices);
}

static void poll_pads(void *user) {
    tw_window *window = user;
    if (window->devices)
        tw_devices_poll_pads(window->devices);
}

static void serve(tw_value request, void *user) {
    tw_window *window = user;
    if (window->devices)
        tw_devices_serve(window->devices, request);
}

tw_presenter tw_window_presenter(tw_window *window) {
    return (tw_presenter){
        .user = window,
        .pump = pump,
        .present = present,
        .post_events = post_events,
        .prepare = prepare,
        .release_input = release_input,
        .poll_pads = poll_pads,
    };
}

// ---- Opening and closing -----------------------------------------------------------------------

static bool start_video(tw_failure *failure) {
    const char *advice = "Run it on a desktop, or with no window: "
                         "--headless --steps 600 --frame out.png";
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO))
        return tw_fail(failure, "there is no display to open a window on (%s). %s", SDL_GetError(),
                       advice);
    // Were SDL to fall back on a driver that shows nothing, the game would seem to hang.
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    bool shows_nothing = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!shows_nothing || (asked && *asked))
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return tw_fail(failure, "there is no display to open a window on. %s", advice);
}

/// The default size grows with a dense display, but always fits on it.
static float default_size_scale(const tw_runner *runner) {
    SDL_DisplayID display = SDL_GetPrimaryDisplay();
    float scale = SDL_max(SDL_GetDisplayContentScale(display), 1.0f);
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(display, &room) && room.w > 0 && room.h > 0) {
        scale = SDL_min(scale, (float)room.w / (float)runner->width_px);
        scale = SDL_min(scale, (float)room.h / (float)runner->height_px);
    }
    return scale;
}

static SDL_Window *create_sdl_window(const tw_runner *runner, const char *title) {
    float scale = runner->options.width ? 1 : default_size_scale(runner);
    return SDL_CreateWindow(
        title, (int)((float)runner->width_px * scale), (int)((float)runner->height_px * scale),
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
}

tw_window *tw_window_open(tw_runner *runner, tw_failure *failure) {
    const char *title = tw_game_description(runner->game)->title;
    SDL_SetAppMetadataProperty(SDL_PROP_APP_METADATA_NAME_STRING, title);
    if (!start_video(failure))
        return NULL;

    tw_window *window = TW_NEW(tw_window);
    window->runner = runner;
    window->sdl = create_sdl_window(runner, title);
    if (window->sdl)
        window->renderer = tw_renderer_create_for(window->sdl, failure);
    else
        tw_fail(failure, "cannot open a window: %s", SDL_GetError());
    if (!window->renderer) {
        tw_window_close(window);
        return NULL;
    }
    runner->window_renderer = window->renderer;
    window->loss = tw_x11_loss_create(window->sdl);
    window->cover = tw_x11_cover_create(window->sdl, window->loss);
    // The devices follow the game's own setting, and know nothing of the flag.
    if (runner->options.runs_hidden)
        SDL_SetHintWithPriority(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_OVERRIDE);
    if (!tw_options_are_driven(&runner->options))
        window->devices = tw_devices_create(runner->game, window->sdl);
    SDL_AddEventWatch(watch_background, window);
    runner->speaker = tw_speaker_open(runner->game, true);
    tw_game_listen(runner->game, serve, window);
    tw_game_serve(runner->game);
    follow_size(window);
    return window;
}

bool tw_window_is_lost(tw_window *window) {
    return tw_x11_find_loss(window->loss);
}

void tw_window_close(tw_window *window) {
    SDL_RemoveEventWatch(watch_background, window);
    tw_game_stop_listening(window->runner->game, window);
    tw_devices_destroy(window->devices);
    tw_x11_cover_destroy(window->cover);
    window->runner->window_renderer = NULL;
    tw_renderer_destroy(window->renderer);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    tw_x11_loss_destroy(window->loss);
    tw_free(window);
}
