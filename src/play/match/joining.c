// The state on its way from the host to a guest: one that joins, has fallen far behind, or has a
// desync. For the last, the host sends its state of the very step that went wrong, so that the
// guest can name the first value that differs before it spreads.
#include "play/match/internal.h"

#include "play/compare/compare.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/save/transfer.h"
#include <inttypes.h>

#define HISTORY_SECONDS 2
#define STATE_INTERVAL_NS (100 * TW_MILLISECOND_NS) // Guests who come within it share the work.

enum {
    HISTORY_BYTES = 64 << 20,
    STATE_NS_PER_BYTE = 100, ///< The pause after writing one, so that no guest keeps the host busy.
    MAX_BACKLOG = 64 << 10,  ///< With more, a guest gets no state yet, so states do not pile up.
};

// ---- The host's latest states ------------------------------------------------------------------

void tw_history_free(tw_history *history) {
    for (uint32_t i = 0; i < history->ring.count; i++)
        tw_snapshot_destroy(history->ring.items[i]);
    tw_free(history->ring.items);
    *history = (tw_history){0};
}

void tw_keep_history(tw_online_match *match, bool has_guests) {
    tw_history *history = &match->hosting->history;
    if (!has_guests) {
        tw_history_free(history);
        return;
    }
    // The oldest snapshot serves again, unless there is room for one more.
    tw_snapshot *next = NULL;
    size_t size = 0;
    for (uint32_t i = 0; i < history->ring.count; i++)
        size += tw_snapshot_size(history->ring.items[i]);
    while (history->ring.count >= tw_match_steps(match, HISTORY_SECONDS) || size > HISTORY_BYTES) {
        tw_snapshot_destroy(next);
        next = history->ring.items[--history->ring.count];
        size -= tw_snapshot_size(next);
    }
    next = next ? next : tw_snapshot_create();
    tw_game_snapshot(match->game, next);
    *TW_INSERT(history->ring, 0) = next;
}

/// The game as it was after `*step`; or as it is, and then `*step` is set to match.
static tw_game *game_after(tw_online_match *match, uint64_t *step) {
    const tw_history *history = &match->hosting->history;
    const uint64_t age = match->schedule.closed - *step;
    if (age == 0 || age >= history->ring.count) {
        *step = match->schedule.closed;
        return match->game;
    }
    tw_game *past = tw_borrow_predicted_game(match);
    tw_game_restore(past, history->ring.items[age]);
    return past;
}

// ---- Sending -----------------------------------------------------------------------------------

/// Writes a `TW_SAY_STATE`.
static bool write_state(tw_online_match *match, uint64_t step, bool heals, tw_buffer *out,
                        tw_failure *failure) {
    tw_game *game = game_after(match, &step);
    tw_buffer whole = {0};
    tw_put_assets(match->game, &(tw_assets_told){0}, &whole);
    bool fits = tw_game_export(game, &whole, failure);
    tw_begin_message(out, TW_SAY_STATE);
    tw_wire_put(out, step);
    tw_wire_put(out, heals);
    tw_wire_put_fixed(out, tw_game_replay_hash(game), 8);
    tw_wire_put(out, whole.size);
    if (match->desc.tools.pack)
        match->desc.tools.pack((tw_wire){whole.bytes, whole.size, NULL}, out);
    else
        tw_buffer_write(out, whole.bytes, whole.size);
    match->hosting->next_state_ns += (int64_t)whole.size * STATE_NS_PER_BYTE;
    tw_buffer_free(&whole);
    return fits;
}

/// A guest that has checked these asks for its seat, which then comes with the state and not a
/// round trip after it. Before the first step there is no hurry, and all should have loaded by
/// then.
static void send_assets_ahead(tw_online_match *match, tw_guest_link *peer) {
    tw_begin_message(&match->message, TW_SAY_ASSETS);
    tw_put_assets(match->game, &(tw_assets_told){0}, &match->message);
    tw_connection_put(peer->connection, &match->message);
    peer->has_assets_ahead = true;
}

/// What a guest needs beside the state, to follow from here on.
static void send_present(tw_online_match *match, tw_guest_link *peer) {
    tw_schedule *schedule = &match->schedule;
    tw_write_pace(match);
    tw_connection_put(peer->connection, &match->message);
    for (uint64_t step = schedule->closed + 1; step <= schedule->last; step++) {
        const tw_step_input *input = &tw_schedule_at(schedule, step)->input;
        for (uint32_t sent = 0; sent < input->records.count; sent += TW_MAX_MESSAGE_RECORDS) {
            const uint32_t left = input->records.count - sent;
            tw_step_input part = {0};
            part.records.items = input->records.items + sent;
            part.records.count = left < TW_MAX_MESSAGE_RECORDS ? left : TW_MAX_MESSAGE_RECORDS;
            tw_write_input(match, step, false, &part);
            tw_connection_put(peer->connection, &match->message);
        }
    }
    tw_begin_message(&match->message, TW_SAY_ROSTER);
    tw_put_roster(&match->message, &match->roster);
    tw_connection_put(peer->connection, &match->message);
    tw_game_measure_afresh(match->game);
}

