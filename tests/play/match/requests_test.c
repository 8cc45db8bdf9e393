// What steps ask of the outside in a match: which machine serves it, how often, and never on a
// guess.
#include "rig.h"
#include "sim/save/storage/files.h"

typedef struct heard {
    int sounds, rumbles;
    bool takes_text;
} heard;

static void hear(tw_value request, void *user) {
    heard *self = user;
    self->sounds += tw_value_as(request, tw_sound_request) != NULL;
    self->rumbles += tw_value_as(request, tw_rumble_request) != NULL;
    if (tw_value_as(request, tw_text_input_request))
        self->takes_text = tw_value_as(request, tw_text_input_request)->on;
}

static void listen_to(rig *match, heard *ears) {
    static const tw_observer observer = {.on_request = hear};
    for (int i = 0; i < match->count; i++)
        tw_game_add_observer(match->machines[i]->game, &observer, &ears[i]);
}

static int slot_count(const tw_simulated_machine *machine) {
    tw_game_select(machine->game);
    int count = tw_slot_count();
    tw_game_select(NULL);
    return count;
}

static int shown_hits(const tw_simulated_machine *machine) {
    return tally_of(tw_game_role(machine->game)->predicted).hits;
}

// ---- Guesses -----------------------------------------------------------------------------------

/// Player 0's shield changes just too late for player 1 to know as they press `action`.
static void press_as_the_shield_changes(rig *match, const char *action, bool to_shielded) {
    hold(match->machines[0], "down", !to_shielded);
    run_for(match, SECOND);
    match->machines[0]->line->conditions.loss = 1;
    hold(match->machines[0], "down", to_shielded);
    run_for(match, 20 * MS);
    tap(match->machines[1], action);
    run_for(match, 40 * MS);
    match->machines[0]->line->conditions.loss = 0;
}

static const tw_conditions quick = {15 * MS, 0, 0};

static void a_hit_that_was_only_predicted_saves_nothing(void **state) {
    rig *match = start_match(1, false, 2, quick);
    heard ears[2] = {0};
    listen_to(match, ears);
    press_as_the_shield_changes(match, "fire", true);
    assert_true(shown_hits(match->machines[1]) == 1 && ears[1].sounds == 1);
    run_for(match, SECOND);
    assert_true(shown_hits(match->machines[1]) == 0 && ears[0].sounds == 0 && ears[1].sounds == 1);
    assert_int_equal(slot_count(match->machines[0]), 0);
    finish_in_agreement(match, match->machines[0]);
}

static void a_hit_that_was_not_predicted_is_heard_once(void **state) {
    rig *match = start_match(2, false, 2, quick);
    heard ears[2] = {0};
    listen_to(match, ears);
    press_as_the_shield_changes(match, "fire", false);
    assert_true(shown_hits(match->machines[1]) == 0 && ears[1].sounds == 0);
    run_for(match, SECOND);
    assert_true(shown_hits(match->machines[1]) == 1 && ears[0].sounds == 1 && ears[1].sounds == 1);
    assert_true(slot_count(match->machines[0]) == 1 && slot_count(match->machines[1]) == 1);
    finish_in_agreement(match, match->machines[0]);
}

static void nobody_quits_on_a_wrong_guess_and_a_true_quit_is_that_players_alone(void **state) {
    rig *match = start_match(3, false, 3, quick);
    press_as_the_shield_changes(match, "pause", true);
    run_for(match, SECOND);
    assert_int_equal(status_of(match->machines[0]).machine_count, 3);
    press_as_the_shield_changes(match, "pause", false);
    run_for(match, SECOND);
    for (int i = 0; i < 3; i++)
        assert_int_equal(tw_game_has_quit(match->machines[i]->game), i == 1);
    assert_true(tally_of(match->machines[2]->game).left_step[1] > 0);
    finish_in_agreement(match, match->machines[0]);
}

static int served_sounds;

static void serve(const tw_game *game, tw_value request) {
    served_sounds += tw_value_as(request, tw_sound_request) != NULL;
}

