// A run with every kind of input in it.
#pragma once

#include "support/game.h"
#include "support/swarm.h"
#include <tickwork/record.h>

typedef struct {
    int number;
    tw_string text;
} Note;
TW_EVENT(Note, number, text);

/// Posts what belongs to the game's next step.
static inline void post_sample_input(tw_game *game) {
    static const tw_input_event events[] = {
        {.kind = TW_INPUT_CONTROL, .control = TW_KEY_RIGHT, .value = 1},
        {.kind = TW_INPUT_POINTER, .xy = {100.0f / 3, 7.123456f}},
        {.kind = TW_INPUT_WHEEL, .xy = {-0.0f, -1}},
        {.kind = TW_INPUT_FINGER_DOWN, .device = 9, .xy = {3, 4}},
        {.kind = TW_INPUT_TEXT, .text = "\xc3\xa9t\xc3\xa9"},
        {.kind = TW_INPUT_LEFT_STICK, .device = 1, .xy = {-0.7f, 0.1f}},
        {.kind = TW_INPUT_ACCELERATION, .device = 1, .xy = {0.1f, 9.81f}, .z = -1e-20f},
        {.kind = TW_INPUT_SPIN, .device = 1, .xy = {1, 2}, .z = 3},
        {.kind = TW_INPUT_VIEWPORT, .xy = {400, 180}},
        {.kind = TW_INPUT_REBIND, .action = "left", .control = TW_KEY_J},
        {.kind = TW_INPUT_ACTION, .player = 1, .action = "jump", .value = 0.75f},
        {.kind = TW_INPUT_FOCUS},
        {.kind = TW_INPUT_FOCUS, .on = true},
    };
    uint64_t step = tw_game_time(game)->step;
    if (step % 20 < TW_COUNT(events))
        tw_game_post(game, &events[step % 20]);
    if (step % 20 == 2)
        tw_game_post_message(game, TW(Note, .number = (int)step));
}