/// A program that was killed may be back before it is missed. It then waits until it would be, and
/// so finds its seats free to claim.
static bool is_due_a_state(const tw_online_match *match, const tw_guest_link *peer) {
    if (!peer->connection || peer->stage == TW_GUEST_LEAVING)
        return false;
    if (peer->stage == TW_GUEST_ADMITTED)
        return !tw_claims_live_member(match, peer) ||
               match->now_ns - peer->since_ns >= TW_SILENCE_NS + STATE_INTERVAL_NS;
    return peer->awaits_state && tw_connection_backlog(peer->connection) <= MAX_BACKLOG;
}

void tw_send_states(tw_online_match *match) {
    tw_hosting *hosting = match->hosting;
    if (match->now_ns < hosting->next_state_ns)
        return;
    tw_buffer present = {0}, past = {0};
    for (tw_guest_link *peer = hosting->peers; peer < hosting->peers + TW_MAX_LINKS; peer++) {
        // Each healing takes a state of its own, so a round has one at most.
        const bool heals = peer->desync_step > 0;
        if (!is_due_a_state(match, peer) || (heals && past.size > 0))
            continue;
        if (hosting->next_state_ns <= match->now_ns)
            hosting->next_state_ns = match->now_ns + STATE_INTERVAL_NS;
        tw_failure failure;
        if (heals ? !write_state(match, peer->desync_step, true, &past, &failure)
                  : present.size == 0 &&
                        !write_state(match, match->schedule.closed, false, &present, &failure)) {
            present.size = 0;
            tw_refuse_peer(match, peer, failure.text);
            continue;
        }
        if (peer->stage == TW_GUEST_ADMITTED && match->roster.has_started)
            send_assets_ahead(match, peer);
        tw_connection_put(peer->connection, heals ? &past : &present);
        if (!heals)
            send_present(match, peer);
        peer->stage = peer->stage == TW_GUEST_ADMITTED ? TW_GUEST_LOADING : peer->stage;
        peer->owes_finding = heals;
        peer->awaits_state = false;
    }
    tw_buffer_free(&present);
    tw_buffer_free(&past);
}

// ---- Desyncs -----------------------------------------------------------------------------------

void tw_ask_for_state(tw_online_match *match, bool is_desync) {
    tw_visiting *visiting = &match->visiting;
    if (!visiting->connection) // The next link brings a state in any case.
        return;
    if (is_desync && !tw_allow(&visiting->desyncs, 1, 0.1, 5, match->now_ns)) {
        tw_match_end(match, TW_MATCH_FAILED,
                     "this machine keeps falling out of step with the host: their versions of the "
                     "game differ, or its rules are not deterministic");
        return;
    }
    visiting->awaits_state = true;
    visiting->asked_ns = match->now_ns;
    visiting->desync_step = is_desync ? match->schedule.confirmed : 0;
    visiting->desync_game_step = tw_game_progress(match->game)->step;
    tw_begin_message(&match->message, TW_SAY_DESYNC);
    tw_wire_put(&match->message, visiting->desync_step);
    tw_connection_put(visiting->connection, &match->message);
}

static bool is_hashed(const tw_type *type, const tw_field *field, void *user) {
    (void)user;
    return field ? !field->type->is_cosmetic
                 : !type->is_cosmetic && !tw_registry_at(type->index_)->hooks.is_derived;
}

static void list_hashed(tw_game *game, tw_buffer *listing) {
    tw_current outer = tw_make_current(game);
    tw_list_state(game, &(tw_outline_filter){is_hashed, NULL}, listing);
    tw_swap_current(outer);
}

static void report_desync(tw_online_match *match, tw_game *hosts) {
    tw_visiting *visiting = &match->visiting;
    tw_buffer own_listing = {0}, hosts_listing = {0};
    list_hashed(match->game, &own_listing);
    list_hashed(hosts, &hosts_listing);
    tw_failure difference, finding;
    tw_describe_difference(&own_listing, "on the guest", &hosts_listing, "on the host",
                           &difference);
    tw_buffer_free(&own_listing);
    tw_buffer_free(&hosts_listing);
    if (match->schedule.confirmed == visiting->desync_step)
        tw_fail(&finding, "desync at step %" PRIu64 ": %s", visiting->desync_game_step,
                difference.text);
    else
        tw_fail(&finding, "desync at step %" PRIu64 "; by step %" PRIu64 ", %s",
                visiting->desync_game_step, tw_game_progress(match->game)->step, difference.text);
    match->stats.desyncs++;
    tw_match_log(match, TW_LOG_WARNING, "%s. The host's state takes its place", finding.text);
    tw_begin_message(&match->message, TW_SAY_FINDING);
    tw_wire_put_text(&match->message, finding.text);
    tw_connection_put(visiting->connection, &match->message);
    if (match->desc.on_desync)
        match->desc.on_desync(match->desc.user);
}

