// One step; and a game's start and end, which finish as a step does.
#include "sim/assets/assets.h"
#include "sim/ecs/history.h"
#include "sim/game/finish.h"
#include "sim/game/reloads.h"
#include "sim/game/scenes.h"
#include "sim/game/views.h"
#include "sim/paths/edits.h"
#include "sim/save/saves.h"
#include "sim/text/setter.h"

void tw_game_start(tw_game *game) {
    const tw_scene *own = tw_scene_open(game, TW_ROLE_GAME, (tw_scene_id){0}, (tw_any_list){0});
    tw_store_commit(game->store);
    game->progress.state_wish =
        (tw_wish){.is_made = true, .state = {tw_name_hash(game->desc.state)}};
    tw_saves_receive_opening(game);
    tw_run_system(game, own, "enter", game->desc.enter);
    tw_standing_take_opening(game);
    tw_saves_receive_volumes(game);
    tw_finish_step(game);
}

void tw_game_end(tw_game *game) {
    tw_heap_sweep(&game->store->heap);
    game->is_muted = true;
    tw_state_exit(game, (tw_state_id){0});
    tw_transition_finish(game);
    tw_scene_end(game, tw_current_scene(game));
    game->progress.current = 0;
    for (uint32_t i = game->scenes.count; i-- > 0;)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            tw_scene_end(game, game->scenes.items[i]);
}

static void receive_payloads(tw_game *game, const tw_step_input *input) {
    tw_receive_reloads(game, input);
    tw_receive_edits(game, input);
    tw_receive_messages(game, input);
    tw_end_stage(game, "the step's input");
}

static void take_input(tw_game *game, const tw_step_input *input) {
    tw_input_apply(game->input, input);
    receive_payloads(game, input);
    tw_system_pause pause;
    tw_world *own = tw_begin_system(game, game->scenes.items[0], "the system's pause");
    while (tw_read_type(own, TW_TYPE(tw_system_pause), &pause))
        game->progress.is_host_paused = pause.is_paused;
    tw_end_system(game);
    tw_update_pauses(game);
}

/// A step that loads a slot does no more, so that it ends as the step that saved it did.
static bool load_instead(tw_game *game, const tw_step_input *input) {
    tw_loading loading = tw_saves_receive(game, input);
    if (loading == TW_NOT_LOADED)
        return false;
    receive_payloads(game, input);
    if (loading == TW_LOADED_WITH_CHANGES) {
        tw_remove_flagged(game);
        tw_finish_step(game);
    } else {
        tw_keep_containers(game);
    }
    return true;
}

static void age_events(tw_world *world) {
    tw_events_age(&world->events);
}

static void simulate(tw_game *game, const tw_step_input *input) {
    game->context.activity = TW_IN_STEP;
    game->context.step = game->progress.step + 1;
    tw_typesetter_begin_step(game->typesetter, tw_steps_run(game) + 1,
                             game->context.is_rerun || game->is_measured ? input : NULL);
    if (load_instead(game, input))
        return;
    game->context.step = ++game->progress.step;
    tw_heap_sweep(&game->store->heap);
    tw_visit_worlds_in_play(game, tw_remember_transforms);

    take_input(game, input);
    tw_choose_running_worlds(game);
    tw_end_stage(game, "the step's start");
    for (uint32_t i = 0; tw_input_viewport_changed(game->input) && i < game->scenes.count; i++)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            tw_run_system(game, game->scenes.items[i], "viewport_changed",
                          tw_scene_desc_of(game, game->scenes.items[i])->viewport_changed);

    tw_give_views_input(game);
    const tw_state_desc *state = tw_state_desc_of(game->progress.state);
    if (state->update)
        tw_run_system(game, tw_current_scene(game), tw_name_of(game->progress.state),
                      state->update);
    for (tw_phase phase = TW_PHASE_UPDATE; phase <= TW_PHASE_FINISH; phase++)
        tw_run_phase(game, phase);
    tw_advance_still_sounds(game);

    tw_remove_flagged(game);
    tw_visit_worlds_in_play(game, age_events);
    tw_finish_step(game);
    tw_end_stage(game, "the step's finish");
}

void tw_game_supply_input(tw_game *game, const tw_step_input *input, bool is_measured) {
    tw_step_input_copy(&game->supplied, input);
    game->is_supplied = true;
    game->is_measured = is_measured;
}

static const tw_step_input *next_input(tw_game *game) {
    if (game->is_supplied || game->ignores_devices)
        tw_send_messages(game); // They are replaced with the rest.
    if (game->is_supplied)
        return tw_input_substitute(game->input, &game->supplied, game->is_measured);
    const tw_step_input *input = tw_input_next(game->input);
    tw_send_posted(game);
    tw_send_reloads(game);
    tw_send_messages(game);
    return input;
}

void tw_game_step_live(tw_game *game, tw_step_input *used) {
    tw_visit visit;
    tw_saves_serve(game); // What the first enter hooks and the frame hooks have asked for.
    if (!tw_game_enter(game, "tw_game_step", TW_IN_HOST, &visit))
        return;
    tw_serve_requests(game);
    const tw_step_input *input = next_input(game);
    tw_saves_send(game);
    game->has_stepped = true;
    game->assets->is_preloading = false;
    tw_notify_before_step(game, input);
    if (game->tap)
        game->tap->before(game->tap, input);
    simulate(game, input);
    game->is_supplied = game->is_measured = false;
    tw_notify_after_step(game, input);
    if (game->tap)
        game->tap->after(game->tap, input);
    if (used)
        tw_step_input_copy(used, input);
    tw_serve_requests(game);
    tw_saves_keep_up(game, false);
    tw_assets_collect(game->assets);
    tw_game_leave(game, &visit);
    tw_saves_serve(game);
}

void tw_game_step(tw_game *game) {
    tw_game_step_live(game, NULL);
}

void tw_game_step_again(tw_game *game, const tw_step_input *input) {
    tw_visit visit;
    if (!tw_game_enter(game, __func__, TW_IN_STEP, &visit))
        return;
    game->context.is_rerun = true;
    simulate(game, input);
    game->context.is_rerun = false;
    tw_game_leave(game, &visit);
}
