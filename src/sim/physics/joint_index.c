// Finding a body's joints, above all to remove them along with it. The first search of a step sorts
// the joints by their ends, so that no other has to look through them all.
#include "base/context.h"
#include "base/memory.h"
#include "sim/physics/sync.h"

typedef struct joint_end {
    uint32_t body; ///< Its entity's index.
    tw_entity joint;
} joint_end;

/// A joint that is made or changed after this is built is missed. If its body is removed, the next
/// physics step removes the joint instead.
typedef struct tw_joint_index {
    uint64_t next_step; ///< It is built anew from then on, so no result depends on this cache.
    TW_ARRAY(joint_end) ends;
} tw_joint_index;

static void release(tw_joint_index *index) {
    tw_free(index->ends.items);
}

TW_CACHE(tw_joint_index, tw_start_empty, release);

static int by_body(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const joint_end *)a)->body < ((const joint_end *)b)->body ? -1 : 1;
}

static const tw_joint_index *index_of(const tw_world *world) {
    tw_joint_index *index = tw_cache(world, tw_joint_index);
    uint64_t next_step = tw_context_current()->step + 1;
    if (index->next_step == next_step)
        return index;
    index->next_step = next_step;
    index->ends.count = 0;
    TW_EACH(world, (tw_entity, entity), (const tw_joint, joint)) {
        *TW_PUSH(index->ends) = (joint_end){joint->a.index, entity};
        *TW_PUSH(index->ends) = (joint_end){joint->b.index, entity};
    }
    tw_sort(index->ends.items, (int)index->ends.count, by_body, NULL);
    return index;
}

/// The first end whose body has this entity index, or a higher one.
static uint32_t first_end_from(const tw_joint_index *index, uint32_t body) {
    uint32_t first = 0;
    for (uint32_t high = index->ends.count; first < high;) {
        uint32_t middle = first + (high - first) / 2;
        if (index->ends.items[middle].body < body)
            first = middle + 1;
        else
            high = middle;
    }
    return first;
}

tw_selection tw_joints_of(const tw_world *world, tw_entity body) {
    const tw_joint_index *index = index_of(world);
    uint32_t first = first_end_from(index, body.index), end = first_end_from(index, body.index + 1);
    tw_selection found = {tw_scratch(tw_entity, (int)(end - first)), 0};
    for (uint32_t i = first; i < end; i++) {
        const tw_joint *joint = tw_get(world, index->ends.items[i].joint, tw_joint);
        if (joint && (tw_same(joint->a, body) || tw_same(joint->b, body)))
            found.entities[found.count++] = index->ends.items[i].joint;
    }
    return found;
}