// ---- Taking ------------------------------------------------------------------------------------

static bool leave_home(tw_online_match *match, tw_failure *failure) {
    if (match->is_foreign)
        return true;
    if (!match->desc.is_only_guest && !tw_game_export(match->game, &match->home, NULL)) {
        match->home.size = 0;
        return tw_fail(failure, "this machine's own game is too large to be set aside");
    }
    tw_saves_become_guest(match->game);
    match->is_foreign = true;
    return true;
}

/// Loads the state into the predicted game, and returns that; or NULL if it will not do.
static tw_game *try_state(tw_online_match *match, tw_wire state, uint64_t hash,
                          tw_failure *failure) {
    tw_game *trial = tw_borrow_predicted_game(match);
    tw_failure cause;
    if (!tw_game_try_import(trial, state, &cause))
        tw_fail(failure, "the host's state %s", cause.text);
    else if (tw_game_replay_hash(trial) != hash)
        tw_fail(failure,
                "the host's state does not load here as it was sent, so the builds differ");
    else
        return trial;
    return NULL;
}

static void heal(tw_online_match *match, uint64_t step, tw_wire state, tw_game *hosts) {
    tw_visiting *visiting = &match->visiting;
    visiting->awaits_state = false;
    tw_confirm_until(match, step);
    if (match->schedule.confirmed == step) {
        report_desync(match, hosts);
        tw_load_state(match, state);
    }
    visiting->desync_step = 0;
}

static void start_from(tw_online_match *match, uint64_t step, tw_wire state) {
    tw_visiting *visiting = &match->visiting;
    const bool is_new_link = !visiting->has_state;
    if (is_new_link) {
        // What was pressed while there was no match to hear it must not arrive as a burst.
        const tw_seating none = tw_no_seats();
        tw_set_seating(match, &none);
        tw_input_skip(tw_game_input(match->game));
        tw_tell_local_players(match);
    }
    tw_load_state(match, state);
    tw_schedule_restart(&match->schedule, step);
    tw_effects_roll_back(&match->effects, step);
    match->stats.step = match->present = visiting->input_step = step;
    visiting->pacing = (tw_pacing){0};
    visiting->has_state = true;
    visiting->awaits_state = visiting->has_host_left = visiting->is_outdated = false;
}

static bool unpack(const tw_online_match *match, tw_wire *in, tw_buffer *whole) {
    const size_t size = (size_t)tw_wire_take(in, TW_MAX_HOST_MESSAGE);
    const tw_wire packed = *in;
    tw_wire_take_raw(in, in->left);
    if (in->fault)
        return false;
    if (!match->desc.tools.unpack)
        tw_buffer_write(whole, packed.next, packed.left);
    return tw_wire_require(in,
                           match->desc.tools.unpack ? match->desc.tools.unpack(packed, size, whole)
                                                    : whole->size == size,
                           "the state does not unpack");
}

void tw_take_state(tw_online_match *match, tw_wire *in) {
    tw_visiting *visiting = &match->visiting;
    const uint64_t step = tw_wire_take(in, INT64_MAX / 2);
    const bool heals = tw_wire_take(in, 1);
    const uint64_t hash = tw_wire_take_fixed(in, 8);
    bool is_in_turn = (!visiting->has_state || visiting->awaits_state) &&
                      heals == (visiting->desync_step > 0) &&
                      (!heals || (step >= visiting->desync_step && step <= match->schedule.closed));
    tw_buffer whole = {0};
    if (tw_wire_require(in, is_in_turn, "a state comes unasked") && unpack(match, in, &whole)) {
        visiting->waited_ns = match->now_ns - visiting->asked_ns;
        tw_wire state = {whole.bytes, whole.size, NULL};
        tw_failure failure;
        bool has_assets = tw_check_assets(match->game, &state, &failure);
        tw_wire_require(in, !state.fault, state.fault);
        tw_game *hosts = has_assets && !in->fault ? try_state(match, state, hash, &failure) : NULL;
        if (hosts && heals)
            heal(match, step, state, hosts);
        else if (hosts && leave_home(match, &failure))
            start_from(match, step, state);
        else if (!in->fault)
            tw_match_end(match, TW_MATCH_FAILED, "%s", failure.text);
    }
    tw_buffer_free(&whole);
}
