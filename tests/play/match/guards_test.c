// What a peer that breaks the rules gets: it is dropped with a reason, and the others play on.
#include "rig.h"
#include "rogue.h"

#include <math.h>

static const tw_token no_token;

// ---- A host's guards ---------------------------------------------------------------------------

/// A host, an honest guest in seat 1, and a rogue with a link.
typedef struct scene {
    rig *match;
    rogue peer;
} scene;

enum {
    ROGUES_SEAT = 2
};

/// A low step rate keeps the long waits quick.
static scene meet_host(int awaited_players) {
    scene self = {.match = make_rig(1, false)};
    self.match->desc.steps_per_second = 10;
    add_machine_with(self.match, (tw_machine_desc){.awaited_players = awaited_players});
    add_machine_with(self.match, (tw_machine_desc){0});
    run_for(self.match, SECOND);
    self.peer = make_rogue(add_machine_with(self.match, (tw_machine_desc){0}));
    rogue_run(&self.peer, 200 * MS);
    return self;
}

static scene sit_down(int awaited_players) {
    scene self = meet_host(awaited_players);
    rogue_join(&self.peer);
    rogue_run(&self.peer, 200 * MS);
    assert_int_equal(self.peer.roster.members[2].seating.seats[0], ROGUES_SEAT);
    return self;
}

static void expect_play_goes_on(scene *self) {
    tw_simulated_machine *host = self->match->machines[0];
    tap(self->match->machines[1], "jump");
    rogue_run(&self->peer, SECOND);
    assert_int_equal(tally_of(host->game).presses[0], 0);
    assert_int_equal(tally_of(host->game).presses[1], 1);
    free_rogue(&self->peer);
    finish_in_agreement(self->match, host);
}

static void expect_dropped(scene *self, const char *reason) {
    rogue_run(&self->peer, 3 * SECOND);
    assert_contains(self->peer.farewell.text, reason);
    assert_contains(self->match->logs[0].text, reason);
    assert_contains(status_of(self->match->machines[0]).message, reason);
    assert_null(self->peer.connection);
    assert_int_equal(status_of(self->match->machines[0]).machine_count, 2);
    expect_play_goes_on(self);
}

static tw_input_record press(const scene *self, int seat, bool is_down) {
    const tw_action_table *actions = self->peer.machine->match->actions;
    return (tw_input_record){.kind = TW_RECORD_BUTTON,
                             .player = (uint8_t)seat,
                             .id = actions->ids[tw_action_index(actions, tw_hash_name("jump"))],
                             .number = is_down ? TW_FULL_STRENGTH : 0,
                             .on = is_down};
}

static void send_records(scene *self, uint64_t step, tw_input_record record, int count) {
    tw_step_input input = {0};
    while (count-- > 0)
        *TW_PUSH(input.records) = record;
    tw_begin_message(&self->peer.message, TW_SAY_OWN_INPUT);
    tw_wire_put(&self->peer.message, step);
    tw_wire_put(&self->peer.message, self->peer.roster.serial);
    tw_put_records(&self->peer.message, &input, self->peer.machine->match->actions);
    rogue_send(&self->peer);
    tw_step_input_free(&input);
}

static const tw_input_record pointing = {.kind = TW_RECORD_POINTER, .player = ROGUES_SEAT};

static void a_scripted_guest_that_keeps_the_rules_plays(void **state) {
    scene self = sit_down(0);
    send_records(&self, 0, press(&self, ROGUES_SEAT, true), 1);
    rogue_run(&self.peer, SECOND);
    assert_int_equal(tally_of(self.match->machines[1]->game).presses[ROGUES_SEAT], 1);
    assert_int_equal(self.match->logs[0].warnings, 0);
    expect_play_goes_on(&self);
}

static void input_for_anothers_seat_or_an_empty_one_is_refused(void **state) {
    for (int seat = 0; seat < 4; seat += 1 + (seat == 1)) {
        scene self = sit_down(0);
        send_records(&self, 0, press(&self, seat, true), 1);
        expect_dropped(&self, "input for another's player");
    }
}

static void an_old_roster_gives_no_hold_on_anothers_seat(void **state) {
    scene self = sit_down(0);
    self.peer.roster.serial = 0;
    send_records(&self, 0, press(&self, 0, true), 1);
    send_records(&self, 0, press(&self, 1, true), 1);
    expect_play_goes_on(&self);
}

