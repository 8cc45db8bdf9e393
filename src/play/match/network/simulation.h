// A whole match in one process: several machines, each with its own game, frames and clock, on a
// simulated network. It runs as fast as it can, and the same seed repeats it. It compares every
// confirmed step with the host's by the whole hash, apart from what the match itself does.
#pragma once

#include "play/match/match.h"
#include "play/match/network/network.h"

typedef struct tw_simulation tw_simulation;
typedef struct tw_simulated_machine tw_simulated_machine;

typedef struct tw_machine_desc {
    tw_game *game; ///< The simulation destroys it.
    tw_conditions conditions;
    tw_match_tools tools;
    bool is_spectator, is_only_guest;
    int awaited_players;
    const tw_simulated_machine *earlier; ///< A machine that this one is a new run of; or NULL.

    // As in `tw_match_desc`.
    void *user;
    void (*before_input)(tw_simulated_machine *machine);
    void (*after_step)(tw_simulated_machine *machine);
    void (*on_desync)(tw_simulated_machine *machine);
} tw_machine_desc;

struct tw_simulated_machine {
    tw_machine_desc desc;
    tw_simulation *simulation;
    int index;
    tw_game *game;
    tw_online_match *match;
    tw_token token;

    // The caller may change these at any time.
    tw_network_line *line;
    bool is_frozen;   ///< It has no frames, as in a hidden tab. One that stays so was killed.
    double pace;      ///< Of its clock. It starts at 1.
    int64_t frame_ns; ///< It starts at a step's length.

    int64_t next_frame_ns, clock_ns, counted_ns;
    bool is_closed;
};

tw_simulation *tw_simulation_create(const tw_network_desc *network);
void tw_simulation_destroy(tw_simulation *simulation);

/// The first hosts, and the others join. NULL, with the game destroyed, if that fails at once.
tw_simulated_machine *tw_simulation_add(tw_simulation *simulation, const tw_machine_desc *desc,
                                        tw_failure *failure);

/// Runs every machine's frames. One whose game quits leaves the match.
void tw_simulation_run(tw_simulation *simulation, int64_t length_ns);
int64_t tw_simulation_now_ns(const tw_simulation *simulation);

/// Closes a machine's match at once; see `tw_match_close`. Its game is then the caller's to step.
void tw_simulation_close(tw_simulated_machine *machine, bool goes_on);

/// Fails if any machine has confirmed a step with a hash that no host had in it.
bool tw_simulation_agrees(const tw_simulation *simulation, tw_failure *failure);
