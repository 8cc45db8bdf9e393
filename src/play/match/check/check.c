// The course of a match's check: the first machines meet, rounds of mishaps follow until the walk
// is over, everyone lets go, and the host ends the match.
#include "play/match/check/internal.h"
#include "play/walk/walk.h"

#include "base/hash.h"
#include "sim/game/game.h"
#include <inttypes.h>

#define TICK_NS (50 * TW_MILLISECOND_NS)
#define RECOVERY_NS (30 * TW_SECOND_NS)
#define FINDING_NS (4 * TW_SECOND_NS)
#define FAREWELL_NS (3 * TW_SECOND_NS)

enum {
    MIN_ROUNDS = 2
};

static bool is_fine(const tw_match_check *check) {
    return !check->fault.text[0];
}

static uint64_t step_of(const tw_checked_machine *machine) {
    return tw_match_stats_of(machine->simulated->match)->step;
}

static bool tick(tw_match_check *check) {
    tw_simulation_run(check->simulation, TICK_NS);
    tw_simulation_agrees(check->simulation, tw_first_check_fault(check));
    TW_EACH_PRESENT(check, machine)
    tw_watch_checked_machine(machine);
    return is_fine(check);
}

// ---- What must hold ----------------------------------------------------------------------------

static tw_checked_machine *find_host(const tw_match_check *check) {
    TW_EACH_PRESENT(check, machine)
    if (machine->status.is_host)
        return machine;
    return NULL;
}

/// Its entry in its own copy of the roster; or NULL.
static const tw_machine_status *own_entry(const tw_checked_machine *machine) {
    for (int i = 0; i < machine->status.machine_count; i++)
        if (machine->status.machines[i].is_local)
            return &machine->status.machines[i];
    return NULL;
}

static tw_seating seating_of(const tw_checked_machine *machine) {
    const tw_seating *seating = tw_input_seating(tw_game_input(machine->simulated->game));
    return seating ? *seating : tw_no_seats();
}

static bool is_together(tw_match_check *check, tw_failure *why) {
    const tw_checked_machine *host = find_host(check);
    if (!host)
        return tw_fail(why, "nobody hosts");
    const uint64_t second = (uint64_t)tw_game_description(host->simulated->game)->steps_per_second;
    int unheard_count = 0;
    TW_EACH_PRESENT(check, machine) {
        const tw_machine_status *entry = own_entry(machine);
        const tw_seating seating = seating_of(machine);
        const char *lack = machine != host && machine->status.is_host  ? "is a second host"
                           : machine->status.phase != TW_MATCH_PLAYING ? "is not playing"
                           : !entry || entry->is_silent                ? "is not heard"
                           : entry->players != tw_seats_of(&seating)   ? "has not taken its seats"
                           : step_of(machine) + second < step_of(host) ? "is far behind"
                                                                       : NULL;
        if (lack)
            return tw_fail(why, "machine %d %s", machine->number, lack);
        unheard_count++;
    }
    for (int i = 0; i < host->status.machine_count; i++)
        unheard_count -= !host->status.machines[i].is_silent;
    return unheard_count == 0 ||
           tw_fail(why, "the host's list of machines is out by %d", unheard_count);
}

static bool is_at_rest(tw_match_check *check, tw_failure *why) {
    if (!is_together(check, why))
        return false;
    tw_input *input = tw_game_input(find_host(check)->simulated->game);
    const tw_input_state *state = tw_input_get_state(input);
    if (state->button_count > 0) {
        const tw_button_state *button = &state->buttons[0];
        const char *action = tw_input_action_name(input, button->id);
        return tw_fail(why, "player %d still holds \"%s\"", button->player,
                       action ? action : tw_control_name((tw_control)button->id));
    }
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        for (int finger = 0; finger < TW_MAX_TOUCHES; finger++)
            if (tw_devices_of(state, player)->touches[finger].held)
                return tw_fail(why, "player %d still has a finger down", player);
    return true;
}

