// A small game that tallies what each player does, and a match of it on a simulated network.
#pragma once

#include "play/match/network/simulation.h"
#include "sim/game/online.h"
#include "sim/input/seating.h"
#include "sim/time/clock.h"
#include "support/game.h"
#include <tickwork/components.h>
#include <tickwork/sound.h>

#define MS TW_MILLISECOND_NS
#define SECOND TW_SECOND_NS

/// Half of a round trip of 150 ms.
static const tw_conditions far_away = {75 * MS, 20 * MS, 0.05f};
static const tw_conditions steady = {75 * MS, 0, 0};
static const tw_conditions nearby = {1 * MS, 0, 0};

typedef struct Tally {
    int presses[TW_MAX_PLAYERS], releases[TW_MAX_PLAYERS], held_steps[TW_MAX_PLAYERS];
    int joins[TW_MAX_PLAYERS];
    uint64_t left_step[TW_MAX_PLAYERS];
    int hits, luck;
} Tally;
TW_COMPONENT(Tally, presses, releases, held_steps, joins, left_step, hits, luck);

typedef struct Record {
    int best;
} Record;
TW_COMPONENT(Record, best);

typedef struct Walker {
    int player, health;
} Walker;
TW_COMPONENT(Walker, player, health);

/// "fire" hits, unless player 0 holds "down" as a shield. "pause" quits, under the same condition.
static void play(tw_world *world) {
    Tally *tally = tw_shared(Tally);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tally->presses[player] += tw_pressed(player, "jump");
        tally->releases[player] += tw_released(player, "jump");
        tally->held_steps[player] += tw_held(player, "right");
        tally->joins[player] += tw_player(player).joined;
        if (tw_player(player).left)
            tally->left_step[player] = tw_time()->step;
        if (tw_held(0, "down"))
            continue;
        if (tw_pressed(player, "fire")) {
            tw_shared(Record)->best = ++tally->hits;
            tw_play_sound(tw_sound("hit.wav"));
            tw_save("hit");
        }
        if (tw_pressed(player, "pause"))
            tw_quit();
    }
    tally->luck += tw_random_int(tw_stream("luck"), 0, 9);
    TW_EACH(world, (const Walker, walker), (tw_transform, at))
        at->position = tw_vec2_add(at->position, tw_movement(walker->player));
}

static void enter_field(tw_world *world) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        tw_set_name(world, tw_spawn(world, TW(Walker, player, 100), TW(tw_transform)), "walker%d",
                    player);
}
TW_SCENE(Field, .enter = enter_field, .systems = TW_SYSTEMS(play));
TW_STATE(Playing, .scene = "Field");

static void enter_game(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Tally));
    tw_set_max_players(TW_MAX_PLAYERS);
}

static inline tw_game_desc tally_game(void) {
    return (tw_game_desc){.title = "Tally",
                          .state = "Playing",
                          .enter = enter_game,
                          .saves.profile = TW_TYPE(Record)};
}

enum {
    MAX_RIG_MACHINES = 40
};

typedef struct rig {
    tw_simulation *simulation;
    tw_game_desc desc;
    int count;
    tw_simulated_machine *machines[MAX_RIG_MACHINES];
    kept_log logs[MAX_RIG_MACHINES];
} rig;

static inline rig *make_rig(uint64_t seed, bool is_room) {
    rig *self = TW_NEW(rig);
    self->simulation = tw_simulation_create(&(tw_network_desc){seed, is_room, .header_size = 100});
    self->desc = tally_game();
    return self;
}

static inline void free_rig(rig *self) {
    tw_simulation_destroy(self->simulation);
    tw_free(self);
}

/// A game for the next machine, with a seed of its own and its log kept.
static inline tw_game *make_rig_game(rig *self, tw_run_desc run) {
    tw_game_desc desc = self->desc;
    desc.log = keep_in(&self->logs[self->count]);
    run.seed = (uint64_t)self->count + 1;
    tw_game *game = tw_game_create(&desc, &run, NULL);
    assert_non_null(game);
    return game;
}

static inline tw_simulated_machine *add_machine_with(rig *self, tw_machine_desc desc) {
    desc.game = desc.game ? desc.game : make_rig_game(self, (tw_run_desc){0});
    tw_failure failure;
    tw_simulated_machine *machine = tw_simulation_add(self->simulation, &desc, &failure);
    if (!machine)
        fail_msg("%s", failure.text);
    return self->machines[self->count++] = machine;
}

