// The host's roster: who is in the match, who has which seat, and in which step their input counts.
// Taking, releasing and vacating a seat are records among that machine's own, so every machine sees
// them happen in the same step.
#include "play/match/internal.h"
#include <assert.h>
#include <string.h>

#define HORIZON_SECONDS 4 // How far ahead of the closed step input may be planned.

enum {
    MAX_STEP_RECORDS = 256 ///< Of one machine, before the rest wait.
};

// ---- Planning input ----------------------------------------------------------------------------

static bool must_wait(const tw_online_match *match, const tw_sender *sender,
                      const tw_step_input *input) {
    if (sender->last_count + input->records.count > MAX_STEP_RECORDS)
        return true;
    tw_input_state state = sender->planned;
    for (uint32_t i = 0; i < input->records.count; i++) {
        if (tw_record_must_wait(&state, &input->records.items[i]))
            return true;
        tw_input_state_apply(&state, match->actions, &input->records.items[i]);
    }
    return false;
}

static uint64_t horizon_of(const tw_online_match *match) {
    return match->schedule.closed + tw_match_steps(match, HORIZON_SECONDS);
}

static uint64_t earliest_step(const tw_online_match *match, const tw_sender *sender, uint64_t step,
                              const tw_step_input *input) {
    step = step > match->schedule.closed ? step : match->schedule.closed + 1;
    if (step > sender->last_step)
        return step;
    return sender->last_step + must_wait(match, sender, input);
}

bool tw_is_overbooked(const tw_online_match *match, int member) {
    return match->hosting->senders[member]->last_step >= horizon_of(match);
}

const char *tw_plan_input(tw_online_match *match, int member, uint64_t step,
                          const tw_step_input *input, tw_guest_link *peer) {
    tw_sender *sender = match->hosting->senders[member];
    step = earliest_step(match, sender, step, input);
    if (peer && step > horizon_of(match))
        return "it sends input faster than the game can take it";
    // Seats can change hands while no step closes, and guests refuse what is too far ahead.
    step = step < horizon_of(match) ? step : horizon_of(match);
    tw_input_state planned = sender->planned;
    if (step != sender->last_step)
        tw_input_state_begin_step(&planned);
    for (uint32_t i = 0; i < input->records.count; i++) {
        if (peer && !tw_is_seat_record(&planned, match->actions, &input->records.items[i]))
            return "it has sent input that no device gives";
        tw_input_state_apply(&planned, match->actions, &input->records.items[i]);
        if (input->records.items[i].kind == TW_RECORD_BUTTON && input->records.items[i].on)
            match->hosting->untouched_seats &= ~(1U << input->records.items[i].player);
    }
    sender->planned = planned;
    sender->last_count =
        (step == sender->last_step ? sender->last_count : 0) + input->records.count;
    sender->last_step = step;

    tw_append_records(&tw_schedule_at(&match->schedule, step)->input, input);
    if (input->records.count > 0) {
        tw_write_input(match, step, false, input);
        tw_broadcast(match, peer);
    }
    if (peer) {
        tw_write_input(match, step, true, input);
        tw_connection_put(peer->connection, &match->message);
    }
    return NULL;
}

/// A loaded state may hold a button of no action that this game has. No rule can read that one, and
/// no message can name it.
static void drop_unknown_actions(const tw_action_table *actions, tw_step_input *input) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record record = input->records.items[i];
        if (record.id < TW_CONTROL_LIMIT || tw_action_index(actions, record.id) >= 0)
            input->records.items[kept++] = record;
    }
    input->records.count = kept;
}

/// Plans and frees records of the host's own making, after which the seats start afresh.
static void renew_seats(tw_online_match *match, int member, uint64_t step, unsigned seats,
                        tw_step_input *records) {
    drop_unknown_actions(match->actions, records);
    tw_plan_input(match, member, step, records, NULL);
    tw_step_input_free(records);
    match->roster.serial++;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        if (seats >> seat & 1)
            match->roster.renewed[seat] = match->roster.serial;
    match->hosting->is_roster_stale = true;
}

// ---- Seats -------------------------------------------------------------------------------------

static unsigned taken_seats(const tw_roster *roster) {
    unsigned seats = 0;
    for (int i = 0; i < roster->count; i++)
        seats |= tw_seats_of(&roster->members[i].seating);
    return seats;
}

/// A machine's own seat comes first, and then one that is kept for nobody. Only a machine that has
/// none at all may take another's.
static int seat_for(const tw_roster *roster, const tw_machine_id *id, bool is_first) {
    const unsigned taken = taken_seats(roster);
    for (int choice = 0; choice < 2 + is_first; choice++)
        for (int seat = 0; seat < roster->seat_count; seat++)
            if (!(taken >> seat & 1) &&
                (choice == 2 ||
                 tw_is_same_machine(&roster->kept_for[seat], choice ? &(tw_machine_id){0} : id)))
                return seat;
    return TW_NO_SEAT;
}

