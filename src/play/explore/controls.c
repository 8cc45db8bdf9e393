// The moves that any player can make: actions, and a pad's buttons, sticks and plug. Each player's
// pad has that player's number, whichever player the game then seats it as.
#include "play/explore/internal.h"
#include "play/walk/walk.h"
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

static const tw_action_table *actions_of(const tw_move_maker *maker) {
    return tw_input_action_table(tw_game_input(maker->game));
}

int tw_move_some_steps(const tw_move_maker *maker) {
    int most = 2 * tw_game_description(maker->game)->steps_per_second >>
               tw_random_int(maker->random, 0, 5);
    return tw_random_int(maker->random, 1, most > 1 ? most : 1);
}

int tw_move_some_action(const tw_move_maker *maker) {
    return tw_random_int(maker->random, 0, actions_of(maker)->count - 1);
}

// ---- Actions -----------------------------------------------------------------------------------

/// One of the controls that the game describes for the action on that device, or none.
static tw_control some_binding(const tw_move_maker *maker, int action, bool is_on_pad) {
    const uint16_t *bound = actions_of(maker)->bindings.controls[maker->player][action];
    tw_control chosen = TW_NO_CONTROL;
    for (int slot = 0, count = 0; slot < TW_MAX_BINDINGS; slot++)
        if (bound[slot] && tw_is_pad_control(bound[slot]) == is_on_pad &&
            tw_random_int(maker->random, 0, count++) == 0)
            chosen = bound[slot];
    return chosen;
}

static bool is_bound(const tw_action_table *actions, int player, int action) {
    bool is_found = false;
    for (int slot = 0; slot < TW_MAX_BINDINGS; slot++)
        is_found |= actions->bindings.controls[player][action][slot] != TW_NO_CONTROL;
    return is_found;
}

/// `action`, or the next that is not for player 0 alone, as one that is only on the keyboard is.
static int usable_action(const tw_move_maker *maker, int action) {
    const tw_action_table *actions = actions_of(maker);
    for (int i = 0; i < actions->count; i++) {
        int next = (action + i) % actions->count;
        if (is_bound(actions, maker->player, next) || !is_bound(actions, 0, next))
            return next;
    }
    return action;
}

static void add_to_chord(const tw_move_maker *maker, int action, chord *inputs) {
    tw_control control = TW_NO_CONTROL;
    if (maker->player > 0) {
        action = usable_action(maker, action);
        control = some_binding(maker, action, !maker->mix->likes_keys);
        control = control ? control : some_binding(maker, action, maker->mix->likes_keys);
    }
    if (control)
        inputs->controls[inputs->control_count++] = control;
    else
        inputs->actions |= UINT64_C(1) << action;
}

static void print_chord(const tw_move_maker *maker, tw_buffer *out, const char *command,
                        const chord *inputs) {
    const tw_action_table *actions = actions_of(maker);
    tw_walk_print_command(out, maker->player, command);
    for (int i = 0; i < actions->count; i++)
        if (inputs->actions >> i & 1)
            tw_walk_print_name(out, actions->names[i]);
    for (int i = 0; i < inputs->control_count; i++) {
        tw_buffer_print(out, "%s", i == 0 ? " key" : "");
        tw_walk_print_text(out, tw_control_name(inputs->controls[i]));
    }
}

void tw_move_hold(const tw_move_maker *maker) {
    chord inputs = {0};
    for (int draws = tw_random_int(maker->random, 1, MOST_IN_CHORD); draws > 0; draws--)
        add_to_chord(maker, tw_move_some_action(maker), &inputs);
    print_chord(maker, maker->walk, "hold", &inputs);
    tw_buffer_print(maker->walk, " for %d", tw_move_some_steps(maker));
}

void tw_move_press(const tw_move_maker *maker, int action) {
    chord inputs = {0};
    add_to_chord(maker, action, &inputs);
    print_chord(maker, maker->walk, "press", &inputs);
}

void tw_move_keep_holding(const tw_move_maker *maker, int action, tw_buffer *release) {
    chord inputs = {0};
    add_to_chord(maker, action, &inputs);
    print_chord(maker, maker->walk, "hold", &inputs);
    print_chord(maker, release, "release", &inputs);
    tw_buffer_print(release, "\n");
}

// ---- The pad -----------------------------------------------------------------------------------

/// A button or trigger, and as often as not one that does something.
static tw_control some_pad_button(const tw_move_maker *maker) {
    tw_control control = tw_random_chance(maker->random, 0.5f)
                             ? some_binding(maker, tw_move_some_action(maker), true)
                             : TW_NO_CONTROL;
    while (!tw_control_name(control)[0])
        control = (tw_control)tw_random_int(maker->random, TW_PAD_SOUTH, TW_PAD_RIGHT_TRIGGER);
    return control;
}

void tw_move_use_pad_button(const tw_move_maker *maker) {
    tw_control control = some_pad_button(maker);
    bool is_held = tw_random_chance(maker->random, 0.25f);
    tw_walk_print_command(maker->walk, maker->player, is_held ? "hold key" : "key");
    tw_walk_print_text(maker->walk, tw_control_name(control));
    bool is_trigger = control == TW_PAD_LEFT_TRIGGER || control == TW_PAD_RIGHT_TRIGGER;
    if (is_trigger && tw_random_chance(maker->random, 0.5f))
        tw_buffer_print(maker->walk, " at 0.%d", tw_random_int(maker->random, 1, 9));
    if (is_held)
        tw_buffer_print(maker->walk, " for %d", tw_move_some_steps(maker));
}

void tw_move_tilt_stick(const tw_move_maker *maker) {
    // As text, since printf would write the decimal comma of a game's locale.
    static const char *const tilts[] = {"-1", "-1", "-0.5", "0", "0", "0", "0.25", "1", "1"};
    const char *stick = tw_random_chance(maker->random, 0.6f) ? "stick left" : "stick right";
    tw_walk_print_command(maker->walk, maker->player, stick);
    for (int axis = 0; axis < 2; axis++)
        tw_buffer_print(maker->walk, " %s",
                        tilts[tw_random_int(maker->random, 0, TW_COUNT(tilts) - 1)]);
    tw_buffer_print(maker->walk, "\n");
    switch (tw_random_int(maker->random, 0, 2)) {
    case 0: tw_move_hold(maker); break;
    case 1: tw_move_use_pad_button(maker); break;
    default: tw_buffer_print(maker->walk, "wait %d", tw_move_some_steps(maker));
    }
    // At times it stays tilted, so that the player goes on walking through the next moves.
    if (tw_random_chance(maker->random, 0.85f)) {
        tw_buffer_print(maker->walk, "\n");
        tw_walk_print_command(maker->walk, maker->player, stick);
        tw_buffer_print(maker->walk, " 0 0");
    }
}

void tw_move_plug_or_unplug(const tw_move_maker *maker) {
    bool unplugs = tw_random_chance(maker->random, 0.75f); // Any use of a pad plugs it in too.
    if (unplugs && tw_random_chance(maker->random, 0.5f)) {
        // A cable is pulled in the middle of a move, and only the unplugging lets go.
        tw_walk_print_command(maker->walk, maker->player, "hold key");
        tw_walk_print_text(maker->walk, tw_control_name(some_pad_button(maker)));
        tw_buffer_print(maker->walk, "\nwait %d\n", tw_move_some_steps(maker));
    }
    tw_walk_print_command(maker->walk, maker->player, unplugs ? "unplug" : "plug");
    tw_buffer_print(maker->walk, "\nwait %d", tw_random_int(maker->random, 1, 2));
}
