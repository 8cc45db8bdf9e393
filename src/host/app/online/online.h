// A run's online play: it turns flags and requests into matches, over the right transport.
//
//     enable.c         the table for the app
//     flags.c          the flags, and invitations as people paste them
//     tools.c          what a match needs of libraries
//     ticket.c         the token with which a new run comes back to its seat
//     overlay_calls.c  what the overlay's buttons do
//     run.c            opening, running and closing matches
#pragma once

#include "host/app/app.h"
#include "host/app/online/ticket.h"
#include "host/overlay/overlay.h"
#include "play/match/match.h"

struct tw_online {
    tw_app *app;
    tw_match_status status;
    tw_token token;           ///< For all of this run's matches, so that it comes back to its seat.
    tw_match_request request; ///< It waits for the game to be between steps.
    bool has_request;
    tw_overlay *overlay; ///< NULL unless a person plays in a window, and the game wants one.

    tw_online_match *match;  ///< NULL offline.
    bool is_closed;          ///< It is kept only because the game still has its role.
    tw_transport *transport; ///< The engine's own that it uses; or NULL.
    bool is_room;
    tw_transport *worsened; ///< For `--net-sim`; or NULL.
    bool is_from_flags;     ///< The run was started for this match.
    bool has_invited;       ///< The invitation has been printed.
    bool ran_hidden;        ///< As the run did before.
    uint64_t steps_before;  ///< The run's.

    tw_ticket *ticket;    ///< NULL unless it has joined.
    tw_token match_token; ///< It goes on the ticket once the host knows this machine by it.
    bool is_ticket_written;

    tw_log_desc games_log; ///< Where entries go once they are made plain.
    bool has_played;
    tw_match_stats stats; ///< Of the latest match.
    int replay_count;     ///< That desyncs have left.
};

// ---- check.c -----------------------------------------------------------------------------------

/// NULL wherever `tw_linked_testing` is, and in the same way.
extern void (*const tw_linked_match_check)(tw_app *app);

// ---- flags.c -----------------------------------------------------------------------------------

void tw_online_add_flags(tw_options *to, tw_flag_table *table);
bool tw_online_check_flags(const tw_options *options, tw_failure *failure);

/// A request to join or watch. `text` is an invitation or a link to one, perhaps with blanks,
/// quotes or a sentence's full stop around it. A link may stand among other words.
tw_match_request tw_request_from_text(tw_match_action action, const char *text);

// ---- tools.c -----------------------------------------------------------------------------------

extern const tw_match_tools tw_library_tools;

bool tw_make_token(tw_token *token, tw_failure *failure);

/// The token that one match gets, so that its host cannot use it in another.
tw_token tw_token_for_match(const tw_token *token, const char *invitation);

/// Copies of a game that have a folder for `saves` each, or of which one watches, are told apart.
tw_ticket_key tw_ticket_key_for(const tw_match_request *request, const char *saves);

// ---- overlay_calls.c ---------------------------------------------------------------------------

/// If this run is to have one.
void tw_online_open_overlay(tw_online *online);

bool tw_online_prepare_overlay(tw_online *online, int64_t now_ns, tw_failure *failure);

// ---- run.c: the rest of `tw_online_calls` ------------------------------------------------------

bool tw_online_start(tw_app *app, tw_failure *failure);
bool tw_online_step(tw_online *online, int count);
bool tw_online_prepare(tw_online *online, bool *is_ready, tw_failure *failure);
void tw_online_end(tw_online *online);
void tw_online_report(const tw_online *online, uint64_t *steps, tw_buffer *fields);
void tw_online_destroy(tw_online *online);

/// Serves it before the next steps. A later one replaces it. Copying is done at once, as a browser
/// allows that only just after a click or a key.
void tw_online_ask(tw_online *online, const tw_match_request *request);
