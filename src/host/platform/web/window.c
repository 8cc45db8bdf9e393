// The canvas behind a presenter. The page decides its size, and canvas.js does the rest.
#include "host/platform/window.h"

#include "host/platform/viewport.h"
#include "host/platform/web/browser.h"
#include "host/platform/web/web_devices.h"
#include "sim/game/game.h"
#include <assert.h>

struct tw_window {
    tw_run_state *run;
    tw_renderer *renderer;
    tw_vec2 viewport;   ///< As it was last posted.
    bool is_fullscreen; ///< As last asked for, or as it has turned out.
};

static tw_window only_window;

static tw_visibility pump(void *user, const tw_settings *settings) {
    tw_window *window = user;
    if (settings->fullscreen != window->is_fullscreen)
        tw_js_request_fullscreen(settings->fullscreen);
    window->is_fullscreen = settings->fullscreen;
    tw_js_apply_fullscreen();
    return (tw_visibility){.is_visible = tw_js_is_visible()};
}

void tw_web_fullscreen(bool on) {
    const tw_run_state *run = only_window.run;
    only_window.is_fullscreen = on;
    tw_game_note_fullscreen(run->game, on);
    if (!run->is_driven)
        tw_game_post(run->game, &(tw_input_event){.kind = TW_INPUT_FULLSCREEN, .on = on});
}

static tw_presented present(void *user, tw_failure *failure) {
    return tw_renderer_present(((tw_window *)user)->renderer, failure);
}

static void follow_size(tw_window *window) {
    int size_px[2];
    tw_js_fit_canvas(size_px);
    tw_resize_viewport(window->run, size_px[0], size_px[1], &window->viewport);
}

/// Keys, the pointer and fingers were posted as they came.
static void post_events(void *user) {
    tw_window *window = user;
    follow_size(window);
    if (!window->run->is_driven)
        tw_web_devices_update();
}

static void poll_pads(void *user) {
    (void)user;
    tw_js_poll_pads();
}

tw_presenter tw_window_presenter(tw_window *window) {
    return (tw_presenter){
        .user = window,
        .pump = pump,
        .present = present,
        .post_events = post_events,
        .poll_pads = poll_pads,
    };
}

tw_renderer *tw_window_renderer(const tw_window *window) {
    return window->renderer;
}

static double fixed_aspect(const tw_game *game) {
    tw_screen_desc screen = tw_game_description(game)->screen;
    tw_vec2 size = tw_fit_screen(screen, 1, 1).size;
    return screen.scaling == TW_SCALE_EXPAND ? 0 : (double)size.x / (double)size.y;
}

tw_window *tw_window_open(const tw_window_desc *desc, tw_failure *failure) {
    assert(!only_window.run);
    if (!tw_js_has_canvas()) {
        tw_fail(failure, "the page gave the game no canvas; give it one, or run it --headless");
        return NULL;
    }
    tw_renderer *renderer =
        tw_renderer_open(&(tw_renderer_desc){.api = desc->api, .has_window = true}, failure);
    if (!renderer)
        return NULL;
    only_window = (tw_window){.run = desc->run, .renderer = renderer};
    if (!desc->run->is_driven)
        tw_web_devices_open(desc->run);
    tw_js_open_window(!desc->run->is_driven, fixed_aspect(desc->run->game));
    follow_size(&only_window);
    return &only_window;
}

bool tw_window_is_lost(tw_window *window) {
    (void)window;
    return false; // The renderer outlasts a lost context.
}

void tw_window_close(tw_window *window) {
    if (!window->run->is_driven)
        tw_web_devices_close();
    tw_renderer_destroy(window->renderer);
}
