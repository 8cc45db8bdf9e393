// What a match does to the confirmed game. An offline game links none of this folder.
#include "sim/game/internal.h"
#include <assert.h>

void tw_game_set_role(tw_game *game, const tw_online_role *role) {
    game->role = role;
    tw_input_set_guest(game->input, role && role->is_guest);
}

void tw_game_set_match_status(tw_game *game, const struct tw_match_status *status) {
    game->match_status = status;
}

const struct tw_match_status *tw_game_match_status(const tw_game *game) {
    return (game->owner ? game->owner : game)->match_status;
}

void tw_game_supply_records(tw_game *game, const tw_step_input *records) {
    assert(records->payloads.count == 0);
    tw_step_input_copy(&game->pending.supplied, records);
    game->pending.has_records = true;
}

void tw_game_tell_observers(tw_game *game, tw_value request) {
    tw_current outer = tw_make_current(game);
    tw_notify_request(game, request);
    tw_swap_current(outer);
}

void tw_game_measure_afresh(tw_game *game) {
    game->typesetter->measurements.timeline++;
}