static void records_that_no_device_gives_are_refused(void **state) {
    const tw_input_record records[] = {
        {.kind = TW_RECORD_POINTER, .values = {(float)NAN}},
        {.kind = TW_RECORD_WHEEL, .values = {1e30f}},
        {.kind = TW_RECORD_TOUCH, .number = TW_MAX_TOUCHES},
        {.kind = TW_RECORD_CHARACTER, .number = 0x1b},
        {.kind = TW_RECORD_BUTTON, .id = TW_KEY_A, .on = true, .number = TW_FULL_STRENGTH + 1},
        {.kind = TW_RECORD_VIEWPORT, .values = {1, 1}},
        {.kind = TW_RECORD_SEAT, .on = true},
        {.kind = TW_RECORD_SEAT, .number = TW_SEAT_OFFLINE},
    };
    for (int i = 0; i < TW_COUNT(records); i++) {
        scene self = sit_down(0);
        tw_input_record record = records[i];
        record.player = ROGUES_SEAT;
        send_records(&self, 0, record, 1);
        expect_dropped(&self, "input that no device gives");
    }
}

typedef struct bad_message {
    const char *reason;
    size_t count;
    uint64_t numbers[8];
} bad_message;

static void a_players_damaged_or_untimely_message_is_named(void **state) {
    static const bad_message messages[] = {
        {"out of range", 1, {TW_SAY_CLOSE}},
        {"out of turn", 1, {TW_SAY_HELLO}},
        {"out of range", 2, {TW_SAY_PLAYERS, 1 << TW_MAX_PLAYERS}},
        {"something follows its end", 3, {TW_SAY_PLAYERS, 1, 0}},
        {"out of range", 4, {TW_SAY_OWN_INPUT, 0, 1000, 0}},
        {"counts more than it holds", 4, {TW_SAY_OWN_INPUT, 0, 0, 9}},
        {"out of range", 4, {TW_SAY_OWN_INPUT, 0, 0, TW_MAX_MESSAGE_RECORDS + 1}},
        {"no known kind", 5, {TW_SAY_OWN_INPUT, 0, 0, 1, 15}},
        {"out of range", 2, {TW_SAY_DESYNC, 1000000}},
        {"a desync that it has not had", 2, {TW_SAY_FINDING, 0}},
    };
    for (int i = 0; i < TW_COUNT(messages); i++) {
        scene self = sit_down(0);
        rogue_say_numbers(&self.peer, messages[i].numbers, messages[i].count);
        expect_dropped(&self, messages[i].reason);
    }
}

static void nothing_but_a_whole_greeting_opens_the_door(void **state) {
    static const bad_message messages[] = {
        {"out of turn", 2, {TW_SAY_PLAYERS, 1}},
        {"out of turn", 4, {TW_SAY_OWN_INPUT}},
        {"out of turn", 2, {TW_SAY_DESYNC}},
        {"whose protocol is another", 2, {TW_SAY_HELLO, TW_MATCH_PROTOCOL + 1}},
        {"bad message", 2, {TW_SAY_HELLO, TW_MATCH_PROTOCOL}},
    };
    for (int i = 0; i < TW_COUNT(messages); i++) {
        scene self = meet_host(0);
        rogue_say_numbers(&self.peer, messages[i].numbers, messages[i].count);
        expect_dropped(&self, messages[i].reason);
        assert_int_equal(self.peer.state_count, 0);
    }
    scene self = meet_host(0);
    rogue_greet(&self.peer, no_token, no_token, false);
    expect_dropped(&self, "it has no token");
    self = meet_host(0);
    rogue_greet(&self.peer, self.match->machines[0]->token, no_token, false);
    expect_dropped(&self, "it has the host's token");
}

static void a_guest_that_never_greets_is_dropped(void **state) {
    scene self = meet_host(0);
    rogue_run(&self.peer, 5 * SECOND);
    expect_dropped(&self, "it has not greeted the host");
}

static void a_guest_that_never_says_that_it_has_the_state_is_dropped(void **state) {
    scene self = meet_host(0);
    rogue_greet(&self.peer, self.peer.machine->token, no_token, false);
    rogue_run(&self.peer, 120 * SECOND);
    expect_dropped(&self, "it does not keep up");
}

static void a_guest_that_never_acknowledges_is_dropped(void **state) {
    scene self = sit_down(0);
    self.peer.is_deaf = true;
    rogue_run(&self.peer, 16 * SECOND);
    assert_contains(self.match->logs[0].text, "it does not hear the host");
    assert_null(self.peer.connection);
    expect_play_goes_on(&self);
}

