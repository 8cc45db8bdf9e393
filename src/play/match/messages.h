// What a host and its guests say to each other, and the parts that several messages share. Each
// message starts with its kind. Steps are counted from the start of the match.
#pragma once

#include "base/wire.h"
#include "sim/input/seating.h"
#include <tickwork/online.h>

enum {
    TW_MATCH_PROTOCOL = 1,
    TW_MAX_GUEST_MESSAGE = 16 << 10,
    TW_MAX_HOST_MESSAGE = 72 << 20, ///< A state or a slot, and what goes with it.
    TW_MAX_BUILD_LISTING = 4 << 20,
    TW_MAX_MESSAGE_RECORDS = 4096,
};

/// The first two, and how they begin, are the same in every version.
typedef enum tw_message_kind {
    TW_SAY_HELLO, ///< Guest: the protocol, its build's hash, two tokens, and whether it spectates.
    TW_SAY_BYE,   ///< Either: a `tw_farewell`, and a reason as text.

    // From a guest.
    TW_SAY_PLAYERS,   ///< A bit for each local player. The first says that it has passed the door.
    TW_SAY_OWN_INPUT, ///< The step that it is for, the serial of the roster that it obeys, records.
    TW_SAY_DESYNC,    ///< The step whose hash differs; or 0 if it has only fallen too far behind.
    TW_SAY_FINDING,   ///< What differed, as text.

    // From the host.
    TW_SAY_BUILD,  ///< Its build's listing, to a guest whose own has another hash.
    TW_SAY_STATE,  ///< A step, whether it heals, its hash, and packed: assets, and the state.
    TW_SAY_ASSETS, ///< Those that rules have just begun to read; or all, before a state.
    TW_SAY_ROSTER,
    TW_SAY_PINGS, ///< In milliseconds, for each member.
    TW_SAY_PACE,  ///< The time scale, in millionths; and the host's lead.
    TW_SAY_INPUT, ///< How many steps past the last closed one; whether it is the guest's; records.
    TW_SAY_CLOSE, ///< The next step has all its input: its hash, the host's records, payloads.
} tw_message_kind;

typedef enum tw_farewell {
    TW_FAREWELL_REFUSED, ///< For the reason given.
    TW_FAREWELL_LEFT,
    TW_FAREWELL_ENDED, ///< The host ends the match for all.
    TW_FAREWELL_AWAY,  ///< It may soon be back, so its players stay, as if it had gone silent.
} tw_farewell;

/// A machine proves who it is by a secret token. Others know it by that token's digest.
typedef struct tw_token {
    uint8_t bytes[16];
} tw_token;

typedef struct tw_machine_id {
    uint8_t bytes[16];
} tw_machine_id;

bool tw_is_same_machine(const tw_machine_id *a, const tw_machine_id *b);

typedef struct tw_member {
    tw_machine_id id;
    tw_seating seating;
    bool is_spectator; ///< It asks for no seat.
    bool is_silent;
    bool is_loading; ///< The state is on its way to it.
    int ping_ms;
} tw_member;

/// Who is in a match. Every machine has it, so that any can become the host.
typedef struct tw_roster {
    uint32_t serial;
    bool has_started;
    int seat_count;
    int count, host;
    tw_member members[TW_MAX_MACHINES];
    /// By seat: the serial at which it was last given, released or vacated. Input that was made
    /// under an earlier roster no longer counts for it.
    uint32_t renewed[TW_MAX_PLAYERS];
    tw_machine_id kept_for[TW_MAX_PLAYERS]; ///< By seat: who dropped out of it; or all zeros.
} tw_roster;

tw_seating tw_no_seats(void);

/// The index of a member, or -1.
int tw_roster_find(const tw_roster *roster, const tw_machine_id *id);

/// Empties `message`, and writes the kind.
void tw_begin_message(tw_buffer *message, tw_message_kind kind);

// Each reader takes any bytes, and leaves what is wrong with them in `in->fault`. Those for a
// step's input append to it.

void tw_put_records(tw_buffer *out, const tw_step_input *input, const tw_action_table *actions);
void tw_take_records(tw_wire *in, tw_step_input *input, const tw_action_table *actions);

void tw_put_payloads(tw_buffer *out, const tw_step_input *input);
void tw_take_payloads(tw_wire *in, tw_step_input *input);

void tw_put_roster(tw_buffer *out, const tw_roster *roster);
void tw_take_roster(tw_wire *in, tw_roster *roster);

void tw_take_token(tw_wire *in, uint8_t bytes[16]);

/// Copies as much as fits, as valid UTF-8, with a space for each character that a terminal would
/// act on. If it `keeps_lines`, line feeds and tabs stay.
void tw_copy_plainly(char *to, size_t room, const char *text, bool keeps_lines);

/// Another machine's words, made plain, and short enough to be quoted in a failure.
tw_failure tw_plain_words(tw_wire text);

static inline tw_failure tw_take_words(tw_wire *in) {
    return tw_plain_words(tw_wire_take_bytes(in));
}