static void each_true_sound_is_heard_once_through_many_rollbacks(void **state) {
    rig *match = make_rig(4, false);
    match->desc.serve = serve;
    for (int i = 0; i < 4; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = far_away, .is_spectator = i == 3});
    run_for(match, 3 * SECOND);
    heard ears[4] = {0};
    listen_to(match, ears);
    tw_random random = tw_random_make(4);
    for (int i = 0; i < 150; i++) {
        tap(match->machines[tw_random_int(&random, 0, 2)], "fire");
        fidget(match, &random, tw_random_int(&random, 1, 8) * 20 * MS, 20 * MS);
    }
    run_for(match, SECOND);
    assert_int_equal(tally_of(match->machines[0]->game).hits, 150);
    assert_true(stats_of(match->machines[1])->rollbacks > 100);
    for (int i = 0; i < 4; i++)
        assert_int_equal(ears[i].sounds, 150);
    assert_int_equal(served_sounds, 4 * 150);
    finish_in_agreement(match, match->machines[0]);
}

// ---- What belongs to a machine -----------------------------------------------------------------

typedef struct Form {
    char name[16];
    int quit_steps, messages;
} Form;
TW_COMPONENT(Form, name, quit_steps, messages);

static void menu(tw_world *world) {
    Form *form = tw_single(world, Form);
    tw_slider("Volume", &tw_shared(tw_volumes)->master);
    bool is_fullscreen = tw_viewport().is_fullscreen;
    if (tw_toggle("Fullscreen", &is_fullscreen))
        tw_set_fullscreen(is_fullscreen);
    tw_text_field("Name", &form->name);
    if (tw_button("Quit"))
        form->quit_steps = 30;
}

static void quit_after_a_fade(tw_world *world) {
    Form *form = tw_single(world, Form);
    if (form->quit_steps > 0 && --form->quit_steps == 0)
        tw_quit();
}

static void enter_menu(tw_world *world) {
    tw_spawn(world, TW(Form));
    tw_add(tw_game_world(), tw_game_entity(), TW(tw_volumes));
}
TW_SCENE(Options, .enter = enter_menu, .view = menu, .systems = TW_SYSTEMS(quit_after_a_fade));
TW_STATE(InOptions, .scene = "Options");

static void choose(rig *match, int machine, const char *action) {
    tap(match->machines[machine], action);
    run_for(match, 500 * MS);
}

static void a_menu_acts_on_the_machine_of_the_player_who_works_it(void **state) {
    rig *match = make_rig(5, false);
    match->desc.state = "InOptions";
    for (int i = 0; i < 3; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 2 * SECOND);
    heard ears[3] = {0};
    listen_to(match, ears);

    choose(match, 1, "left");
    for (int i = 0; i < 3; i++)
        assert_near(tw_game_role(match->machines[i]->game)->volumes.master, i == 1 ? 0.95 : 1,
                    1e-6);

    choose(match, 1, "down");
    for (int press = 1; press <= 2; press++) {
        choose(match, 1, "confirm");
        for (int i = 0; i < 3; i++)
            assert_int_equal(tw_game_settings(match->machines[i]->game)->fullscreen,
                             i == 1 && press == 1);
    }

    choose(match, 1, "down");
    choose(match, 1, "confirm");
    assert_true(!ears[0].takes_text && ears[1].takes_text && !ears[2].takes_text);
    choose(match, 1, "back");
    assert_false(ears[1].takes_text);

    choose(match, 1, "down");
    choose(match, 1, "confirm");
    run_for(match, SECOND);
    for (int i = 0; i < 3; i++)
        assert_int_equal(tw_game_has_quit(match->machines[i]->game), i == 1);

    end_together(match, match->machines[0]);
    tw_simulation_close(match->machines[0], true);
    tw_game_step(match->machines[0]->game);
    tw_game_select(match->machines[0]->game);
    assert_near(tw_shared(tw_volumes)->master, 1, 0);
    tw_game_select(NULL);
    free_rig(match);
}

typedef struct Gift {
    int luck;
} Gift;
TW_STRUCT(Gift, luck);

static void take_gifts(tw_world *world) {
    TW_READ(world, Gift, gift)
        tw_shared(Tally)->hits += gift->luck;
    tw_shared(Tally)->joins[7] = (int)tw_viewport().size.x + tw_viewport().has_focus;
}

