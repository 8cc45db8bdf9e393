// Finding scenes, and their life: opening, replacing, keeping and ending them. A game's requests
// for that wait in `tw_progress` until the step's finish.
#include "sim/ecs/history.h"
#include "sim/game/internal.h"
#include <assert.h>

// ---- Finding -----------------------------------------------------------------------------------

tw_scene *tw_game_edit_scene(tw_game *game, uint32_t index) {
    while (game->scenes.count <= index)
        *TW_PUSH(game->scenes) = TW_NEW(tw_scene);
    return game->scenes.items[index];
}

const tw_progress *tw_game_progress(const tw_game *game) {
    return &game->progress;
}

uint32_t tw_scene_count(const tw_game *game) {
    return game->scenes.count;
}

const tw_scene *tw_scene_record(const tw_game *game, uint32_t index) {
    assert(index < game->scenes.count);
    return game->scenes.items[index];
}

const tw_scene *tw_own_scene(const tw_game *game) {
    return game->scenes.items[0];
}

tw_scene *tw_current_scene(const tw_game *game) {
    return game->scenes.items[game->progress.current];
}

tw_scene *tw_scene_above(const tw_game *game, const tw_scene *scene) {
    return scene->above ? game->scenes.items[scene->above] : NULL;
}

int tw_stack_depth(const tw_game *game, tw_scene **top) {
    int depth = 1;
    for (*top = tw_current_scene(game); (*top)->above; *top = tw_scene_above(game, *top))
        depth++;
    return depth;
}

const tw_scene *tw_next_scene(const tw_game *game, const tw_scene *scene) {
    for (uint32_t i = scene->self.index + 1; i < game->scenes.count; i++)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            return game->scenes.items[i];
    return NULL;
}

tw_world *tw_world_of(const tw_game *game, const tw_scene *scene) {
    return tw_store_world_at(game->store, scene->self.index);
}

const tw_scene_desc *tw_scene_desc_of(const tw_game *game, const tw_scene *scene) {
    static const tw_scene_desc empty;
    if (scene->role == TW_ROLE_GAME)
        return &game->own_scene;
    const tw_scene_desc *desc =
        scene->id.hash ? tw_definition_find("scene", scene->id.hash) : game->desc.scene;
    return desc ? desc : &empty;
}

// ---- Arguments ---------------------------------------------------------------------------------

tw_any_list tw_any_list_of(const tw_value *values) {
    tw_any_list list = {0};
    for (; values && values->type; values++)
        tw_any_list_push(&list, tw_any_make(*values));
    return list;
}

void tw_scene_give(tw_game *game, const tw_scene *scene, tw_any_list arguments) {
    tw_value *values = tw_scratch(tw_value, tw_any_list_count(arguments) + 1);
    for (int i = 0; i < tw_any_list_count(arguments); i++)
        values[i] = tw_any_value(*tw_any_list_at(arguments, i));
    tw_add_values(tw_begin_system(game, scene, "a scene's arguments"), scene->self.entity, values);
    tw_end_system(game);
}

// ---- Opening and ending ------------------------------------------------------------------------

tw_scene *tw_scene_open(tw_game *game, tw_role role, tw_scene_id id, tw_any_list arguments) {
    tw_world *world = tw_store_open_world(game->store);
    tw_scene *scene = tw_game_edit_scene(game, world->index);
    assert(scene->role == TW_ROLE_NONE);
    tw_name name = role == TW_ROLE_GAME ? (tw_name){"game"} : (tw_name){"scene"};
    world->own = tw_spawn(world, TW_FROM(tw_name, &name));
    *scene = (tw_scene){role, id, .self = {world->index, world->own}, .arguments = arguments};
    return scene;
}

static void end_subscenes(tw_game *game, tw_scene *scene) {
    tw_scene *above = tw_scene_above(game, scene);
    if (!above)
        return;
    tw_deliver_waiting_result(game, above);
    tw_scene_end(game, above);
}

void tw_scene_end(tw_game *game, tw_scene *scene) {
    assert(scene->role != TW_ROLE_NONE);
    end_subscenes(game, scene);
    tw_run_system(game, scene, "exit", tw_scene_desc_of(game, scene)->exit);
    if (scene->role == TW_ROLE_GAME)
        game->layers->saves.autosave(game, true);
    tw_store_close_world(tw_begin_system(game, scene, "a removing hook"));
    tw_end_system(game);
    if (scene->beneath)
        game->scenes.items[scene->beneath]->above = 0;
    *scene = (tw_scene){.self.index = scene->self.index};
}

