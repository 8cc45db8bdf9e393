// Making acts, the values that `tw_do` takes: single parts, and sequences, groups and repeats of
// them. actions.c runs them.
#include "sim/behaviour/acts.h"

#include "base/context.h"
#include <float.h>
#include <math.h>
#include <string.h>
#include <tickwork/time.h>

static int64_t ticks_in(double seconds) {
    const double longest = 4e18;
    double steps = seconds * tw_time()->steps_per_second;
    if (!(steps > 0))
        return 0;
    if (steps * TW_TICKS_PER_STEP > longest)
        return (int64_t)longest;

    // 0.1f is a little over 0.1, and would otherwise end a step late.
    double meant = floor(steps * 1000 + 0.5) / 1000;
    if (seconds == (double)(float)seconds && fabs(steps - meant) <= steps * (double)FLT_EPSILON)
        steps = meant;
    // Rounding down keeps parts that should add up to a whole step from passing it.
    return (int64_t)(steps * TW_TICKS_PER_STEP * (1 + 4 * DBL_EPSILON));
}

/// Room for `count` parts, or NULL outside a step.
static tw_act_part *make_parts(tw_act *act, int count) {
    tw_act_parts parts = {0};
    if (tw_context_for("an action", TW_IN_STEP))
        tw_act_parts_resize(&parts, count);
    act->block_ = parts.block_;
    return tw_act_parts_count(parts) == count ? tw_act_parts_data(parts) : NULL;
}

tw_act tw_act_of(tw_act_part_kind kind, double seconds, tw_value detail) {
    tw_act act;
    tw_act_part *part = make_parts(&act, 1);
    int64_t length = ticks_in(seconds);
    if (part)
        *part = (tw_act_part){kind, 1, tw_any_make(detail), length, .takes_time = length > 0};
    return act;
}

tw_act tw_wait(double seconds) {
    return tw_act_of(TW_PART_WAIT, seconds, (tw_value){0});
}

tw_act tw_call(const char *callback) {
    tw_callback_id id = tw_callback(callback);
    return tw_act_of(TW_PART_CALL, 0, TW_FROM(tw_callback_id, &id));
}

tw_act tw_act_emit(tw_value event) {
    return tw_act_of(event.type ? TW_PART_EMIT : TW_PART_WAIT, 0, event);
}

tw_act tw_act_sound_with(tw_sound_request request) {
    return tw_act_of(TW_PART_SOUND, 0, TW_FROM(tw_sound_request, &request));
}

tw_act tw_act_remove(void) {
    return tw_act_of(TW_PART_REMOVE, 0, (tw_value){0});
}

static int depth_of(const tw_act_part *part) {
    int deepest = 0;
    for (int at = 1; at < part->size; at += part[at].size) {
        int depth = 1 + depth_of(part + at);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/// The result shares its parts' details with `acts`, until it is started.
static tw_act combine(tw_act_part_kind kind, int64_t rounds, const tw_act *acts, int count) {
    int size = 1;
    for (int i = 0; i < count; i++)
        size += tw_act_parts_count((tw_act_parts){acts[i].block_});
    tw_act act;
    tw_act_part *root = make_parts(&act, size);
    if (!root)
        return act;

    *root = (tw_act_part){.kind = kind, .size = 1, .length = rounds};
    for (int i = 0; i < count; i++) {
        tw_act_parts parts = {acts[i].block_};
        if (tw_act_parts_count(parts) == 0) {
            tw_mistake("game", "an act is skipped: it is empty, or was made in an earlier step");
            continue;
        }
        const tw_act_part *child = tw_act_parts_data(parts);
        if (child->size > TW_MAX_ACT_DEPTH && depth_of(child) == TW_MAX_ACT_DEPTH) {
            tw_mistake("game", "an act is skipped: it would be nested over %d deep",
                       TW_MAX_ACT_DEPTH);
            continue;
        }
        memcpy(root + root->size, child, (size_t)child->size * sizeof *child);
        root->size += child->size;
        root->takes_time |= child->takes_time && rounds != 0;
    }
    return act;
}

tw_act tw_sequence_of(const tw_act *acts, int count) {
    return combine(TW_PART_SEQUENCE, 1, acts, count);
}

tw_act tw_group_of(const tw_act *acts, int count) {
    return combine(TW_PART_GROUP, 1, acts, count);
}

tw_act tw_repeat_of(int times, const tw_act *acts, int count) {
    return combine(TW_PART_SEQUENCE, times > 0 ? times : 0, acts, count);
}

tw_act tw_forever_of(const tw_act *acts, int count) {
    return combine(TW_PART_SEQUENCE, TW_FOR_EVER, acts, count);
}

tw_callback_id tw_callback(const char *name) {
    return (tw_callback_id){tw_definition_id("callback", name)};
}

void tw_run_callback(tw_world *world, tw_entity entity, tw_callback_id callback) {
    const tw_callback_desc *desc =
        callback.hash ? tw_definition_or("callback", callback.hash, NULL) : NULL;
    if (desc)
        desc->run(world, entity);
}
