// How a game's own code reaches its worlds and asks about them, and the reasons that one is paused.
#include "sim/game/internal.h"

tw_world *tw_game_world(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    return game ? tw_world_of(game, tw_own_scene(game)) : NULL;
}

tw_entity tw_game_entity(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    return game ? tw_own_scene(game)->self.entity : (tw_entity){0};
}

tw_world *tw_scene_world(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    return game && game->progress.current ? tw_world_of(game, tw_current_scene(game)) : NULL;
}

tw_world *tw_leaving_world(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    uint32_t leaving = game ? game->progress.leaving : 0;
    return leaving ? tw_store_world_at(game->store, leaving) : NULL;
}

static const tw_scene *scene_in(const tw_world *world) {
    static const tw_scene none;
    return world ? tw_game_of(world)->scenes.items[world->index] : &none;
}

tw_entity tw_scene_entity(const tw_world *world) {
    return scene_in(world)->self.entity;
}

tw_scene_id tw_scene_of(const tw_world *world) {
    return scene_in(world)->id;
}

tw_world *tw_world_beneath(const tw_world *world) {
    uint32_t beneath = scene_in(world)->beneath;
    return beneath ? tw_store_world_at(world->store, beneath) : NULL;
}

void tw_set_paused(tw_world *world, bool is_paused) {
    if (!tw_game_for_change(__func__) || !tw_may_change(world, __func__))
        return;
    if (scene_in(world)->role == TW_ROLE_GAME)
        tw_mistake("game", "the game's own world cannot be paused; pause tw_scene_world()");
    else
        tw_game_of(world)->scenes.items[world->index]->is_paused_by_request = is_paused;
}

bool tw_is_paused(const tw_world *world) {
    return scene_in(world)->paused_by != 0;
}

bool tw_is_paused_by(const tw_world *world, tw_pause reason) {
    return scene_in(world)->paused_by & (unsigned)reason;
}

static void set_pause(tw_game *game, tw_scene *scene, tw_pause reason, bool is_set) {
    if (is_set == ((scene->paused_by & (unsigned)reason) != 0))
        return;
    scene->paused_by ^= (unsigned)reason;
    const tw_scene_desc *desc = tw_scene_desc_of(game, scene);
    if (desc->pause_changed) {
        desc->pause_changed(tw_begin_system(game, scene, "pause_changed"), reason, is_set);
        tw_end_system(game);
    }
}

void tw_update_pauses(tw_game *game) {
    const tw_progress *progress = &game->progress;
    int paused_depth = tw_state_desc_of(progress->state)->pauses ? progress->state_depth : 0;
    bool by_system = progress->is_host_paused;
    int depth = 0;
    for (tw_scene *scene = tw_current_scene(game); scene; scene = tw_scene_above(game, scene)) {
        by_system |=
            tw_scene_desc_of(game, scene)->pauses_without_focus && !tw_viewport().has_focus;
        set_pause(game, scene, TW_PAUSE_PLAYER,
                  depth++ < paused_depth || scene->is_paused_by_request);
        set_pause(game, scene, TW_PAUSE_SYSTEM, by_system);
        set_pause(game, scene, TW_PAUSE_SUBSCENE, scene->above != 0);
    }
}
