// Input by itself, with no game around it.
#pragma once

#include "base/context.h"
#include "sim/input/input.h"
#include "sim/reflect/values.h"
#include "support/log.h"
#include "support/test.h"

typedef struct rig {
    tw_context context;
    kept_log log;
} rig;

static inline rig *this_rig(void) {
    return (rig *)tw_context_current();
}

static inline tw_input *this_input(void) {
    return tw_thread_input;
}

/// Starts again at 60 steps a second, with these actions.
static inline void use_actions(const tw_action_desc *actions) {
    tw_input_destroy(this_input());
    tw_thread_input = tw_input_create(actions, 60, tw_xy(320, 180), NULL);
    assert_non_null(this_input());
}

static inline int set_up_rig(void **state) {
    rig *made = TW_NEW(rig);
    made->context = (tw_context){.activity = TW_IN_STEP, .log = keep_in(&made->log)};
    tw_context_swap(&made->context);
    use_actions(NULL);
    return 0;
}

static inline int tear_down_rig(void **state) {
    rig *ended = this_rig();
    int unexpected = ended->log.errors + ended->log.warnings;
    if (unexpected)
        print_error("%s", ended->log.text);
    tw_input_destroy(this_input());
    tw_thread_input = NULL;
    tw_context_free(tw_context_swap(NULL));
    tw_free(ended);
    return unexpected;
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_rig, tear_down_rig)

/// Checks that one entry has been logged since the last check.
#define assert_logged(part)                                                  \
    (assert_contains(this_rig()->log.text, part),                            \
     assert_int_equal(this_rig()->log.errors + this_rig()->log.warnings, 1), \
     (void)keep_in(&this_rig()->log))

#define POST(...) tw_input_post(this_input(), &(tw_input_event){.kind = __VA_ARGS__})

static inline void set_on_pad(uint64_t pad, tw_control control, float value) {
    POST(TW_INPUT_CONTROL, .device = pad, .control = control, .value = value);
}

static inline void down(tw_control control) {
    set_on_pad(0, control, 1);
}

static inline void up(tw_control control) {
    set_on_pad(0, control, 0);
}

static inline void tap(tw_control control) {
    down(control);
    up(control);
}

static inline const tw_step_input *step(void) {
    const tw_step_input *records = tw_input_next(this_input());
    tw_input_apply(this_input(), records);
    return records;
}

static inline uint64_t state_hash(void) {
    tw_hasher hasher = {0};
    const tw_input_state *state = tw_input_get_state(this_input());
    const tw_type type = tw_input_state_type(state);
    tw_hash_values(&hasher, &type, state, 1);
    return tw_hasher_flush(&hasher);
}

enum {
    NOTHING,
    PRESSED = 1,
    HELD = 2,
    RELEASED = 4
};

static inline int seen(int player, const char *action) {
    return tw_pressed(player, action) * PRESSED + tw_held(player, action) * HELD +
           tw_released(player, action) * RELEASED;
}
