// One gamepad's controls, before and after the dead zones.
#pragma once

#include <tickwork/input.h>

enum {
    TW_PAD_CONTROL_COUNT = TW_CONTROL_LIMIT - TW_PAD_SOUTH
};

typedef struct tw_dead_zones {
    float stick, trigger;
} tw_dead_zones;

/// The arrays start at `TW_PAD_SOUTH`.
typedef struct tw_pad {
    uint64_t device;
    int player;       ///< -1 while it is free.
    uint64_t used_at; ///< Higher for the pad that was pressed later; 0 if it never was.
    float raw[TW_PAD_CONTROL_COUNT];
    uint16_t strengths[TW_PAD_CONTROL_COUNT];
    bool is_muted[TW_PAD_CONTROL_COUNT]; ///< Drives no action until it has come to rest.
    tw_motion_state motion;
} tw_pad;

typedef enum tw_pad_activity {
    TW_PAD_QUIET,
    TW_PAD_STICK_PUSHED,
    TW_PAD_BUTTON_PRESSED,
} tw_pad_activity;

/// From 0..1 to 0..`TW_FULL_STRENGTH`.
uint16_t tw_to_strength(float value);

/// `left` is the first of the stick's four directions.
void tw_pad_set_stick(tw_pad *pad, tw_control left, tw_vec2 position);

/// Works out `strengths` from `raw`, and tells whether any has just passed half way.
tw_pad_activity tw_pad_update(tw_pad *pad, tw_dead_zones zones);

void tw_pad_release(tw_pad *pad);
