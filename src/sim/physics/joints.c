// Joints outside the solver: syncing, waking and breaking them, and keeping their bodies apart.
#include "base/context.h"
#include "base/hash.h"
#include "sim/ecs/world.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"
#include <string.h>

static uint64_t key_of(uint32_t body, uint32_t other) {
    return body < other ? (uint64_t)body << 32 | other : (uint64_t)other << 32 | body;
}

static bool has_key(const uint64_t *keys, int count, uint64_t key) {
    int low = 0;
    for (int high = count; low < high;) {
        int middle = low + (high - low) / 2;
        low = keys[middle] < key ? middle + 1 : low;
        high = keys[middle] < key ? high : middle;
    }
    return low < count && keys[low] == key;
}

bool tw_are_kept_apart(const tw_sim *sim, uint32_t body, uint32_t other) {
    return sim->bodies[body].is_jointed && sim->bodies[other].is_jointed &&
           has_key(sim->apart, tw_word_list_count(sim->state->apart), key_of(body, other));
}

static int by_key(const void *a, const void *b, const void *user) {
    (void)user;
    return *(const uint64_t *)a < *(const uint64_t *)b ? -1 : 1;
}

/// Marks one body of each of `keys` that `others` lacks.
static void mark_changes(tw_slot_set changed, const uint64_t *keys, int count,
                         const uint64_t *others, int other_count) {
    for (int i = 0; i < count; i++)
        if (!has_key(others, other_count, keys[i]))
            tw_set_add(changed, (uint32_t)keys[i]);
}

/// Makes `keys` the state's `apart`, and refilters the bodies for which that is a change.
static void keep_apart(tw_sim *sim, uint64_t *keys, int count) {
    uint64_t digest = count > 0 ? tw_hash_bytes(keys, (size_t)count * sizeof *keys, 0) : 0;
    if (digest == sim->state->apart_digest)
        return;
    sim->state->apart_digest = digest;
    tw_sort(keys, count, by_key, NULL);
    int old_count = tw_word_list_count(sim->state->apart);
    tw_slot_set changed = {tw_scratch(uint64_t, (int)sim->awake.word_count), sim->awake.word_count};
    mark_changes(changed, keys, count, sim->apart, old_count);
    mark_changes(changed, sim->apart, old_count, keys, count);

    tw_word_list_resize(&sim->state->apart, count);
    sim->apart = memcpy(tw_word_list_data(sim->state->apart), keys, (size_t)count * sizeof *keys);
    TW_EACH_SLOT(changed, body)
        TW_EACH_PART(sim, body, part)
            tw_refilter(sim, part);
}

/// A hash of the fields that a game sets, which have no padding. It is odd, so never 0 or 2.
static uint32_t digest_of(const tw_joint *joint) {
    return (uint32_t)tw_hash_bytes(joint, offsetof(tw_joint, collides) + 1, 0) | 1;
}

/// Arms of such a length would overflow in the solver.
static const char *span_fault(const tw_sim *sim, const tw_joint *joint, const uint32_t bodies[2]) {
    const float most = 1e5f * sim->meter;
    tw_vec2 anchors[2] = {joint->anchor_a, joint->anchor_b};
    bool is_far = false;
    for (int side = 0; side < 2; side++) {
        if (bodies[side] == 0)
            continue;
        is_far = is_far || tw_abs(anchors[side].x) + tw_abs(anchors[side].y) > most;
        anchors[side] = tw_pose_point(sim->bodies[bodies[side]].pose, anchors[side]);
    }
    tw_vec2 gap = tw_vec2_sub(anchors[1], anchors[0]);
    return is_far || tw_abs(gap.x) + tw_abs(gap.y) > most ? "it spans over 100 km" : NULL;
}

