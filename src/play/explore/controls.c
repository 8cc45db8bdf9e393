// The moves that every player can make: actions, and a pad's buttons, sticks and plug.
#include "play/explore/internal.h"
#include "play/walk/print.h"
#include "sim/game/game.h"

enum {
    MOST_IN_CHORD = 3
};

/// Actions by their names, and controls in the place of others.
typedef struct chord {
    uint64_t actions; ///< A bit for each.
    tw_control controls[MOST_IN_CHORD];
    int control_count;
} chord;

static const tw_action_table *actions_of(const tw_mover *mover) {
    return tw_input_action_table(tw_game_input(mover->game));
}

int tw_mover_some_steps(const tw_mover *mover) {
    int most = 2 * tw_game_description(mover->game)->steps_per_second >>
               tw_random_int(mover->random, 0, 5);
    return tw_random_int(mover->random, 1, most > 1 ? most : 1);
}

int tw_mover_some_action(const tw_mover *mover) {
    return tw_random_int(mover->random, 0, actions_of(mover)->count - 1);
}

/// Each player's pad has their number, though it joins as whoever the game seats it as.
static void begin_line(const tw_mover *mover, tw_buffer *out, const char *command) {
    if (mover->player > 0)
        tw_buffer_print(out, "player %d ", mover->player);
    tw_buffer_print(out, "%s", command);
}

// ---- Actions -----------------------------------------------------------------------------------

/// One of the controls that the game describes for the action on that device, or none.
static tw_control some_binding(const tw_mover *mover, int action, bool is_on_pad) {
    const uint16_t *bound = actions_of(mover)->bindings.controls[mover->player][action];
    tw_control chosen = TW_NO_CONTROL;
    for (int slot = 0, count = 0; slot < TW_MAX_BINDINGS; slot++)
        if (bound[slot] && tw_is_pad_control(bound[slot]) == is_on_pad &&
            tw_random_int(mover->random, 0, count++) == 0)
            chosen = bound[slot];
    return chosen;
}

static bool is_bound(const tw_action_table *actions, int player, int action) {
    bool is_found = false;
    for (int slot = 0; slot < TW_MAX_BINDINGS; slot++)
        is_found |= actions->bindings.controls[player][action][slot] != TW_NO_CONTROL;
    return is_found;
}

/// `action`, or the next that is not only for player 0, as one on the keyboard alone is.
static int within_reach(const tw_mover *mover, int action) {
    const tw_action_table *actions = actions_of(mover);
    for (int i = 0; i < actions->count; i++) {
        int next = (action + i) % actions->count;
        if (is_bound(actions, mover->player, next) || !is_bound(actions, 0, next))
            return next;
    }
    return action;
}

static void add_to_chord(const tw_mover *mover, int action, chord *inputs) {
    tw_control control = TW_NO_CONTROL;
    if (mover->player > 0) {
        action = within_reach(mover, action);
        control = some_binding(mover, action, !mover->mood->likes_keys);
        control = control ? control : some_binding(mover, action, mover->mood->likes_keys);
    }
    if (control)
        inputs->controls[inputs->control_count++] = control;
    else
        inputs->actions |= UINT64_C(1) << action;
}

static void print_chord(const tw_mover *mover, tw_buffer *out, const char *command,
                        const chord *inputs) {
    const tw_action_table *actions = actions_of(mover);
    begin_line(mover, out, command);
    for (int i = 0; i < actions->count; i++)
        if (inputs->actions >> i & 1)
            tw_walk_print_name(out, actions->names[i]);
    for (int i = 0; i < inputs->control_count; i++) {
        tw_buffer_print(out, "%s", i == 0 ? " key" : "");
        tw_walk_print_text(out, tw_control_name(inputs->controls[i]));
    }
}

void tw_mover_hold(const tw_mover *mover) {
    chord inputs = {0};
    for (int draws = tw_random_int(mover->random, 1, MOST_IN_CHORD); draws > 0; draws--)
        add_to_chord(mover, tw_mover_some_action(mover), &inputs);
    print_chord(mover, mover->trail, "hold", &inputs);
    tw_buffer_print(mover->trail, " for %d", tw_mover_some_steps(mover));
}

