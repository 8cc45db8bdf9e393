// One machine's part in an online match.
//
// The machines form a star. Each sends its players' input to the host, which puts it in order,
// tells everyone, and never waits: input that comes late joins a later step. Each machine steps its
// own game on the agreed input, and compares the hash with the host's. What it shows is a second,
// predicted game, which runs ahead on the input that is known so far and goes back when that proves
// wrong.
//
// It reaches the network only through a `tw_transport`, and knows the time only as it is told, so a
// whole match can run in one process and be repeated; see network/. internal.h has a map of the
// files.
#pragma once

#include "play/match/messages.h"

typedef struct tw_online_match tw_online_match;

/// What a match needs of libraries. Any may be NULL in a test, and then bytes stay as they are.
typedef struct tw_match_tools {
    /// A hash from which the token cannot be found.
    tw_machine_id (*digest)(const tw_token *token);
    /// Each appends to `out`. The second fails unless the result has exactly `size` bytes.
    void (*pack)(tw_wire bytes, tw_buffer *out);
    bool (*unpack)(tw_wire packed, size_t size, tw_buffer *out);
} tw_match_tools;

typedef struct tw_match_desc {
    tw_game *game;                 ///< It must outlive the match, and step only through it.
    const tw_transport *transport; ///< The same. The match closes it.
    tw_match_tools tools;
    tw_token token;         ///< Random, and secret. With it a machine comes back to its seat.
    tw_token earlier_token; ///< Of a run of this game that was cut off; or all zeros.
    uint64_t step_limit;    ///< How many confirmed steps it may run; 0 for no limit.

    /// To join, and not to host.
    const char *invitation;
    bool is_spectator;
    bool is_only_guest; ///< The game has no state of its own to come back to.

    int awaited_players; ///< For a host: how many to wait for before the first step.

    // Any of these may be NULL.
    void *user;
    void (*before_input)(void *user); ///< Before the input of each step is taken.
    void (*after_step)(void *user);   ///< After each confirmed step.
    void (*on_desync)(void *user);    ///< The game is as it went wrong, and the cause is logged.
} tw_match_desc;

typedef struct tw_match_stats {
    uint64_t step;  ///< The match's latest that this machine has confirmed.
    uint64_t steps; ///< How many of those it has run, which for a late joiner is fewer.
    uint64_t rollbacks, stalled_steps, bytes_sent, desyncs;
} tw_match_stats;

typedef enum tw_match_ending {
    TW_MATCH_GOES_ON,
    TW_MATCH_ENDED,  ///< This machine has left, or the host has ended it.
    TW_MATCH_FAILED, ///< It could not be opened or joined, was refused, or is lost.
} tw_match_ending;

/// Starts to host or to join. NULL if the transport fails at once.
tw_online_match *tw_match_create(const tw_match_desc *desc, tw_failure *failure);

/// Does the work of a frame at `now_ns`, on any steady clock, in which the game's clock has
/// `due_steps`. It may stretch that clock. Call it between steps, and also while none are due.
void tw_match_update(tw_online_match *match, int64_t now_ns, int due_steps);

/// Says goodbye. A host that `ends_it` does so for everyone; otherwise another machine takes over,
/// if the transport allows. Go on updating it until it has an ending, so that the others hear.
void tw_match_leave(tw_online_match *match, bool ends_it);

/// Leaves, but its players stay as if it had dropped out, unless it opened the match and so has no
/// invitation to come back by. It is for a page, which cannot tell whether it is being closed or
/// reloaded.
void tw_match_step_out(tw_online_match *match);

/// `reason` may be NULL. It is "" for a machine that has left.
tw_match_ending tw_match_ending_of(const tw_online_match *match, tw_failure *reason);

/// Closes the transport. If the game `goes_on`, it is offline again, and a guest's has its own
/// state back; otherwise it is as the last confirmed step left it, and is fit only to be read and
/// destroyed before this is freed.
void tw_match_close(tw_online_match *match, bool goes_on);

/// NULL is ignored.
void tw_match_free(tw_online_match *match);

/// The game to draw, with its corrections smoothed, until `tw_match_end_picture`. `interpolation`
/// is the frame's, and becomes 1 while the match stands still.
tw_game *tw_match_begin_picture(tw_online_match *match, float *interpolation);
void tw_match_end_picture(tw_online_match *match);

/// On a guest, it leaves the message as it is.
void tw_match_describe(const tw_online_match *match, tw_match_status *status);
const tw_match_stats *tw_match_stats_of(const tw_online_match *match);

/// Whether a host is being told that the seats of the `earlier_token` are now the `token`'s.
bool tw_match_has_asked_for_seat(const tw_online_match *match);

/// Whether this machine has taken, or is about to take, a state from another.
bool tw_match_is_foreign(const tw_online_match *match);

// ---- requests.c --------------------------------------------------------------------------------

typedef enum tw_match_action {
    TW_ASK_TO_HOST,
    TW_ASK_TO_JOIN,
    TW_ASK_TO_WATCH,
    TW_ASK_TO_LEAVE,
    TW_ASK_TO_COPY,
} tw_match_action;

/// What the calls of online.h send.
typedef struct tw_match_request {
    tw_match_action action;
    char invitation[TW_INVITATION_SIZE];
} tw_match_request;
TW_DECLARE_(tw_match_request);
