// The game's state machine, and the order in which a step's changes are made.
#include "sim/game/internal.h"

const tw_state_desc *tw_state_desc_of(tw_state_id state) {
    static const tw_state_desc empty;
    const tw_state_desc *desc = state.hash ? tw_definition_find("state", state.hash) : NULL;
    return desc ? desc : &empty;
}

tw_state_id tw_state(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    return game ? game->progress.state : (tw_state_id){0};
}

tw_state_id tw_previous_state(void) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    return game ? game->progress.previous_state : (tw_state_id){0};
}

bool tw_in_state(const char *state) {
    uint64_t id = tw_definition_id("state", state);
    return id != 0 && tw_state().hash == id;
}

/// Why the change is refused, or NULL.
static const char *refusal(tw_game *game, tw_state_id from, tw_state_id to) {
    const tw_state_desc *old = tw_state_desc_of(from);
    if (!tw_names_allow(old->next, TW_COUNT(old->next), to.hash))
        return "it is not among the states that may follow";
    const tw_state_desc *desc = tw_state_desc_of(to);
    if (game->running.is_in_guard)
        return "a guard cannot ask for a state";
    game->running.is_in_guard = true;
    bool is_allowed = !desc->guard || desc->guard(tw_world_of(game, tw_current_scene(game)), from);
    game->running.is_in_guard = false;
    return is_allowed ? NULL : "its guard said no";
}

bool tw_change_state_with(const char *state, tw_change change) {
    tw_game *game = tw_game_for_change("tw_change_state");
    if (!game)
        return false;
    // An exit hook's request will follow the state that is on its way in.
    tw_state_id from = game->running.arriving.hash ? game->running.arriving : game->progress.state;
    tw_state_id to = {tw_definition_id("state", state)};
    if (!to.hash || to.hash == from.hash)
        return false;
    const char *reason = refusal(game, from, to);
    if (reason) {
        tw_log_once(TW_LOG_WARNING, "game", "the change from %s to %s is refused: %s",
                    from.hash ? tw_name_of(from) : "no state", state, reason);
        return false;
    }
    game->progress.state_request = tw_request_for(change);
    game->progress.state_request.state = to;
    return true;
}

void tw_restart_state(void) {
    tw_game *game = tw_game_for_change(__func__);
    if (game)
        game->progress.state_request = (tw_change_request){.is_made = true, .is_restart = true};
}

static void run_state_hook(tw_game *game, tw_state_id state, void (*hook)(tw_world *, tw_state_id),
                           tw_state_id other) {
    if (!hook)
        return;
    hook(tw_begin_system(game, tw_current_scene(game), tw_name_of(state)), other);
    tw_end_system(game);
}

void tw_state_exit(tw_game *game, tw_state_id to) {
    run_state_hook(game, game->progress.state, tw_state_desc_of(game->progress.state)->exit, to);
}

/// What becomes of the scene when the state changes. A scene that was asked for by name comes
/// first.
static tw_change_request scene_request_for(const tw_game *game, tw_change_request for_state,
                                           tw_change_request for_scene) {
    const tw_state_desc *desc = tw_state_desc_of(for_state.state);
    bool is_first = game->progress.current == 0;
    bool names_another =
        desc->scene && (is_first || !tw_is(tw_current_scene(game)->id, desc->scene));
    tw_change_request request = for_scene;
    if (!for_scene.is_made || for_scene.is_restart) {
        request = for_state;
        request.scene.hash = tw_name_hash(desc->scene);
        request.is_restart = !names_another && (for_state.is_restart || for_scene.is_restart);
        request.is_made = is_first || names_another || request.is_restart;
    }
    if (request.transition.kind == TW_TRANSITION_DEFAULT)
        request.transition = desc->transition;
    return request;
}

static void tell_scenes(tw_game *game, tw_state_id from, tw_state_id to) {
    int depth = 0;
    for (const tw_scene *scene = tw_current_scene(game); scene;
         scene = tw_scene_above(game, scene)) {
        const tw_scene_desc *desc = tw_scene_desc_of(game, scene);
        depth++;
        if (desc->state_changed) {
            desc->state_changed(tw_begin_system(game, scene, "state_changed"), from, to);
            tw_end_system(game);
        }
    }
    // A pause menu covers the subscenes that are up. Any other view stays beneath them.
    game->progress.state_depth = tw_state_desc_of(to)->pauses ? depth : 1;
}

static void change_state(tw_game *game, tw_change_request request, tw_change_request for_scene) {
    tw_progress *progress = &game->progress;
    tw_state_id from = progress->state;
    request.state = request.is_restart ? from : request.state;
    game->running.arriving = request.state;
    tw_state_exit(game, request.state);
    game->running.arriving = (tw_state_id){0};
    progress->previous_state = from;
    progress->state = request.state;

    for_scene = scene_request_for(game, request, for_scene);
    if (for_scene.is_made) {
        tw_scene_replace(game, for_scene);
    } else {
        tw_scene_give(game, tw_current_scene(game), request.arguments);
        tell_scenes(game, from, request.state);
    }
    tw_update_pauses(game);
    run_state_hook(game, request.state, tw_state_desc_of(request.state)->enter, from);
}

void tw_make_changes(tw_game *game) {
    tw_progress *progress = &game->progress;
    // Taken first, so that what the hooks ask for waits for the next step's end.
    tw_change_request for_state = progress->state_request;
    tw_change_request for_scene = progress->scene_request;
    progress->state_request = progress->scene_request = (tw_change_request){0};
    game->running.inherited_cause = game->running.change_cause;
    game->running.change_cause = 0;
    if (for_state.is_made)
        change_state(game, for_state, for_scene);
    else if (for_scene.is_made)
        tw_scene_replace(game, for_scene);
    game->running.inherited_cause = 0;
}
