// The inside of a match's check.
//
//     check.c     its course, and what must hold after each round and at the end
//     machines.c  a machine's game, the walk and random play that work it, and its faults
//     mishaps.c   what a round does to the machines and their lines
#pragma once

#include "play/explore/moves.h"
#include "play/match/check/check.h"
#include "play/match/network/simulation.h"
#include "play/replay/recorder.h"
#include "sim/input/seating.h"
#include "sim/time/clock.h"

typedef struct tw_match_check tw_match_check;

typedef enum tw_mishap_kind {
    TW_MISHAP_NONE,
    TW_MISHAP_CUT,
    TW_MISHAP_FREEZE,
    TW_MISHAP_SLOW_FRAMES,
    TW_MISHAP_BAD_LINK,
    TW_MISHAP_LOST_FOCUS,
    TW_MISHAP_RESTART, ///< It is killed at the start, and started again at the end.
    TW_MISHAP_LEAVE,
} tw_mishap_kind;

typedef struct tw_mishap {
    tw_mishap_kind kind;
    int64_t start_ns, end_ns;
    bool has_started;
} tw_mishap;

/// One run of the game. A machine that is started again is a new one.
typedef struct tw_checked_machine {
    tw_match_check *check;
    int number; ///< From 1.
    tw_simulated_machine *simulated;
    tw_recorder *recorder;
    tw_match_status status;
    int64_t frame_ns; ///< Its usual.

    tw_walk *walk;
    bool is_walking;
    bool strays; ///< It plays at random during the walk, and not only after it.
    tw_random_play play;

    tw_mishap mishap;
    bool is_gone;  ///< It has left, was killed, or found the match full.
    int last_seat; ///< Which it must get back; or `TW_NO_SEAT`.
} tw_checked_machine;

struct tw_match_check {
    tw_match_check_desc desc;
    tw_random random;
    tw_simulation *simulation;
    bool is_room;
    tw_conditions worst; ///< Of a machine's usual line.
    TW_ARRAY(tw_checked_machine *) machines;
    int64_t arrivals_ns[TW_MAX_MACHINES]; ///< When more machines join, in this round.
    int arrival_count;
    bool is_at_rest; ///< Nobody plays any more.

    tw_failure fault;   ///< The first; or "".
    tw_failure finding; ///< What the match says of its first desync; or "".
};

/// The machines that should be in the match.
#define TW_EACH_PRESENT(check, machine)                                              \
    for (uint32_t machine##_index = 0; machine##_index < (check)->machines.count;    \
         machine##_index++)                                                          \
        for (tw_checked_machine *machine = (check)->machines.items[machine##_index]; \
             machine && !machine->is_gone; machine = NULL)

/// Where to describe a fault: NULL, which `tw_fail` ignores, once there has been one.
static inline tw_failure *tw_first_check_fault(tw_match_check *check) {
    return check->fault.text[0] ? NULL : &check->fault;
}

// ---- machines.c --------------------------------------------------------------------------------

/// Tells of something, with the time, and the machine unless that is NULL.
void tw_check_tell(const tw_match_check *check, const tw_checked_machine *machine,
                   const char *format, ...) TW_PRINTF_(3, 4);

/// The first hosts, and waits for `awaited_players`. `earlier` may be NULL. A failure is the
/// check's fault, and gives NULL.
tw_checked_machine *tw_add_checked_machine(tw_match_check *check, const tw_checked_machine *earlier,
                                           int awaited_players);

/// After its game is destroyed.
void tw_free_checked_machine(tw_checked_machine *machine);

/// Between frames: brings its status up to date, at times draws it, and follows its ending.
void tw_watch_checked_machine(tw_checked_machine *machine);

// ---- mishaps.c ---------------------------------------------------------------------------------

/// Chooses the next round, for a match that `host` has together.
void tw_plan_mishaps(tw_match_check *check, tw_checked_machine *host);

/// Starts and ends those that are due. Returns whether any is left.
bool tw_advance_mishaps(tw_match_check *check);
