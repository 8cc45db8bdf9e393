// The SDL window behind a presenter: it applies the game's display settings, follows the window's
// size and visibility, and hands events to the devices.
#include "host/platform/window.h"

#include "base/memory.h"
#include "host/os/this_process.h"
#include "host/platform/icon.h"
#include "host/platform/placement.h"
#include "host/platform/sdl_window.h"
#include "host/platform/viewport.h"
#include "host/platform/x11.h"
#include "sim/game/game.h"
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <string.h>

struct tw_window {
    tw_window_desc desc;
    SDL_Window *sdl;
    tw_renderer *renderer;
    tw_devices *devices; ///< NULL while a driver plays.
    tw_x11 *x11;
    tw_window_size size;
    tw_vec2 viewport;             ///< As it was last posted.
    bool is_fullscreen, no_vsync; ///< As last applied, since applying either again may block.
    bool is_shown;
    SDL_AtomicInt switches; ///< To the background and back, so it is odd while there.
    int posted_switches;
    tw_modal_turn modal_turn;
    bool is_pumping;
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

/// While the window is dragged or resized, Windows and macOS stay inside `SDL_PumpEvents`, and SDL
/// asks again and again for a picture.
static bool watch_dragging(void *user, SDL_Event *event) {
    tw_window *window = user;
    if (event->type == SDL_EVENT_WINDOW_EXPOSED && SDL_IsMainThread() && window->is_pumping &&
        window->modal_turn.run) {
        window->is_pumping = false;
        window->modal_turn.run(window->modal_turn.loop);
        window->is_pumping = true;
    }
    return true;
}

static void set_modal_turn(void *user, tw_modal_turn turn) {
    ((tw_window *)user)->modal_turn = turn;
}

static tw_visibility pump(void *user, const tw_settings *settings) {
    tw_window *window = user;
    if (settings->fullscreen != window->is_fullscreen)
        SDL_SetWindowFullscreen(window->sdl, settings->fullscreen);
    if (settings->no_vsync != window->no_vsync)
        tw_renderer_set_vsync(window->renderer, !settings->no_vsync);
    window->is_fullscreen = settings->fullscreen;
    window->no_vsync = settings->no_vsync;
    if (!window->is_shown)
        SDL_ShowWindow(window->sdl);
    window->is_shown = true;
    window->is_pumping = true;
    SDL_PumpEvents();
    window->is_pumping = false;

    const SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    bool is_visible =
        !tw_x11_is_occluded(window->x11) && !(SDL_GetWindowFlags(window->sdl) & unseen);
    // Someone may play for an hour with only a pad, but a hidden game must let the screen sleep.
    if (is_visible)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
    const SDL_DisplayMode *mode = SDL_GetDesktopDisplayMode(SDL_GetDisplayForWindow(window->sdl));
    return (tw_visibility){.is_visible = is_visible,
                           .refresh_rate = mode ? (int)mode->refresh_rate : 0};
}

static tw_presented present(void *user, tw_failure *failure) {
    return tw_renderer_present(((tw_window *)user)->renderer, failure);
}

// ---- With the game -----------------------------------------------------------------------------

static void follow_size(tw_window *window) {
    tw_window_size size = {0};
    SDL_GetWindowSize(window->sdl, &size.width, &size.height);
    SDL_GetWindowSizeInPixels(window->sdl, &size.width_px, &size.height_px);
    if (size.width < 1 || size.height < 1 || size.width_px < 1 || size.height_px < 1)
        return;
    window->size = size;
    tw_resize_viewport(window->desc.run, size.width_px, size.height_px, &window->viewport);
}

static void dispatch(tw_window *window, const SDL_Event *event) {
    const tw_window_desc *desc = &window->desc;
    if (event->type == SDL_EVENT_QUIT)
        desc->run->is_stopped = true;
    // The player may switch through the window manager, and the game's next request must still be a
    // change.
    if (event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN ||
        event->type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN) {
        window->is_fullscreen = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
        tw_game_note_fullscreen(desc->run->game, window->is_fullscreen);
    }
    bool is_taken =
        desc->filter && desc->filter(desc->user, &(tw_window_event){event, window->size});
    if (window->devices && is_taken)
        tw_devices_withhold(window->devices, event);
    else if (window->devices)
        tw_devices_translate(window->devices, event, &window->size);
}

static void post_events(void *user) {
    tw_window *window = user;
    tw_run_state *run = window->desc.run;
    if (tw_x11_is_lost(window->x11)) {
        if (!run->is_stopped)
            tw_run_fail(run, TW_EXIT_BAD_INPUT, "the display is lost");
        return;
    }
    follow_size(window);
    while (window->devices && window->posted_switches != SDL_GetAtomicInt(&window->switches)) {
        bool is_in_background = ++window->posted_switches % 2;
        tw_game_post_message(run->game, TW(tw_system_pause, is_in_background));
    }
    SDL_Event event;
    // Unlike SDL_PollEvent, this never goes to the window system.
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0)
        dispatch(window, &event);
    if (window->devices)
        tw_devices_update(window->devices);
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

tw_presenter tw_window_presenter(tw_window *window) {
    return (tw_presenter){
        .user = window,
        .pump = pump,
        .present = present,
        .post_events = post_events,
        .release_input = release_input,
        .poll_pads = poll_pads,
        .set_modal_turn = set_modal_turn,
    };
}

tw_renderer *tw_window_renderer(const tw_window *window) {
    return window->renderer;
}

SDL_Window *tw_window_sdl(const tw_window *window) {
    return window->sdl;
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

static SDL_Rect first_place(const tw_window_desc *desc) {
    const tw_run_state *run = desc->run;
    SDL_DisplayID display = SDL_GetPrimaryDisplay();
    SDL_Rect room;
    if (desc->is_size_exact || !SDL_GetDisplayUsableBounds(display, &room) || SDL_RectEmpty(&room))
        return (SDL_Rect){SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, run->width_px,
                          run->height_px};
    tw_screen_desc screen = tw_game_description(run->game)->screen;
    bool is_whole = screen.scaling == TW_SCALE_INTEGER;
    return tw_place_window(
        &(tw_placement_desc){.width = run->width_px,
                             .height = run->height_px,
                             .unit_height = is_whole ? (int)tw_fit_screen(screen, 1, 1).size.y : 0,
                             .density = SDL_GetDisplayContentScale(display),
                             .room = room});
}

static SDL_Window *make_window(void *user, bool is_for_gl, tw_failure *failure) {
    tw_window *window = user;
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Rect place = first_place(&window->desc);
    window->sdl =
        SDL_CreateWindow(tw_game_description(window->desc.run->game)->title, place.w, place.h,
                         SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                             (is_for_gl ? SDL_WINDOW_OPENGL : 0));
    if (!window->sdl)
        tw_fail(failure, "cannot open a window: %s", SDL_GetError());
    else if (place.x != SDL_WINDOWPOS_UNDEFINED)
        SDL_SetWindowPosition(window->sdl, place.x, place.y);
    return window->sdl;
}

tw_window *tw_window_open(const tw_window_desc *desc, tw_failure *failure) {
    const tw_run_state *run = desc->run;
    const char *title = tw_game_description(run->game)->title;
    SDL_SetAppMetadataProperty(SDL_PROP_APP_METADATA_NAME_STRING, title);
    if (!start_video(failure))
        return NULL;

    tw_window *window = TW_NEW(tw_window);
    window->desc = *desc;
    window->renderer = tw_renderer_open(
        &(tw_renderer_desc){desc->api, .has_window = true, .window = {make_window, window}},
        failure);
    if (!window->renderer) {
        tw_window_close(window);
        return NULL;
    }
    tw_show_icon(window->sdl);
    tw_signals_catch_logoff();
    window->x11 = tw_x11_create(window->sdl);
    // The devices follow the game's own setting, and know nothing of the flag.
    if (run->runs_hidden)
        SDL_SetHintWithPriority(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_OVERRIDE);
    if (!run->is_driven) {
        window->devices = tw_devices_create(run->game, window->sdl);
        tw_devices_set_filter(window->devices, &run->filter);
    }
    SDL_AddEventWatch(watch_background, window);
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "windows") == 0 || strcmp(driver, "cocoa") == 0)
        SDL_AddEventWatch(watch_dragging, window);
    follow_size(window);
    return window;
}

bool tw_window_is_lost(tw_window *window) {
    return tw_x11_is_lost_now(window->x11);
}

void tw_window_close(tw_window *window) {
    SDL_RemoveEventWatch(watch_background, window);
    SDL_RemoveEventWatch(watch_dragging, window);
    tw_devices_destroy(window->devices);
    tw_renderer_destroy(window->renderer);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    tw_x11_destroy(window->x11);
    tw_free(window);
}