static void rules_see_only_the_hosts_screen_and_messages_and_no_pause(void **state) {
    rig *match = make_rig(6, false);
    match->desc.systems = TW_SYSTEMS(take_gifts);
    for (int i = 0; i < 2; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 2 * SECOND);
    for (int i = 0; i < 2; i++) {
        tw_game *game = match->machines[i]->game;
        tw_game_post(
            game, &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = {400 + 100 * (float)i, 200}});
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_FOCUS, .on = false});
        tw_game_post_message(game, TW(tw_system_pause, true));
        tw_game_post_message(game, TW(Gift, i == 0 ? 5 : 1000));
    }
    run_for(match, SECOND);
    const Tally before = tally_of(match->machines[1]->game);
    run_for(match, SECOND);
    assert_true(before.hits == 5 && before.joins[7] == 401);
    assert_true(tally_of(match->machines[1]->game).luck > before.luck);
    assert_contains(match->logs[1].text, "only the host's");
    finish_in_agreement(match, match->machines[0]);
}

// ---- Saves -------------------------------------------------------------------------------------

static void load_on_back(tw_world *world) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_pressed(player, "back"))
            tw_load("hit");
}

static void save_on_closing(const tw_game *game) {
    tw_save("closing");
}

static void list_nothing(void *user, void (*found)(const char *name, void *list), void *list) {}

static uint64_t hash_of(const tw_memory_files *files) {
    tw_buffer bytes = {0};
    tw_memory_files_save(files, &bytes);
    uint64_t hash = tw_hash_bytes(bytes.bytes, bytes.size, 0);
    tw_buffer_free(&bytes);
    return hash;
}

static void a_guests_saves_are_left_alone_even_when_it_becomes_the_host(void **state) {
    rig *match = make_rig(7, true);
    match->desc.systems = TW_SYSTEMS(load_on_back);
    match->desc.saves.closing = save_on_closing;
    tw_memory_files files[3] = {0};
    for (int i = 0; i < 3; i++) {
        tw_storage storage = tw_memory_storage(&files[i]);
        storage.list = list_nothing;
        tw_game *game = make_rig_game(match, (tw_run_desc){.storage = &storage});
        run_steps(game, 3);
        add_machine_with(match, (tw_machine_desc){.game = game, .conditions = steady});
        run_for(match, SECOND);
    }
    assert_int_equal(files[1].count, 1); // What it saved as its own game closed.
    const uint64_t guests_files = hash_of(&files[1]);

    for (int host = 0; host < 2; host++) {
        choose(match, 2, "fire");
        const int saved = tally_of(match->machines[2]->game).presses[2];
        hold(match->machines[2], "right", true);
        choose(match, 2, "jump");
        choose(match, 1, "back");
        const Tally loaded = tally_of(match->machines[2]->game);
        run_for(match, SECOND);
        assert_int_equal(loaded.presses[2], saved);
        assert_true(tally_of(match->machines[2]->game).held_steps[2] >= loaded.held_steps[2] + 55);
        if (host == 0)
            tw_match_leave(match->machines[0]->match, false);
        run_for(match, 2 * SECOND);
    }
    finish_in_agreement(match, match->machines[1]);
    assert_true(files[0].count >= 3); // Two slots and the profile.
    assert_int_equal(hash_of(&files[1]), guests_files);
    for (int i = 0; i < 3; i++)
        tw_memory_files_free(&files[i]);
}

// ---- The public calls --------------------------------------------------------------------------

static void peek(tw_world *world) {
    tw_shared(Tally)->hits += (int)tw_match_now()->phase;
}

static void rules_cannot_read_the_status(void **state) {
    kept_log log;
    tw_game_desc desc = tally_game();
    desc.systems = TW_SYSTEMS(peek);
    desc.log = keep_in(&log);
    tw_game *game = make_game(desc, 1);
    const tw_match_status playing = {.phase = TW_MATCH_PLAYING};
    tw_game_set_match_status(game, &playing);
    tw_game_step(game);
    assert_int_equal(tally_of(game).hits, 0);
    assert_contains(log.text, "tw_match_now");
    tw_game_select(game);
    assert_int_equal(tw_match_now()->phase, TW_MATCH_PLAYING);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_that_was_only_predicted_saves_nothing),
        cmocka_unit_test(a_hit_that_was_not_predicted_is_heard_once),
        cmocka_unit_test(nobody_quits_on_a_wrong_guess_and_a_true_quit_is_that_players_alone),
        cmocka_unit_test(each_true_sound_is_heard_once_through_many_rollbacks),
        cmocka_unit_test(a_menu_acts_on_the_machine_of_the_player_who_works_it),
        cmocka_unit_test(rules_see_only_the_hosts_screen_and_messages_and_no_pause),
        cmocka_unit_test(a_guests_saves_are_left_alone_even_when_it_becomes_the_host),
        cmocka_unit_test(rules_cannot_read_the_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
