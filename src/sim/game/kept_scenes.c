// Scenes that are kept dormant. A game may keep thousands, so no step and no change of scene looks
// at them all.
#include "sim/game/internal.h"

/// From an id and a key to the index of the scene that last became dormant with them. It belongs to
/// the game's own world, so a restore or a load has it built again.
typedef tw_map tw_dormant_scenes;

static uint64_t hash_of(tw_scene_id id, int key) {
    return tw_hash_bytes(&key, sizeof key, id.hash);
}

static void list_dormant(const tw_world *own, tw_dormant_scenes *index) {
    const tw_game *game = tw_game_of(own);
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        const tw_scene *scene = game->scenes.items[i];
        if (scene->role == TW_ROLE_DORMANT)
            tw_map_put(index, hash_of(scene->id, scene->key), i);
    }
}
TW_CACHE(tw_dormant_scenes, list_dormant, tw_map_free);

static tw_dormant_scenes *index_of(const tw_game *game) {
    // The sync test blames the cache that was used last, which should be one of the game's.
    const tw_world *own = tw_store_world_at(game->store, 0);
    const char *last_cache = own->context->last_cache;
    tw_dormant_scenes *index = tw_cache(own, tw_dormant_scenes);
    own->context->last_cache = last_cache;
    return index;
}

tw_scene *tw_find_dormant(const tw_game *game, tw_scene_id id, int key) {
    uint32_t index = tw_map_get(index_of(game), hash_of(id, key));
    tw_scene *scene = index != TW_MISSING ? game->scenes.items[index] : NULL;
    bool is_still_there =
        scene && scene->role == TW_ROLE_DORMANT && scene->id.hash == id.hash && scene->key == key;
    return is_still_there ? scene : NULL;
}

void tw_note_dormant(const tw_game *game, const tw_scene *scene) {
    tw_dormant_scenes *index = index_of(game);
    tw_map_put(index, hash_of(scene->id, scene->key), scene->self.index);
    // It forgets no scene by itself, and a game may use ever new keys.
    if (index->count > 4 * game->scenes.count + 64)
        tw_invalidate(tw_store_world_at(game->store, 0), tw_dormant_scenes);
}
