// Crowds: a spatial hash of points, built in scratch memory, for finding neighbours with no bodies.
//
// Members are counting-sorted into a ring of slots, in which each row of cells starts a little over
// a side after the last. So it covers any area in memory that grows with their count alone, and
// members that stand in a long line, in any direction, spread over all of it. A search reads a run
// of slots for each row.
#include "base/context.h"
#include "base/math/integers.h"
#include "sim/physics/hierarchy.h"
#include <math.h>
#include <tickwork/physics/crowd.h>

/// Never decreases as `place` grows, which is all that a search relies on. It is above zero.
static int cell_of(const tw_crowd *crowd, float place) {
    return (int)tw_clamp(place * crowd->per_cell_, -2e8f, 2e8f) + (1 << 28);
}

/// The slots from one row to the next. It is odd, so that a column passes through every slot; and
/// one more or less is not a multiple of the side, for the diagonals.
static int pitch_of(const tw_crowd *crowd) {
    return crowd->side_ + 3;
}

static int slot_at(const tw_crowd *crowd, int column, int row) {
    uint32_t place = (uint32_t)row * (uint32_t)pitch_of(crowd) + (uint32_t)column;
    return (int)(place & (uint32_t)(crowd->side_ * crowd->side_ - 1));
}

static int slot_of(const tw_crowd *crowd, tw_vec2 position) {
    return slot_at(crowd, cell_of(crowd, position.x), cell_of(crowd, position.y));
}

static bool is_finite(tw_vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

tw_crowd tw_crowd_make(const tw_crowd_member *members, int count, float reach) {
    if (!(reach >= 1e-6f && reach <= 1e9f)) {
        tw_mistake("physics", "a crowd's reach must be above zero and finite");
        reach = 32;
    }
    tw_crowd crowd = {.side_ = 4, .per_cell_ = 1 / reach};
    if (count <= 0 || !members || !tw_context_for("tw_crowd_make", TW_IN_ANY))
        return crowd;
    while (crowd.side_ < 4096 && crowd.side_ * crowd.side_ < 2 * count)
        crowd.side_ *= 2;
    int slots = crowd.side_ * crowd.side_, *starts = tw_scratch(int, slots + 2);
    for (int i = 0; i < count; i++)
        if (is_finite(members[i].position))
            starts[slot_of(&crowd, members[i].position) + 2]++;
    for (int i = 2; i < slots + 2; i++)
        starts[i] += starts[i - 1];
    tw_crowd_member *sorted = tw_scratch(tw_crowd_member, count);
    for (int i = 0; i < count; i++)
        if (is_finite(members[i].position))
            sorted[starts[slot_of(&crowd, members[i].position) + 1]++] = members[i];
    crowd.members = sorted;
    crowd.count = starts[slots];
    crowd.starts_ = starts;
    return crowd;
}

tw_crowd tw_crowd_of_type(const tw_world *world, const tw_type *type, float reach) {
    tw_crowd_member *members = tw_scratch(tw_crowd_member, tw_count_with_type(world, type));
    const tw_term terms[] = {{type, TW_MATCH_REQUIRED, true},
                             {TW_TYPE(tw_transform), TW_MATCH_REQUIRED, true},
                             {TW_TYPE(tw_parent), TW_MATCH_OPTIONAL, true}};
    int count = 0;
    tw_hierarchy hierarchy = {0};
    for (tw_query query = tw_query_make(world, terms, 3); members && tw_query_next(&query);) {
        const tw_transform *at = query.columns[1];
        if (query.columns[2] && !hierarchy.cache)
            hierarchy = tw_hierarchy_begin(world);
        for (int i = 0; i < query.count; i++) {
            tw_entity entity = query.entities[i];
            tw_vec2 position = at[i].position;
            if (query.columns[2])
                position = tw_transform_point(tw_hierarchy_parent(&hierarchy, entity)->transform,
                                              position);
            if (!tw_is_flagged(world, entity))
                members[count++] = (tw_crowd_member){entity, position};
        }
    }
    return tw_crowd_make(members, count, reach);
}

tw_crowd_search_ tw_crowd_search_from_(const tw_crowd *crowd, tw_vec2 point, float radius) {
    tw_crowd_search_ search = {crowd, .point_ = point, .squared_ = radius * radius};
    if (crowd->count == 0 || !is_finite(point) || !(radius >= 0))
        return search;
    radius *= 1.00001f;
    search.column_ = cell_of(crowd, point.x - radius);
    search.row_ = cell_of(crowd, point.y - radius);
    search.columns_ = cell_of(crowd, point.x + radius) - search.column_ + 1;
    search.rows_left_ = cell_of(crowd, point.y + radius) - search.row_ + 1;
    // Rows that would share slots are read as one run, so that no member comes twice.
    int slots = crowd->side_ * crowd->side_;
    int64_t span = (int64_t)(search.rows_left_ - 1) * pitch_of(crowd) + search.columns_;
    if (span > slots || search.columns_ > pitch_of(crowd)) {
        search.columns_ = span < slots ? (int)span : slots;
        search.rows_left_ = 1;
    }
    return search;
}

bool tw_crowd_next_run_(tw_crowd_search_ *search) {
    if (search->rows_left_ == 0)
        return false;
    const tw_crowd *crowd = search->crowd_;
    int first = slot_at(crowd, search->column_ + search->done_, search->row_);
    int length = tw_lesser(search->columns_ - search->done_, crowd->side_ * crowd->side_ - first);
    const int *starts = &crowd->starts_[first];
    search->next_ = crowd->members + starts[0];
    search->end_ = crowd->members + starts[length];
    search->done_ += length;
    if (search->done_ == search->columns_) {
        search->done_ = 0;
        search->row_++;
        search->rows_left_--;
    }
    return true;
}

static float squared_from(tw_vec2 point, const tw_crowd_member *member) {
    tw_vec2 between = tw_vec2_sub(member->position, point);
    return tw_dot(between, between);
}

static int nearest_within(const tw_crowd *crowd, tw_vec2 point, float radius, tw_entity ignore,
                          const tw_crowd_member **found, int room) {
    int count = 0;
    TW_EACH_NEAR(crowd, point, radius, member) {
        if (!tw_is_none(ignore) && tw_same(member->entity, ignore))
            continue;
        float squared = squared_from(point, member);
        int place = count;
        for (; place > 0 && squared < squared_from(point, found[place - 1]); place--)
            if (place < room)
                found[place] = found[place - 1];
        if (place < room)
            found[place] = member;
        count = tw_lesser(count + 1, room);
    }
    return count;
}

int tw_crowd_nearest_few(const tw_crowd *crowd, tw_vec2 point, float radius, tw_entity ignore,
                         const tw_crowd_member **found, int room) {
    if (room <= 0 || crowd->count == 0)
        return 0;
    // The circle doubles until it holds enough, or would read every cell anyway.
    for (int cells = 1; cells < crowd->side_ / 2 && (float)cells / crowd->per_cell_ < radius;
         cells *= 2)
        if (nearest_within(crowd, point, (float)cells / crowd->per_cell_, ignore, found, room) ==
            room)
            return room;
    return nearest_within(crowd, point, radius, ignore, found, room);
}

const tw_crowd_member *tw_crowd_nearest(const tw_crowd *crowd, tw_vec2 point, float radius,
                                        tw_entity ignore) {
    const tw_crowd_member *found = NULL;
    tw_crowd_nearest_few(crowd, point, radius, ignore, &found, 1);
    return found;
}
