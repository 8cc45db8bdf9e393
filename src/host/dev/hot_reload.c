#include "host/dev/hot_reload.h"

#include "base/memory.h"
#include "host/dev/shader_watch.h"
#include <SDL3/SDL_timer.h>

enum {
    /// From the end of one round to the start of the next: how long a file must stay as it is.
    REST_NS = 100 * 1000 * 1000,
    BUDGET_NS = 500 * 1000,
};

struct tw_reloading {
    uint64_t next_round_ns;
    tw_shader_watch *shaders;
};

// Written before any game runs, and read-only afterwards.
static bool is_development;

void tw_enable_reloading(void) {
    is_development = true;
}

tw_reloading *tw_reloading_create(const tw_options *options) {
    if (!is_development || options->is_headless || tw_options_are_driven(options))
        return NULL;
    tw_reloading *reloading = TW_NEW(tw_reloading);
    reloading->shaders = tw_shader_watch_create();
    return reloading;
}

void tw_reloading_destroy(tw_reloading *reloading) {
    if (reloading)
        tw_shader_watch_destroy(reloading->shaders);
    tw_free(reloading);
}

void tw_reloading_poll(tw_reloading *reloading, tw_game *game) {
    uint64_t started_ns = SDL_GetTicksNS();
    if (!reloading || started_ns < reloading->next_round_ns)
        return;
    while (!tw_game_check_files(game, 1))
        if (SDL_GetTicksNS() - started_ns > BUDGET_NS)
            return;
    tw_shader_watch_poll(reloading->shaders, game);
    reloading->next_round_ns = SDL_GetTicksNS() + REST_NS;
}