/// A machine may lose its seat, or lack one, only to another machine or to the game's limit.
static void check_seats(tw_match_check *check) {
    const tw_checked_machine *host = find_host(check);
    unsigned free_seats = (1U << tw_input_max_players(tw_game_input(host->simulated->game))) - 1;
    for (int i = 0; i < host->status.machine_count; i++)
        free_seats &= ~host->status.machines[i].players;
    TW_EACH_PRESENT(check, machine) {
        const int seat = seating_of(machine).seats[0], last = machine->last_seat;
        if (seat != TW_NO_SEAT && last != TW_NO_SEAT && seat != last && free_seats >> last & 1)
            tw_fail(tw_first_check_fault(check), "machine %d had seat %d, and has come back to %d",
                    machine->number, last, seat);
        machine->last_seat = seat;
    }
}

static bool wait_until(tw_match_check *check, bool (*holds)(tw_match_check *, tw_failure *)) {
    tw_failure why;
    for (int64_t waited_ns = 0; waited_ns < RECOVERY_NS; waited_ns += TICK_NS)
        if (!tick(check) || holds(check, &why))
            return is_fine(check);
    return tw_fail(&check->fault, "%d s after the last mishap, %s",
                   (int)(RECOVERY_NS / TW_SECOND_NS), why.text);
}

// ---- The course --------------------------------------------------------------------------------

static void choose_network(tw_match_check *check) {
    static const int delays_ms[] = {1, 15, 40, 75, 75, 150};
    static const float losses[] = {0, 0.01f, 0.05f, 0.05f, 0.15f};
    tw_random *random = &check->random;
    check->is_room = tw_random_chance(random, 0.5f);
    const int delay_ms = delays_ms[tw_random_int(random, 0, TW_COUNT(delays_ms) - 1)];
    check->worst.delay_ns = delay_ms * TW_MILLISECOND_NS;
    check->worst.jitter_ns = tw_random_int(random, 0, (delay_ms + 1) / 2) * TW_MILLISECOND_NS;
    check->worst.loss = losses[tw_random_int(random, 0, TW_COUNT(losses) - 1)];
    check->simulation = tw_simulation_create(
        &(tw_network_desc){.seed = tw_random_bits(random), .is_room = check->is_room});
    tw_check_tell(check, NULL, check->is_room ? "the match is in a room" : "the match is direct");
}

/// The others join in the first round.
static bool gather(tw_match_check *check) {
    const int count = tw_random_int(&check->random, 2, check->desc.machine_count);
    for (int i = 1; i < count && is_fine(check); i++)
        tw_add_checked_machine(check, NULL, 0);
    return wait_until(check, is_together);
}

static bool play_round(tw_match_check *check) {
    check_seats(check);
    const uint64_t first_step = step_of(find_host(check));
    for (int tries = 0; tries < 8 && !tw_advance_mishaps(check); tries++)
        tw_plan_mishaps(check, find_host(check)); // It may choose nothing.
    while (tw_advance_mishaps(check))
        if (!tick(check))
            return false;
    for (int ticks = tw_random_int(&check->random, 5, 20); ticks > 0 && tick(check);)
        ticks--;
    return wait_until(check, is_together) &&
           (step_of(find_host(check)) != first_step ||
            tw_game_settings(find_host(check)->simulated->game)->time_scale < 1 ||
            tw_fail(&check->fault, "the match stands still at step %" PRIu64, first_step));
}