static void try_to_seat(tw_online_match *match, int index, int local) {
    tw_member *member = &match->roster.members[index];
    if (member->is_spectator || member->is_silent || member->seating.seats[local] != TW_NO_SEAT ||
        (local > 0 && member->seating.seats[0] == TW_NO_SEAT))
        return;
    int seat = member->seating.seats[local] = seat_for(&match->roster, &member->id, local == 0);
    if (seat == TW_NO_SEAT)
        return;
    match->roster.kept_for[seat] = (tw_machine_id){0};
    tw_step_input records = {0};
    tw_list_seat_taken(&member->seating, local, &records);
    renew_seats(match, index, match->hosting->vacated_step[seat] + 1, 1U << seat, &records);
}

static void try_to_seat_all(tw_online_match *match, int index, unsigned local_players) {
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        if (local_players >> local & 1)
            try_to_seat(match, index, local);
}

/// The first local player has the keyboard, so the others cannot stay without them.
static void unseat(tw_online_match *match, int index, unsigned local_players) {
    tw_seating *seating = &match->roster.members[index].seating;
    const unsigned before = tw_seats_of(seating);
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        if (local_players >> local & 1 || local_players & 1)
            seating->seats[local] = TW_NO_SEAT;
    const unsigned seats = before & ~tw_seats_of(seating);
    if (!seats)
        return;
    const tw_sender *sender = match->hosting->senders[index];
    tw_step_input records = {0};
    tw_list_seat_vacated(&sender->planned, match->actions, seats, &records);
    renew_seats(match, index, 0, seats, &records);
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        if (seats >> seat & 1)
            match->hosting->vacated_step[seat] = sender->last_step;
}

/// Lets go of all that a member holds. One that starts `anew` has also forgotten its bindings.
static void release(tw_online_match *match, int index, bool anew) {
    const tw_seating *seating = &match->roster.members[index].seating;
    tw_step_input records = {0};
    tw_list_seat_released(&match->hosting->senders[index]->planned, match->actions,
                          tw_seats_of(seating), &records);
    for (int local = 0; anew && local < TW_MAX_PLAYERS; local++)
        if (seating->seats[local] != TW_NO_SEAT)
            tw_list_seat_taken(seating, local, &records);
    renew_seats(match, index, 0, tw_seats_of(seating), &records);
}

// A second player at a machine gets a seat only if one is free as they join. Were they to wait for
// one, a stray key would take the seat of the next guest who drops out.
void tw_set_local_players(tw_online_match *match, int member, unsigned local_players) {
    tw_sender *sender = match->hosting->senders[member];
    const unsigned before = sender->local_players;
    sender->local_players = local_players |= 1;
    unseat(match, member, before & ~local_players);
    try_to_seat_all(match, member, local_players & ~before);
}

void tw_set_silent(tw_online_match *match, int member, bool is_silent) {
    if (match->roster.members[member].is_silent == is_silent)
        return;
    match->roster.members[member].is_silent = is_silent;
    match->hosting->is_roster_stale = true;
    if (is_silent)
        release(match, member, false);
}

static unsigned players_beyond(const tw_seating *seating, int seat_count) {
    unsigned local_players = 0;
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        local_players |= (unsigned)(seating->seats[local] >= seat_count) << local;
    return local_players;
}

void tw_update_seats(tw_online_match *match) {
    tw_roster *roster = &match->roster;
    const int before = roster->seat_count;
    roster->seat_count = tw_input_max_players(tw_game_input(match->game));
    match->hosting->is_roster_stale |= roster->seat_count != before;
    for (int i = 0; i < roster->count; i++)
        unseat(match, i, players_beyond(&roster->members[i].seating, roster->seat_count));
    for (int i = 0; i < roster->count; i++)
        try_to_seat(match, i, 0);
    for (int i = 0; roster->seat_count > before && i < roster->count; i++)
        try_to_seat_all(match, i, match->hosting->senders[i]->local_players);
}

// ---- Members -----------------------------------------------------------------------------------

static void add_sender(tw_online_match *match, int index) {
    tw_sender *sender = match->hosting->senders[index] = TW_NEW(tw_sender);
    sender->planned = *tw_input_get_state(tw_game_input(match->game));
    sender->heard_ns = match->now_ns;
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        sender->local_players |=
            (unsigned)(match->roster.members[index].seating.seats[local] != TW_NO_SEAT) << local;
}

/// A player who was present offline with no device, or whose leaving an earlier host had yet to
/// close.
static void vacate_unlisted(tw_online_match *match) {
    const tw_input_state *state = tw_input_get_state(tw_game_input(match->game));
    unsigned seats = 0;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        seats |=
            (unsigned)(state->seats[seat].is_taken || (seat > 0 && state->players[seat].is_present))
            << seat;
    seats &= ~taken_seats(&match->roster);
    tw_step_input records = {0};
    tw_list_seat_vacated(state, match->actions, seats, &records);
    renew_seats(match, match->roster.host, 0, seats, &records);
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        if (seats >> seat & 1)
            match->hosting->vacated_step[seat] =
                match->hosting->senders[match->roster.host]->last_step;
}

