// A step's finish: the changes of state, scene and subscene that it asked for, the views' layout,
// and the containers that it keeps. It runs in stages, so that a save can run the rest again.
#include "sim/game/internal.h"
#include "sim/reflect/values.h"
#include <assert.h>

void tw_remove_flagged(tw_game *game) {
    tw_begin_system(game, tw_current_scene(game), "a removing hook");
    tw_world *world;
    for (uint32_t i = 0; (world = tw_store_awake_world(game->store, i)); i++)
        tw_family_update_all(world);
    tw_store_remove_flagged(game->store);
    tw_end_system(game);
}

void tw_keep_containers(tw_game *game) {
    tw_heap_keep(tw_store_heap(game->store), TW_TYPE(tw_progress), &game->progress, 1);
    tw_world *world;
    for (uint32_t i = 0; (world = tw_store_awake_world(game->store, i)); i++) {
        tw_scene *scene = game->scenes.items[world->index];
        tw_world_keep(world, TW_TYPE(tw_scene), scene);
        if (tw_is_in_play(scene)) // The next step must come to it, even if nothing writes to it.
            tw_wake_world(world);
        game->layers->reconcile_tile_sprites(world);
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

static void run_subscenes_and_views(tw_game *game, tw_heard_music *music) {
    tw_make_queued_changes(game);
    tw_update_pauses(game);
    tw_carry_music(game, music);
    if (tw_store_has_flagged(game->store))
        tw_remove_flagged(game);
    tw_show_views(game);
    if (tw_store_has_flagged(game->store))
        tw_remove_flagged(game);
}

static void finish_from(tw_game *game, tw_finish *finish) {
    for (; finish->stage != TW_FINISHED; finish->stage++) {
        game->layers->saves.before_finish_stage(game, finish);
        switch (finish->stage) {
        case TW_FINISH_TRANSITION: advance_transition(game); break;
        case TW_FINISH_CHANGES: tw_make_changes(game); break;
        case TW_FINISH_SUBSCENES_AND_VIEWS: run_subscenes_and_views(game, &finish->music); break;
        default: tw_keep_containers(game);
        }
    }
}

void tw_finish_step(tw_game *game) {
    tw_finish finish = {.stage = TW_FINISH_TRANSITION};
    tw_note_music(game, &finish.music);
    finish_from(game, &finish);
}

tw_asked_changes tw_changes_asked(const tw_game *game) {
    const tw_progress *progress = &game->progress;
    return (tw_asked_changes){progress->state_request, progress->scene_request,
                              tw_errands_count(progress->queued)};
}

static uint64_t hash_changes(const tw_game *game, const tw_asked_changes *changes) {
    const tw_progress only_them = {.state_request = changes->state,
                                   .scene_request = changes->scene};
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_ALL, tw_store_heap(game->store));
    tw_hash_values(&hasher, TW_TYPE(tw_progress), &only_them, 1);
    return tw_hasher_flush(&hasher);
}

bool tw_changes_differ(const tw_game *game, const tw_asked_changes *earlier) {
    const tw_asked_changes now = tw_changes_asked(game);
    return now.queued_count != earlier->queued_count ||
           hash_changes(game, &now) != hash_changes(game, earlier);
}

void tw_finish_again(tw_game *game, tw_finish finish, const tw_asked_changes *kept) {
    assert(game->is_busy && game->context.activity == TW_IN_HOST);
    game->progress.state_request = kept->state;
    game->progress.scene_request = kept->scene;
    tw_errands_resize(&game->progress.queued, kept->queued_count);

    // What this measures must not count as recorded, or a later step's measurement would be missing
    // from its replay.
    tw_typesetter *typesetter = game->typesetter;
    const tw_measurements recorded = typesetter->measurements;
    const uint32_t payload_count = tw_input_latest(game->input)->payloads.count;
    const int stage_observer_count = game->observers.stage_count;
    typesetter->measurements = (tw_measurements){.is_live = true};
    game->observers.stage_count = 0;
    game->context.activity = TW_IN_STEP;
    game->context.is_rerun = true;

    finish_from(game, &finish);

    game->context.is_rerun = false;
    game->context.activity = TW_IN_HOST;
    game->observers.stage_count = stage_observer_count;
    tw_input_drop_payloads(game->input, payload_count);
    tw_measurements_free(&typesetter->measurements);
    typesetter->measurements = recorded;
}
