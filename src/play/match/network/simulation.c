// Runs the frames of several machines in the order of their times, and compares their steps.
#include "play/match/network/simulation.h"

#include "sim/game/online.h"
#include "sim/time/clock.h"
#include <inttypes.h>
#include <string.h>

struct tw_simulation {
    tw_network *network;
    tw_random random;
    int64_t now_ns;
    TW_ARRAY(tw_simulated_machine *) machines;
    tw_map hosts_steps; ///< The keys are hashes of a step's number and its game's hash.
    tw_failure disagreement;
};

tw_simulation *tw_simulation_create(const tw_network_desc *network) {
    tw_simulation *simulation = TW_NEW(tw_simulation);
    simulation->network = tw_network_create(network);
    simulation->random = tw_random_make(~network->seed);
    return simulation;
}

void tw_simulation_close(tw_simulated_machine *machine, bool goes_on) {
    if (!machine->is_closed)
        tw_match_close(machine->match, goes_on);
    machine->is_closed = true;
}

void tw_simulation_destroy(tw_simulation *simulation) {
    for (uint32_t i = 0; i < simulation->machines.count; i++) {
        tw_simulated_machine *machine = simulation->machines.items[i];
        tw_simulation_close(machine, false);
        tw_game_destroy(machine->game);
        tw_match_free(machine->match);
        tw_free(machine);
    }
    tw_free(simulation->machines.items);
    tw_map_free(&simulation->hosts_steps);
    tw_network_destroy(simulation->network);
    tw_free(simulation);
}

static void before_input(void *user) {
    tw_simulated_machine *machine = user;
    if (machine->desc.before_input)
        machine->desc.before_input(machine);
}

static void after_step(void *user) {
    tw_simulated_machine *machine = user;
    tw_simulation *simulation = machine->simulation;
    const uint64_t step = tw_match_stats_of(machine->match)->step;
    const uint64_t key = tw_mix64(step ^ tw_game_hash(machine->game));
    if (!tw_game_role(machine->game)->is_guest)
        tw_map_put(&simulation->hosts_steps, key, 0);
    else if (tw_map_get(&simulation->hosts_steps, key) == TW_MISSING &&
             !simulation->disagreement.text[0])
        tw_fail(&simulation->disagreement, "machine %d differs from the host at step %" PRIu64,
                machine->index + 1, tw_game_time(machine->game)->step);
    if (machine->desc.after_step)
        machine->desc.after_step(machine);
}

static void on_desync(void *user) {
    tw_simulated_machine *machine = user;
    if (machine->desc.on_desync)
        machine->desc.on_desync(machine);
}

tw_simulated_machine *tw_simulation_add(tw_simulation *simulation, const tw_machine_desc *desc,
                                        tw_failure *failure) {
    tw_simulated_machine *machine = TW_NEW(tw_simulated_machine);
    const int64_t frame_ns = TW_SECOND_NS / tw_game_description(desc->game)->steps_per_second;
    *machine = (tw_simulated_machine){
        .desc = *desc,
        .simulation = simulation,
        .index = (int)simulation->machines.count,
        .game = desc->game,
        .line = tw_network_add_line(simulation->network, desc->conditions),
        .pace = 1,
        .frame_ns = frame_ns,
        .next_frame_ns = simulation->now_ns + tw_random_int(&simulation->random, 1, (int)frame_ns),
        .counted_ns = simulation->now_ns};
    for (size_t i = 0; i < sizeof machine->token.bytes; i++)
        machine->token.bytes[i] = (uint8_t)tw_random_bits(&simulation->random);
    static const tw_token none;
    machine->match = tw_match_create(
        &(tw_match_desc){.game = desc->game,
                         .transport = &machine->line->transport,
                         .tools = desc->tools,
                         .token = machine->token,
                         .earlier_token = desc->earlier ? desc->earlier->token : none,
                         .invitation = machine->index > 0 ? TW_SIMULATED_INVITATION : NULL,
                         .is_spectator = desc->is_spectator,
                         .is_only_guest = desc->is_only_guest,
                         .awaited_players = desc->awaited_players,
                         .user = machine,
                         .before_input = before_input,
                         .after_step = after_step,
                         .on_desync = on_desync},
        failure);
    if (machine->match)
        return *TW_PUSH(simulation->machines) = machine;
    tw_game_destroy(desc->game);
    tw_free(machine);
    return NULL;
}

static void run_frame(tw_simulated_machine *machine, int64_t now_ns) {
    machine->clock_ns += (int64_t)((double)(now_ns - machine->counted_ns) * machine->pace);
    machine->counted_ns = now_ns;
    machine->next_frame_ns = now_ns + (int64_t)((double)machine->frame_ns / machine->pace);
    if (machine->is_frozen || machine->is_closed)
        return;
    tw_match_update(machine->match, machine->clock_ns,
                    tw_game_begin_frame(machine->game, machine->clock_ns));
    if (tw_game_has_quit(machine->game))
        tw_match_leave(machine->match, false);
    if (tw_match_ending_of(machine->match, NULL) != TW_MATCH_GOES_ON)
        machine->line->transport.close(machine->line->transport.user);
}

void tw_simulation_run(tw_simulation *simulation, int64_t length_ns) {
    const int64_t end_ns = simulation->now_ns + length_ns;
    for (;;) {
        tw_simulated_machine *next = NULL;
        for (uint32_t i = 0; i < simulation->machines.count; i++)
            if (!next || simulation->machines.items[i]->next_frame_ns < next->next_frame_ns)
                next = simulation->machines.items[i];
        const bool is_due = next && next->next_frame_ns <= end_ns;
        simulation->now_ns = is_due ? next->next_frame_ns : end_ns;
        tw_network_set_time(simulation->network, simulation->now_ns);
        if (!is_due)
            return;
        run_frame(next, simulation->now_ns);
    }
}

int64_t tw_simulation_now_ns(const tw_simulation *simulation) {
    return simulation->now_ns;
}

bool tw_simulation_agrees(const tw_simulation *simulation, tw_failure *failure) {
    return !simulation->disagreement.text[0] ||
           tw_fail(failure, "%s", simulation->disagreement.text);
}
