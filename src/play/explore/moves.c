// Chooses the explorer's next move, and writes it as lines of a walk. Each function that makes a
// move leaves off the last line's break. A player's pad has that player's number, whichever player
// the game then seats it as.
#include "play/explore/moves.h"

#include "play/walk/walk.h"
#include "sim/paths/paths.h"
#include "sim/ui/interface.h"
#include <string.h>

enum {
    MOST_IN_CHORD = 3
};

/// Actions by their names, and controls in the place of others.
typedef struct chord {
    uint64_t actions; ///< A bit for each.
    tw_control controls[MOST_IN_CHORD];
    int control_count;
} chord;

typedef struct move_maker {
    tw_random *random;
    const tw_move_mix *mix;
    const tw_game *game;
    int player;
    tw_buffer *walk; ///< Where the move's lines go.
    int action;      ///< The one that a press is of.

    // What player 0 notices of the interface.
    const tw_shown_widget *widget; ///< One of those that take input, or NULL.
    int same_label_count;          ///< How many of those have its label.
    bool has_text_field;
} move_maker;

static const tw_action_table *actions_of(const move_maker *self) {
    return tw_input_action_table(tw_game_input(self->game));
}

/// Up to two seconds, and as often short as long.
static int some_steps(const move_maker *self) {
    int most =
        2 * tw_game_description(self->game)->steps_per_second >> tw_random_int(self->random, 0, 5);
    return tw_random_int(self->random, 1, most > 1 ? most : 1);
}

static int some_action(const move_maker *self) {
    return tw_random_int(self->random, 0, actions_of(self)->count - 1);
}

static void wait_a_while(const move_maker *self) {
    tw_buffer_print(self->walk, "wait %d", some_steps(self));
}

// ---- Actions -----------------------------------------------------------------------------------

