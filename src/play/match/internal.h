// The inside of a match.
//
//     match.c         its life, and each frame's work in order
//     confirming.c    the confirmed game's steps, and what of their requests reaches this machine
//     prediction.c    the predicted game, with effects.c and smoothing.c
//     host.c          the host's links; host_hearing.c checks what comes by them
//     host_steps.c    the host's clock, which closes steps
//     seating.c       the host's roster: who has which seat, and when their input counts
//     guest.c         a guest's link: reaching the host, hearing it, and keeping time by pacing.c
//     joining.c       sending and taking the state, for a new guest or to heal a desync
//
// Below those are schedule.h, door.h, messages.h and connection.h.
#pragma once

#include "play/match/connection.h"
#include "play/match/door.h"
#include "play/match/effects.h"
#include "play/match/match.h"
#include "play/match/pacing.h"
#include "play/match/schedule.h"
#include "play/match/smoothing.h"
#include "sim/game/online.h"
#include "sim/time/clock.h"

/// After so long with no word, the host lets go of a machine's controls.
#define TW_SILENCE_NS (750 * TW_MILLISECOND_NS)
/// After so long, its players leave. Their seats are kept for them, unless others need those.
#define TW_ABSENCE_NS (15 * TW_SECOND_NS)
/// How long a guest may take over the state, or any backlog. The largest state takes about as long.
#define TW_KEEPING_UP_NS (120 * TW_SECOND_NS)
/// How long a goodbye waits to be acknowledged.
#define TW_FAREWELL_NS (2 * TW_SECOND_NS)

/// Allows `rate` of something each second, and saves up at most `most`.
typedef struct tw_allowance {
    double spent;
    int64_t counted_ns;
} tw_allowance;

bool tw_allow(tw_allowance *allowance, double amount, double rate, double most, int64_t now_ns);

// ---- The host's side ---------------------------------------------------------------------------

typedef enum tw_guest_stage {
    TW_GUEST_GREETING,
    TW_GUEST_ADMITTED, ///< It waits for the state.
    TW_GUEST_LOADING,  ///< From here on it is told of each step.
    TW_GUEST_PLAYING,
    TW_GUEST_LEAVING, ///< It has been told why, and its link ends when it has heard.
} tw_guest_stage;

/// A link to a guest. A member outlives its links.
typedef struct tw_guest_link {
    tw_connection *connection; ///< NULL if this entry is free.
    tw_guest_stage stage;
    int64_t since_ns;   ///< When it came, or began to leave.
    int64_t kept_up_ns; ///< When it last had the state, and no backlog.
    tw_machine_id id, earlier_id;
    bool is_spectator;
    bool has_assets_ahead; ///< It asks for a seat before it has the state, and again when it has.
    bool awaits_state, owes_finding;
    uint64_t desync_step; ///< Why it waits for a state; or 0.
    tw_allowance packets, bytes, records, states, seat_changes;
} tw_guest_link;

/// What only the host knows of a member.
typedef struct tw_sender {
    tw_input_state planned; ///< Its seats, as the records so far will leave them.
    uint64_t last_step;     ///< For which it has records.
    uint32_t last_count;    ///< How many.
    unsigned local_players;
    int64_t heard_ns;
} tw_sender;

/// The host's latest states, from which a desync is named and healed.
typedef struct tw_history {
    TW_ARRAY(tw_snapshot *) ring; ///< By their age in steps.
} tw_history;

typedef struct tw_hosting {
    tw_guest_link peers[TW_MAX_LINKS];
    tw_sender *senders[TW_MAX_MACHINES]; ///< In the roster's order.
    uint64_t vacated_step[TW_MAX_PLAYERS];
    unsigned untouched_seats; ///< The first host's own, until they press something in the match.
    bool is_roster_stale;     ///< Guests have yet to be told of a change.
    int64_t pinged_ns, next_state_ns;
    tw_assets_told assets;
    tw_history history;
    tw_failure trouble; ///< The latest, until a guest is admitted.
} tw_hosting;

// ---- A guest's side ----------------------------------------------------------------------------

/// Own input that the host has yet to give a step.
typedef struct tw_sent_input {
    uint64_t step;
    tw_step_input input;
} tw_sent_input;

