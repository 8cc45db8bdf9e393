// Chooses the explorer's next move, and writes it as lines of a walk. The moves that only player 0
// can make are here too: keys, pointer, fingers, widgets and typing.
#include "play/explore/internal.h"
#include "play/walk/walk.h"
#include "sim/game/game.h"
#include "sim/paths/paths.h"
#include "sim/ui/interface.h"
#include <string.h>

/// What a move notices of the interface.
typedef struct widget_choice {
    const tw_shown_widget *widget; ///< One of those that take input, or NULL.
    int same_label_count;          ///< How many of those have its label.
    bool has_text_field;
} widget_choice;

tw_move_mix tw_random_mix(tw_random *random) {
    static const float shares[] = {0.1f, 0.5f, 0.9f};
    tw_move_mix mix = {.weights = {[TW_MOVE_HOLD] = 8,
                                   [TW_MOVE_PRESS] = 8,
                                   [TW_MOVE_WAIT] = 2,
                                   [TW_MOVE_PAD_BUTTON] = 2,
                                   [TW_MOVE_STICK] = 2,
                                   [TW_MOVE_PLUG] = 1,
                                   [TW_MOVE_KEY] = 3,
                                   [TW_MOVE_POINTER] = 3,
                                   [TW_MOVE_TOUCH] = 1,
                                   [TW_MOVE_WIDGET] = 10,
                                   [TW_MOVE_TYPE] = 3}};
    for (int i = 0; i < TW_MOVE_KIND_COUNT; i++)
        mix.weights[i] *= tw_random_chance(random, 0.5f) ? 1 : 0.05f;
    mix.others_share = shares[tw_random_int(random, 0, TW_COUNT(shares) - 1)];
    mix.joint_share = shares[tw_random_int(random, 0, TW_COUNT(shares) - 1)];
    mix.likes_keys = tw_random_chance(random, 0.25f);
    return mix;
}

// ---- Player 0's own ----------------------------------------------------------------------------

static void add_point(const tw_move_maker *self, tw_rect area) {
    tw_vec2 point = tw_random_in_rect(self->random, area);
    tw_buffer_print(self->walk, " %.0f %.0f", (double)point.x, (double)point.y);
}

static tw_rect whole_screen(void) {
    tw_vec2 size = tw_viewport().size;
    return tw_xywh(0, 0, size.x, size.y);
}

static void use_key(const tw_move_maker *self) {
    tw_control key = TW_NO_CONTROL;
    while (!tw_is_key(key) && !tw_is_mouse_button(key))
        key = (tw_control)tw_random_int(self->random, TW_KEY_A, TW_MOUSE_FORWARD);
    bool is_held = tw_random_chance(self->random, 0.25f);
    tw_buffer_print(self->walk, is_held ? "hold key" : "key");
    tw_walk_print_name(self->walk, tw_control_name(key));
    if (is_held)
        tw_buffer_print(self->walk, " for %d", tw_move_some_steps(self));
}

