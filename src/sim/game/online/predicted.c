// The predicted game: a second state and input, with its owner's description, assets and canvas.
#include "sim/game/internal.h"
#include <assert.h>

tw_game *tw_game_make_predicted(tw_game *owner, tw_saves *saves) {
    tw_game *game = TW_NEW(tw_game);
    *game = (tw_game){.owner = owner,
                      .desc = owner->desc,
                      .layers = owner->layers,
                      .saves = saves,
                      .opening.arguments = owner->opening.arguments,
                      .own_scene = owner->own_scene,
                      .settings = owner->settings,
                      .frame_time.interpolation = 1,
                      .assets = owner->assets,
                      .canvas = owner->canvas,
                      .typesetter = tw_typesetter_create(&owner->assets->host),
                      .context = {.interpolation = 1,
                                  .step_interpolation = 1,
                                  .log = owner->context.log,
                                  .names.shared = &owner->context.names,
                                  .streams = &game->streams}};
    game->store = tw_store_create(&game->context);
    game->input =
        tw_input_create(game->desc.actions, game->desc.steps_per_second, tw_xy(0, 0), NULL);
    tw_list_component_systems(game);
    return game;
}

void tw_game_step_predicted(tw_game *predicted, const tw_step_input *input,
                            void (*hear)(void *user, tw_value request), void *user) {
    assert(predicted->owner);
    tw_requests *requests = &predicted->requests;
    predicted->context.is_predicted = true;
    tw_game_step_again(predicted, input);
    predicted->context.is_predicted = false;
    for (uint32_t i = 0; i < requests->values.count; i++)
        hear(user, requests->values.items[i]);
    requests->values.count = 0;
    tw_arena_reset(&requests->data);
}

void tw_game_share_measurements(tw_game *predicted, const tw_step_input *input) {
    tw_typesetter_begin_step(predicted->typesetter, predicted->typesetter->measurements.step,
                             input);
}

void tw_game_swap_drawing(tw_game *predicted) {
    tw_game *owner = predicted->owner;
    tw_typesetter *typesetter = predicted->typesetter;
    predicted->typesetter = owner->typesetter;
    owner->typesetter = typesetter;
    predicted->frame_time = owner->frame_time;
}
