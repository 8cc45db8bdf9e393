// Turning a pad's raw values into strengths, through its dead zones.
#include "sim/input/internal.h"
#include <string.h>

enum {
    TRIGGERS = TW_PAD_LEFT_TRIGGER - TW_PAD_SOUTH,
    STICKS = TW_PAD_LEFT_STICK_LEFT - TW_PAD_SOUTH,
};

uint16_t tw_to_strength(float value) {
    return (uint16_t)tw_round(value * TW_FULL_STRENGTH);
}

static void split_into_directions(tw_vec2 position, float directions[4]) {
    directions[0] = tw_max(0, -position.x);
    directions[1] = tw_max(0, position.x);
    directions[2] = tw_max(0, -position.y);
    directions[3] = tw_max(0, position.y);
}

void tw_pad_set_stick(tw_pad *pad, tw_control left, tw_vec2 position) {
    split_into_directions(position, pad->raw + (left - TW_PAD_SOUTH));
}

static float past_dead_zone(float travel, float zone) {
    return tw_clamp((travel - zone) / (1 - zone), 0, 1);
}

tw_pad_activity tw_pad_update(tw_pad *pad, tw_dead_zones zones) {
    float values[TW_PAD_CONTROL_COUNT];
    memcpy(values, pad->raw, sizeof values);
    for (int i = TRIGGERS; i < STICKS; i++)
        values[i] = past_dead_zone(values[i], zones.trigger);
    // A round dead zone keeps the stick's angle, where one for each axis would snap it to the axes.
    for (int i = STICKS; i < TW_PAD_CONTROL_COUNT; i += 4) {
        tw_vec2 stick = {values[i + 1] - values[i], values[i + 3] - values[i + 2]};
        float travel = past_dead_zone(tw_length(stick), zones.stick);
        split_into_directions(tw_vec2_scale(tw_normalize(stick), travel), values + i);
    }

    tw_pad_activity activity = TW_PAD_QUIET;
    for (int i = 0; i < TW_PAD_CONTROL_COUNT; i++) {
        uint16_t strength = tw_to_strength(tw_min(values[i], 1));
        if (!activity && strength >= TW_PRESS_STRENGTH && pad->strengths[i] < TW_PRESS_STRENGTH)
            activity = i < STICKS ? TW_PAD_BUTTON_PRESSED : TW_PAD_STICK_PUSHED;
        pad->strengths[i] = strength;
        pad->is_muted[i] &= strength > 0;
    }
    return activity;
}

void tw_pad_release(tw_pad *pad) {
    memset(pad->raw, 0, sizeof pad->raw);
    memset(pad->strengths, 0, sizeof pad->strengths);
    memset(pad->is_muted, 0, sizeof pad->is_muted);
}
