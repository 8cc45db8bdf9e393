// A round of mishaps: several at once for guests, or one for the host. None lasts so long that a
// machine may give up on the match.
#include "play/match/check/internal.h"

#include "sim/game/game.h"

enum {
    MAX_RUNS = 2 * TW_MAX_MACHINES, ///< Past this, machines stay, so that memory is bounded.
    STAGGER_MS = 1500,
};

typedef struct mishap_row {
    tw_mishap_kind kind;
    float weight;
    int least_ms, most_ms;
} mishap_row;

// The longest are past the 15 s after which a host frees the seat, and short of the 20 s after
// which a guest stops trying.
static const mishap_row for_guests[] = {
    {TW_MISHAP_CUT, 4, 100, 1200},
    {TW_MISHAP_CUT, 3, 2500, 4500},
    {TW_MISHAP_CUT, 0.4f, 14500, 16000},
    {TW_MISHAP_FREEZE, 3, 100, 3500},
    {TW_MISHAP_FREEZE, 0.4f, 10000, 17000},
    {TW_MISHAP_SLOW_FRAMES, 2, 500, 2500},
    {TW_MISHAP_BAD_LINK, 2, 300, 2000},
    {TW_MISHAP_LOST_FOCUS, 1, 100, 1000},
    {TW_MISHAP_RESTART, 3, 1500, 3000},
    {TW_MISHAP_RESTART, 0.2f, 14500, 17000},
    {TW_MISHAP_LEAVE, 3, 0, 0},
};

static const mishap_row for_hosts[] = {
    {TW_MISHAP_CUT, 2, 100, 1500},           {TW_MISHAP_CUT, 3, 2500, 8000},
    {TW_MISHAP_FREEZE, 2, 100, 2000},        {TW_MISHAP_FREEZE, 1, 2500, 8000},
    {TW_MISHAP_SLOW_FRAMES, 1, 500, 2500},   {TW_MISHAP_BAD_LINK, 1, 300, 2000},
    {TW_MISHAP_LOST_FOCUS, 0.5f, 100, 1000}, {TW_MISHAP_LEAVE, 5, 0, 0},
    {TW_MISHAP_RESTART, 1, 12000, 13000},
};

static const tw_conditions worsening = {120 * TW_MILLISECOND_NS, 100 * TW_MILLISECOND_NS, 0.25f};

static int64_t some_time(tw_match_check *check, int least_ms, int most_ms) {
    return tw_random_int(&check->random, least_ms, most_ms) * TW_MILLISECOND_NS;
}

// ---- Planning ----------------------------------------------------------------------------------

static void plan(tw_checked_machine *machine, const mishap_row *rows, int count, bool may_go) {
    tw_match_check *check = machine->check;
    float weights[TW_COUNT(for_guests) + TW_COUNT(for_hosts)];
    for (int i = 0; i < count; i++)
        weights[i] = rows[i].kind < TW_MISHAP_RESTART || may_go ? rows[i].weight : 0;
    const mishap_row *row = &rows[tw_random_weighted(&check->random, weights, count)];
    const int64_t start_ns =
        tw_simulation_now_ns(check->simulation) + some_time(check, 0, STAGGER_MS);
    machine->mishap =
        (tw_mishap){.kind = row->kind,
                    .start_ns = start_ns,
                    .end_ns = start_ns + some_time(check, row->least_ms, row->most_ms)};
}

void tw_plan_mishaps(tw_match_check *check, tw_checked_machine *host) {
    tw_random *random = &check->random;
    int count = 0;
    TW_EACH_PRESENT(check, machine)
    count++;
    const bool may_go = check->machines.count < MAX_RUNS && count > 1;
    const bool is_hosts = count > 1 && tw_random_chance(random, check->is_room ? 0.4f : 0.2f);
    if (is_hosts)
        plan(host, for_hosts, TW_COUNT(for_hosts), may_go && check->is_room);

    // While the host is in trouble, a guest has only the first row's short cut.
    TW_EACH_PRESENT(check, machine)
    if (machine != host && tw_random_chance(random, (is_hosts ? 0.5f : 1.7f) / (float)count))
        plan(machine, for_guests, is_hosts ? 1 : TW_COUNT(for_guests), may_go);
    const int64_t now_ns = tw_simulation_now_ns(check->simulation);
    for (; !is_hosts && count < check->desc.machine_count && check->machines.count < MAX_RUNS;
         count++)
        check->arrivals_ns[check->arrival_count++] = now_ns + some_time(check, 0, 2 * STAGGER_MS);
}

