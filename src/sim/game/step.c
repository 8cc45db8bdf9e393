// One step, stage by stage; what a live step does around that; and a game's start and end.
#include "sim/ecs/history.h"
#include "sim/game/internal.h"
#include "sim/reflect/encoding/encoding.h"
#include <assert.h>

// ---- Taking the input apart --------------------------------------------------------------------

/// A copy in scratch memory, with a final 0.
static const char *text_of(const tw_step_input *input, const tw_payload *payload) {
    const char *bytes = payload->size ? (const char *)tw_payload_bytes(input, payload) : "";
    return tw_format("%.*s", (int)(payload->size & INT32_MAX), bytes);
}

static void receive_message(tw_game *game, const tw_step_input *input, const tw_payload *payload) {
    tw_value message = tw_decode(tw_payload_bytes(input, payload), payload->size);
    if (message.type && message.type->kind == TW_KIND_STRUCT)
        tw_emit(tw_world_of(game, tw_own_scene(game)), message);
    else
        tw_mistake("game", "a message is skipped: it is damaged, or of an unknown type");
}

/// The other kinds are taken in `simulate`: text measurements, and what the saves receive. A hook
/// that measures text adds a payload, which may move the others, so no pointer to one is kept.
static void receive_payloads(tw_game *game, const tw_step_input *input) {
    bool has_reloads = false;
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload payload = input->payloads.items[i];
        if (payload.kind == TW_PAYLOAD_RELOAD && payload.size > 0) {
            tw_receive_reload(game, text_of(input, &payload), payload.key);
            has_reloads = true;
        }
    }
    if (has_reloads)
        game->layers->reconcile_maps(game);
    for (uint32_t i = 0; i < input->payloads.count; i++)
        if (input->payloads.items[i].kind == TW_PAYLOAD_EDIT)
            game->layers->apply_edit(game, text_of(input, &input->payloads.items[i]));
    for (uint32_t i = 0; i < input->payloads.count; i++)
        if (input->payloads.items[i].kind == TW_PAYLOAD_MESSAGE)
            receive_message(game, input, &input->payloads.items[i]);
    tw_end_stage(game, "the step's input");
}

static void take_input(tw_game *game, const tw_step_input *input) {
    tw_input_apply(game->input, input);
    receive_payloads(game, input);
    tw_system_pause pause;
    tw_world *own = tw_begin_system(game, tw_own_scene(game), "the system's pause");
    while (tw_read_type(own, TW_TYPE(tw_system_pause), &pause))
        game->progress.is_host_paused = pause.is_paused;
    tw_end_system(game);
    tw_update_pauses(game);
}

/// Takes in the saves' answers, and returns whether they have loaded a slot. Such a step runs
/// no system, so that it ends as the step that saved the slot did.
static bool load_instead(tw_game *game, const tw_step_input *input) {
    const uint64_t steps_run = tw_steps_run(game) + 1;
    const tw_lasting_requests before = tw_lasting_requests_of(game);
    tw_loading loading = game->layers->saves.receive(game, input);
    if (loading == TW_NOT_LOADED)
        return false;
    assert(loading != TW_NOT_LOADED_DAMAGED);
    game->steps_set_back = steps_run - game->progress.step;
    tw_renew_lasting_requests(game, &before);
    receive_payloads(game, input);
    if (loading == TW_LOADED_WITH_CHANGES) {
        tw_remove_flagged(game);
        tw_finish_step(game);
    } else {
        tw_keep_containers(game);
    }
    return true;
}

// ---- The step ----------------------------------------------------------------------------------

/// Only worlds that are awake are looked at, so kept scenes add nothing to a step's cost.
static void visit_worlds_in_play(const tw_game *game, void (*visit)(tw_world *world)) {
    tw_world *world;
    for (uint32_t i = 0; (world = tw_store_awake_world(game->store, i)); i++)
        if (tw_is_in_play(game->scenes.items[world->index]))
            visit(world);
}

static void begin_step(tw_game *game) {
    game->context.step = ++game->progress.step;
    tw_heap_sweep(tw_store_heap(game->store));
    visit_worlds_in_play(game, tw_remember_transforms);
}

static void run_viewport_hooks(tw_game *game) {
    if (!tw_input_viewport_changed(game->input))
        return;
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        tw_run_system(game, scene, "viewport_changed",
                      tw_scene_desc_of(game, scene)->viewport_changed);
}

