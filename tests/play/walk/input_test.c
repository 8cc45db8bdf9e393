// What the steps of a game see of a walk's input, and when.
#include "walks.h"

/// What a step reads, kept where a walk can check it.
typedef struct {
    tw_vec2 pointer, wheel, stick, finger, screen;
    float strength, second_players, gravity, spin;
    int players;
    bool is_touched, has_focus, is_fullscreen, is_second_jumping, has_shift, has_pad;
    char jumps[40]; ///< For each step: Pressed, Held, Released, Both or nothing.
    char typed[64], argument[16];
} Seen;
TW_COMPONENT(Seen, pointer, wheel, stick, finger, screen, strength, second_players, gravity, spin,
             players, is_touched, has_focus, is_fullscreen, is_second_jumping, has_shift, has_pad,
             jumps, typed, argument);

static void enter(tw_world *world) {
    tw_spawn(world, TW(Seen));
    tw_set_max_players(2);
}

static char jump_letter(void) {
    if (tw_pressed(0, "jump"))
        return tw_released(0, "jump") ? 'B' : 'P';
    return (char)(tw_held(0, "jump") ? 'H' : tw_released(0, "jump") ? 'R' : '.');
}

static void look(tw_world *world) {
    Seen *seen = tw_single(world, Seen);
    if (tw_time()->step < sizeof seen->jumps)
        seen->jumps[tw_time()->step - 1] = jump_letter();
    seen->pointer = tw_pointer().position;
    seen->wheel = tw_pointer().wheel;
    seen->stick = tw_right_stick(0);
    seen->finger = tw_touch(1).position;
    seen->is_touched = tw_touch(1).held;
    seen->screen = tw_viewport().size;
    seen->has_focus = tw_viewport().has_focus;
    seen->is_fullscreen = tw_viewport().is_fullscreen;
    seen->strength = tw_strength(0, "right");
    seen->second_players = tw_strength(1, "right");
    seen->is_second_jumping = tw_held(1, "jump");
    seen->gravity = tw_motion(0).acceleration[1];
    seen->spin = tw_motion(0).spin[2];
    seen->players = tw_player_count();
    seen->has_pad = tw_player(0).has_pad;
    seen->has_shift = tw_key_held(TW_KEY_LEFT_SHIFT);
    (void)snprintf(seen->typed, sizeof seen->typed, "%s", tw_typed_text());
    (void)snprintf(seen->argument, sizeof seen->argument, "%s",
                   tw_argument(1) ? tw_argument(1) : "");
}

static const tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(look)};

static outcome passes(const char *text) {
    return passes_in((tw_game_desc){.scene = &scene}, text);
}

static void down_for_step_5_and_up_for_step_15_agrees_with_a_device(void **state) {
    const char *check = "expect Seen.jumps == \"....PHHHHHHHHHR.\"";
    static const char *const ways[] = {
        "wait 4\nhold key Space for 10\nwait 2",
        "wait 4\nhold jump for 10\nwait 2",
        "wait 4\nhold jump\nwait 10\nrelease jump\nwait 2",
        "wait 4\npress jump for 10\nwait 1",
        "wait 4\nraw button jump 1024 on\nwait 10\nraw button jump 0 off\nwait 2",
    };
    uint64_t hashes[TW_COUNT(ways)];
    for (int i = 0; i < TW_COUNT(ways); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "%s\n%s", ways[i], check);
        hashes[i] = passes(text).hash;
    }

    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_input_event space = {.kind = TW_INPUT_CONTROL, .control = TW_KEY_SPACE};
    for (int step = 1; step <= 16; step++) {
        space.value = step == 5;
        if (step == 5 || step == 15)
            tw_game_post(game, &space);
        tw_game_step(game);
    }
    for (int i = 0; i < TW_COUNT(ways); i++)
        assert_int_equal(hashes[i], tw_game_hash(game));
    tw_game_destroy(game);
}

static void each_statement_takes_the_steps_that_the_docs_give(void **state) {
    static const struct {
        const char *text;
        int steps;
    } cases[] = {
        {"wait 0", 0},
        {"wait 30", 30},
        {"wait 2s", 120},
        {"wait 1.5 seconds", 90},
        {"wait 250ms", 15},
        {"wait 1ms", 1},
        {"wait 0.1min", 360},
        {"wait 3 steps", 3},
        {"press jump fire", 2},
        {"key Left Shift A", 2},
        {"key A for 5", 6},
        {"hold jump for 5", 5},
        {"hold jump\nrelease all\npoint 1 2\nwheel 1\nframe a\nexpect step 0", 0},
        {"type \"héé\"", 3},
        {"type \"héé\" at once", 0},
        {"click 1 2", 2},
        {"drag 1 2 to 3 4", 12},
        {"drag 1 2 to 3 4 for 1", 3},
    };
    for (int i = 0; i < TW_COUNT(cases); i++)
        assert_int_equal(passes(cases[i].text).steps, cases[i].steps);
    tw_game_desc fast = {.scene = &scene, .steps_per_second = 144};
    assert_int_equal(passes_in(fast, "wait 0.5s").steps, 72);
}

static void presses_in_a_row_stay_apart(void **state) {
    passes("press jump\nkey Z\nhold jump for 0\nwait 2\nexpect Seen.jumps == \"PRPRB.\"");
}

static void a_chord_is_held_across_lines(void **state) {
    passes("hold right key Left Shift\npress jump\nwait 3\nexpect Seen.strength == 1\n"
           "expect Seen.has_shift == true\nrelease key shift\nwait 1\n"
           "expect Seen.has_shift == false\nexpect Seen.strength == 1\n"
           "release all\nwait 1\nexpect Seen.strength == 0");
}

