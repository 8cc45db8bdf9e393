// One view, and players at three machines: 0, 1, and 2 with 3 beside them.
#include "screen.h"
#include "sim/draw/list.h"
#include "sim/ui/sharing.h"
#include "support/machines.h"

static void start_match(void (*view)(tw_world *)) {
    start(view);
    seat_machine(game, 0, TW_NO_SEAT);
    seat_machine(game, 1, TW_NO_SEAT);
    seat_machine(game, 2, 3);
    wait_steps(2);
}

static void tap_as(int seat, uint64_t id) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        post_button(game, seat, id, is_down);
        wait_steps(1);
    }
}

static void click_at(int seat, tw_vec2 point) {
    post_pointer(game, seat, point);
    tap_as(seat, TW_MOUSE_LEFT);
}

static void click_as(int seat, const char *label) {
    be_at(game, seat);
    click_at(seat, middle_of(label));
}

static void post_text(int seat, const char *text) {
    while (*text)
        post_character(game, seat, (uint8_t)*text++);
}

/// A button that leaves in the trace its label, and who pressed it.
#define signed_button(...) (tw_button(__VA_ARGS__) ? sign(TW_FIRST_(__VA_ARGS__)) : (void)0)

static void sign(const char *label) {
    assert_int_equal(tw_input_cause(tw_thread_input), tw_last_widget().player);
    trace(tw_format("%s%d", label, tw_input_widget_user(tw_thread_input)));
}

static uint64_t picture_at(int seat) {
    be_at(game, seat);
    uint64_t hash = 0;
    for (const tw_quad_chunk *chunk = tw_game_draw(game, 320, 180, 1)->chunks; chunk;
         chunk = chunk->next)
        hash = tw_hash_bytes(chunk->quads, chunk->count * sizeof *chunk->quads, hash);
    return hash;
}

static bool draws_text(int seat, const char *wanted) {
    tw_buffer transcript = {0};
    tw_canvas_transcribe(tw_game_canvas(game), &transcript);
    picture_at(seat);
    tw_canvas_transcribe(tw_game_canvas(game), NULL);
    bool is_found = false;
    for (size_t at = 0; at < transcript.size; at += strlen((char *)transcript.bytes + at) + 1)
        is_found |= strcmp((char *)transcript.bytes + at, wanted) == 0;
    tw_buffer_free(&transcript);
    return is_found;
}

// ---- A view that all share ---------------------------------------------------------------------

static void form(tw_world *world) {
    TW_PANEL(.width = 200) {
        TW_ROW() {
            signed_button("A");
            signed_button("B");
            signed_button("C", .player = 1);
            signed_button("D", .no_focus = true, .tooltip = "Help");
        }
        tw_slider("Volume", &model()->volume);
        tw_slider("Lives", &model()->lives, .max = 9);
        tw_text_field("Name", &model()->name);
        tw_text_field("Note", &model()->note);
    }
}

static void two_pointers_press_at_once_and_each_is_credited(void **state) {
    start_match(form);
    post_pointer(game, 1, middle_of("B"));
    post_pointer(game, 2, middle_of("A"));
    for (int is_down = 1; is_down >= 0; is_down--) {
        post_button(game, 1, TW_MOUSE_LEFT, is_down);
        post_button(game, 2, TW_MOUSE_LEFT, is_down);
        wait_steps(1);
        assert_false(tw_player_mouse_held(1, TW_MOUSE_LEFT));
    }
    assert_trace("A2 B1");
    assert_string_equal(focus_of(1), "B");
    assert_focus("A");
}

static void a_widget_for_one_player_answers_only_that_machine(void **state) {
    start_match(form);
    click_as(0, "C");
    click_as(2, "C");
    assert_false(widget("C").takes_input);
    click_as(1, "C");
    assert_true(widget("C").takes_input);
    assert_trace("C1");
}

static void two_sliders_are_dragged_at_once(void **state) {
    start_match(form);
    const char *labels[] = {"Volume", "Lives"};
    for (int seat = 0; seat < 2; seat++) {
        post_pointer(game, seat, tw_vec2_add(middle_of(labels[seat]), tw_xy(50, 0)));
        post_button(game, seat, TW_MOUSE_LEFT, true);
    }
    wait_steps(1);
    post_pointer(game, 0, tw_xy(0, 0));
    post_pointer(game, 1, tw_xy(320, 0));
    wait_steps(1);
    assert_true(model()->volume == 0);
    assert_int_equal(model()->lives, 9);
}

static void tab_moves_the_focus_of_its_own_keyboard(void **state) {
    start_match(form);
    tap_as(2, TW_KEY_TAB);
    assert_string_equal(focus_of(2), "B");
    assert_string_equal(focus_of(3), "A");
    assert_focus("A");
}

