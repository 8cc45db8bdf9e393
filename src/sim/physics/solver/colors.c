// Graph colouring, so that vector lanes can solve contacts at once: each contact takes the first
// colour that neither of its dynamic bodies has yet. A group is the contacts of one colour that
// have the same number of points.
#include "sim/physics/solver/stages.h"

enum {
    // Contacts with what cannot move have colours of their own. They are solved last, so that a
    // pile is the less likely to press a body through the ground. The last colour of each range is
    // the overflow, for contacts that found none.
    FIRST_FIXED_COLOR = 24,
    COLOR_COUNT = 32,
    GROUP_COUNT = 2 * COLOR_COUNT,
};

#define BIT(n) ((uint32_t)1 << (n))
#define OVERFLOW_COLORS (BIT(FIRST_FIXED_COLOR - 1) | BIT(COLOR_COUNT - 1))

typedef struct colored {
    uint32_t pair, a, b, group;
} colored;

static uint32_t color_contacts(const tw_sim *sim, const tw_solver *solver, colored *contacts,
                               uint32_t counts[GROUP_COUNT]) {
    uint32_t *taken = tw_scratch(uint32_t, (int)solver->body_count); // A bit for each colour.
    const tw_pair *pairs = sim->pairs;
    const tw_body_mark *marks = sim->marks;
    uint32_t count = 0;
    TW_EACH_SLOT(sim->live, pair) {
        const tw_pair *head = &pairs[pair];
        if (head->point_count == 0)
            continue;
        uint32_t a = marks[head->bodies[0]].in_solver;
        uint32_t b = marks[head->bodies[1]].in_solver;
        assert(a < solver->body_count && b < solver->body_count && head->point_count <= 2);
        uint32_t used = taken[b] | (head->is_a_fixed ? BIT(FIRST_FIXED_COLOR) - 1 : taken[a]);
        uint32_t color = (uint32_t)__builtin_ctz(~used);
        taken[b] |= BIT(color) & ~OVERFLOW_COLORS;
        if (!head->is_a_fixed)
            taken[a] |= BIT(color) & ~OVERFLOW_COLORS;
        uint32_t group = color * 2 + head->point_count - 1;
        contacts[count++] = (colored){pair, a, b, group};
        counts[group]++;
    }
    return count;
}

static tw_contact_group make_group(const tw_solver *solver, uint32_t index, uint32_t first,
                                   uint32_t count) {
    // A contact is as stiff as substeps allow, and so damped that pushing apart adds no bounce.
    const float damping = 10;
    bool is_a_fixed = index / 2 >= FIRST_FIXED_COLOR;
    float hertz = (is_a_fixed ? 0.25f : 0.125f) / solver->substep;
    size_t floats = TW_FLOATS_PER_BATCH + (index % 2 + 1) * TW_FLOATS_PER_POINT;
    return (tw_contact_group){.first = first,
                              .count = count,
                              .has_two_points = index % 2,
                              .is_a_fixed = is_a_fixed,
                              .is_overflow = BIT(index / 2) & OVERFLOW_COLORS,
                              .softness = tw_soften(hertz, damping, solver->substep),
                              .batches = tw_sim_scratch(float, count *floats)};
}

void tw_group_contacts(const tw_sim *sim, tw_solver *solver, uint32_t lanes) {
    colored *contacts = tw_sim_scratch(colored, tw_set_count(sim->live));
    uint32_t counts[GROUP_COUNT] = {0};
    uint32_t count = color_contacts(sim, solver, contacts, counts);

    uint32_t places[GROUP_COUNT], strides[GROUP_COUNT];
    uint32_t total = 0;
    solver->groups = tw_sim_scratch(tw_contact_group, GROUP_COUNT);
    for (uint32_t i = 0; i < GROUP_COUNT; i++) {
        places[i] = total;
        strides[i] = BIT(i / 2) & OVERFLOW_COLORS ? lanes : 1;
        uint32_t size = (counts[i] * strides[i] + lanes - 1) / lanes * lanes;
        if (size > 0)
            solver->groups[solver->group_count++] = make_group(solver, i, total, size);
        total += size;
    }

    uint32_t *lists = tw_scratch(uint32_t, 3 * (int)total);
    solver->constraints = sim->constraints;
    solver->indices = lists;
    solver->bodies_a = lists + total;
    solver->bodies_b = lists + 2 * total;
    for (const colored *it = contacts; it < contacts + count; it++) {
        uint32_t place = places[it->group];
        places[it->group] += strides[it->group];
        lists[place] = it->pair;
        lists[total + place] = it->a;
        lists[2 * total + place] = it->b;
    }
    assert(tw_groups_are_disjoint(solver, lanes));
}

bool tw_groups_are_disjoint(const tw_solver *solver, uint32_t lanes) {
    // By place: the last run, which is a group or an overflow batch, that wrote the body.
    uint32_t *last_run = tw_scratch(uint32_t, (int)solver->body_count), run = 0;
    for (int i = 0; i < solver->group_count; i++) {
        const tw_contact_group *group = &solver->groups[i];
        for (uint32_t at = group->first; at < group->first + group->count; at++) {
            run += at == group->first || (group->is_overflow && at % lanes == 0);
            uint32_t a = group->is_a_fixed ? 0 : solver->bodies_a[at], b = solver->bodies_b[at];
            if ((a != 0 && last_run[a] == run) || (b != 0 && last_run[b] == run))
                return false;
            last_run[a] = last_run[b] = run;
        }
    }
    return true;
}