static void a_second_player_has_actions_and_a_pad(void **state) {
    passes("player 1 hold right at 0.25\nwait 1\nexpect Seen.players == 2\n"
           "expect Seen.second_players == 0.25\nexpect Seen.strength == 0");
    passes("key Pad Start\nplayer 1 hold key Pad South\nwait 1\nexpect Seen.players == 2\n"
           "expect Seen.is_second_jumping == true\nexpect Seen.jumps == \"...\"\n"
           "player 1 unplug\nwait 1\nexpect Seen.players == 1");
}

static void a_drag_moves_evenly(void **state) {
    tw_game_desc desc = {.scene = &scene};
    const char *text = "drag 10 0 to 50 100 for 4";
    tw_walk *walk =
        tw_walk_create(&(tw_walk_desc){.text = text, .size = strlen(text), .game = &desc}, NULL);
    tw_game *game = make_game(desc, 1);
    const float xs[] = {10, 20, 30, 40, 50, 50};
    for (int i = 0; i < TW_COUNT(xs); i++) {
        assert_int_equal(tw_walk_advance(walk, game, NULL), TW_WALK_RUNNING);
        tw_game_step(game);
        tw_game_select(game);
        assert_near(tw_pointer().position.x, xs[i], 1e-4);
        assert_int_equal(tw_mouse_held(TW_MOUSE_LEFT), i < 5);
    }
    assert_int_equal(tw_walk_advance(walk, game, NULL), TW_WALK_PASSED);
    tw_game_destroy(game);
    tw_walk_destroy(walk);
}

#define EVERY_DEVICE_IS_SEEN                                                                      \
    "wait 1\nexpect Seen.pointer.y == -2.5\nexpect Seen.wheel.x == 1\nexpect Seen.wheel.y == 2\n" \
    "expect Seen.stick.y == -1\nexpect Seen.finger.x == 7\nexpect Seen.is_touched == true\n"      \
    "expect Seen.screen.x == 400\nexpect Seen.is_fullscreen == true\n"                            \
    "expect Seen.gravity == 9.8\nexpect Seen.spin == 3\nexpect Seen.has_pad == true\n"            \
    "expect Seen.typed == \"é!\"\n"

static void raw_records_give_the_same_hash_as_the_devices(void **state) {
    outcome worked = passes("key Pad Start\npoint 1 -2.5\nwheel 1 2\nstick right 0 -1\n"
                            "touch 0 down 1 1\ntouch 1 down 5 5\ntouch 1 move 7 8\n"
                            "viewport 400 180\nfullscreen on\nacceleration 0 9.8 0\nspin 1 2 3\n"
                            "type \"é!\" at once\n" EVERY_DEVICE_IS_SEEN);
    outcome spelt = passes("raw player 3 on\nwait 2\nraw pointer 1 -2.5\nraw wheel 1 2\n"
                           "raw button key \"Right Stick Up\" 1024 on\nraw touch 0 on 1 1\n"
                           "raw touch 1 on 5 5\nraw touch 1 on 7 8\nraw viewport 1 on 400 180\n"
                           "raw acceleration 0 9.8 0\nraw spin 1 2 3\nraw character 233\n"
                           "raw character 0x21\n" EVERY_DEVICE_IS_SEEN);
    assert_int_equal(worked.hash, spelt.hash);
}

static void a_raw_seat_gives_a_player_their_own_keyboard(void **state) {
    passes("player 2 raw character 97\nwait 1\nexpect Seen.typed == \"a\"\n"
           "raw seat 0 on\nplayer 2 raw seat 16 on\n"
           "player 2 raw character 98\nraw character 99\nwait 1\nexpect Seen.typed == \"c\"");
}

static void losing_focus_lets_go_of_keys(void **state) {
    passes("hold key Space\nwait 2\nfocus off\nwait 2\nexpect Seen.has_focus == false\n"
           "expect Seen.jumps == \"PHR.\"");
}

static void a_walk_gives_the_seed_and_the_arguments(void **state) {
    assert_int_equal(passes("wait 1").hash, passes("version 1\nseed 1\nwait 1").hash);
    assert_int_not_equal(passes("wait 1").hash, passes("seed 18446744073709551615\nwait 1").hash);
    passes("arguments --level \"a b\"\nwait 1\nexpect Seen.argument == \"a b\"");
}

static void a_hash_can_be_expected(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    run_steps(game, 3);
    char text[64];
    (void)snprintf(text, sizeof text, "until hash %016llx", (unsigned long long)tw_game_hash(game));
    assert_int_equal(passes(text).steps, 3);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(down_for_step_5_and_up_for_step_15_agrees_with_a_device),
        cmocka_unit_test(each_statement_takes_the_steps_that_the_docs_give),
        cmocka_unit_test(presses_in_a_row_stay_apart),
        cmocka_unit_test(a_chord_is_held_across_lines),
        cmocka_unit_test(a_second_player_has_actions_and_a_pad),
        cmocka_unit_test(a_drag_moves_evenly),
        cmocka_unit_test(raw_records_give_the_same_hash_as_the_devices),
        cmocka_unit_test(a_raw_seat_gives_a_player_their_own_keyboard),
        cmocka_unit_test(losing_focus_lets_go_of_keys),
        cmocka_unit_test(a_walk_gives_the_seed_and_the_arguments),
        cmocka_unit_test(a_hash_can_be_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