typedef struct tw_visiting {
    tw_connection *connection; ///< NULL while there is no link.
    bool has_state;            ///< By this link.
    bool has_played;           ///< By any.
    bool has_roster;           ///< By this link.
    bool has_asked_for_seat;   ///< By this link.
    bool is_outdated;          ///< A host has gone on without it, and the state has yet to come.
    int64_t heard_ns;          ///< From any host.
    int hostless_count;        ///< Of `TW_TRANSPORT_NO_HOST`, since the link was lost.
    bool has_host_left, awaits_successor;
    bool is_host_away; ///< It has left, but its players stay.

    tw_pacing pacing;
    unsigned local_players; ///< As the host was last told.
    bool is_roster_new;
    uint64_t roster_step; ///< A new roster counts once this step is confirmed.
    uint64_t input_step;  ///< The latest that input was sent for.
    TW_ARRAY(tw_sent_input) unanswered;

    bool awaits_state;
    int64_t asked_ns;          ///< For the latest state, which a greeting also does.
    int64_t waited_ns;         ///< How long the last one took to come.
    uint64_t desync_step;      ///< Why it waits; or 0.
    uint64_t desync_game_step; ///< The same, as the game counts.
    tw_allowance desyncs, packets;
} tw_visiting;

// ---- Both --------------------------------------------------------------------------------------

typedef struct tw_prediction {
    tw_game *game;
    tw_saves *saves;
    tw_snapshot *snapshot;
    tw_smoothing *smoothing;
    tw_step_input input;
    uint64_t step; ///< The last that it has run. It has no use for the rest unless it `is_based`.
    bool is_based; ///< On a state that the confirmed game has had.
    bool is_wrong; ///< A step that is now confirmed had other input.
} tw_prediction;

struct tw_online_match {
    tw_match_desc desc;
    tw_game *game;
    const tw_action_table *actions;
    tw_online_role role;
    tw_machine_id id;
    char invitation[TW_INVITATION_SIZE];
    tw_buffer build;   ///< From `tw_list_build`.
    tw_buffer message; ///< The one that is being written.
    tw_buffer home;    ///< A guest's own state; or empty.
    bool is_foreign;

    /// Counts only while the match is updated, so that a machine which was frozen blames nobody.
    int64_t now_ns;
    int64_t given_ns;
    bool has_time;

    tw_hosting *hosting; ///< NULL on a guest.
    tw_visiting visiting;
    tw_roster roster;
    uint32_t seated_serial;           ///< Of the roster that this machine's seating follows.
    uint32_t renewed[TW_MAX_PLAYERS]; ///< That roster's.
    bool is_seated_as_silent;         ///< In that roster.

    tw_schedule schedule;
    uint64_t present; ///< The step that is to be shown.
    bool is_stalled;
    double time_scale; ///< The host's.
    int host_lead;     ///< For how many steps past the closed one the host has told its own input.
    int prediction_limit; ///< Counted from there.
    tw_prediction prediction;
    tw_effects effects;
    tw_volumes shared_volumes; ///< The state's, after the last step.
    bool asks_for_text, takes_text;

    bool is_leaving;
    int64_t leaving_ns;
    tw_match_ending ending, coming_ending;
    tw_failure reason;
    tw_match_stats stats;
};

// ---- match.c -----------------------------------------------------------------------------------

/// Ends the match, for a reason that a player will read. A host is told, if there is one to tell.
void tw_match_end(tw_online_match *match, tw_match_ending ending, const char *format, ...)
    TW_PRINTF_(3, 4);

/// Writes a `TW_SAY_BYE` in `match->message`.
void tw_write_farewell(tw_online_match *match, tw_farewell farewell, const char *reason);

void tw_match_log(tw_online_match *match, tw_log_level level, const char *format, ...)
    TW_PRINTF_(3, 4);

/// Gives this machine the seats that the roster has for it.
void tw_follow_roster(tw_online_match *match);
void tw_set_seating(tw_online_match *match, const tw_seating *seating);

tw_machine_id tw_id_of_token(const tw_online_match *match, const tw_token *token);

/// So many seconds as steps of the game, at least one.
uint64_t tw_match_steps(const tw_online_match *match, double seconds);

// ---- confirming.c ------------------------------------------------------------------------------

/// Whether the confirmed game may step: it has not quit, nor reached its limit.
bool tw_may_confirm(const tw_online_match *match);

/// Runs the next closed step, and returns the hash. On the host, the step gains its payloads. It
/// stays in the schedule, for the caller to confirm there.
uint32_t tw_confirm_step(tw_online_match *match);

/// Loads a state that is known to be good, as a live step of the confirmed game.
void tw_load_state(tw_online_match *match, tw_wire state);

bool tw_passes_request(void *match, tw_value request);
tw_volumes tw_volumes_in_state(const tw_game *game);

/// Turns text input on, on just those machines whose players are typing.
void tw_follow_typing(tw_online_match *match);

// ---- prediction.c ------------------------------------------------------------------------------

void tw_prediction_start(tw_online_match *match);
void tw_prediction_free(tw_prediction *prediction);

/// Brings the shown game to the present, or as near as the limit allows.
void tw_predict(tw_online_match *match);

/// The predicted game, for the caller to overwrite. It starts anew afterwards.
tw_game *tw_borrow_predicted_game(tw_online_match *match);

// ---- host.c ------------------------------------------------------------------------------------

