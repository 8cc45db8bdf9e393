// Polls the game's files in rounds, a few in each frame, so that many files cause no stutter.
#include "host/dev/hot_reload.h"

#include "base/memory.h"
#include <SDL3/SDL_timer.h>

enum {
    /// From the end of one round to the start of the next: how long a file must stay as it is.
    REST_NS = 100 * 1000 * 1000,
    BUDGET_NS = 500 * 1000, ///< For one call.
};

struct tw_hot_reload {
    uint64_t next_round_ns;
    tw_shader_watch *shaders;
};

tw_hot_reload *tw_hot_reload_create(void) {
    tw_hot_reload *reload = TW_NEW(tw_hot_reload);
    reload->shaders = tw_shader_watch_create();
    return reload;
}

void tw_hot_reload_destroy(tw_hot_reload *reload) {
    if (reload)
        tw_shader_watch_destroy(reload->shaders);
    tw_free(reload);
}

void tw_hot_reload_poll(tw_hot_reload *reload, tw_game *game) {
    uint64_t started_ns = SDL_GetTicksNS();
    if (!reload || started_ns < reload->next_round_ns)
        return;
    while (!tw_game_check_files(game, 1))
        if (SDL_GetTicksNS() - started_ns > BUDGET_NS)
            return;
    tw_shader_watch_poll(reload->shaders, game);
    reload->next_round_ns = SDL_GetTicksNS() + REST_NS;
}
