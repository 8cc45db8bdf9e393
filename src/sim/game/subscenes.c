// Presenting and dismissing subscenes. These requests, and those to discard a kept scene, wait in
// one queue for the step's finish.
#include "sim/game/internal.h"

enum {
    MAX_SUBSCENES = 64
};

void tw_present_with(const char *scene, const tw_value *arguments) {
    tw_game *game = tw_game_for_change("tw_present");
    tw_scene_id id = {game ? tw_definition_id("scene", scene) : 0};
    if (game && id.hash)
        tw_errands_push(&game->progress.queued,
                        (tw_queued_change){TW_QUEUED_PRESENT, id, game->running.scene->self,
                                           tw_any_list_of(arguments)});
}

void tw_dismiss_with(tw_world *world, tw_value result) {
    tw_game *game = tw_game_for_change("tw_dismiss");
    if (!game || !tw_may_change(world, "tw_dismiss"))
        return;
    const tw_scene *scene = game->scenes.items[world->index];
    if (scene->role != TW_ROLE_SUBSCENE) {
        tw_mistake("game", "tw_dismiss needs the world of a subscene");
        return;
    }
    tw_errands_push(&game->progress.queued,
                    (tw_queued_change){.kind = TW_QUEUED_DISMISS,
                                       .world = scene->self,
                                       .values = tw_any_list_of(TW_VALUES(result))});
}

/// NULL if that world has ended.
static tw_scene *resolve(const tw_game *game, tw_world_ref ref) {
    tw_scene *scene = game->scenes.items[ref.index];
    return scene->role != TW_ROLE_NONE && tw_same(scene->self.entity, ref.entity) ? scene : NULL;
}

static void present(tw_game *game, const tw_queued_change *change) {
    tw_scene *top;
    if (tw_stack_depth(game, &top) > MAX_SUBSCENES) {
        tw_mistake("game", "%s is not presented: %d subscenes are stacked already",
                   tw_name_of(change->scene), MAX_SUBSCENES);
        return;
    }
    tw_scene *scene = tw_scene_open(game, TW_ROLE_SUBSCENE, change->scene, change->values);
    scene->presenter = change->world;
    scene->beneath = top->self.index;
    top->above = scene->self.index;
    tw_scene_give(game, scene, change->values);
    tw_update_pauses(game);
    tw_run_system(game, scene, "enter", tw_scene_desc_of(game, scene)->enter);
}

static void emit_all(tw_world *world, tw_any_list events) {
    TW_EACH_IN(tw_any_list, event, events)
        tw_emit(world, tw_any_value(*event));
}

static void dismiss(tw_game *game, tw_scene *scene, tw_any_list results) {
    const tw_scene *presenter = resolve(game, scene->presenter);
    tw_world *receiver =
        tw_world_of(game, presenter ? presenter : game->scenes.items[scene->beneath]);
    tw_scene_end(game, scene);
    emit_all(receiver, results);

    tw_scene *top;
    int depth = tw_stack_depth(game, &top);
    if (depth < game->progress.state_depth)
        game->progress.state_depth = depth;
}

void tw_deliver_waiting_result(tw_game *game, const tw_scene *scene) {
    const tw_scene *presenter = resolve(game, scene->presenter);
    TW_EACH_IN(tw_errands, change, game->progress.queued) {
        if (presenter && change->kind == TW_QUEUED_DISMISS &&
            resolve(game, change->world) == scene) {
            emit_all(tw_world_of(game, presenter), change->values);
            return;
        }
    }
}

void tw_make_queued_changes(tw_game *game) {
    // What the hooks of these changes ask for waits for the next step's end.
    tw_errands queue = game->progress.queued;
    game->progress.queued = (tw_errands){0};
    TW_EACH_IN(tw_errands, change, queue) {
        tw_scene *scene = resolve(game, change->world);
        if (change->kind == TW_QUEUED_PRESENT)
            present(game, change);
        else if (change->kind == TW_QUEUED_DISMISS && scene)
            dismiss(game, scene, change->values);
        else if (scene && scene->role == TW_ROLE_DORMANT)
            tw_scene_end(game, scene);
    }
}
