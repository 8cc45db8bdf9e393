// What may stand between a window's devices and its game, as the online overlay does.
#pragma once

#include <tickwork/input.h>

/// All zeros lets everything through. Its owner keeps it up to date, with the game.
typedef struct tw_input_filter {
    /// Sees each event of the devices first, and returns true to keep it from the game. Positions
    /// are in the window's pixels. Pads' events may come on the timer thread.
    bool (*take)(void *user, const tw_input_event *event);
    void *user;
    bool is_modal;   ///< It takes all keys and fingers, so the game needs no on-screen controls.
    bool wants_text; ///< While it is modal, this counts in place of `tw_set_text_input`.
} tw_input_filter;

/// `filter` may be NULL.
static inline bool tw_filter_takes(const tw_input_filter *filter, const tw_input_event *event) {
    return filter && filter->take && filter->take(filter->user, event);
}

/// Whether the `xy` of such an event is a place in the window.
static inline bool tw_has_position(tw_input_kind kind) {
    return kind == TW_INPUT_POINTER || kind == TW_INPUT_FINGER_DOWN ||
           kind == TW_INPUT_FINGER_MOVE || kind == TW_INPUT_FINGER_UP;
}