static bool come_to_rest(tw_match_check *check) {
    check_seats(check);
    tw_check_tell(check, NULL, "everyone lets go");
    check->is_at_rest = true;
    TW_EACH_PRESENT(check, machine)
    tw_game_post(machine->simulated->game, &(tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
    return wait_until(check, is_at_rest);
}

static bool end_together(tw_match_check *check) {
    const tw_checked_machine *host = find_host(check);
    tw_check_tell(check, host, "ends the match at step %" PRIu64, step_of(host));
    tw_match_leave(host->simulated->match, true);
    tw_simulation_run(check->simulation, FAREWELL_NS);
    tw_simulation_agrees(check->simulation, tw_first_check_fault(check));
    TW_EACH_PRESENT(check, machine) {
        tw_failure reason, *fault = tw_first_check_fault(check);
        if (tw_match_ending_of(machine->simulated->match, &reason) != TW_MATCH_ENDED)
            tw_fail(fault, "machine %d has not ended with the host%s%s", machine->number,
                    reason.text[0] ? ": " : "", reason.text);
        else if (step_of(machine) != step_of(host))
            tw_fail(fault, "machine %d has ended at step %" PRIu64, machine->number,
                    step_of(machine));
        else if (tw_game_hash(machine->simulated->game) != tw_game_hash(host->simulated->game))
            tw_fail(fault, "machine %d has ended in another state", machine->number);
    }
    return is_fine(check);
}

static void verify_a_replay(tw_match_check *check) {
    const tw_checked_machine *machine =
        check->machines.items[tw_random_int(&check->random, 0, (int)check->machines.count - 1)];
    tw_game_desc desc = *check->desc.walk.game;
    desc.log.level = TW_LOG_ERROR;
    tw_failure cause;
    tw_buffer bytes = {0};
    tw_replay *replay = tw_recorder_copy(machine->recorder, &bytes, &cause)
                            ? tw_replay_open_bytes(bytes.bytes, bytes.size, "its replay", &cause)
                            : NULL;
    tw_buffer_free(&bytes);
    if (!replay || !tw_replay_check(replay, &desc, check->desc.host, &cause))
        tw_fail(&check->fault, "the replay of machine %d does not verify: %s", machine->number,
                cause.text);
    tw_replay_close(replay);
}

static void play(tw_match_check *check, const tw_checked_machine *first) {
    bool goes_on = gather(check);
    for (int round = 0; goes_on && (round < MIN_ROUNDS || (first->is_walking && !first->is_gone));
         round++)
        goes_on = play_round(check);
    if (goes_on && come_to_rest(check) && end_together(check))
        verify_a_replay(check);
}

// ---- A failure ---------------------------------------------------------------------------------

/// The simulation sees a difference at once. The match needs a round trip to name it.
static void await_finding(tw_match_check *check) {
    for (int64_t waited_ns = 0; waited_ns < FINDING_NS && !check->finding.text[0] &&
                                !tw_simulation_agrees(check->simulation, NULL);
         waited_ns += TICK_NS)
        tw_simulation_run(check->simulation, TICK_NS);
}

static void keep_replays(const tw_match_check *check) {
    tw_buffer replay = {0};
    for (uint32_t i = 0; i < check->machines.count; i++) {
        const tw_checked_machine *machine = check->machines.items[i];
        replay.size = 0;
        if (machine->simulated && tw_recorder_copy(machine->recorder, &replay, NULL))
            check->desc.keep_replay(check->desc.user, machine->number, &replay);
    }
    tw_buffer_free(&replay);
}

tw_walk_status tw_check_match(const tw_match_check_desc *desc, tw_failure *failure) {
    tw_walk *walk = tw_walk_parse(&desc->walk, failure);
    if (!walk)
        return TW_WALK_INVALID;
    tw_walk_destroy(walk);

    // Each walk has other mishaps, so that a seed tries more.
    const uint64_t seed = tw_hash_bytes(desc->walk.text, desc->walk.size, desc->seed);
    tw_match_check check = {.desc = *desc, .random = tw_random_make(seed)};
    choose_network(&check);
    const tw_checked_machine *first =
        tw_add_checked_machine(&check, NULL, tw_random_int(&check.random, 1, 2));
    if (first)
        play(&check, first);
    if (first && !is_fine(&check)) {
        await_finding(&check);
        keep_replays(&check);
    }
    tw_simulation_destroy(check.simulation);
    for (uint32_t i = 0; i < check.machines.count; i++)
        tw_free_checked_machine(check.machines.items[i]);
    tw_free(check.machines.items);
    if (is_fine(&check))
        return TW_WALK_PASSED;
    tw_fail(failure, "%s%s%s", check.fault.text, check.finding.text[0] ? ": " : "",
            check.finding.text);
    return first ? TW_WALK_FAILED : TW_WALK_INVALID;
}
