// A match with no network: the records of several machines, given to one game.
#pragma once

#include "sim/game/game.h"
#include "sim/input/seating.h"

/// A machine's first and second players. Either may be `TW_NO_SEAT`.
static inline tw_seating seating_of(int first, int second) {
    tw_seating seating = {{first, second}};
    for (int local = 2; local < TW_MAX_PLAYERS; local++)
        seating.seats[local] = TW_NO_SEAT;
    return seating;
}

/// Posts the list's records for the next step, and frees it.
static inline void post_records(tw_game *played, tw_step_input *list) {
    for (uint32_t i = 0; i < list->records.count; i++)
        tw_game_post_record(played, &list->records.items[i]);
    tw_step_input_free(list);
}

/// A machine joins in the next step.
static inline void seat_machine(tw_game *played, int first, int second) {
    tw_seating seating = seating_of(first, second);
    tw_step_input list = {0};
    for (int local = 0; seating.seats[local] != TW_NO_SEAT; local++)
        tw_list_seat_taken(&seating, local, &list);
    post_records(played, &list);
}

static inline void vacate_seat(tw_game *played, int seat) {
    tw_input *input = tw_game_input(played);
    tw_step_input list = {0};
    tw_list_seat_vacated(tw_input_get_state(input), tw_input_action_table(input), 1U << seat,
                         &list);
    post_records(played, &list);
}

/// From now on, the game is drawn and heard as on the machine with this first player.
static inline void be_at(tw_game *played, int seat) {
    tw_seating seating = seating_of(seat, TW_NO_SEAT);
    tw_input_set_seating(tw_game_input(played), &seating);
}

static inline void post_pointer(tw_game *played, int seat, tw_vec2 point) {
    tw_game_post_record(played, &(tw_input_record){.kind = TW_RECORD_POINTER,
                                                   .player = (uint8_t)seat,
                                                   .values = {point.x, point.y}});
}

/// `id` is a control, or the hash of an action's name.
static inline void post_button(tw_game *played, int seat, uint64_t id, bool is_down) {
    tw_game_post_record(played, &(tw_input_record){.kind = TW_RECORD_BUTTON,
                                                   .player = (uint8_t)seat,
                                                   .id = id,
                                                   .on = is_down,
                                                   .number = is_down ? TW_FULL_STRENGTH : 0});
}

static inline void post_character(tw_game *played, int seat, uint32_t code) {
    tw_game_post_record(
        played,
        &(tw_input_record){.kind = TW_RECORD_CHARACTER, .player = (uint8_t)seat, .number = code});
}
