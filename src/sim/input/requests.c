// What games call to change bindings, players and devices.
#include "base/context.h"
#include "sim/input/internal.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/ecs/events.h>

TW_ENGINE_STRUCT(tw_rumble_request, player, heavy, light, seconds);
TW_ENGINE_STRUCT(tw_text_input_request, on);
TW_ENGINE_STRUCT(tw_motion_sensors_request, on);

/// These go through the input queue, to keep their order with other input.
static void post_request(const char *function, tw_input_event event) {
    tw_context *context = tw_context_for(function, TW_IN_STEP | TW_IN_HOST);
    if (context && tw_thread_input && !context->is_rerun)
        tw_input_post(tw_thread_input, &event);
}

/// The game names a seat, and the queue a local player. Another machine's seat is left to that one.
static void post_request_for_player(const char *function, tw_input_event event) {
    const tw_seating *seating = tw_thread_input ? tw_input_seating(tw_thread_input) : NULL;
    const int seat = event.player;
    if (!seating || seat < 0 || seat >= TW_MAX_PLAYERS) {
        post_request(function, event);
        return;
    }
    // Those who share the seat for lack of their own leave with it, but keep their bindings.
    bool is_for_all = event.kind == TW_INPUT_REMOVE_PLAYER;
    for (event.player = 0; event.player < TW_MAX_PLAYERS; event.player++)
        if (seat == (is_for_all ? tw_seat_of(seating, event.player) : seating->seats[event.player]))
            post_request(function, event);
}

/// NULL outside a step, where the state must not change.
static tw_standing_requests *standing_requests(void) {
    const tw_context *context = tw_context_current();
    bool is_in_step = tw_thread_input && context->activity == TW_IN_STEP;
    return is_in_step ? &tw_input_get_state(tw_thread_input)->standing : NULL;
}

void tw_rebind(int player, const char *action, int slot, tw_control control) {
    post_request_for_player(__func__, (tw_input_event){.kind = TW_INPUT_REBIND,
                                                       .player = player,
                                                       .action = action,
                                                       .slot = slot,
                                                       .control = control});
}

void tw_reset_bindings(int player) {
    post_request_for_player(__func__,
                            (tw_input_event){.kind = TW_INPUT_RESET_BINDINGS, .player = player});
}

void tw_set_dead_zones(float stick, float trigger) {
    if (!tw_thread_input || tw_input_serves_cause(tw_thread_input, standing_requests() != NULL))
        post_request(__func__,
                     (tw_input_event){.kind = TW_INPUT_DEAD_ZONES, .xy = {stick, trigger}});
}

void tw_set_max_players(int count) {
    tw_standing_requests *standing = standing_requests();
    if (standing && count >= 1 && count <= TW_MAX_PLAYERS)
        standing->max_players = count;
    post_request(__func__, (tw_input_event){.kind = TW_INPUT_MAX_PLAYERS, .player = count});
}

void tw_remove_player(int player) {
    post_request_for_player(__func__,
                            (tw_input_event){.kind = TW_INPUT_REMOVE_PLAYER, .player = player});
}

void tw_rumble(int player, float heavy, float light, float seconds) {
    if (tw_check_player(player))
        tw_request(TW(tw_rumble_request, .player = player, .heavy = heavy, .light = light,
                      .seconds = seconds));
}

void tw_set_text_input(bool on) {
    tw_standing_requests *standing = standing_requests();
    if (standing)
        standing->text_input = on;
    tw_request(TW(tw_text_input_request, .on = on));
}

void tw_set_motion_sensors(bool on) {
    tw_standing_requests *standing = standing_requests();
    if (standing)
        standing->motion_sensors = on;
    tw_request(TW(tw_motion_sensors_request, .on = on));
}
