// A machine of a match's check: its game and line, who plays at it, and what it logs.
#include "play/match/check/internal.h"

#include "play/walk/walk.h"
#include "sim/game/online.h"
#include <stdio.h>
#include <string.h>
#include <tickwork/record/invariants.h>

void tw_check_tell(const tw_match_check *check, const tw_checked_machine *machine,
                   const char *format, ...) {
    const int ms = (int)(tw_simulation_now_ns(check->simulation) / TW_MILLISECOND_NS);
    char text[2 * sizeof(tw_failure)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tw_buffer line = {0};
    tw_buffer_print(&line, "%3d.%02d s  ", ms / 1000, ms % 1000 / 10);
    if (machine)
        tw_buffer_print(&line, "machine %d ", machine->number);
    tw_buffer_print(&line, "%s", text);
    check->desc.tell(check->desc.user, (const char *)line.bytes);
    tw_buffer_free(&line);
}

// ---- What its game and its match call ----------------------------------------------------------

static void hear_log(const tw_log_entry *entry, void *user) {
    const tw_checked_machine *machine = user;
    tw_match_check *check = machine->check;
    const bool is_matchs = entry->category && strcmp(entry->category, "match") == 0;
    if (entry->level >= TW_LOG_WARNING || is_matchs)
        tw_check_tell(check, machine, "logs: %s", entry->text);
    if (entry->level >= TW_LOG_ERROR)
        tw_fail(tw_first_check_fault(check), "machine %d logged an error: %s", machine->number,
                entry->text);
    if (is_matchs && !check->finding.text[0] && strstr(entry->text, "desync at") == entry->text)
        tw_fail(&check->finding, "%s", entry->text);
}

static void give_input(tw_simulated_machine *simulated) {
    tw_checked_machine *machine = simulated->desc.user;
    if (machine->check->is_at_rest)
        return;
    if (machine->is_walking)
        machine->is_walking =
            tw_walk_advance(machine->walk, simulated->game, NULL) == TW_WALK_RUNNING;
    if ((!machine->is_walking || machine->strays) && !tw_game_has_quit(simulated->game))
        tw_random_play_advance(&machine->play, simulated->game);
}

/// A guest's state is compared with the host's, so only that one's invariants need checking.
static void check_step(tw_simulated_machine *simulated) {
    const tw_checked_machine *machine = simulated->desc.user;
    tw_game_set_quit(simulated->game, false); // Who leaves, and when, is the seed's choice.
    tw_failure cause;
    if (!tw_game_role(simulated->game)->is_guest && !machine->check->fault.text[0] &&
        !tw_game_check_invariants(simulated->game, &cause))
        tw_fail(&machine->check->fault, "machine %d: step %llu: %s", machine->number,
                (unsigned long long)tw_game_time(simulated->game)->step, cause.text);
}

static void note_desync(tw_simulated_machine *simulated) {
    const tw_checked_machine *machine = simulated->desc.user;
    tw_fail(tw_first_check_fault(machine->check), "machine %d has had a desync", machine->number);
}

// ---- Starting ----------------------------------------------------------------------------------

static tw_conditions choose_conditions(tw_match_check *check) {
    const double share = (double)tw_random_float(&check->random, 0.3f, 1);
    return (tw_conditions){(int64_t)((double)check->worst.delay_ns * share),
                           (int64_t)((double)check->worst.jitter_ns * share),
                           check->worst.loss * (float)share};
}

/// Each guest's own game has another seed, so that nothing agrees by chance.
static tw_game *make_game(tw_checked_machine *machine, bool is_only_guest) {
    tw_match_check *check = machine->check;
    tw_game_desc desc = *check->desc.walk.game;
    desc.log.sink = hear_log;
    desc.log.user = machine;
    tw_run_desc run = {.host = check->desc.host, .is_only_guest_ = is_only_guest};
    tw_walk_prepare(machine->walk, &run);
    run.seed += (uint64_t)machine->number - 1;
    run.arguments = check->desc.arguments ? check->desc.arguments : run.arguments;
    tw_game *game = tw_game_create(&desc, &run, tw_first_check_fault(check));
    if (!game)
        return NULL;
    machine->recorder = tw_recorder_start(game, NULL);
    tw_game_set_match_status(game, &machine->status);
    return game;
}

static void choose_habits(tw_checked_machine *machine) {
    static const int frame_rates[] = {30, 50, 60, 60, 60, 75, 144};
    tw_match_check *check = machine->check;
    tw_random *random = &check->random;
    tw_simulated_machine *simulated = machine->simulated;
    machine->strays = machine->number > 1 && tw_random_chance(random, 0.6f);
    machine->play.desc = check->desc.walk.game;
    machine->play.random = tw_random_make(tw_random_bits(random));
    machine->play.player_count = tw_random_chance(random, 0.25f) ? 2 : 1;
    const int rate = frame_rates[tw_random_int(random, 0, TW_COUNT(frame_rates) - 1)];
    simulated->frame_ns = machine->frame_ns = TW_SECOND_NS / rate;
    const int drift = tw_random_chance(random, 0.3f) ? tw_random_int(random, -10, 10) : 0;
    simulated->pace = 1 + drift / 1000.0;

    const tw_conditions *line = &simulated->line->conditions;
    tw_check_tell(check, machine,
                  "%s: delay %d ms, jitter %d ms, loss %d%%, %d frames a second, clock %+d in 1000",
                  machine->number == 1           ? "hosts"
                  : simulated->desc.is_spectator ? "comes to watch"
                                                 : "joins",
                  (int)(line->delay_ns / TW_MILLISECOND_NS),
                  (int)(line->jitter_ns / TW_MILLISECOND_NS), (int)(100 * line->loss + 0.5f), rate,
                  drift);
}

tw_checked_machine *tw_add_checked_machine(tw_match_check *check, const tw_checked_machine *earlier,
                                           int awaited_players) {
    tw_checked_machine *machine = *TW_PUSH(check->machines) = TW_NEW(tw_checked_machine);
    *machine = (tw_checked_machine){.check = check,
                                    .number = (int)check->machines.count,
                                    .walk = tw_walk_parse(&check->desc.walk, NULL),
                                    .is_walking = true,
                                    .is_gone = true,
                                    .last_seat = earlier ? earlier->last_seat : TW_NO_SEAT};
    tw_walk_stop_judging(machine->walk);
    tw_machine_desc desc = {.conditions = choose_conditions(check),
                            .tools = check->desc.tools,
                            .awaited_players = awaited_players,
                            .earlier = earlier ? earlier->simulated : NULL,
                            .user = machine,
                            .before_input = give_input,
                            .after_step = check_step,
                            .on_desync = note_desync};
    desc.is_spectator = earlier ? earlier->simulated->desc.is_spectator
                                : machine->number > 2 && tw_random_chance(&check->random, 0.15f);
    desc.is_only_guest = machine->number > 1 && tw_random_chance(&check->random, 0.5f);
    desc.game = make_game(machine, desc.is_only_guest);
    if (desc.game)
        machine->simulated =
            tw_simulation_add(check->simulation, &desc, tw_first_check_fault(check));
    if (!machine->simulated)
        return NULL;
    machine->is_gone = false;
    choose_habits(machine);
    return machine;
}

void tw_free_checked_machine(tw_checked_machine *machine) {
    tw_recorder_finish(machine->recorder, NULL);
    tw_random_play_free(&machine->play);
    tw_walk_destroy(machine->walk);
    tw_free(machine);
}

// ---- Between frames ----------------------------------------------------------------------------

/// A picture must change nothing, though it is smoothed and differs from machine to machine.
static void draw(const tw_simulated_machine *simulated) {
    float interpolation = 0.5f;
    tw_game *shown = tw_match_begin_picture(simulated->match, &interpolation);
    int width, height;
    tw_walk_screen_size(shown, &width, &height);
    tw_game_draw(shown, width, height, interpolation);
    tw_match_end_picture(simulated->match);
}

/// One that has a game of its own goes back to that.
static void close_match(tw_checked_machine *machine) {
    tw_simulated_machine *simulated = machine->simulated;
    machine->is_gone = true;
    machine->status = (tw_match_status){0};
    tw_simulation_close(simulated, !simulated->desc.is_only_guest);
    if (!simulated->desc.is_only_guest)
        tw_game_step(simulated->game);
}

void tw_watch_checked_machine(tw_checked_machine *machine) {
    tw_match_check *check = machine->check;
    const tw_simulated_machine *simulated = machine->simulated;
    tw_failure reason;
    const tw_match_ending ending = tw_match_ending_of(simulated->match, &reason);
    if (ending == TW_MATCH_GOES_ON) {
        tw_match_describe(simulated->match, &machine->status);
        if (!simulated->is_frozen && tw_random_chance(&check->random, 0.03f))
            draw(simulated);
    } else if (machine->mishap.kind == TW_MISHAP_LEAVE && machine->mishap.has_started) {
        close_match(machine);
    } else if (check->machines.count > 1 + TW_MAX_SPECTATORS &&
               strstr(reason.text, "the match is full")) {
        tw_check_tell(check, machine, "finds the match full");
        close_match(machine);
    } else {
        tw_fail(tw_first_check_fault(check), "machine %d is out of the match: %s", machine->number,
                reason.text[0] ? reason.text : "its game has quit");
    }
}
