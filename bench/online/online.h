// The online cases play an example's real rules, so each is a program of its own: the example's
// sources, with `tw_run` renamed to `bench_run`, and one file of this folder.
#pragma once

#include "bench.h"
#include "host/app/online/online.h"
#include "play/match/network/simulation.h"
#include "sim/game/online.h"
#include "sim/input/seating.h"
#include "sim/time/clock.h"

/// Each way, so the round trip is 150 ms.
static const tw_conditions far_away = {75 * TW_MILLISECOND_NS, 20 * TW_MILLISECOND_NS, 0.05f};

int bench_run(const tw_game_desc *desc, int argc, char **argv);

static inline tw_game *make_game(const tw_game_desc *desc, const tw_run_desc *run) {
    tw_failure failure;
    tw_game *game = tw_game_create(desc, run, &failure);
    if (!game)
        bench_fail(failure.text);
    return game;
}

static inline tw_simulated_machine *add_machine(tw_simulation *simulation, tw_machine_desc desc) {
    desc.conditions = far_away;
    tw_failure failure;
    tw_simulated_machine *machine = tw_simulation_add(simulation, &desc, &failure);
    if (!machine)
        bench_fail(failure.text);
    return machine;
}

static inline tw_match_status status_of(const tw_simulated_machine *machine) {
    tw_match_status status = {0};
    tw_match_describe(machine->match, &status);
    return status;
}

static inline bool is_seated(const tw_simulated_machine *machine) {
    const tw_seating *seating = tw_input_seating(tw_game_input(machine->game));
    return status_of(machine).phase == TW_MATCH_PLAYING && seating && tw_seats_of(seating);
}
