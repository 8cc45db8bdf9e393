// Several machines' input, and a host that passes their records on, with no game or network.
#pragma once

#include "rig.h"
#include "sim/input/seating.h"

enum {
    MAX_MACHINES = 4
};

typedef struct machine {
    tw_input *input;
    tw_seating seating;
    tw_step_input sent; ///< On its way to the host, which has taken the first `taken`.
    uint32_t taken;
    tw_input_state checked; ///< What the host has had from it.
    bool is_late;           ///< Nothing of it reaches the host for now.
} machine;

static struct {
    machine machines[MAX_MACHINES];
    int count;
    tw_step_input hosts, step; ///< What the host adds to the next step, and the last step.
    tw_input *offline;         ///< The rig's own.
} match;

/// Makes this the machine that events are posted to and that calls read.
static inline machine *at(int index) {
    tw_thread_input = match.machines[index].input;
    return &match.machines[index];
}

static inline tw_input_state *state_now(void) {
    return tw_input_get_state(this_input());
}

static inline const tw_action_table *actions_now(void) {
    return tw_input_action_table(this_input());
}

/// The host applies what it has added since `first` to its copy of what that machine has sent.
static inline void note_hosts_records(machine *self, uint32_t first) {
    for (uint32_t i = first; i < match.hosts.records.count; i++)
        tw_input_state_apply(&self->checked, actions_now(), &match.hosts.records.items[i]);
}

static inline void give_seat(int index, int local, int seat) {
    machine *self = at(index);
    uint32_t first = match.hosts.records.count;
    self->seating.seats[local] = seat;
    tw_list_seat_taken(&self->seating, local, &match.hosts);
    note_hosts_records(self, first);
    tw_input_set_seating(self->input, &self->seating);
}

/// The first machine is the host. With `TW_NO_SEAT`, it watches.
static inline void add_machine(const tw_action_desc *actions, int seat) {
    machine *self = &match.machines[match.count];
    self->input = tw_input_create(actions, 60, tw_xy(320, 180), NULL);
    *tw_input_get_state(self->input) = *tw_input_get_state(match.machines[0].input);
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        self->seating.seats[local] = TW_NO_SEAT;
    at(match.count++);
    if (seat == TW_NO_SEAT)
        tw_input_set_seating(self->input, &self->seating);
    else
        give_seat(match.count - 1, 0, seat);
}

/// Drops what the machine has sent and the host has not taken, and releases its seats.
static inline void release_machine(int index) {
    machine *self = at(index);
    uint32_t first = match.hosts.records.count;
    self->taken = self->sent.records.count;
    tw_list_seat_released(state_now(), actions_now(), tw_seats_of(&self->seating), &match.hosts);
    self->checked.button_count = 0;
    note_hosts_records(self, first);
}

static inline void add_to_step(tw_input_state *preview, tw_input_record record) {
    tw_input_state_apply(preview, actions_now(), &record);
    uint32_t place = match.step.records.count;
    *TW_PUSH(match.step.records) = record;
    tw_input_record *records = match.step.records.items;
    for (; place > 0 && records[place - 1].player > record.player; place--)
        records[place] = records[place - 1];
    records[place] = record;
}

static inline void take_records(machine *self, tw_input_state *preview) {
    for (; !self->is_late && self->taken < self->sent.records.count; self->taken++) {
        const tw_input_record *record = &self->sent.records.items[self->taken];
        if (tw_record_must_wait(preview, record))
            return;
        assert_true(tw_seats_of(&self->seating) >> record->player & 1);
        if (!tw_is_seat_record(&self->checked, actions_now(), record))
            fail_msg("seat %d's record of kind %d and number %u is refused", record->player,
                     record->kind, record->number);
        tw_input_state_apply(&self->checked, actions_now(), record);
        add_to_step(preview, *record);
    }
}

/// One step on every machine, which must then agree. It leaves the host's as the current one.
static inline void step_all(void) {
    at(0);
    tw_input_state preview = *state_now();
    tw_input_state_begin_step(&preview);
    tw_step_input_clear(&match.step);
    for (uint32_t i = 0; i < match.hosts.records.count; i++)
        add_to_step(&preview, match.hosts.records.items[i]);
    tw_step_input_clear(&match.hosts);
    for (int i = 0; i < match.count; i++) {
        tw_input_sample(match.machines[i].input, &match.machines[i].sent);
        take_records(&match.machines[i], &preview);
    }
    uint64_t hash = 0;
    for (int i = match.count - 1; i >= 0; i--) {
        tw_input_apply(at(i)->input,
                       tw_input_substitute(match.machines[i].input, &match.step, true));
        assert_true(hash == 0 || hash == state_hash());
        hash = state_hash();
    }
    assert_true(tw_input_state_is_valid(state_now()));
}

static inline int set_up_match(void **state) {
    set_up_rig(state);
    match.offline = this_input();
    return 0;
}

static inline void end_match(void) {
    tw_input *offline = tw_thread_input = match.offline;
    for (int i = 0; i < match.count; i++) {
        tw_input_destroy(match.machines[i].input);
        tw_step_input_free(&match.machines[i].sent);
    }
    tw_step_input_free(&match.hosts);
    tw_step_input_free(&match.step);
    memset(&match, 0, sizeof match);
    match.offline = offline;
}

static inline int tear_down_match(void **state) {
    end_match();
    return tear_down_rig(state);
}

#define MATCH_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_match, tear_down_match)