static void states_do_not_pile_up_for_a_guest_that_takes_none(void **state) {
    scene self = sit_down(0);
    self.peer.is_deaf = true;
    tw_connection *hosts = self.match->machines[0]->match->hosting->peers[1].connection;
    static uint8_t slot[1 << 20];
    tw_connection_put(hosts, &(tw_buffer){.bytes = slot, .size = sizeof slot});
    rogue_run(&self.peer, SECOND);
    rogue_say(&self.peer, TW_SAY_DESYNC, 0);
    rogue_run(&self.peer, SECOND);
    assert_true(self.match->machines[0]->match->hosting->peers[1].awaits_state);
    expect_play_goes_on(&self);
}

static void a_message_over_the_size_limit_is_refused(void **state) {
    scene self = sit_down(0);
    self.peer.message.size = 0;
    memset(tw_buffer_extend(&self.peer.message, TW_MAX_GUEST_MESSAGE + 1), 0,
           TW_MAX_GUEST_MESSAGE + 1);
    rogue_send(&self.peer);
    expect_dropped(&self, "it is too large");
}

static void send_packets(rogue *peer, const uint8_t *bytes, size_t size, int count) {
    const tw_transport *transport = &peer->machine->line->transport;
    while (count-- > 0)
        transport->send(transport->user, peer->connection->link, bytes, size);
}

static void too_many_packets_or_bytes_are_refused(void **state) {
    // A head that acknowledges nothing, and then the first segment again, with 1,000 bytes.
    static const uint8_t packet[1007] = {0, 0, 0, 0, 0, 0xe8, 0x07};
    scene self = sit_down(0);
    send_packets(&self.peer, packet, 4, 2100);
    expect_dropped(&self, "it sends too much");
    self = sit_down(0);
    send_packets(&self.peer, packet, sizeof packet, 420);
    expect_dropped(&self, "it sends too much");
    self = sit_down(0);
    send_packets(&self.peer, (const uint8_t[]){0xfe, 0x7f, 0, 0, 0}, 5, 1);
    expect_dropped(&self, "it acknowledges what was never sent");
}

static void a_flood_of_good_input_is_not_passed_on_for_long(void **state) {
    scene self = sit_down(0);
    for (int i = 0; i < 3; i++)
        send_records(&self, 0, pointing, 4000);
    expect_dropped(&self, "more input than devices give");
}

static void more_presses_than_steps_are_refused(void **state) {
    scene self = sit_down(0);
    for (int i = 0; i < 200; i++)
        send_records(&self, 0, press(&self, ROGUES_SEAT, i % 2), 1);
    rogue_run(&self.peer, 2 * SECOND);
    expect_dropped(&self, "faster than the game can take it");
}

static void asking_for_the_state_again_and_again_is_refused(void **state) {
    scene self = sit_down(0);
    for (int i = 0; i < 9; i++)
        rogue_say(&self.peer, TW_SAY_DESYNC, 0);
    expect_dropped(&self, "asks for the state too often");
}

/// Each change takes a step of its own, and these would reach further ahead than guests accept.
static void players_who_come_and_go_cannot_push_input_out_of_the_others_reach(void **state) {
    scene self = sit_down(0);
    send_records(&self, UINT32_MAX, pointing, 1);
    for (int i = 0; i < 98; i++)
        rogue_say(&self.peer, TW_SAY_PLAYERS, i % 2 ? 1 : 3);
    rogue_run(&self.peer, 2 * SECOND);
    expect_dropped(&self, "come and go too often");
}

static void a_crowded_step_does_not_keep_a_newcomer_out(void **state) {
    scene self = sit_down(4);
    send_records(&self, 9, pointing, TW_MAX_MESSAGE_RECORDS);
    rogue_run(&self.peer, SECOND);
    // As another player's would be.
    *TW_PUSH(tw_schedule_at(&self.match->machines[0]->match->schedule, 9)->input.records) =
        pointing;
    tw_simulated_machine *newcomer = add_machine_with(self.match, (tw_machine_desc){0});
    rogue_run(&self.peer, 2 * SECOND);
    assert_int_equal(seat_of(newcomer), 3);
    expect_play_goes_on(&self);
}

static void a_guests_words_reach_the_log_without_control_characters(void **state) {
    scene self = sit_down(0);
    tw_begin_message(&self.peer.message, TW_SAY_BYE);
    tw_wire_put(&self.peer.message, TW_FAREWELL_REFUSED);
    tw_wire_put_text(&self.peer.message, "a\033[2J\nb\xc2\x9b!\xff");
    rogue_send(&self.peer);
    rogue_run(&self.peer, SECOND);
    assert_contains(self.match->logs[0].text, "a [2J b !\xef\xbf\xbd\n");
    expect_play_goes_on(&self);
}