// ---- Carrying out ------------------------------------------------------------------------------

static void worsen(tw_conditions *line, int sign) {
    line->delay_ns += sign * worsening.delay_ns;
    line->jitter_ns += sign * worsening.jitter_ns;
    line->loss += (float)sign * worsening.loss;
}

static void switch_mishap(tw_checked_machine *machine, bool on) {
    static const char *const words[][2] = {
        [TW_MISHAP_CUT] = {"has its line back", "is cut off"},
        [TW_MISHAP_FREEZE] = {"runs again", "freezes"},
        [TW_MISHAP_SLOW_FRAMES] = {"has its usual frames", "has slow frames"},
        [TW_MISHAP_BAD_LINK] = {"has its usual line", "has a far worse line"},
        [TW_MISHAP_LOST_FOCUS] = {"has the focus", "loses the focus"},
        [TW_MISHAP_RESTART] = {"is started again, as the next", "is killed"},
        [TW_MISHAP_LEAVE] = {"has left", "leaves"},
    };
    tw_match_check *check = machine->check;
    tw_simulated_machine *simulated = machine->simulated;
    tw_check_tell(check, machine, "%s%s", machine->status.is_host ? "(the host) " : "",
                  words[machine->mishap.kind][on]);
    switch (machine->mishap.kind) {
    case TW_MISHAP_NONE: break;
    case TW_MISHAP_CUT: simulated->line->is_cut = on; break;
    case TW_MISHAP_FREEZE: simulated->is_frozen = on; break;
    case TW_MISHAP_SLOW_FRAMES:
        simulated->frame_ns = on ? some_time(check, 50, 300) : machine->frame_ns;
        break;
    case TW_MISHAP_BAD_LINK: worsen(&simulated->line->conditions, on ? 1 : -1); break;
    case TW_MISHAP_LOST_FOCUS:
        tw_game_post(simulated->game, &(tw_input_event){.kind = TW_INPUT_FOCUS, .on = !on});
        break;
    case TW_MISHAP_RESTART:
        machine->is_gone = simulated->is_frozen = true;
        if (!on)
            tw_add_checked_machine(check, machine, 0);
        break;
    case TW_MISHAP_LEAVE: tw_match_leave(simulated->match, false); break;
    }
}

/// Returns whether it goes on.
static bool advance(tw_checked_machine *machine, int64_t now_ns) {
    tw_mishap *mishap = &machine->mishap;
    if (mishap->kind == TW_MISHAP_NONE)
        return false;
    if (!mishap->has_started && now_ns >= mishap->start_ns) {
        mishap->has_started = true;
        switch_mishap(machine, true);
    }
    if (now_ns < mishap->end_ns || (mishap->kind == TW_MISHAP_LEAVE && !machine->is_gone))
        return true;
    switch_mishap(machine, false);
    *mishap = (tw_mishap){0};
    return false;
}

bool tw_advance_mishaps(tw_match_check *check) {
    const int64_t now_ns = tw_simulation_now_ns(check->simulation);
    bool goes_on = false;
    for (uint32_t i = 0; i < check->machines.count; i++)
        goes_on |= advance(check->machines.items[i], now_ns);
    for (int i = check->arrival_count; i-- > 0;) {
        if (now_ns < check->arrivals_ns[i])
            continue;
        check->arrivals_ns[i] = check->arrivals_ns[--check->arrival_count];
        tw_add_checked_machine(check, NULL, 0);
    }
    return goes_on || check->arrival_count > 0;
}