/// One of the controls that the game describes for the action on that device, or none.
static tw_control some_binding(const move_maker *self, int action, bool is_on_pad) {
    const uint16_t *bound = actions_of(self)->bindings.controls[self->player][action];
    tw_control chosen = TW_NO_CONTROL;
    for (int slot = 0, count = 0; slot < TW_MAX_BINDINGS; slot++)
        if (bound[slot] && tw_is_pad_control(bound[slot]) == is_on_pad &&
            tw_random_int(self->random, 0, count++) == 0)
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
static int usable_action(const move_maker *self, int action) {
    const tw_action_table *actions = actions_of(self);
    for (int i = 0; i < actions->count; i++) {
        int next = (action + i) % actions->count;
        if (is_bound(actions, self->player, next) || !is_bound(actions, 0, next))
            return next;
    }
    return action;
}

static void add_to_chord(const move_maker *self, int action, chord *inputs) {
    tw_control control = TW_NO_CONTROL;
    if (self->player > 0) {
        action = usable_action(self, action);
        control = some_binding(self, action, !self->mix->likes_keys);
        control = control ? control : some_binding(self, action, self->mix->likes_keys);
    }
    if (control)
        inputs->controls[inputs->control_count++] = control;
    else
        inputs->actions |= UINT64_C(1) << action;
}

static void print_chord(const move_maker *self, tw_buffer *out, const char *command,
                        const chord *inputs) {
    const tw_action_table *actions = actions_of(self);
    tw_walk_print_command(out, self->player, command);
    for (int i = 0; i < actions->count; i++)
        if (inputs->actions >> i & 1)
            tw_walk_print_name(out, actions->names[i]);
    for (int i = 0; i < inputs->control_count; i++) {
        tw_buffer_print(out, "%s", i == 0 ? " key" : "");
        tw_walk_print_text(out, tw_control_name(inputs->controls[i]));
    }
}

static void hold(const move_maker *self) {
    chord inputs = {0};
    for (int draws = tw_random_int(self->random, 1, MOST_IN_CHORD); draws > 0; draws--)
        add_to_chord(self, some_action(self), &inputs);
    print_chord(self, self->walk, "hold", &inputs);
    tw_buffer_print(self->walk, " for %d", some_steps(self));
}

static void press(const move_maker *self) {
    chord inputs = {0};
    add_to_chord(self, self->action, &inputs);
    print_chord(self, self->walk, "press", &inputs);
}

/// Holds `action` from now on, and appends the line that lets go of it to `release`.
static void keep_holding(const move_maker *self, int action, tw_buffer *release) {
    chord inputs = {0};
    add_to_chord(self, action, &inputs);
    print_chord(self, self->walk, "hold", &inputs);
    tw_buffer_print(self->walk, "\n");
    print_chord(self, release, "release", &inputs);
    tw_buffer_print(release, "\n");
}

// ---- The pad -----------------------------------------------------------------------------------

/// A button or trigger, and as often as not one that does something.
static tw_control some_pad_button(const move_maker *self) {
    tw_control control = tw_random_chance(self->random, 0.5f)
                             ? some_binding(self, some_action(self), true)
                             : TW_NO_CONTROL;
    while (!tw_control_name(control)[0])
        control = (tw_control)tw_random_int(self->random, TW_PAD_SOUTH, TW_PAD_RIGHT_TRIGGER);
    return control;
}

static void use_pad_button(const move_maker *self) {
    tw_control control = some_pad_button(self);
    bool is_held = tw_random_chance(self->random, 0.25f);
    tw_walk_print_command(self->walk, self->player, is_held ? "hold key" : "key");
    tw_walk_print_text(self->walk, tw_control_name(control));
    bool is_trigger = control == TW_PAD_LEFT_TRIGGER || control == TW_PAD_RIGHT_TRIGGER;
    if (is_trigger && tw_random_chance(self->random, 0.5f))
        tw_buffer_print(self->walk, " at 0.%d", tw_random_int(self->random, 1, 9));
    if (is_held)
        tw_buffer_print(self->walk, " for %d", some_steps(self));
}

static void tilt_stick(const move_maker *self) {
    // As text, since printf would write the decimal comma of a game's locale.
    static const char *const tilts[] = {"-1", "-1", "-0.5", "0", "0", "0", "0.25", "1", "1"};
    const char *stick = tw_random_chance(self->random, 0.6f) ? "stick left" : "stick right";
    tw_walk_print_command(self->walk, self->player, stick);
    for (int axis = 0; axis < 2; axis++)
        tw_buffer_print(self->walk, " %s",
                        tilts[tw_random_int(self->random, 0, TW_COUNT(tilts) - 1)]);
    tw_buffer_print(self->walk, "\n");
    switch (tw_random_int(self->random, 0, 2)) {
    case 0: hold(self); break;
    case 1: use_pad_button(self); break;
    default: wait_a_while(self);
    }
    // At times it stays tilted, so that the player goes on walking through the next moves.
    if (tw_random_chance(self->random, 0.85f)) {
        tw_buffer_print(self->walk, "\n");
        tw_walk_print_command(self->walk, self->player, stick);
        tw_buffer_print(self->walk, " 0 0");
    }
}

static void plug_or_unplug(const move_maker *self) {
    bool unplugs = tw_random_chance(self->random, 0.75f); // Any use of a pad plugs it in too.
    if (unplugs && tw_random_chance(self->random, 0.5f)) {
        // A cable is pulled in the middle of a move, and only the unplugging lets go.
        tw_walk_print_command(self->walk, self->player, "hold key");
        tw_walk_print_text(self->walk, tw_control_name(some_pad_button(self)));
        tw_buffer_print(self->walk, "\nwait %d\n", some_steps(self));
    }
    tw_walk_print_command(self->walk, self->player, unplugs ? "unplug" : "plug");
    tw_buffer_print(self->walk, "\nwait %d", tw_random_int(self->random, 1, 2));
}

// ---- Player 0's own ----------------------------------------------------------------------------

static void add_point(const move_maker *self, tw_rect area) {
    tw_vec2 point = tw_random_in_rect(self->random, area);
    tw_buffer_print(self->walk, " %.0f %.0f", (double)point.x, (double)point.y);
}

static tw_rect whole_screen(void) {
    tw_vec2 size = tw_viewport().size;
    return tw_xywh(0, 0, size.x, size.y);
}

static void use_key(const move_maker *self) {
    tw_control key = TW_NO_CONTROL;
    while (!tw_is_key(key) && !tw_is_mouse_button(key))
        key = (tw_control)tw_random_int(self->random, TW_KEY_A, TW_MOUSE_FORWARD);
    bool is_held = tw_random_chance(self->random, 0.25f);
    tw_buffer_print(self->walk, is_held ? "hold key" : "key");
    tw_walk_print_name(self->walk, tw_control_name(key));
    if (is_held)
        tw_buffer_print(self->walk, " for %d", some_steps(self));
}

static void use_pointer(const move_maker *self) {
    static const char *const commands[] = {"click",       "click", "click",
                                           "click right", "point", "drag"};
    int choice = tw_random_int(self->random, 0, TW_COUNT(commands));
    if (choice == TW_COUNT(commands)) {
        tw_buffer_print(self->walk, "wheel %d", tw_random_chance(self->random, 0.5f) ? 3 : -3);
        return;
    }
    tw_buffer_print(self->walk, "%s", commands[choice]);
    add_point(self, whole_screen());
    if (strcmp(commands[choice], "drag") == 0) {
        tw_buffer_print(self->walk, " to");
        add_point(self, whole_screen());
    }
}

/// A tap or a swipe, at times while a second finger rests on the screen.
static void touch_screen(const move_maker *self) {
    int finger_count = tw_random_chance(self->random, 0.25f) ? 2 : 1;
    tw_rect places[2];
    for (int finger = 0; finger < finger_count; finger++) {
        tw_vec2 point = tw_random_in_rect(self->random, whole_screen());
        places[finger] = tw_xywh(point.x, point.y, 0, 0);
        tw_buffer_print(self->walk, "touch %d down", finger);
        add_point(self, places[finger]);
        tw_buffer_print(self->walk, "\n");
    }
    tw_buffer_print(self->walk, "wait %d\n", some_steps(self));
    if (tw_random_chance(self->random, 0.5f))
        places[0] = whole_screen();
    for (int finger = 0; finger < finger_count; finger++) {
        tw_buffer_print(self->walk, "touch %d up", finger);
        add_point(self, places[finger]);
        tw_buffer_print(self->walk, "\n");
    }
    tw_buffer_print(self->walk, "wait 1");
}

static void use_widget(const move_maker *self) {
    const tw_shown_widget *widget = self->widget;
    tw_buffer_print(self->walk, "click");
    // A click by label is in the middle, where a slider has only one of its values.
    if (!widget->label[0] || widget->kind == TW_WIDGET_SLIDER) {
        add_point(self, widget->rect);
        return;
    }
    tw_walk_print_text(self->walk, widget->label);
    if (self->same_label_count > 1)
        tw_buffer_print(self->walk, " %d", tw_random_int(self->random, 1, self->same_label_count));
}

static void type_text(const move_maker *self) {
    static const char *const texts[] = {"a",
                                        "Ada",
                                        "0",
                                        "-1",
                                        " ",
                                        "99999999999",
                                        "%s%n",
                                        "[b",
                                        "\"\\",
                                        "\xc3\xa9\xe6\x97\xa5",
                                        "the quick brown fox jumps over the lazy dog"};
    tw_buffer_print(self->walk, "type");
    tw_walk_print_text(self->walk, texts[tw_random_int(self->random, 0, TW_COUNT(texts) - 1)]);
}

static void look_at_widgets(move_maker *self) {
    int usable_count = 0;
    for (int i = 0; tw_world_in_reach(self->game, i); i++) {
        const tw_shown_widget *widgets = NULL;
        int count = tw_shown_widgets(tw_world_in_reach(self->game, i), &widgets);
        for (const tw_shown_widget *widget = widgets; widget < widgets + count; widget++) {
            self->has_text_field |= widget->kind == TW_WIDGET_TEXT_FIELD;
            if (!widget->takes_input || tw_random_int(self->random, 0, usable_count++) > 0)
                continue;
            self->widget = widget;
            self->same_label_count = 0;
            for (int j = 0; j < count; j++)
                self->same_label_count +=
                    widgets[j].takes_input && strcmp(widgets[j].label, widget->label) == 0;
        }
    }
}

// ---- Choosing ----------------------------------------------------------------------------------

static const struct {
    float weight;
    void (*make)(const move_maker *self);
} kinds[TW_MOVE_KIND_COUNT] = {
    [TW_MOVE_HOLD] = {8, hold},          [TW_MOVE_PRESS] = {8, press},
    [TW_MOVE_WAIT] = {2, wait_a_while},  [TW_MOVE_PAD_BUTTON] = {2, use_pad_button},
    [TW_MOVE_STICK] = {2, tilt_stick},   [TW_MOVE_PLUG] = {1, plug_or_unplug},
    [TW_MOVE_KEY] = {3, use_key},        [TW_MOVE_POINTER] = {3, use_pointer},
    [TW_MOVE_TOUCH] = {1, touch_screen}, [TW_MOVE_WIDGET] = {10, use_widget},
    [TW_MOVE_TYPE] = {3, type_text},
};

tw_move_mix tw_random_mix(tw_random *random) {
    static const float shares[] = {0.1f, 0.5f, 0.9f};
    tw_move_mix mix;
    for (int i = 0; i < TW_MOVE_KIND_COUNT; i++)
        mix.weights[i] = kinds[i].weight * (tw_random_chance(random, 0.5f) ? 1 : 0.05f);
    mix.others_share = shares[tw_random_int(random, 0, TW_COUNT(shares) - 1)];
    mix.joint_share = shares[tw_random_int(random, 0, TW_COUNT(shares) - 1)];
    mix.likes_keys = tw_random_chance(random, 0.25f);
    return mix;
}

static void make_move(move_maker *self) {
    if (self->player == 0)
        look_at_widgets(self);
    tw_move_mix mix = *self->mix;
    mix.weights[TW_MOVE_TYPE] *= self->has_text_field ? 1 : 0.1f;
    int kind, kind_count = self->player == 0 ? TW_MOVE_KIND_COUNT : TW_MOVE_KEY;
    do
        kind = tw_random_weighted(self->random, mix.weights, kind_count);
    while (kind == TW_MOVE_WIDGET && !self->widget);
    kinds[kind].make(self);
    tw_buffer_print(self->walk, "\n");
}

void tw_random_move(tw_random *random, tw_move_mix mix, const tw_game *game, int player,
                    tw_buffer *walk) {
    move_maker self = {random, &mix, game, player, .walk = walk};
    self.action = some_action(&self);
    make_move(&self);
}

void tw_random_group_move(tw_random *random, tw_move_mix mix, const tw_game *game,
                          tw_buffer *walk) {
    int max_players = tw_input_max_players(tw_game_input(game));
    move_maker self = {random, &mix, game, 0, .walk = walk};
    if (max_players > 1 && tw_random_chance(random, mix.others_share))
        self.player = tw_random_int(random, 1, max_players - 1);
    self.action = some_action(&self);

    tw_buffer releases = {0};
    bool is_joint = max_players > 1 && tw_random_chance(random, mix.joint_share);
    for (int player = 0; is_joint && player < max_players; player++) {
        if (player == self.player || (max_players > 2 && tw_random_chance(random, 0.5f)))
            continue;
        // Games go wrong when two players do the same thing in one step, such as take one coin.
        move_maker other = {random, &mix, game, player, .walk = walk};
        bool does_alike = tw_random_chance(random, 0.5f);
        keep_holding(&other, does_alike ? self.action : some_action(&other), &releases);
    }
    make_move(&self);
    // With no step between, a hold in the next move would hide the release.
    if (releases.size > 0)
        tw_buffer_print(walk, "%swait 1\n", (const char *)releases.bytes);
    tw_buffer_free(&releases);
}