static void a_machine_that_leaves_with_a_button_down_clicks_nothing(void **state) {
    start_match(form);
    post_pointer(game, 1, middle_of("B"));
    post_button(game, 1, TW_MOUSE_LEFT, true);
    wait_steps(1);
    vacate_seat(game, 1);
    wait_steps(2);
    assert_trace("");
    assert_string_equal(focus_of(1), "");
}

static void each_types_in_their_own_field(void **state) {
    start_match(form);
    click_as(1, "Name");
    click_as(2, "Note");
    assert_int_equal(tw_game_typing_players(game), 1 << 1 | 1 << 2);
    post_text(0, "no");
    post_text(1, "Ada");
    post_text(2, "hello");
    wait_steps(1);
    tap_as(2, TW_KEY_BACKSPACE);
    tap_as(1, TW_KEY_RETURN);
    assert_string_equal(model()->name, "Ada");
    assert_string_equal(tw_string_text(model()->note), "hell");
    assert_trace("text"); // Player 0's reached the game.
    assert_int_equal(tw_game_typing_players(game), 1 << 2);
    vacate_seat(game, 2);
    wait_steps(1);
    assert_int_equal(tw_game_typing_players(game), 0);
}

static void two_carets_in_one_field_keep_their_places(void **state) {
    start_match(form);
    click_as(0, "Note");
    post_text(0, "ab");
    wait_steps(1);
    click_as(1, "Note");
    tap_as(1, TW_KEY_HOME);
    tap_as(0, TW_KEY_LEFT);
    post_character(game, 1, 0x65e5);
    wait_steps(1);
    post_text(0, "x");
    post_text(1, "y");
    wait_steps(1);
    assert_string_equal(tw_string_text(model()->note), "\xe6\x97\xa5yaxb");
    tap_as(1, TW_KEY_BACKSPACE);
    tap_as(1, TW_KEY_BACKSPACE);
    tap_as(0, TW_KEY_BACKSPACE);
    assert_string_equal(tw_string_text(model()->note), "ab");
}

static void a_machine_draws_only_its_own_hover_and_tooltip(void **state) {
    start_match(form);
    wait_steps(30);
    uint64_t at_rest = picture_at(0), guest_at_rest = picture_at(1);
    post_pointer(game, 1, tw_xy(1, 1));
    wait_steps(1);
    post_pointer(game, 1, middle_of("D"));
    wait_steps(5);
    assert_int_equal(picture_at(0), at_rest);
    assert_int_not_equal(picture_at(1), guest_at_rest);
    wait_steps(60);
    assert_true(draws_text(1, "Help"));
    assert_false(draws_text(0, "Help"));
    assert_false(draws_text(TW_NO_SEAT, "Help"));
}

static void controls(tw_world *world) {
    if (tw_binding_button("Mine", "fire", TW_BINDING_KEY))
        sign("Mine");
    if (tw_binding_button("Host's", "fire", TW_BINDING_KEY, .player = 0))
        sign("Host's");
}

static void a_binding_waits_for_its_own_machines_key(void **state) {
    start_match(controls);
    click_as(1, "Host's");
    tap_as(1, TW_KEY_K);
    click_as(1, "Mine");
    click_as(2, "Mine");
    assert_false(draws_text(0, "Press a key"));
    assert_true(draws_text(1, "Press a key"));
    tap_as(0, TW_KEY_K);
    tap_as(2, TW_KEY_L);
    tap_as(1, TW_KEY_M);
    assert_trace("Mine2 Mine1");
}

static void a_binding_rebinds_and_shows_that_of_each_machine(void **state) {
    start_match(controls);
    click_as(1, "Mine");
    tap_as(1, TW_KEY_M);
    tw_step_input sampled = {0};
    tw_input_sample(tw_game_input(game), &sampled);
    post_records(game, &sampled);
    wait_steps(1);
    assert_string_equal(widget("Mine").detail, "M");
    be_at(game, 0);
    assert_string_equal(widget("Mine").detail, widget("Host's").detail);
    assert_string_not_equal(widget("Mine").detail, "M");
}

// ---- Panels with owners ------------------------------------------------------------------------

static void huds(tw_world *world) {
    for (int player = 0; player < 4; player++) {
        TW_PANEL(.owner = player, .id = "hud", .anchor = TW_TOP_LEFT) {
            tw_label(tw_format("P%d", player));
            signed_button("Use");
            TW_SCROLL(.height = 40) {
                for (int row = 0; row < 9; row++)
                    tw_label(tw_format("Row %d", row));
            }
        }
        if (model()->page >> player & 1) {
            TW_PANEL(.owner = player, .modal = true) {
                if (tw_button("Close"))
                    model()->page &= ~(1 << player);
            }
        }
    }
    signed_button("All", .anchor = TW_BOTTOM);
}