static void a_full_match_refuses_one_more_but_takes_back_its_own(void **state) {
    rig *match = make_rig(1, false);
    match->desc.steps_per_second = 10;
    for (int i = 0; i < TW_MAX_MACHINES; i++)
        add_machine_with(match, (tw_machine_desc){.is_spectator = i >= TW_MAX_PLAYERS});
    run_for(match, 2 * SECOND);
    for (int is_spectator = 0; is_spectator < 2; is_spectator++) {
        const tw_simulated_machine *late =
            add_machine_with(match, (tw_machine_desc){.is_spectator = is_spectator});
        run_for(match, SECOND);
        assert_contains(ending_of(late, TW_MATCH_FAILED).text, "the match is full");
    }
    // It is back before the host has missed it.
    match->machines[3]->is_frozen = true;
    const tw_simulated_machine *again =
        add_machine_with(match, (tw_machine_desc){.earlier = match->machines[3]});
    run_for(match, 2 * SECOND);
    assert_int_equal(seat_of(again), seat_of(match->machines[3]));
    assert_int_equal(status_of(match->machines[0]).machine_count, TW_MAX_MACHINES);
    finish_in_agreement(match, match->machines[0]);
}

static void an_earlier_token_does_not_unseat_a_machine_that_still_plays(void **state) {
    rig *match = start_match(1, false, 2, nearby);
    const tw_simulated_machine *copy =
        add_machine_with(match, (tw_machine_desc){.earlier = match->machines[1]});
    run_for(match, 2 * SECOND);
    assert_int_equal(seat_of(match->machines[1]), 1);
    assert_int_equal(seat_of(copy), 2);
    finish_in_agreement(match, match->machines[0]);
}

static void the_player_of_a_page_that_is_reloaded_never_leaves(void **state) {
    for (int is_host = 0; is_host < 2; is_host++) {
        rig *match = start_match(1, true, 3, nearby);
        if (is_host)
            tw_match_leave(match->machines[0]->match, false);
        run_for(match, 2 * SECOND);
        tw_simulated_machine *page = match->machines[1], *host = match->machines[2 * is_host];
        assert_int_equal(status_of(page).is_host, is_host);
        tw_match_step_out(page->match);
        run_for(match, 2 * SECOND);
        const tw_simulated_machine *again =
            add_machine_with(match, (tw_machine_desc){.earlier = page});
        run_for(match, SECOND);
        assert_int_equal(seat_of(again), 1);
        assert_int_equal(tally_of(host->game).left_step[1], 0);
        finish_in_agreement(match, host);
    }
}

// ---- A guest's guards --------------------------------------------------------------------------

/// Here the rogue hosts, and machine 1 is its guest.
static scene meet_guest(void) {
    scene self = {.match = make_rig(1, false)};
    self.match->desc.steps_per_second = 10;
    self.peer = make_rogue(add_machine_with(self.match, (tw_machine_desc){0}));
    add_machine_with(self.match, (tw_machine_desc){0});
    rogue_run(&self.peer, 400 * MS);
    return self;
}

static scene welcome_guest(void) {
    scene self = meet_guest();
    rogue_welcome(&self.peer, self.match->machines[1]);
    rogue_run(&self.peer, 200 * MS);
    assert_int_equal(seat_of(self.match->machines[1]), 1);
    return self;
}

/// The guest tells its player and the host why, and then has its own game back.
static void expect_guest_leaves(scene *self, const char *reason) {
    tw_simulated_machine *guest = self->match->machines[1];
    rogue_run(&self->peer, SECOND);
    assert_contains(ending_of(guest, TW_MATCH_FAILED).text, reason);
    assert_contains(self->peer.farewell.text, reason);
    tw_simulation_close(guest, true);
    tw_game *fresh = make_game(self->match->desc, 2);
    assert_int_equal(tw_game_hash(guest->game), tw_game_hash(fresh));
    tw_game_destroy(fresh);
    free_rogue(&self->peer);
    free_rig(self->match);
}

static void a_guest_whose_state_never_comes_leaves_before_it_is_dropped(void **state) {
    scene self = meet_guest();
    rogue_run(&self.peer, TW_KEEPING_UP_NS - 3 * SECOND);
    expect_guest_leaves(&self, "the link is too slow");
}