static void use_pointer(const tw_move_maker *self) {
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
static void touch_screen(const tw_move_maker *self) {
    int finger_count = tw_random_chance(self->random, 0.25f) ? 2 : 1;
    tw_rect places[2];
    for (int finger = 0; finger < finger_count; finger++) {
        tw_vec2 point = tw_random_in_rect(self->random, whole_screen());
        places[finger] = tw_xywh(point.x, point.y, 0, 0);
        tw_buffer_print(self->walk, "touch %d down", finger);
        add_point(self, places[finger]);
        tw_buffer_print(self->walk, "\n");
    }
    tw_buffer_print(self->walk, "wait %d\n", tw_move_some_steps(self));
    if (tw_random_chance(self->random, 0.5f))
        places[0] = whole_screen();
    for (int finger = 0; finger < finger_count; finger++) {
        tw_buffer_print(self->walk, "touch %d up", finger);
        add_point(self, places[finger]);
        tw_buffer_print(self->walk, "\n");
    }
    tw_buffer_print(self->walk, "wait 1");
}

static void use_widget(const tw_move_maker *self, const widget_choice *seen) {
    const tw_shown_widget *widget = seen->widget;
    tw_buffer_print(self->walk, "click");
    // A click by label is in the middle, where a slider has only one of its values.
    if (!widget->label[0] || widget->kind == TW_WIDGET_SLIDER) {
        add_point(self, widget->rect);
        return;
    }
    tw_walk_print_text(self->walk, widget->label);
    if (seen->same_label_count > 1)
        tw_buffer_print(self->walk, " %d", tw_random_int(self->random, 1, seen->same_label_count));
}

static void type_text(const tw_move_maker *self) {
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

static widget_choice look_at_widgets(const tw_move_maker *self) {
    widget_choice seen = {0};
    int usable_count = 0;
    for (int i = 0; tw_world_in_reach(self->game, i); i++) {
        const tw_shown_widget *widgets = NULL;
        int count = tw_shown_widgets(tw_world_in_reach(self->game, i), &widgets);
        for (const tw_shown_widget *widget = widgets; widget < widgets + count; widget++) {
            seen.has_text_field |= widget->kind == TW_WIDGET_TEXT_FIELD;
            if (!widget->takes_input || tw_random_int(self->random, 0, usable_count++) > 0)
                continue;
            seen.widget = widget;
            seen.same_label_count = 0;
            for (int j = 0; j < count; j++)
                seen.same_label_count +=
                    widgets[j].takes_input && strcmp(widgets[j].label, widget->label) == 0;
        }
    }
    return seen;
}

// ---- Choosing ----------------------------------------------------------------------------------

/// A press is of `action`.
static void make_move(const tw_move_maker *self, int action) {
    widget_choice seen = self->player == 0 ? look_at_widgets(self) : (widget_choice){0};
    tw_move_mix mix = *self->mix;
    mix.weights[TW_MOVE_TYPE] *= seen.has_text_field ? 1 : 0.1f;
    int kind_count = self->player == 0 ? TW_MOVE_KIND_COUNT : TW_MOVE_KEY;
    int kind = tw_random_weighted(self->random, mix.weights, kind_count);
    while (kind == TW_MOVE_WIDGET && !seen.widget)
        kind = tw_random_weighted(self->random, mix.weights, kind_count);
    switch (kind) {
    case TW_MOVE_HOLD: tw_move_hold(self); break;
    case TW_MOVE_PRESS: tw_move_press(self, action); break;
    case TW_MOVE_PAD_BUTTON: tw_move_use_pad_button(self); break;
    case TW_MOVE_STICK: tw_move_tilt_stick(self); break;
    case TW_MOVE_PLUG: tw_move_plug_or_unplug(self); break;
    case TW_MOVE_KEY: use_key(self); break;
    case TW_MOVE_POINTER: use_pointer(self); break;
    case TW_MOVE_TOUCH: touch_screen(self); break;
    case TW_MOVE_WIDGET: use_widget(self, &seen); break;
    case TW_MOVE_TYPE: type_text(self); break;
    default: tw_buffer_print(self->walk, "wait %d", tw_move_some_steps(self));
    }
    tw_buffer_print(self->walk, "\n");
}

void tw_random_move(tw_random *random, tw_move_mix mix, const tw_game *game, int player,
                    tw_buffer *walk) {
    tw_move_maker self = {random, &mix, game, player, walk};
    make_move(&self, tw_move_some_action(&self));
}

void tw_random_group_move(tw_random *random, tw_move_mix mix, const tw_game *game,
                          tw_buffer *walk) {
    int max_players = tw_input_max_players(tw_game_input(game));
    tw_move_maker self = {random, &mix, game, 0, walk};
    if (max_players > 1 && tw_random_chance(random, mix.others_share))
        self.player = tw_random_int(random, 1, max_players - 1);
    int action = tw_move_some_action(&self);

    tw_buffer releases = {0};
    bool is_joint = max_players > 1 && tw_random_chance(random, mix.joint_share);
    for (int player = 0; is_joint && player < max_players; player++) {
        if (player == self.player || (max_players > 2 && tw_random_chance(random, 0.5f)))
            continue;
        // Games go wrong when two players do the same thing in one step, such as take one coin.
        tw_move_maker other = {random, &mix, game, player, walk};
        bool does_alike = tw_random_chance(random, 0.5f);
        tw_move_keep_holding(&other, does_alike ? action : tw_move_some_action(&other), &releases);
        tw_buffer_print(walk, "\n");
    }
    make_move(&self, action);
    // With no step between, a hold in the next move would hide the release.
    if (releases.size > 0)
        tw_buffer_print(walk, "%swait 1\n", (const char *)releases.bytes);
    tw_buffer_free(&releases);
}