static void a_panel_is_drawn_only_on_its_owners_machine(void **state) {
    start_match(huds);
    for (int seat = TW_NO_SEAT; seat < 3; seat++) {
        for (int player = 0; player < 4; player++) {
            char label[] = {'P', (char)('0' + player), 0};
            assert_int_equal(draws_text(seat, label), seat == (player == 3 ? 2 : player));
        }
        assert_true(draws_text(seat, "All"));
    }
}

static void panels_in_one_place_each_take_their_own_machines_input(void **state) {
    start_match(huds);
    tw_vec2 use = middle_of("Use");
    for (int seat = 0; seat < 3; seat++)
        click_at(seat, use);
    assert_trace("Use0 Use1 Use2");

    post_pointer(game, 1, middle_of("Row 0"));
    tw_game_post_record(game,
                        &(tw_input_record){.kind = TW_RECORD_WHEEL, .player = 1, .values = {0, 9}});
    wait_steps(40);
    assert_true(shows("Row 0"));
    be_at(game, 1);
    assert_true(shows("Row 8") && !shows("Row 0"));
}

static void players_at_one_machine_have_their_panels_in_their_own_halves(void **state) {
    start_match(huds);
    float left = widget("P0").rect.x;
    be_at(game, 2);
    assert_true(widget("P2").rect.x == left && widget("P3").rect.x == left + 160);
}

static void offline_a_panel_shows_while_its_owner_is_present(void **state) {
    start(huds);
    wait_steps(1);
    assert_true(shows("P0") && !shows("P1"));
    tw_game_post_record(game,
                        &(tw_input_record){.kind = TW_RECORD_PLAYER, .player = 1, .on = true});
    wait_steps(1);
    assert_true(widget("P1").rect.x == widget("P0").rect.x + 160);
    tap_as(1, tw_name_hash("confirm"));
    assert_trace("Use1");
}

static void a_modal_panel_holds_only_its_owner_and_gives_the_focus_back(void **state) {
    start_match(huds);
    tap_as(2, TW_KEY_TAB);
    tap_as(2, TW_KEY_TAB);
    model()->page = 1 << 1 | 1 << 2;
    tw_sync_test_destroy(sync_test); // Or it would undo that.
    sync_test = tw_sync_test_create(game, 2);
    wait_steps(1);
    click_as(0, "All");
    click_as(1, "All");
    tap_as(3, tw_name_hash("confirm"));
    assert_trace("All0 Use3");
    tap_as(2, tw_name_hash("confirm"));
    assert_int_equal(model()->page, 1 << 1);
    assert_string_equal(focus_of(2), "All");
}

static tw_walk_status walk_at(int seat, const char *text, tw_failure *failure) {
    be_at(game, seat);
    tw_walk_desc desc = {.text = text, .size = strlen(text), .game = tw_game_description(game)};
    tw_walk *walk = tw_walk_create(&desc, NULL);
    tw_walk_status status;
    while ((status = tw_walk_advance(walk, game, failure)) == TW_WALK_RUNNING) {
        tw_step_input sampled = {0};
        tw_input_sample(tw_game_input(game), &sampled);
        post_records(game, &sampled);
        wait_steps(1);
    }
    tw_walk_destroy(walk);
    return status;
}

static void a_walk_clicks_the_widgets_of_its_own_seat(void **state) {
    tw_failure failure;
    start_match(huds);
    assert_int_equal(walk_at(1, "click \"Use\"\nwait 2", &failure), TW_WALK_PASSED);
    assert_trace("Use1");
    start_match(form);
    assert_int_equal(walk_at(2, "click \"C\"", &failure), TW_WALK_FAILED);
    assert_non_null(strstr(failure.text, "the pointer is player 2's"));
}

// ---- The state ---------------------------------------------------------------------------------

static tw_interface_sharing *stored_sharing(void) {
    return tw_single((tw_world *)tw_game_scene(game), tw_interface_sharing);
}

static void a_view_that_goes_offline_keeps_nothing_of_the_match(void **state) {
    start_match(form);
    click_as(1, "Name");
    assert_non_null(stored_sharing());
    tw_input_set_seating(tw_game_input(game), NULL);
    tw_game_post_record(game,
                        &(tw_input_record){.kind = TW_RECORD_SEAT, .number = TW_SEAT_OFFLINE});
    wait_steps(1);
    assert_null(stored_sharing());
    assert_int_equal(tw_game_typing_players(game), 0);
    assert_false(tw_input_get_state(tw_game_input(game))->standing.text_input);
}