/// Finds the joint's bodies. Returns false if it cannot hold now, and removes it if it never will.
static bool sync_joint(tw_sim *sim, tw_entity entity, tw_joint *joint, uint32_t bodies[2]) {
    const tw_entity ends[2] = {joint->a, joint->b};
    bool can_hold = true;
    for (int side = 0; side < 2; side++) {
        bodies[side] = tw_body_slot(sim, ends[side]);
        if (tw_is_none(ends[side]))
            continue;
        if (bodies[side] == 0) {
            if (joint->digest_ == 0 && tw_is_alive(sim->world, ends[side]))
                tw_mistake("physics", "a joint is removed, as %s has no body",
                           tw_label_entity(sim->world, ends[side]).text);
            tw_remove(sim->world, entity);
            return false;
        }
        sim->bodies[bodies[side]].is_jointed = true;
        can_hold = can_hold && sim->bodies[bodies[side]].is_active;
    }
    can_hold =
        can_hold && !tw_is_faulty(sim->world, entity, "joint", span_fault(sim, joint, bodies));

    // A refused joint's digest is 2, so it is checked again and no NaN's bits are in the state.
    uint32_t digest = digest_of(joint) ^ (can_hold ? 0 : 2);
    if (digest == joint->digest_)
        return can_hold;
    bool is_refused = tw_is_faulty(sim->world, entity, "joint", tw_joint_fault(joint));
    digest = is_refused ? 2 : digest;
    for (int side = 0; digest != joint->digest_ && side < 2; side++) {
        tw_wake_body(sim, tw_body_slot(sim, joint->held_[side]));
        tw_wake_body(sim, bodies[side]);
        joint->held_[side] = ends[side];
    }
    joint->digest_ = digest;
    tw_joint_clear_impulses(joint, is_refused || !can_hold);
    return can_hold && !is_refused;
}

tw_joint_jobs tw_sync_joints(tw_sim *sim) {
    int most = tw_count(sim->world, tw_joint);
    tw_joint_jobs jobs = {.items = tw_sim_scratch(tw_joint_job, most),
                          .entities = tw_sim_scratch(tw_entity, most),
                          .bodies = tw_sim_scratch_bytes((size_t)most * sizeof *jobs.bodies)};
    uint64_t *keys = tw_sim_scratch(uint64_t, most);
    int key_count = 0;
    TW_EACH(sim->world, (tw_entity, entity), (tw_joint, joint), TW_UNFLAGGED) {
        assert(jobs.count < (uint32_t)most);
        uint32_t *bodies = jobs.bodies[jobs.count];
        if (!sync_joint(sim, entity, joint, bodies))
            continue;
        if (!joint->collides && bodies[0] && bodies[1])
            keys[key_count++] = key_of(bodies[0], bodies[1]);
        jobs.entities[jobs.count] = entity;
        jobs.items[jobs.count++].joint = joint;
    }
    keep_apart(sim, keys, key_count);
    return jobs;
}

/// A static body that the game has moved pulls at its joints as one that is awake does.
static bool pulls(const tw_sim *sim, uint32_t body) {
    return tw_is_awake(sim, body) || (body != 0 && tw_has_moved(sim, body));
}

void tw_wake_joints(tw_sim *sim, tw_joint_jobs *joints) {
    bool has_woken = false;
    for (uint32_t i = 0; i < joints->count; i++)
        for (int side = 0; side < 2; side++) {
            uint32_t body = joints->bodies[i][side], other = joints->bodies[i][1 - side];
            if (pulls(sim, other) && !tw_is_awake(sim, body) && tw_is_dynamic(sim, body)) {
                tw_wake_body(sim, body);
                has_woken = true;
            }
        }
    if (has_woken)
        tw_spread_waking(sim, joints);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < joints->count; i++) {
        if (!tw_is_awake(sim, joints->bodies[i][0]) && !tw_is_awake(sim, joints->bodies[i][1]))
            continue;
        joints->items[kept].joint = joints->items[i].joint;
        joints->entities[kept] = joints->entities[i];
        memmove(joints->bodies[kept++], joints->bodies[i], sizeof *joints->bodies);
    }
    joints->count = kept;
}

void tw_break_joints(tw_sim *sim, const tw_joint_jobs *joints) {
    for (uint32_t i = 0; i < joints->count; i++) {
        const tw_joint *joint = joints->items[i].joint;
        if (joint->break_force > 0 && tw_length(joint->force) > joint->break_force) {
            tw_remove(sim->world, joints->entities[i]);
            tw_emit(sim->world, TW(tw_joint_broke, joints->entities[i], joint->a, joint->b));
        }
    }
}
