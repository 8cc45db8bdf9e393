// Seeded matches in which every machine's devices do anything, and their records come late.
#include "machines.h"

enum {
    SEEDS = 12,
    STEPS = 150,
    MAX_TEXT = 8 * STEPS + 1,
};

static const int SEATS[MAX_MACHINES] = {0, 5, 2, 7};
static const tw_control KEYS[] = {TW_KEY_SPACE, TW_KEY_BACKSPACE, TW_KEY_Q, TW_MOUSE_LEFT,
                                  TW_MOUSE_RIGHT};

/// What was done at a machine, or what steps have seen of it.
typedef struct tally {
    int presses[TW_COUNT(KEYS)], releases[TW_COUNT(KEYS)];
    int jumps, taps, notches;
    char text[MAX_TEXT]; ///< With a '<' for each Backspace.
} tally;

static tw_random dice;

static int roll(int sides) {
    return tw_random_int(&dice, 0, sides - 1);
}

static void append(tally *to, const char *text) {
    size_t length = strlen(to->text);
    assert_true(length + strlen(text) < sizeof to->text);
    memcpy(to->text + length, text, strlen(text));
}

static tw_vec2 anywhere(void) {
    return tw_random_in_rect(&dice, tw_xywh(-10, -10, 340, 200));
}

static void do_something_countable(tally *done) {
    int key = roll(TW_COUNT(KEYS));
    char letter[2] = {(char)('a' + roll(26))};
    switch (roll(6)) {
    case 0:
        POST(TW_INPUT_FINGER_DOWN, .xy = anywhere());
        POST(TW_INPUT_FINGER_UP, .xy = anywhere());
        done->taps++;
        break;
    case 1:
        POST(TW_INPUT_POINTER, .xy = anywhere());
        POST(TW_INPUT_WHEEL, .xy = {0, 1});
        done->notches++;
        break;
    case 2:
        POST(TW_INPUT_TEXT, .text = letter);
        append(done, letter);
        break;
    default:
        if (done->presses[key] > done->releases[key]) {
            up(KEYS[key]);
            done->releases[key]++;
        } else {
            down(KEYS[key]);
            done->presses[key]++;
            done->jumps += KEYS[key] == TW_KEY_SPACE;
            append(done, KEYS[key] == TW_KEY_BACKSPACE ? "<" : "");
        }
    }
}

static void play_countably(machine *self, tally *done) {
    self->is_late ^= roll(8) == 0;
    for (int count = roll(3) == 0 ? roll(9) : 0; count > 0; count--)
        do_something_countable(done);
}

static void count_step(tally *saw, int seat) {
    for (int i = 0; i < TW_COUNT(KEYS); i++) {
        uint8_t flags = tw_input_state_button(state_now(), seat, KEYS[i]).flags;
        saw->presses[i] += (flags & TW_BUTTON_PRESSED) != 0;
        saw->releases[i] += (flags & TW_BUTTON_RELEASED) != 0;
    }
    saw->jumps += tw_pressed(seat, "jump");
    saw->taps += tw_player_touch(seat, 0).released;
    saw->notches += (int)tw_player_pointer(seat).wheel.y;
    append(saw, tw_player_typed_text(seat));
    append(saw, tw_player_key_pressed(seat, TW_KEY_BACKSPACE) ? "<" : "");
}

static void begin(int seed, const tw_action_desc *actions) {
    end_match();
    dice = tw_random_make((uint64_t)seed);
    for (int i = 0; i < MAX_MACHINES; i++)
        add_machine(actions, SEATS[i]);
}

static bool is_anything_on_its_way(void) {
    bool is = match.step.records.count > 0;
    for (int i = 0; i < match.count; i++)
        is |= match.machines[i].taken < match.machines[i].sent.records.count;
    return is;
}

static void no_press_tap_notch_or_character_is_lost_doubled_or_out_of_order(void **state) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        begin(seed, NULL);
        tally done[MAX_MACHINES] = {0}, saw[MAX_MACHINES] = {0};
        for (int n = 0; n < STEPS || is_anything_on_its_way(); n++) {
            for (int i = 0; i < MAX_MACHINES; i++) {
                at(i)->is_late &= n < STEPS;
                if (n < STEPS)
                    play_countably(at(i), &done[i]);
            }
            step_all();
            for (int i = 0; i < MAX_MACHINES; i++)
                count_step(&saw[i], SEATS[i]);
        }
        for (int i = 0; i < MAX_MACHINES; i++) {
            assert_true(done[i].jumps > 0);
            assert_string_equal(saw[i].text, done[i].text);
            assert_memory_equal(&saw[i], &done[i], offsetof(tally, text));
        }
    }
}

