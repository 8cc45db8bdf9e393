/// Online play, for a game that has `ONLINE` in its `tickwork_add_game`. A game needs none of this:
/// the overlay and the flags host and join. These calls are for one that makes its own screens. See
/// docs/online.md.
#pragma once

#include <tickwork/game.h>
#include <tickwork/transport.h>

TW_BEGIN_C

// ---- Requests ----------------------------------------------------------------------------------
//
// From a step, each is served on the machine of the player who caused it, as `tw_quit` is.

/// Opens the running game to guests: in a room if there is a broker, and otherwise directly.
void tw_host_match(void);

/// Joins as a player, or as a spectator. `invitation` may be a link that holds one, and is copied.
/// This machine's own game waits, and comes back when the match is left.
void tw_join_match(const char *invitation);
void tw_watch_match(const char *invitation);

/// A host plays on alone. With no match, it only clears the status's message.
void tw_leave_match(void);

/// Puts the invitation on the clipboard.
void tw_copy_invitation(void);

// ---- What the match is doing -------------------------------------------------------------------

enum {
    TW_MAX_SPECTATORS = 16,
    TW_MAX_MACHINES = TW_MAX_PLAYERS + TW_MAX_SPECTATORS,
    TW_MAX_PREDICTION_STEPS = 60,
};

typedef enum tw_match_phase {
    TW_MATCH_OFFLINE,
    TW_MATCH_CONNECTING,   ///< Opening a room, or reaching the host for the first time.
    TW_MATCH_WAITING,      ///< For the players that `--players` asks for.
    TW_MATCH_PLAYING,      ///< Or watching.
    TW_MATCH_RECONNECTING, ///< The host has gone silent.
} tw_match_phase;

typedef struct tw_machine_status {
    unsigned players; ///< A bit for each of its players. With none, it watches.
    int ping_ms;      ///< The round trip between it and the host.
    bool is_host, is_local;
    bool is_silent;      ///< The host has not heard from it lately.
    bool waits_for_seat; ///< It came to play, and the game has no room yet.
} tw_machine_status;

typedef struct tw_match_status {
    tw_match_phase phase;
    bool is_host;
    char invitation[TW_INVITATION_SIZE]; ///< A link, if the game has a page; or "".
    /// Why the last match ended or was refused. While hosting, why a guest was turned away. Or "".
    char message[512];
    int machine_count;
    tw_machine_status machines[TW_MAX_MACHINES]; ///< In the order that they came.
    int delay_steps; ///< How long this machine's input waits before it shows.
} tw_match_status;

/// For drawing and frame hooks. It differs from machine to machine, so in a step, and so in a view,
/// it logs an error and tells of no match. Never NULL.
const tw_match_status *tw_match_now(void);

/// Links online play into the program. Call it before `tw_run`; `ONLINE` does.
void tw_enable_online(void);

TW_END_C