static void put_away(tw_game *game, tw_scene *scene, bool keep) {
    if (!keep) {
        tw_scene_end(game, scene);
        return;
    }
    tw_scene *namesake = tw_find_dormant(game, scene->id, scene->key);
    if (namesake)
        tw_scene_end(game, namesake);
    end_subscenes(game, scene);
    tw_run_system(game, scene, "suspend", tw_scene_desc_of(game, scene)->suspend);
    scene->role = TW_ROLE_DORMANT;
    scene->is_running = false;
    tw_note_dormant(game, scene);
    // Or its last motion would be drawn again when it resumes.
    tw_remember_transforms(tw_world_of(game, scene));
}

// ---- Replacing ---------------------------------------------------------------------------------

void tw_transition_finish(tw_game *game) {
    tw_progress *progress = &game->progress;
    if (!progress->leaving)
        return;
    put_away(game, game->scenes.items[progress->leaving], progress->keeps_leaving);
    progress->leaving = 0;
    progress->transition = (tw_transition){0};
    progress->transition_step = 0;
    progress->keeps_leaving = false;
}

static void leave_current(tw_game *game, const tw_change_request *request) {
    tw_progress *progress = &game->progress;
    assert(progress->current && !progress->leaving);
    if (request->transition.kind <= TW_CUT) {
        put_away(game, tw_current_scene(game), request->keep);
        return;
    }
    tw_current_scene(game)->role = TW_ROLE_LEAVING;
    progress->leaving = progress->current;
    progress->keeps_leaving = request->keep;
    progress->transition = request->transition;
    if (!(request->transition.seconds > 0))
        progress->transition.seconds = 0.5f;
}

void tw_scene_replace(tw_game *game, tw_change_request request) {
    tw_transition_finish(game);
    if (request.is_restart) {
        const tw_scene *old = tw_current_scene(game);
        request.scene = old->id;
        request.key = old->key;
        request.arguments = old->arguments;
    }
    bool is_first = game->progress.current == 0;
    if (!is_first)
        leave_current(game, &request);

    tw_scene *dormant =
        request.is_restart ? NULL : tw_find_dormant(game, request.scene, request.key);
    tw_scene *scene =
        dormant ? dormant : tw_scene_open(game, TW_ROLE_CURRENT, request.scene, request.arguments);
    scene->role = TW_ROLE_CURRENT;
    scene->key = request.key;
    tw_wake_world(tw_world_of(game, scene));
    if (is_first)
        scene->steps = game->progress.step;
    game->progress.current = scene->self.index;
    game->progress.state_depth = 1;

    const tw_scene_desc *desc = tw_scene_desc_of(game, scene);
    tw_scene_give(game, scene, request.arguments);
    tw_run_system(game, scene, dormant ? "resume" : "enter", dormant ? desc->resume : desc->enter);
}

// ---- Requests ----------------------------------------------------------------------------------

tw_change_request tw_request_for(tw_change change) {
    if ((unsigned)change.transition.kind > TW_SLIDE_DOWN) {
        tw_mistake("game", "%d is not a tw_transition_kind", (int)change.transition.kind);
        change.transition.kind = TW_CUT;
    }
    tw_thread_game->running.change_cause = tw_input_cause(tw_thread_game->input) - TW_NO_SEAT;
    return (tw_change_request){.is_made = true,
                               .arguments = tw_any_list_of(change.with),
                               .transition = change.transition,
                               .keep = change.keep,
                               .key = change.key};
}

void tw_change_scene_with(const char *scene, tw_change change) {
    tw_game *game = tw_game_for_change("tw_change_scene");
    tw_scene_id id = {game ? tw_definition_id("scene", scene) : 0};
    if (game && id.hash) {
        game->progress.scene_request = tw_request_for(change);
        game->progress.scene_request.scene = id;
    }
}

void tw_restart_scene(void) {
    tw_game *game = tw_game_for_change(__func__);
    if (game)
        game->progress.scene_request = (tw_change_request){.is_made = true, .is_restart = true};
}

static tw_scene *dormant_named(const tw_game *game, const char *scene, int key) {
    tw_scene_id id = {game ? tw_definition_id("scene", scene) : 0};
    return id.hash ? tw_find_dormant(game, id, key) : NULL;
}

tw_world *tw_dormant_world(const char *scene, int key) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    const tw_scene *dormant = dormant_named(game, scene, key);
    return dormant ? tw_world_of(game, dormant) : NULL;
}

static void discard(tw_game *game, const tw_scene *scene) {
    if (scene && scene->role == TW_ROLE_DORMANT)
        tw_errands_push(&game->progress.queued,
                        (tw_queued_change){.kind = TW_QUEUED_DISCARD, .world = scene->self});
}

void tw_discard_scene(const char *scene, int key) {
    tw_game *game = tw_game_for_change(__func__);
    discard(game, dormant_named(game, scene, key));
}

void tw_discard_dormant_scenes(void) {
    tw_game *game = tw_game_for_change(__func__);
    for (uint32_t i = 0; game && i < game->scenes.count; i++)
        discard(game, game->scenes.items[i]);
}
