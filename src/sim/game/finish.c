#include "sim/game/finish.h"

#include "sim/ecs/family.h"
#include "sim/game/views.h"
#include "sim/maps/refit.h"
#include "sim/save/saves.h"

void tw_remove_flagged(tw_game *game) {
    tw_begin_system(game, tw_current_scene(game), "a removing hook");
    for (uint32_t i = 0; i < game->store->awake_worlds.count; i++)
        tw_family_update_all(game->store->awake_worlds.items[i]);
    tw_store_remove_flagged(game->store);
    tw_end_system(game);
}

void tw_keep_containers(tw_game *game) {
    tw_heap *heap = &game->store->heap;
    tw_heap_keep(heap, TW_TYPE(tw_progress), &game->progress, 1);
    for (uint32_t i = 0; i < game->store->awake_worlds.count; i++) {
        tw_world *world = game->store->awake_worlds.items[i];
        tw_keep_scene(game, world);
        tw_refit_tile_sprites(world);
        tw_store_warn_of_needs(world);
    }
    tw_store_keep_containers(game->store);
    tw_game_set_time(game, tw_current_scene(game));
}

static void advance_transition(tw_game *game) {
    tw_progress *progress = &game->progress;
    if (progress->leaving && ++progress->transition_step >= tw_steps(progress->transition.seconds))
        tw_transition_finish(game);
}

static void run_errands_and_views(tw_game *game, tw_heard_music *music) {
    tw_run_errands(game);
    tw_update_pauses(game);
    tw_carry_music(game, music);
    if (game->store->flagged.count > 0)
        tw_remove_flagged(game);
    tw_show_views(game);
    if (game->store->flagged.count > 0)
        tw_remove_flagged(game);
}

void tw_finish_from(tw_game *game, tw_finish finish) {
    for (; finish.stage != TW_FINISHED; finish.stage++) {
        tw_saves_fork(game, &finish);
        switch (finish.stage) {
        case TW_FINISH_TRANSITION: advance_transition(game); break;
        case TW_FINISH_CHANGES: tw_make_changes(game); break;
        case TW_FINISH_ERRANDS: run_errands_and_views(game, &finish.music); break;
        default: tw_keep_containers(game);
        }
    }
}

void tw_finish_step(tw_game *game) {
    tw_finish finish = {.stage = TW_FINISH_TRANSITION};
    tw_note_music(game, &finish.music);
    tw_finish_from(game, finish);
}

// What this measures must not count as recorded, or a later step's measurement would be missing
// from its replay.
void tw_finish_again(tw_game *game, tw_finish finish) {
    tw_typesetter *setter = game->typesetter;
    const tw_answers recorded = setter->answers;
    const uint32_t payload_count = tw_input_latest(game->input)->payloads.count;
    const int stage_observer_count = game->observers.stage_count;
    const tw_stage_watcher watcher = game->watcher;
    game->watcher = (tw_stage_watcher){0};
    setter->answers = (tw_answers){.is_live = true};
    game->observers.stage_count = 0;
    game->context.activity = TW_IN_STEP;
    game->context.is_rerun = true;

    tw_finish_from(game, finish);

    game->context.is_rerun = false;
    game->context.activity = TW_IN_HOST;
    game->watcher = watcher;
    game->observers.stage_count = stage_observer_count;
    tw_input_drop_payloads(game->input, payload_count);
    tw_answers_free(&setter->answers);
    setter->answers = recorded;
}