static void a_damaged_state_is_refused(void **state) {
    for (size_t quarters = 1; quarters < 4; quarters++) {
        scene self = meet_guest();
        tw_buffer whole = rogue_state(&self.peer);
        whole.size = whole.size * quarters / 4;
        rogue_send_state(&self.peer, 0, false, &whole);
        tw_buffer_free(&whole);
        expect_guest_leaves(&self, "the host's state is damaged");
    }
}

static void a_state_that_has_another_hash_is_refused(void **state) {
    scene self = meet_guest();
    tw_buffer whole = {0};
    tw_wire_put(&whole, 0);
    assert_true(tw_game_export(self.match->machines[1]->game, &whole, NULL));
    rogue_send_state(&self.peer, 0, false, &whole);
    tw_buffer_free(&whole);
    expect_guest_leaves(&self, "does not load here as it was sent");
}

static void a_list_of_assets_can_name_no_file_outside_them(void **state) {
    static const char *const names[] = {"../secret",      "/etc/secret", "maps/../../secret",
                                        "..\\secret.png", "C:secret",    ".. /secret"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        scene self = welcome_guest();
        tw_begin_message(&self.peer.message, TW_SAY_ASSETS);
        tw_wire_put(&self.peer.message, 1 + (unsigned)i % 2); // A file, or an image.
        tw_wire_put_text(&self.peer.message, names[i]);
        rogue_send(&self.peer);
        expect_guest_leaves(&self, "outside the game's assets");
    }
}

static void a_bad_roster_is_named(void **state) {
    static const char *const reasons[] = {"two players have one seat", "in the roster twice",
                                          "no seats or no host",       "no seats or no host",
                                          "a keyboard has no seat",    "out of range"};
    for (int i = 0; i < TW_COUNT(reasons); i++) {
        scene self = welcome_guest();
        tw_roster roster = rogue_roster(&self.peer, self.match->machines[1]);
        tw_member *guest = &roster.members[1];
        switch (i) {
        case 0: guest->seating.seats[0] = 0; break;
        case 1: guest->id = roster.members[0].id; break;
        case 2: roster.host = 2; break;
        case 3: roster.seat_count = 0; break;
        case 4: guest->seating.seats[0] = TW_NO_SEAT, guest->seating.seats[1] = 1; break;
        default: guest->seating.seats[0] = TW_MAX_PLAYERS;
        }
        rogue_write_roster(&self.peer, &roster);
        rogue_send(&self.peer);
        expect_guest_leaves(&self, reasons[i]);
    }
}

static void a_hosts_damaged_or_untimely_message_is_named(void **state) {
    static const bad_message messages[] = {
        {"out of turn", 2, {TW_SAY_PLAYERS, 1}},
        {"out of range", 1, {TW_SAY_CLOSE + 1}},
        {"out of range", 3, {TW_SAY_BYE, 9}},
        {"input comes for a closed step", 3, {TW_SAY_INPUT, 0}},
        {"out of range", 3, {TW_SAY_INPUT, 1000000}},
        {"out of range", 3, {TW_SAY_PACE, UINT64_MAX}},
        {"something follows its end", 8, {TW_SAY_CLOSE}},
        {"bad message", 3, {TW_SAY_CLOSE}},
    };
    for (int i = 0; i < TW_COUNT(messages); i++) {
        scene self = welcome_guest();
        rogue_say_numbers(&self.peer, messages[i].numbers, messages[i].count);
        expect_guest_leaves(&self, messages[i].reason);
    }
    scene self = meet_guest();
    rogue_say(&self.peer, TW_SAY_CLOSE, 0, 0, 0, 0, 0, 0);
    expect_guest_leaves(&self, "out of turn");
    self = meet_guest();
    rogue_say(&self.peer, TW_SAY_ASSETS, 0); // It is answered, so a stream of them would pile up.
    rogue_say(&self.peer, TW_SAY_ASSETS, 0);
    expect_guest_leaves(&self, "out of turn");
    self = welcome_guest();
    rogue_welcome(&self.peer, self.match->machines[1]);
    expect_guest_leaves(&self, "a state comes unasked");
}

static void a_step_can_hold_no_state_and_no_reload(void **state) {
    static const tw_payload_kind kinds[] = {TW_PAYLOAD_STATE, TW_PAYLOAD_RELOAD};
    for (int i = 0; i < TW_COUNT(kinds); i++) {
        scene self = welcome_guest();
        rogue_say(&self.peer, TW_SAY_CLOSE, 0, 0, 0, 0, 0, 1, kinds[i], 0, 1, 'x');
        expect_guest_leaves(&self, "a step holds what no match has");
    }
}