#define TW_EACH_LINK(match, peer)                               \
    for (tw_guest_link *peer = (match)->hosting->peers;         \
         peer < (match)->hosting->peers + TW_MAX_LINKS; peer++) \
        if (peer->connection)

/// Makes this machine the host of the roster's members, from the confirmed step on.
void tw_begin_hosting(tw_online_match *match);
void tw_end_hosting(tw_online_match *match);

void tw_host_hear(tw_online_match *match, const tw_transport_event *event);
void tw_host_say_goodbye(tw_online_match *match, tw_farewell farewell);

/// Sends what is due, and returns whether any link is left.
bool tw_host_flush(tw_online_match *match, bool at_once);

/// Sends `match->message` to all who follow the steps, but for `except`, which may be NULL.
void tw_broadcast(tw_online_match *match, const tw_guest_link *except);
void tw_refuse_peer(tw_online_match *match, tw_guest_link *peer, const char *reason);

/// Whether it is told of each step.
bool tw_follows_steps(const tw_guest_link *peer);

/// Its index in the roster; or -1, also while it has yet to pass the door.
int tw_member_of(const tw_online_match *match, const tw_guest_link *peer);

/// The first ends the link at once, and leaves its member to come back. The second ends it once all
/// that was put has arrived.
void tw_drop_link(tw_online_match *match, tw_guest_link *peer);
void tw_part_from(tw_online_match *match, tw_guest_link *peer, bool keeps_member);

/// Tells the host's player, and the log, why a guest is not in the match.
void tw_note_trouble(tw_online_match *match, const char *what, const char *reason);

/// Drops the links that are dead, and marks or dismisses the members who are silent.
void tw_watch_links(tw_online_match *match);

/// Writes a `TW_SAY_INPUT` in `match->message`.
void tw_write_input(tw_online_match *match, uint64_t step, bool is_own, const tw_step_input *input);

// ---- host_hearing.c and host_steps.c -----------------------------------------------------------

void tw_hear_guest(tw_online_match *match, tw_guest_link *peer, const tw_transport_event *event);
void tw_host_update(tw_online_match *match, int due_steps);

/// Writes a `TW_SAY_PACE` in `match->message`.
void tw_write_pace(tw_online_match *match);

// ---- seating.c ---------------------------------------------------------------------------------

// A `member` is an index in the roster.

/// Makes a sender for each member, and the state's seats those of the roster, all at rest.
void tw_seat_roster(tw_online_match *match);

/// Why there is no room for this guest, or NULL.
const char *tw_lack_of_room(const tw_online_match *match, const tw_guest_link *peer);

/// Whether the peer says that it is a new run of a member whom the host has lately heard.
bool tw_claims_live_member(const tw_online_match *match, const tw_guest_link *peer);

/// Whether a member's input is planned as far ahead as it may be.
bool tw_is_overbooked(const tw_online_match *match, int member);

/// Returns the peer's member, which is new or has come back.
int tw_admit(tw_online_match *match, const tw_guest_link *peer);
void tw_dismiss_member(tw_online_match *match, int member, bool keeps_seats);

void tw_set_local_players(tw_online_match *match, int member, unsigned local_players);
void tw_set_silent(tw_online_match *match, int member, bool is_silent);

/// Follows the game's room for players, and seats those who wait.
void tw_update_seats(tw_online_match *match);

/// Gives a member's records a step, no earlier than `step`, and tells everyone. With a `peer` they
/// are checked first; the result is what is wrong with them, or NULL.
const char *tw_plan_input(tw_online_match *match, int member, uint64_t step,
                          const tw_step_input *input, tw_guest_link *peer);

// ---- guest.c -----------------------------------------------------------------------------------

/// Drops any link, and has the transport look for the host.
bool tw_begin_visiting(tw_online_match *match, tw_failure *failure);
void tw_free_visiting(tw_visiting *visiting);
void tw_forget_unanswered(tw_visiting *visiting);

/// Confirms the closed steps up to `last`, and stops at a desync.
void tw_confirm_until(tw_online_match *match, uint64_t last);
void tw_tell_local_players(tw_online_match *match);

void tw_guest_hear(tw_online_match *match, const tw_transport_event *event);
void tw_guest_update(tw_online_match *match, int due_steps);

// ---- joining.c ---------------------------------------------------------------------------------

/// After each of the host's steps. With no guest it keeps nothing.
void tw_keep_history(tw_online_match *match, bool has_guests);
void tw_history_free(tw_history *history);

/// Sends the state to each peer that waits for one.
void tw_send_states(tw_online_match *match);

/// Takes the rest of a `TW_SAY_STATE`.
void tw_take_state(tw_online_match *match, tw_wire *in);

/// Asks the host for its state: because the last confirmed step's hash differs, or else to catch
/// up.
void tw_ask_for_state(tw_online_match *match, bool is_desync);