static void do_anything(int index) {
    static const char *const names[] = {"jump", "fire", "left", "confirm"};
    const uint64_t device = 1 + (uint64_t)roll(3);
    const tw_control key = TW_KEY_A + (unsigned)roll(60);
    const char *action = names[roll(TW_COUNT(names))];
    const float value = (float)roll(5) / 4;
    switch (roll(16)) {
    case 0: set_on_pad(device, TW_PAD_SOUTH + (unsigned)roll(23), value); break;
    case 1: POST(TW_INPUT_LEFT_STICK, .device = device, .xy = {value, -value}); break;
    case 2: POST(TW_INPUT_SPIN, .device = device, .xy = anywhere(), .z = 1e9f); break;
    case 3: POST(TW_INPUT_FINGER_DOWN, .device = device, .xy = anywhere()); break;
    case 4: POST(TW_INPUT_FINGER_UP, .device = device, .xy = anywhere()); break;
    case 5: POST(TW_INPUT_ACTION, .player = roll(3), .action = action, .value = value); break;
    case 6: POST(TW_INPUT_REBIND, .player = roll(2), .action = action, .control = key); break;
    case 7: set_on_pad(0, TW_MOUSE_LEFT, value); break;
    case 8:
        POST(TW_INPUT_WHEEL, .xy = {1e6f, -1e6f});
        POST(TW_INPUT_WHEEL, .xy = {1e6f, -1e6f});
        POST(TW_INPUT_POINTER, .xy = anywhere());
        break;
    case 9:
        switch (roll(8)) {
        case 0: POST(TW_INPUT_FOCUS, .on = roll(2)); break;
        case 1: POST(TW_INPUT_PAD_REMOVED, .device = device); break;
        case 2: tw_remove_player(SEATS[index]); break;
        case 3: tw_reset_bindings(SEATS[index]); break;
        case 4: POST(TW_INPUT_MAX_PLAYERS, .player = 1 + roll(4)); break;
        default:
            for (tw_control each = TW_KEY_A; each < key; each++)
                down(each);
        }
        break;
    default: set_on_pad(0, key, value);
    }
}

static void play_wildly(void) {
    static const int second_seats[MAX_MACHINES] = {1, 3, 4, 6};
    for (int n = 0; n < STEPS; n++) {
        for (int i = 0; i < MAX_MACHINES; i++) {
            machine *self = at(i);
            self->is_late ^= roll(8) == 0;
            for (int count = roll(3); count > 0; count--)
                do_anything(i);
            if (self->seating.seats[1] == TW_NO_SEAT && roll(40) == 0) {
                give_seat(i, 1, second_seats[i]);
            } else if (n > 0 && roll(60) == 0) {
                release_machine(i);
                tw_input_forget_sent(self->input, tw_seats_of(&self->seating));
            }
        }
        step_all();
    }
    for (int i = 0; i < MAX_MACHINES; i++)
        at(i)->is_late = false;
    do
        step_all();
    while (is_anything_on_its_way());
}

/// Its queue is empty by now, and offline play is what the devices are known to give.
static void assert_seats_show_the_devices_of(int index) {
    const tw_input_state online = *tw_input_get_state(at(index)->input);
    const int first = SEATS[index], second = at(index)->seating.seats[1];
    const tw_control jump_key = tw_binding(first, "jump", TW_BINDING_KEY);
    tw_input_set_seating(this_input(), NULL);
    for (int i = 0; i < 3; i++)
        step();
    const tw_input_state *offline = state_now();
    assert_true(tw_input_state_is_valid(offline) && !offline->is_online);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), jump_key);
    assert_memory_equal(&offline->pointer.position,
                        &tw_devices_of(&online, first)->pointer.position, sizeof(tw_vec2));
    for (int i = 0; i < TW_MAX_TOUCHES; i++)
        assert_int_equal(offline->touches[i].held, tw_devices_of(&online, first)->touches[i].held);
    if (second != TW_NO_SEAT) {
        assert_int_equal(offline->players[1].is_present, online.players[second].is_present);
        assert_int_equal(offline->players[1].has_pad, online.players[second].has_pad);
    }
    for (int i = 0; i < online.button_count && offline->button_count < TW_MAX_BUTTONS; i++) {
        tw_button_state button = online.buttons[i];
        int strength = 0;
        for (int local = 0; local < TW_MAX_PLAYERS; local++) {
            int here = tw_input_state_button(offline, local, button.id).strength;
            if (button.player == (local == 1 && second != TW_NO_SEAT ? second : first))
                strength = here > strength ? here : strength;
        }
        if (button.player == first || button.player == second)
            assert_int_equal(button.strength, strength);
    }
}

static void whatever_happens_the_host_accepts_it_and_nothing_sticks(void **state) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        begin(seed, TW_ACTIONS(TW_ACTION_FOR(1, "jump", TW_KEY_K)));
        play_wildly();
        for (int i = 0; i < MAX_MACHINES; i++)
            assert_seats_show_the_devices_of(i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(no_press_tap_notch_or_character_is_lost_doubled_or_out_of_order),
        MATCH_TEST(whatever_happens_the_host_accepts_it_and_nothing_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
