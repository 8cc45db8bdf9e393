// A scripted peer on a simulated network, for tests and fuzzers. It takes the line of a machine
// whose own match never runs, keeps the link alive, and says whatever it is told to.
#pragma once

#include "base/hash.h"
#include "play/match/internal.h"
#include "play/match/network/simulation.h"
#include "sim/save/transfer.h"
#include <string.h>

typedef struct rogue {
    tw_simulated_machine *machine;
    tw_connection *connection; ///< NULL while there is no link.
    tw_buffer message;         ///< The one that is being written.
    bool is_deaf;              ///< It takes no packet, and so acknowledges none.

    // What it has heard.
    int state_count;
    tw_roster roster;
    tw_failure farewell;
} rogue;

/// `machine` has just been added. The rogue is a host if that is the first.
static inline rogue make_rogue(tw_simulated_machine *machine) {
    machine->is_frozen = true;
    return (rogue){.machine = machine};
}

static inline void rogue_hang_up(rogue *self) {
    const tw_transport *transport = &self->machine->line->transport;
    if (self->connection)
        transport->drop(transport->user, self->connection->link);
    tw_connection_destroy(self->connection);
    self->connection = NULL;
}

static inline void free_rogue(rogue *self) {
    rogue_hang_up(self);
    tw_buffer_free(&self->message);
}

static inline void rogue_hear(rogue *self, tw_wire *in) {
    const uint64_t kind = tw_wire_take(in, UINT8_MAX);
    self->state_count += kind == TW_SAY_STATE;
    if (kind == TW_SAY_ROSTER)
        tw_take_roster(in, &self->roster);
    if (kind == TW_SAY_BYE) {
        tw_wire_take(in, UINT8_MAX);
        self->farewell = tw_take_words(in);
    }
}

static inline void rogue_update(rogue *self) {
    const tw_transport *transport = &self->machine->line->transport;
    const int64_t now_ns = tw_simulation_now_ns(self->machine->simulation);
    for (tw_transport_event event; transport->poll(transport->user, now_ns, &event);) {
        if (event.kind == TW_TRANSPORT_CONNECTED || event.kind == TW_TRANSPORT_DISCONNECTED)
            rogue_hang_up(self);
        if (event.kind == TW_TRANSPORT_CONNECTED)
            self->connection =
                tw_connection_create(transport, event.link, TW_MAX_HOST_MESSAGE,
                                     &self->machine->match->stats.bytes_sent, now_ns);
        if (event.kind != TW_TRANSPORT_PACKET || !self->connection || self->is_deaf)
            continue;
        tw_connection_receive(self->connection, event.bytes, event.size, now_ns);
        for (tw_wire message; tw_connection_take(self->connection, &message);)
            rogue_hear(self, &message);
    }
    if (self->connection)
        tw_connection_flush(self->connection, now_ns);
}

/// Runs the whole simulation.
static inline void rogue_run(rogue *self, int64_t length_ns) {
    const int64_t frame_ns = 20 * TW_MILLISECOND_NS;
    for (; length_ns > 0; length_ns -= frame_ns) {
        rogue_update(self);
        tw_simulation_run(self->machine->simulation, frame_ns);
    }
}

/// Sends `self->message`, if there is a link.
static inline void rogue_send(rogue *self) {
    if (self->connection && self->message.size > 0)
        tw_connection_put(self->connection, &self->message);
}

/// Sends numbers, of which the first is the message's kind.
#define rogue_say(self, ...)                                 \
    rogue_say_numbers(self, (const uint64_t[]){__VA_ARGS__}, \
                      sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static inline void rogue_say_numbers(rogue *self, const uint64_t *numbers, size_t count) {
    self->message.size = 0;
    for (size_t i = 0; i < count; i++)
        tw_wire_put(&self->message, numbers[i]);
    rogue_send(self);
}

// ---- As a guest --------------------------------------------------------------------------------

static inline void rogue_greet(rogue *self, tw_token token, tw_token earlier, bool is_spectator) {
    const tw_buffer *build = &self->machine->match->build;
    tw_begin_message(&self->message, TW_SAY_HELLO);
    tw_wire_put(&self->message, TW_MATCH_PROTOCOL);
    tw_wire_put_fixed(&self->message, tw_hash_bytes(build->bytes, build->size, 0), 8);
    tw_buffer_write(&self->message, &token, sizeof token);
    tw_buffer_write(&self->message, &earlier, sizeof earlier);
    tw_wire_put(&self->message, is_spectator);
    rogue_send(self);
}

/// Does as an honest guest would, until it has a seat. The links must be quick.
static inline void rogue_join(rogue *self) {
    rogue_run(self, 40 * TW_MILLISECOND_NS);
    rogue_greet(self, self->machine->token, (tw_token){0}, false);
    for (int i = 0; i < 50 && self->state_count == 0; i++)
        rogue_run(self, 20 * TW_MILLISECOND_NS);
    rogue_say(self, TW_SAY_PLAYERS, 1);
    rogue_run(self, 80 * TW_MILLISECOND_NS);
}

// ---- As a host ---------------------------------------------------------------------------------

/// Sends a list of assets and a state, with the hash of the rogue's own game.
static inline void rogue_send_state(rogue *self, uint64_t step, bool heals,
                                    const tw_buffer *whole) {
    tw_begin_message(&self->message, TW_SAY_STATE);
    tw_wire_put(&self->message, step);
    tw_wire_put(&self->message, heals);
    tw_wire_put_fixed(&self->message, tw_game_replay_hash(self->machine->game), 8);
    tw_wire_put_bytes(&self->message, whole->bytes, whole->size);
    rogue_send(self);
}

/// The state of its own game, after an empty list of assets. For `tw_buffer_free`.
static inline tw_buffer rogue_state(const rogue *self) {
    tw_buffer whole = {0};
    tw_wire_put(&whole, 0);
    tw_game_export(self->machine->game, &whole, NULL);
    return whole;
}

/// The rogue hosts in seat 0, and `guest` has seat 1.
static inline tw_roster rogue_roster(const rogue *self, const tw_simulated_machine *guest) {
    tw_roster roster = {.serial = 1, .has_started = true, .seat_count = 4, .count = 2};
    for (int i = 0; i < roster.count; i++) {
        roster.members[i] =
            (tw_member){.id = (i ? guest : self->machine)->match->id, .seating = tw_no_seats()};
        roster.members[i].seating.seats[0] = i;
    }
    return roster;
}

static inline void rogue_write_roster(rogue *self, const tw_roster *roster) {
    tw_begin_message(&self->message, TW_SAY_ROSTER);
    tw_put_roster(&self->message, roster);
}

/// Does as an honest host would, until `guest`, which has a link, has a seat.
static inline void rogue_welcome(rogue *self, const tw_simulated_machine *guest) {
    tw_buffer whole = rogue_state(self);
    rogue_send_state(self, 0, false, &whole);
    tw_buffer_free(&whole);
    const tw_roster roster = rogue_roster(self, guest);
    rogue_write_roster(self, &roster);
    rogue_send(self);
    rogue_run(self, 60 * TW_MILLISECOND_NS);
}