static void update_state(tw_game *game) {
    const tw_state_id state = game->progress.state;
    void (*update)(tw_world *) = tw_state_desc_of(state)->update;
    if (update)
        tw_run_system(game, tw_current_scene(game), tw_name_of(state), update);
}

/// A function of the state and `input` alone, if that `is_measured`. Otherwise the step asks the
/// host for text measurements, and adds them to its input.
static void simulate(tw_game *game, const tw_step_input *input, bool is_measured) {
    game->context.activity = TW_IN_STEP;
    game->context.step = game->progress.step + 1;
    tw_typesetter_begin_step(game->typesetter, tw_text_step(game) + 1, is_measured ? input : NULL);
    if (load_instead(game, input))
        return;

    begin_step(game);
    take_input(game, input);
    tw_choose_running_worlds(game);
    tw_end_stage(game, "the step's start");

    run_viewport_hooks(game);
    tw_give_views_input(game);
    update_state(game);
    for (tw_phase phase = TW_PHASE_UPDATE; phase <= TW_PHASE_FINISH; phase++)
        tw_run_phase(game, phase);
    tw_advance_still_sounds(game);

    tw_remove_flagged(game);
    visit_worlds_in_play(game, tw_events_age);
    tw_finish_step(game);
    tw_end_stage(game, TW_LAST_STAGE);
}

void tw_game_step_live(tw_game *game, tw_step_input *used) {
    const tw_save_hooks *saves = &game->layers->saves;
    saves->serve(game); // What the first enter hooks and the frame hooks have asked for.
    if (!tw_game_enter(game, "tw_game_step", TW_IN_HOST))
        return;
    tw_serve_requests(game);
    const bool is_measured = game->pending.is_measured;
    const tw_step_input *input = tw_gather_input(game);
    game->has_stepped = true;
    game->assets->is_preloading = false;

    tw_notify_before_step(game, input);
    simulate(game, input, is_measured);
    tw_notify_after_step(game, input);

    if (used)
        tw_step_input_copy(used, input);
    tw_serve_requests(game);
    saves->autosave(game, false);
    tw_assets_collect(game->assets);
    tw_game_leave(game);
    saves->serve(game);
}

void tw_game_step(tw_game *game) {
    tw_game_step_live(game, NULL);
}

void tw_game_step_again(tw_game *game, const tw_step_input *input) {
    if (!tw_game_enter(game, __func__, TW_IN_STEP))
        return;
    game->context.is_rerun = true;
    simulate(game, input, true);
    game->context.is_rerun = false;
    tw_game_leave(game);
}

uint64_t tw_steps_run(const tw_game *game) {
    return game->progress.step + game->steps_set_back;
}

uint64_t tw_text_step(const tw_game *game) {
    return tw_steps_run(game) + game->adopted.text_steps_ahead;
}

// ---- The start and the end ---------------------------------------------------------------------

void tw_game_start(tw_game *game, const tw_step_input *opening) {
    assert(game->is_busy && game->scenes.count == 0);
    tw_typesetter_begin_step(game->typesetter, game->progress.step, opening);
    const tw_scene *own = tw_scene_open(game, TW_ROLE_GAME, (tw_scene_id){0}, (tw_any_list){0});
    tw_store_commit(game->store);
    game->progress.state_request =
        (tw_change_request){.is_made = true, .state = {tw_name_hash(game->desc.state)}};

    game->layers->saves.before_enter(game);
    tw_run_system(game, own, "enter", game->desc.enter);
    tw_take_opening_requests(game);
    game->layers->saves.after_enter(game);

    tw_finish_step(game);
    tw_step_input_copy(&game->opening.input, opening ? opening : tw_input_latest(game->input));
}

void tw_game_end(tw_game *game) {
    assert(game->is_busy);
    tw_heap_sweep(tw_store_heap(game->store));
    game->running.ignores_changes = true;
    tw_state_exit(game, (tw_state_id){0});
    tw_transition_finish(game);
    tw_scene_end(game, tw_current_scene(game));
    game->progress.current = 0;
    for (uint32_t i = game->scenes.count; i-- > 0;)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            tw_scene_end(game, game->scenes.items[i]);
    tw_serve_requests(game);
}
