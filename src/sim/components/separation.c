// Sums the push of an entity's neighbours for `tw_separate`, four neighbours at a time.
//
// Whether a candidate is near enough cannot be predicted, so masks decide it and no branch does.
// There are four lanes on every target, which makes the sums the same on all of them.
#include "sim/components/common.h"

#include <assert.h>
#include <string.h>

enum {
    LANES = 4
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t mask __attribute__((vector_size(LANES * sizeof(int32_t))));

static lanes load(const float *floats) {
    lanes loaded;
    memcpy(&loaded, floats, sizeof loaded);
    return loaded;
}

static lanes only_where(mask holds, lanes value) {
    return (lanes)(holds & (mask)value);
}

static float sum_of(lanes value) {
    return (value[0] + value[2]) + (value[1] + value[3]);
}

static float mean_radius(const tw_world *world) {
    float sum = 0;
    int count = 0;
    TW_EACH(world, (const tw_separate, separate)) {
        if (separate->radius > 0) {
            sum += separate->radius;
            count++;
        }
    }
    return count > 0 ? tw_clamp(sum / (float)count, 1e-3f, 1e9f) : 1;
}

tw_neighbours tw_neighbours_of(const tw_world *world) {
    if (tw_count(world, tw_separate) == 0)
        return (tw_neighbours){0};
    tw_crowd crowd = tw_crowd_of(world, tw_separate, mean_radius(world));
    float *xs = tw_scratch(float, crowd.count + LANES);
    float *ys = tw_scratch(float, crowd.count + LANES);
    for (int i = 0; i < crowd.count; i++) {
        xs[i] = crowd.members[i].position.x;
        ys[i] = crowd.members[i].position.y;
    }
    return (tw_neighbours){crowd, xs, ys};
}

tw_pressure tw_pressure_at(const tw_neighbours *neighbours, tw_vec2 point, float radius,
                           tw_vec2 heading) {
    assert(radius > 0);
    // Distances are in radii. At d, a neighbour pushes with 1 / d - d, which needs no root.
    const float coincident = 1e-8f;
    const float per_radius = 1 / radius;
    lanes push_x = {0}, push_y = {0}, blocking = {0};
    mask stacked = {0};
    for (tw_crowd_search_ search = tw_crowd_search_from_(&neighbours->crowd, point, radius);
         tw_crowd_next_run_(&search);) {
        int end = (int)(search.end_ - neighbours->crowd.members);
        for (int i = (int)(search.next_ - neighbours->crowd.members); i < end; i += LANES) {
            lanes x = (point.x - load(neighbours->xs + i)) * per_radius;
            lanes y = (point.y - load(neighbours->ys + i)) * per_radius;
            lanes squared = x * x + y * y;
            mask is_near = (squared < 1) & ((mask){0, 1, 2, 3} < end - i);
            lanes strength = 1 / (squared + coincident) - 1;
            x = only_where(is_near, x * strength);
            y = only_where(is_near, y * strength);
            lanes along = x * heading.x + y * heading.y;
            push_x += x;
            push_y += y;
            blocking -= only_where(along < 0, along);
            stacked -= is_near & (squared < coincident);
        }
    }
    return (tw_pressure){{sum_of(push_x), sum_of(push_y)},
                         sum_of(blocking),
                         stacked[0] + stacked[1] + stacked[2] + stacked[3]};
}