void tw_mover_press(const tw_mover *mover, int action) {
    chord inputs = {0};
    add_to_chord(mover, action, &inputs);
    print_chord(mover, mover->trail, "press", &inputs);
}

void tw_mover_keep_holding(const tw_mover *mover, int action, tw_buffer *release) {
    chord inputs = {0};
    add_to_chord(mover, action, &inputs);
    print_chord(mover, mover->trail, "hold", &inputs);
    print_chord(mover, release, "release", &inputs);
    tw_buffer_print(release, "\n");
}

// ---- The pad -----------------------------------------------------------------------------------

/// A button or trigger, and as often as not one that does something.
static tw_control some_pad_button(const tw_mover *mover) {
    tw_control control = tw_random_chance(mover->random, 0.5f)
                             ? some_binding(mover, tw_mover_some_action(mover), true)
                             : TW_NO_CONTROL;
    while (!tw_control_name(control)[0])
        control = (tw_control)tw_random_int(mover->random, TW_PAD_SOUTH, TW_PAD_RIGHT_TRIGGER);
    return control;
}

void tw_mover_use_pad_button(const tw_mover *mover) {
    tw_control control = some_pad_button(mover);
    bool is_held = tw_random_chance(mover->random, 0.25f);
    begin_line(mover, mover->trail, is_held ? "hold key" : "key");
    tw_walk_print_text(mover->trail, tw_control_name(control));
    bool is_trigger = control == TW_PAD_LEFT_TRIGGER || control == TW_PAD_RIGHT_TRIGGER;
    if (is_trigger && tw_random_chance(mover->random, 0.5f))
        tw_buffer_print(mover->trail, " at 0.%d", tw_random_int(mover->random, 1, 9));
    if (is_held)
        tw_buffer_print(mover->trail, " for %d", tw_mover_some_steps(mover));
}

void tw_mover_tilt_stick(const tw_mover *mover) {
    // As text, since printf would write the decimal comma of a game's locale.
    static const char *const tilts[] = {"-1", "-1", "-0.5", "0", "0", "0", "0.25", "1", "1"};
    const char *stick = tw_random_chance(mover->random, 0.6f) ? "stick left" : "stick right";
    begin_line(mover, mover->trail, stick);
    for (int axis = 0; axis < 2; axis++)
        tw_buffer_print(mover->trail, " %s",
                        tilts[tw_random_int(mover->random, 0, TW_COUNT(tilts) - 1)]);
    tw_buffer_print(mover->trail, "\n");
    switch (tw_random_int(mover->random, 0, 2)) {
    case 0: tw_mover_hold(mover); break;
    case 1: tw_mover_use_pad_button(mover); break;
    default: tw_buffer_print(mover->trail, "wait %d", tw_mover_some_steps(mover));
    }
    // At times it stays tilted, so that the player goes on walking through the next moves.
    if (tw_random_chance(mover->random, 0.85f)) {
        tw_buffer_print(mover->trail, "\n");
        begin_line(mover, mover->trail, stick);
        tw_buffer_print(mover->trail, " 0 0");
    }
}

void tw_mover_plug_or_unplug(const tw_mover *mover) {
    bool unplugs = tw_random_chance(mover->random, 0.75f); // Any use of a pad plugs it in too.
    if (unplugs && tw_random_chance(mover->random, 0.5f)) {
        // A cable is pulled in the middle of a move, and only the unplugging lets go.
        begin_line(mover, mover->trail, "hold key");
        tw_walk_print_text(mover->trail, tw_control_name(some_pad_button(mover)));
        tw_buffer_print(mover->trail, "\nwait %d\n", tw_mover_some_steps(mover));
    }
    begin_line(mover, mover->trail, unplugs ? "unplug" : "plug");
    tw_buffer_print(mover->trail, "\nwait %d", tw_random_int(mover->random, 1, 2));
}