static void a_host_cannot_fill_a_guests_memory_with_steps(void **state) {
    scene self = welcome_guest();
    for (int i = 0; i < 4000; i++)
        rogue_say(&self.peer, TW_SAY_CLOSE, 0, 0, 0, 0, 0, 0);
    expect_guest_leaves(&self, "far faster than they can be run");

    self = welcome_guest();
    tw_step_input input = {0};
    for (int i = 0; i < TW_MAX_MESSAGE_RECORDS; i++)
        *TW_PUSH(input.records) = (tw_input_record){.kind = TW_RECORD_CHARACTER};
    tw_begin_message(&self.peer.message, TW_SAY_INPUT);
    tw_wire_put(&self.peer.message, 2);
    tw_put_records(&self.peer.message, &input, self.peer.machine->match->actions);
    tw_step_input_free(&input);
    for (int i = 0; i < 17; i++)
        rogue_send(&self.peer);
    expect_guest_leaves(&self, "a step has too much input");

    self = welcome_guest();
    self.match->machines[1]->match->schedule.size = 2 * TW_MAX_HOST_MESSAGE; // As two slots would.
    rogue_say(&self.peer, TW_SAY_CLOSE, 0, 0, 0, 0, 0, 1, TW_PAYLOAD_MESSAGE, 0, 1, 'x');
    expect_guest_leaves(&self, "too much input waits");
}

static void a_hosts_words_reach_the_player_without_control_characters(void **state) {
    scene self = meet_guest();
    tw_begin_message(&self.peer.message, TW_SAY_BUILD);
    tw_buffer_print(&self.peer.message, "a\033]0;title\a\n");
    rogue_send(&self.peer);
    expect_guest_leaves(&self, "the host has a ]0;title ,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scripted_guest_that_keeps_the_rules_plays),
        cmocka_unit_test(input_for_anothers_seat_or_an_empty_one_is_refused),
        cmocka_unit_test(an_old_roster_gives_no_hold_on_anothers_seat),
        cmocka_unit_test(records_that_no_device_gives_are_refused),
        cmocka_unit_test(a_players_damaged_or_untimely_message_is_named),
        cmocka_unit_test(nothing_but_a_whole_greeting_opens_the_door),
        cmocka_unit_test(a_guest_that_never_greets_is_dropped),
        cmocka_unit_test(a_guest_that_never_says_that_it_has_the_state_is_dropped),
        cmocka_unit_test(a_guest_that_never_acknowledges_is_dropped),
        cmocka_unit_test(states_do_not_pile_up_for_a_guest_that_takes_none),
        cmocka_unit_test(a_message_over_the_size_limit_is_refused),
        cmocka_unit_test(too_many_packets_or_bytes_are_refused),
        cmocka_unit_test(a_flood_of_good_input_is_not_passed_on_for_long),
        cmocka_unit_test(more_presses_than_steps_are_refused),
        cmocka_unit_test(asking_for_the_state_again_and_again_is_refused),
        cmocka_unit_test(players_who_come_and_go_cannot_push_input_out_of_the_others_reach),
        cmocka_unit_test(a_crowded_step_does_not_keep_a_newcomer_out),
        cmocka_unit_test(a_guests_words_reach_the_log_without_control_characters),
        cmocka_unit_test(a_full_match_refuses_one_more_but_takes_back_its_own),
        cmocka_unit_test(an_earlier_token_does_not_unseat_a_machine_that_still_plays),
        cmocka_unit_test(the_player_of_a_page_that_is_reloaded_never_leaves),
        cmocka_unit_test(a_guest_whose_state_never_comes_leaves_before_it_is_dropped),
        cmocka_unit_test(a_damaged_state_is_refused),
        cmocka_unit_test(a_state_that_has_another_hash_is_refused),
        cmocka_unit_test(a_list_of_assets_can_name_no_file_outside_them),
        cmocka_unit_test(a_bad_roster_is_named),
        cmocka_unit_test(a_hosts_damaged_or_untimely_message_is_named),
        cmocka_unit_test(a_step_can_hold_no_state_and_no_reload),
        cmocka_unit_test(a_host_cannot_fill_a_guests_memory_with_steps),
        cmocka_unit_test(a_hosts_words_reach_the_player_without_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