static inline void run_for(rig *self, int64_t length_ns) {
    tw_simulation_run(self->simulation, length_ns);
}

static inline tw_match_status status_of(const tw_simulated_machine *machine) {
    tw_match_status status = {0};
    tw_match_describe(machine->match, &status);
    return status;
}

static inline const tw_match_stats *stats_of(const tw_simulated_machine *machine) {
    return tw_match_stats_of(machine->match);
}

static inline int seat_of(const tw_simulated_machine *machine) {
    const tw_seating *seating = tw_input_seating(tw_game_input(machine->game));
    return seating ? seating->seats[0] : TW_NO_SEAT;
}

/// A host and guests, who have come in order, so that machine N has seat N.
static inline rig *start_match(uint64_t seed, bool is_room, int count, tw_conditions conditions) {
    rig *self = make_rig(seed, is_room);
    for (int i = 0; i < count; i++) {
        tw_simulated_machine *added =
            add_machine_with(self, (tw_machine_desc){.conditions = conditions});
        run_for(self, 2 * SECOND);
        assert_int_equal(seat_of(added), i);
    }
    return self;
}

static inline Tally tally_of(const tw_game *game) {
    tw_game_select((tw_game *)game);
    Tally tally = *tw_shared(Tally);
    tw_game_select(NULL);
    return tally;
}

static inline void hold(const tw_simulated_machine *machine, const char *action, bool is_down) {
    post_action(machine->game, action, is_down ? 1 : 0);
}

static inline void tap(const tw_simulated_machine *machine, const char *action) {
    hold(machine, action, true);
    hold(machine, action, false);
}

static inline tw_failure ending_of(const tw_simulated_machine *machine, tw_match_ending expected) {
    tw_failure reason;
    tw_match_ending ending = tw_match_ending_of(machine->match, &reason);
    if (ending != expected)
        fail_msg("machine %d has the ending %d, not %d: %s", machine->index, ending, expected,
                 reason.text);
    return reason;
}

/// The host ends the match. All who were still in it must then have the same step and hash.
static inline void end_together(rig *self, tw_simulated_machine *host) {
    bool is_in[MAX_RIG_MACHINES] = {0};
    for (int i = 0; i < self->count; i++)
        is_in[i] = !self->machines[i]->is_frozen && !self->machines[i]->is_closed &&
                   tw_match_ending_of(self->machines[i]->match, NULL) == TW_MATCH_GOES_ON;
    assert_true(status_of(host).is_host);
    tw_match_leave(host->match, true);
    run_for(self, 3 * SECOND);
    for (int i = 0; i < self->count; i++) {
        if (!is_in[i])
            continue;
        ending_of(self->machines[i], TW_MATCH_ENDED);
        assert_int_equal(stats_of(self->machines[i])->step, stats_of(host)->step);
        assert_int_equal(tw_game_hash(self->machines[i]->game), tw_game_hash(host->game));
        if (self->logs[i].errors > 0)
            fail_msg("machine %d: %s", i, self->logs[i].text);
    }
}

/// The same for a match in which nothing may have gone wrong. It frees the rig.
static inline void finish_in_agreement(rig *self, tw_simulated_machine *host) {
    end_together(self, host);
    tw_failure failure;
    if (!tw_simulation_agrees(self->simulation, &failure))
        fail_msg("%s", failure.text);
    for (int i = 0; i < self->count; i++)
        assert_int_equal(stats_of(self->machines[i])->desyncs, 0);
    free_rig(self);
}

/// Every machine changes what it holds about every `period_ns`.
static inline void fidget(rig *self, tw_random *random, int64_t length_ns, int64_t period_ns) {
    static const char *const actions[] = {"left", "right", "up", "jump"};
    for (; length_ns > 0; length_ns -= period_ns) {
        for (int i = 0; i < self->count; i++) {
            const char *action = actions[tw_random_int(random, 0, TW_COUNT(actions) - 1)];
            if (!self->machines[i]->is_frozen)
                hold(self->machines[i], action, tw_random_chance(random, 0.5f));
        }
        run_for(self, period_ns);
    }
}
