// Islands are not kept up to date, but found by union-find when some body is ready to sleep. One
// that sleeps is kept as a ring through its bodies' `next`, so waking needs no search.
#include "sim/physics/sync.h"

void tw_activate_pairs(tw_sim *sim, uint32_t body) {
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key)
            tw_set_add(sim->pairs[key / 2].is_sensor ? sim->sensing : sim->live, key / 2);
}

void tw_wake_body(tw_sim *sim, uint32_t body) {
    if (!sim->bodies[body].is_active || tw_kind_of(sim, body) == TW_STATIC)
        return;
    while (!tw_is_awake(sim, body)) {
        tw_body_record *record = &sim->bodies[body];
        assert(record->is_active && tw_kind_of(sim, body) != TW_STATIC);
        sim->marks[body].in_solver = TW_JUST_WOKEN;
        tw_set_add(sim->awake, body);
        tw_activate_pairs(sim, body);
        record->rest_seconds = 0;
        uint32_t next = record->next;
        record->next = body;
        body = next;
    }
}

void tw_sleep_body(tw_sim *sim, uint32_t body) {
    assert(tw_kind_of(sim, body) != TW_STATIC);
    sim->marks[body].in_solver = 0;
    tw_set_remove(sim->awake, body);
    TW_EACH_PART(sim, body, part)
        TW_EACH_PAIR(sim, part, key)
            if (!tw_is_awake(sim, sim->pairs[key / 2].bodies[1 - key % 2]) &&
                !sim->links[key / 2].is_new)
                tw_set_remove(sim->live, key / 2);
}

/// Union-find, with path halving. A set's root is its lowest member, and the set of 0 is the bodies
/// that must be awake.
static uint32_t root_of(uint32_t *parents, uint32_t body) {
    while (parents[body] != body)
        body = parents[body] = parents[parents[body]];
    return body;
}

static void merge(uint32_t *parents, uint32_t a, uint32_t b) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

void tw_spread_waking(tw_sim *sim, const tw_joint_jobs *joints) {
    uint32_t count = tw_record_count(sim, TW_BODY_RECORD);
    uint32_t *parents = tw_sim_scratch(uint32_t, count);
    for (uint32_t body = 0; body < count; body++)
        parents[body] = tw_is_awake(sim, body) ? 0 : body;
    for (uint32_t body = 1; body < count; body++)
        if (tw_is_dynamic(sim, body))
            merge(parents, body, sim->bodies[body].next);
    for (uint32_t i = 0; i < joints->count; i++)
        if (tw_is_dynamic(sim, joints->bodies[i][0]) && tw_is_dynamic(sim, joints->bodies[i][1]))
            merge(parents, joints->bodies[i][0], joints->bodies[i][1]);
    for (uint32_t body = 1; body < count; body++)
        if (root_of(parents, body) == 0)
            tw_wake_body(sim, body);
}

/// Merges the sets of two bodies, by their places in the solver, if both are awake.
static void unite(const tw_sim *sim, uint32_t *parents, const uint32_t bodies[2]) {
    uint32_t a = sim->marks[bodies[0]].in_solver;
    uint32_t b = sim->marks[bodies[1]].in_solver;
    assert(a != TW_JUST_WOKEN && b != TW_JUST_WOKEN);
    if (a != 0 && b != 0)
        merge(parents, a, b);
}

void tw_sleep_islands(tw_sim *sim, tw_slots awake, const tw_joint_jobs *joints) {
    const uint32_t steps_between_checks = 8;
    if (sim->state->settings.never_sleeps || sim->state->step % steps_between_checks != 0)
        return;
    uint32_t *parents = tw_sim_scratch(uint32_t, awake.count + 1);
    parents[0] = 0;
    uint32_t ready_count = 0;
    for (uint32_t i = 0; i < awake.count; i++) {
        bool is_ready = sim->bodies[awake.items[i]].rest_seconds >= TW_SECONDS_TO_SLEEP;
        parents[i + 1] = is_ready ? i + 1 : 0;
        ready_count += is_ready;
    }
    if (ready_count == 0)
        return;

    TW_EACH_SLOT(sim->live, pair)
        if (sim->pairs[pair].point_count > 0)
            unite(sim, parents, sim->pairs[pair].bodies);
    for (uint32_t i = 0; i < joints->count; i++)
        unite(sim, parents, joints->bodies[i]);

    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t root = root_of(parents, i + 1);
        if (root == 0)
            continue;
        uint32_t body = awake.items[i];
        assert(tw_is_awake(sim, body) && sim->bodies[body].next == body);
        tw_body_record *first = &sim->bodies[awake.items[root - 1]];
        sim->bodies[body].next = first->next;
        first->next = body;
        tw_sleep_body(sim, body);
        sim->body_copies[body].body.velocity = tw_xy(0, 0);
        sim->body_copies[body].body.spin = 0;
    }
}