static void what_does_not_fit_its_view_is_invalid(void **state) {
    start_match(huds);
    const tw_ui_view *view = &tw_single(tw_game_scene(game), tw_interface)->layers[TW_UI_SCENE];
    const tw_ui_sharing good = stored_sharing()->layers[TW_UI_SCENE];
    assert_true(tw_ui_sharing_validate(&good, view, NULL));
    tw_ui_sharing bad[] = {good, good, good, good, good, good};
    bad[0].machines[7].engaged = tw_ui_spots_count(view->spots);
    bad[1].machines[1].engaged_player = -1;
    bad[2].machines[2].grips[3] = (tw_ui_grip){.hold = TW_HOLD_LIST, .finger = TW_MAX_TOUCHES};
    bad[3].machines[3].tip.spot = -2;
    bad[4].access = (tw_ui_accesses){0};
    bad[5].looks.hidden = (tw_ui_masks){0};
    for (int i = 0; i < TW_COUNT(bad); i++)
        assert_false(tw_ui_sharing_validate(&bad[i], view, NULL));
    // Tab could otherwise search for ever.
    tw_ui_accesses_at(good.access, view->focus[1])->barred |= 1 << 1;
    assert_false(tw_ui_sharing_validate(&good, view, NULL));
}

static void everything(tw_world *world) {
    for (int player = 0; player < 4; player++)
        if (tw_player_key_pressed(player, TW_KEY_M))
            model()->page ^= 1 << player;
    huds(world);
    form(world);
}

static void act_at_random(tw_random *random, int seat) {
    const uint64_t buttons[] = {TW_MOUSE_LEFT,
                                TW_MOUSE_LEFT,
                                TW_MOUSE_LEFT,
                                TW_KEY_TAB,
                                TW_KEY_BACKSPACE,
                                TW_KEY_LEFT,
                                TW_KEY_DELETE,
                                TW_KEY_RETURN,
                                TW_KEY_M,
                                tw_name_hash("confirm"),
                                tw_name_hash("down"),
                                tw_name_hash("right")};
    int move = tw_random_int(random, 0, 99);
    if (!tw_input_get_state(tw_game_input(game))->seats[seat].is_taken)
        seat_machine(game, seat, TW_NO_SEAT);
    else if (move == 0)
        vacate_seat(game, seat);
    else if (move < 20)
        post_pointer(game, seat, tw_random_in_rect(random, tw_xywh(0, 0, 320, 180)));
    else if (move < 35)
        post_character(game, seat, move % 2 ? 'a' : 0xe9);
    else
        post_button(game, seat, buttons[tw_random_int(random, 0, TW_COUNT(buttons) - 1)],
                    move % 3 == 0);
}

// The sync test runs each step again after the game has been put at another machine.
static void random_play_keeps_the_view_valid_and_is_alike_at_every_machine(void **state) {
    start_match(everything);
    tw_random random = tw_random_make(14);
    for (int step = 0; step < 600; step++) {
        for (int seat = 0; seat < 3; seat++)
            act_at_random(&random, seat);
        picture_at(step % 4 - 1);
        wait_steps(1);
        const tw_ui_view *view = &tw_single(tw_game_scene(game), tw_interface)->layers[TW_UI_SCENE];
        assert_true(tw_ui_view_validate(view, NULL));
        assert_true(tw_ui_sharing_validate(&stored_sharing()->layers[TW_UI_SCENE], view, NULL));
    }
    assert_string_not_equal(model()->trace, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(two_pointers_press_at_once_and_each_is_credited),
        UI_TEST(a_widget_for_one_player_answers_only_that_machine),
        UI_TEST(two_sliders_are_dragged_at_once),
        UI_TEST(tab_moves_the_focus_of_its_own_keyboard),
        UI_TEST(a_machine_that_leaves_with_a_button_down_clicks_nothing),
        UI_TEST(each_types_in_their_own_field),
        UI_TEST(two_carets_in_one_field_keep_their_places),
        UI_TEST(a_machine_draws_only_its_own_hover_and_tooltip),
        UI_TEST(a_binding_waits_for_its_own_machines_key),
        UI_TEST(a_binding_rebinds_and_shows_that_of_each_machine),
        UI_TEST(a_panel_is_drawn_only_on_its_owners_machine),
        UI_TEST(panels_in_one_place_each_take_their_own_machines_input),
        UI_TEST(players_at_one_machine_have_their_panels_in_their_own_halves),
        UI_TEST(offline_a_panel_shows_while_its_owner_is_present),
        UI_TEST(a_modal_panel_holds_only_its_owner_and_gives_the_focus_back),
        UI_TEST(a_walk_clicks_the_widgets_of_its_own_seat),
        UI_TEST(a_view_that_goes_offline_keeps_nothing_of_the_match),
        UI_TEST(what_does_not_fit_its_view_is_invalid),
        UI_TEST(random_play_keeps_the_view_valid_and_is_alike_at_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
