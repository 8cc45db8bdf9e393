// Assets that are reloaded while a game runs. Each reload enters a step as a payload of its input,
// so that replays and rewinds see it at the same step; see assets/reloads.h.
#include "sim/game/internal.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

TW_ENGINE_ID(, tw_file_id);
TW_ENGINE_STRUCT(tw_reloaded, (tw_file_id, file));

bool tw_game_check_files(tw_game *game, int count) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return true;
    bool has_gone_round = tw_watcher_look(game->assets, count > 1 ? count : 1);
    if (has_gone_round && game->assets->watcher.has_changes) {
        tw_assets_reload_changed(game->assets);
        tw_typesetter_reload_changed(game->typesetter, game->assets);
    }
    tw_game_leave(game);
    return has_gone_round;
}

void tw_send_reloads(tw_game *game) {
    const tw_assets *assets = game->assets;
    uint32_t first = assets->reloads.count;
    while (first > 0 && assets->reloads.items[first - 1].generation > assets->generation)
        first--;
    for (uint32_t i = first; i < assets->reloads.count; i++) {
        const tw_reload *reload = &assets->reloads.items[i];
        tw_input_add_payload(game->input, TW_PAYLOAD_RELOAD, reload->generation, reload->name,
                             strlen(reload->name));
    }
}

void tw_receive_reload(tw_game *game, const char *file, uint64_t generation) {
    if (generation > game->assets->generation && generation <= INT32_MAX)
        game->assets->generation = (uint32_t)generation;
    tw_store_drop_caches(game->store);
    tw_emit(tw_world_of(game, tw_own_scene(game)),
            TW(tw_reloaded, .file = {tw_names_add(&game->context.names, file)}));
}