void tw_seat_roster(tw_online_match *match) {
    tw_roster *roster = &match->roster;
    for (int i = 0; i < roster->count; i++)
        add_sender(match, i);
    for (int i = 0; i < roster->count; i++) {
        roster->members[i].is_silent = i != roster->host;
        roster->members[i].is_loading = false;
        if (i != roster->host) {
            release(match, i, true);
            continue;
        }
        // What the host's own players hold stays held, as it sends all again.
        const tw_seating *seating = &roster->members[i].seating;
        tw_step_input records = {0};
        for (int local = 0; local < TW_MAX_PLAYERS; local++)
            if (seating->seats[local] != TW_NO_SEAT)
                tw_list_seat_taken(seating, local, &records);
        renew_seats(match, i, 0, tw_seats_of(seating), &records);
    }
    vacate_unlisted(match);
    tw_update_seats(match);
}

/// The member that a peer is, or that it was before its program started again; or -1. A browser
/// copies a tab with its token, so an earlier token claims only a member who has gone silent.
static int find_returning(const tw_roster *roster, const tw_guest_link *peer) {
    int index = tw_roster_find(roster, &peer->id);
    if (index >= 0)
        return index;
    index = tw_roster_find(roster, &peer->earlier_id);
    return index >= 0 && roster->members[index].is_silent ? index : -1;
}

bool tw_claims_live_member(const tw_online_match *match, const tw_guest_link *peer) {
    return find_returning(&match->roster, peer) < 0 &&
           tw_roster_find(&match->roster, &peer->earlier_id) >= 0;
}

const char *tw_lack_of_room(const tw_online_match *match, const tw_guest_link *peer) {
    const tw_roster *roster = &match->roster;
    if (find_returning(roster, peer) >= 0)
        return NULL;
    int watching = 0;
    for (int i = 0; i < roster->count; i++)
        watching += roster->members[i].seating.seats[0] == TW_NO_SEAT;
    bool gets_seat = !peer->is_spectator && seat_for(roster, &peer->id, true) != TW_NO_SEAT;
    return roster->count < TW_MAX_MACHINES && (gets_seat || watching < TW_MAX_SPECTATORS)
               ? NULL
               : "the match is full";
}

/// In a game that shares its keyboard, one key in a menu makes a second player. That one must not
/// keep out the friend who was invited.
static void make_room(tw_online_match *match, const tw_member *newcomer) {
    const tw_roster *roster = &match->roster;
    if (newcomer->is_spectator || tw_seats_of(&newcomer->seating) ||
        seat_for(roster, &newcomer->id, true) != TW_NO_SEAT)
        return;
    for (int local = TW_MAX_PLAYERS - 1; local > 0; local--) {
        int seat = roster->members[roster->host].seating.seats[local];
        if (seat != TW_NO_SEAT && match->hosting->untouched_seats >> seat & 1) {
            unseat(match, roster->host, 1U << local);
            return;
        }
    }
}

int tw_admit(tw_online_match *match, const tw_guest_link *peer) {
    tw_roster *roster = &match->roster;
    int index = find_returning(roster, peer);
    if (index < 0) {
        assert(roster->count < TW_MAX_MACHINES);
        index = roster->count++;
        roster->members[index] = (tw_member){.seating = tw_no_seats()};
        add_sender(match, index);
    }
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        if (tw_is_same_machine(&roster->kept_for[seat], &peer->earlier_id) &&
            !tw_is_same_machine(&roster->kept_for[seat], &(tw_machine_id){0}))
            roster->kept_for[seat] = peer->id;
    tw_member *member = &roster->members[index];
    match->hosting->trouble = (tw_failure){0};
    member->id = peer->id;
    member->is_spectator = peer->is_spectator;
    member->is_silent = false;
    match->hosting->senders[index]->heard_ns = match->now_ns;
    if (member->is_spectator)
        unseat(match, index, 1);
    release(match, index, true);
    make_room(match, member);
    try_to_seat(match, index, 0);
    return index;
}

void tw_dismiss_member(tw_online_match *match, int member, bool keeps_seats) {
    tw_roster *roster = &match->roster;
    tw_hosting *hosting = match->hosting;
    assert(member != roster->host);
    for (int seat = 0; keeps_seats && seat < TW_MAX_PLAYERS; seat++)
        if (tw_seats_of(&roster->members[member].seating) >> seat & 1)
            roster->kept_for[seat] = roster->members[member].id;
    unseat(match, member, 1);
    tw_free(hosting->senders[member]);
    roster->host -= roster->host > member;
    for (roster->count--; member < roster->count; member++) {
        roster->members[member] = roster->members[member + 1];
        hosting->senders[member] = hosting->senders[member + 1];
    }
    hosting->senders[roster->count] = NULL;
    hosting->is_roster_stale = true;
}
