// Running the game's code: which systems run in a step, and in what order.
#include "sim/game/internal.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <string.h>

void tw_game_set_time(tw_game *game, const tw_scene *scene) {
    // The game's own systems see the current scene's time.
    scene = scene->role == TW_ROLE_GAME ? tw_current_scene(game) : scene;
    game->context.step = game->progress.step;
    game->time = tw_step_time_at(game->desc.steps_per_second, game->progress.step, scene->steps);
    game->time.is_scene_still = !scene->is_running;
}

tw_world *tw_begin_system(tw_game *game, const tw_scene *scene, const char *name) {
    assert(game->is_busy && scene->role != TW_ROLE_NONE);
    // Scenes that follow one another are one group of readers, so that a system which they share
    // sees each of the game's events once.
    bool is_scene = scene->role != TW_ROLE_GAME && scene->role != TW_ROLE_SUBSCENE;
    game->context.reader_group = is_scene ? TW_ROLE_CURRENT : scene->role;
    tw_game_set_time(game, scene);
    game->running.scene = scene;
    game->context.system = name;
    tw_input_set_cause(game->input, game->running.inherited_cause + TW_NO_SEAT);
    return tw_world_of(game, scene);
}

void tw_end_system(tw_game *game) {
    tw_store_commit(game->store);
    if (game->context.system)
        tw_end_stage(game, game->context.system);
    game->running.scene = NULL;
    game->context.system = NULL;
}

void tw_run_system(tw_game *game, const tw_scene *scene, const char *name,
                   void (*run)(tw_world *)) {
    if (!run)
        return;
    run(tw_begin_system(game, scene, name));
    tw_end_system(game);
}

static int by_order_and_name(const void *a, const void *b, const void *user) {
    const tw_registered *x = *(const tw_registered *const *)a;
    const tw_registered *y = *(const tw_registered *const *)b;
    (void)user;
    return x->hooks.order != y->hooks.order ? (x->hooks.order < y->hooks.order ? -1 : 1)
                                            : strcmp(x->type->name, y->type->name);
}

void tw_list_component_systems(tw_game *game) {
    for (uint32_t i = 1; i < tw_store_type_count(game->store); i++) {
        const tw_registered *entry = tw_store_type(game->store, i);
        if (entry->hooks.update || entry->hooks.draw)
            *TW_PUSH(game->active_types) = entry;
    }
    tw_sort(game->active_types.items, (int)game->active_types.count, by_order_and_name, NULL);
}

/// What a scene's hook says of whether systems run, or `usual` if it has none.
static bool ask(tw_game *game, const tw_scene *scene, bool (*hook)(const tw_world *), bool usual) {
    if (!hook)
        return usual;
    bool answer = hook(tw_begin_system(game, scene, "a scene's choice of systems"));
    tw_end_system(game);
    return answer;
}

static bool is_covered_subscene(const tw_scene *scene) {
    return scene->role == TW_ROLE_SUBSCENE && scene->above;
}

static void set_running(tw_game *game, tw_scene *scene, bool is_running) {
    tw_world_of(game, scene)->events.stands_still = !is_running;
    scene->is_running = is_running;
    scene->steps += is_running;
}

static void choose_in_stack(tw_game *game, tw_scene *base, bool may_run) {
    for (tw_scene *scene = base; scene; scene = tw_scene_above(game, scene))
        set_running(game, scene,
                    may_run && !is_covered_subscene(scene) &&
                        ask(game, scene, tw_scene_desc_of(game, scene)->runs_own_systems,
                            !scene->paused_by));
}

void tw_choose_running_worlds(tw_game *game) {
    const tw_progress *progress = &game->progress;
    bool game_runs = !tw_current_scene(game)->paused_by;
    for (const tw_scene *scene = tw_current_scene(game); scene; scene = tw_scene_above(game, scene))
        game_runs = ask(game, scene, tw_scene_desc_of(game, scene)->runs_game_systems, game_runs);
    set_running(game, game->scenes.items[0], game_runs);
    if (progress->leaving)
        choose_in_stack(game, game->scenes.items[progress->leaving],
                        progress->transition.old_scene_runs);
    choose_in_stack(game, tw_current_scene(game), true);
}

static void run_world(tw_game *game, const tw_scene *scene, tw_phase phase) {
    for (const tw_system *system = tw_scene_desc_of(game, scene)->systems; system && system->run;
         system++)
        if (system->phase == phase && (scene->is_running || system->while_paused) &&
            tw_names_allow(system->states, TW_COUNT(system->states), game->progress.state.hash))
            tw_run_system(game, scene, system->name, system->run);

    for (uint32_t i = 0; scene->is_running && i < game->active_types.count; i++) {
        const tw_registered *entry = game->active_types.items[i];
        if (entry->hooks.update && entry->hooks.phase == phase &&
            tw_world_has_any(tw_world_of(game, scene), entry->type->index_))
            tw_run_system(game, scene, entry->type->name, entry->hooks.update);
    }
}

static void run_stack(tw_game *game, const tw_scene *base, tw_phase phase) {
    for (const tw_scene *scene = base; scene; scene = tw_scene_above(game, scene))
        if (!is_covered_subscene(scene))
            run_world(game, scene, phase);
}

/// A scene that is leaving sees no buttons, and cannot ask for changes.
static void run_leaving_stack(tw_game *game, tw_phase phase) {
    tw_input_state *input = tw_input_get_state(game->input);
    const tw_input_state real = *input;
    tw_input_state_make_quiet(input, &real);
    game->running.ignores_changes = true;
    run_stack(game, game->scenes.items[game->progress.leaving], phase);
    game->running.ignores_changes = false;
    *input = real;
}

void tw_run_phase(tw_game *game, tw_phase phase) {
    run_world(game, game->scenes.items[0], phase);
    if (game->progress.leaving && game->progress.transition.old_scene_runs)
        run_leaving_stack(game, phase);
    run_stack(game, tw_current_scene(game), phase);
}
