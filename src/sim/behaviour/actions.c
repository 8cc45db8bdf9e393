// Running acts on entities: starting and cancelling them, and giving each its step's worth of time.
// acts.c makes the acts, and tweens.c moves their fields.
#include "sim/behaviour/tweens.h"
#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"
#include "sim/reflect/heap.h"
#include "sim/reflect/sparse.h"
#include <assert.h>
#include <tickwork/time.h>

enum {
    MAX_ROUNDS = 10000, ///< Of repeats, in one act and one step.
    UNFINISHED = -1,
    FETCHED_TOGETHER = 64, ///< Entities whose acts are prefetched at once.
    FEW_ACTS = 32,         ///< On one entity. More than this are indexed by their keys.
};

TW_ID_TYPE_(tw_act_key);
TW_ENGINE_ID(static, tw_act_key);

typedef struct tw_running_act {
    tw_act_key key;
    uint64_t counted_at; ///< The game's step when it started or was last given time.
    tw_act_parts parts;  ///< Never resized, so they stay put through any callback.
} tw_running_act;
TW_STRUCT(tw_running_act, (tw_act_key, key), counted_at, (tw_act_parts, parts));
TW_LIST(tw_running_acts, tw_running_act);

TW_SPARSE(tw_act_places_, int, false);
static const tw_sparse_kind places_kind = {TW_TYPE(tw_act_places_values_), 1, &(const int){0}};

typedef struct tw_act_index {
    tw_act_places_ places; ///< From a key to the place of its latest act.
    int cancelled;         ///< How many cancelled acts are still in the list.
} tw_act_index;
TW_STRUCT(tw_act_index, (tw_act_places_, places), cancelled);

/// The private component of an entity that has started acts.
typedef struct tw_doing {
    tw_running_acts all; ///< In the order that they started.
    tw_any index;        ///< A `tw_act_index`, once there are many.
} tw_doing;
TW_COMPONENT(tw_doing, (tw_running_acts, all), index);

// ---- Starting and stopping ---------------------------------------------------------------------

static tw_cell index_key(uint64_t key) {
    return (tw_cell){(int)(key & INT32_MAX), (int)(key >> 32 & INT32_MAX)};
}

static void index_act(tw_act_index *index, tw_running_acts all, int place) {
    uint64_t key = tw_running_acts_at(all, place)->key.hash;
    int *kept = key != 0 ? tw_sparse_ensure(&places_kind, &index->places, index_key(key)) : NULL;
    if (kept)
        *kept = place;
}

/// NULL if it has few acts.
static tw_act_index *index_of(tw_doing *doing) {
    int count = tw_running_acts_count(doing->all);
    tw_act_index *index = tw_any_as(doing->index, tw_act_index);
    if (index || count <= FEW_ACTS)
        return index;
    doing->index = tw_any_make(TW(tw_act_index));
    index = tw_any_as(doing->index, tw_act_index);
    for (int i = 0; i < count; i++)
        index_act(index, doing->all, i);
    return index;
}

/// The first part of the act that runs under `key`, or NULL. There is never more than one.
static tw_act_part *find_keyed(const tw_doing *doing, const char *key) {
    uint64_t hash = tw_hash_name(key);
    int first = 0, end = tw_running_acts_count(doing->all);
    const tw_act_index *index = tw_any_as(doing->index, tw_act_index);
    if (index) {
        tw_sparse_view places = tw_sparse_view_of(&places_kind, &index->places);
        const int *place = tw_sparse_find(&places, index_key(hash));
        if (!place || *place < 0 || *place >= end)
            return NULL;
        first = *place;
        end = first + 1;
    }
    const tw_running_act *acts = tw_running_acts_data(doing->all);
    for (int i = first; i < end; i++)
        if (acts[i].key.hash == hash && !tw_act_parts_data(acts[i].parts)->is_done)
            return tw_act_parts_data(acts[i].parts);
    return NULL;
}

static void forget_finished(tw_doing *doing) {
    tw_running_act *kept = tw_running_acts_data(doing->all);
    int count = 0;
    TW_EACH_IN(tw_running_acts, act, doing->all)
        if (!tw_act_parts_data(act->parts)->is_done)
            kept[count++] = *act;
    if (count > 0)
        tw_running_acts_resize(&doing->all, count);
    else
        doing->all = (tw_running_acts){0};
    if (tw_any_value(doing->index).type) {
        doing->index = (tw_any){0};
        index_of(doing);
    }
}

void tw_cancel(tw_world *world, tw_entity entity, const char *key) {
    tw_doing *doing = tw_get(world, entity, tw_doing);
    if (!doing || !tw_context_for(__func__, TW_IN_STEP))
        return;
    if (!key) {
        TW_EACH_IN(tw_running_acts, act, doing->all)
            tw_act_parts_data(act->parts)->is_done = true;
        forget_finished(doing);
        return;
    }
    tw_act_index *index = index_of(doing);
    tw_act_part *root = find_keyed(doing, key);
    if (!root)
        return;
    root->is_done = true;
    if (!index || index->cancelled >= tw_running_acts_count(doing->all) / 2)
        forget_finished(doing);
    else
        index->cancelled++;
}

bool tw_is_doing(const tw_world *world, tw_entity entity, const char *key) {
    const tw_doing *doing = tw_get(world, entity, tw_doing);
    if (!doing || key)
        return doing && find_keyed(doing, key);
    TW_EACH_IN(tw_running_acts, act, doing->all)
        if (!tw_act_parts_data(act->parts)->is_done)
            return true;
    return false;
}

void tw_start_acts(tw_world *world, tw_entity entity, const char *key, const tw_act *acts,
                   int count) {
    tw_context *context = tw_context_for("tw_do", TW_IN_STEP);
    if (!context)
        return;
    const bool is_alive = tw_is_alive(world, entity);
    if (!is_alive)
        tw_mistake("game", "cannot start an action on an entity that %s",
                   tw_why_not_alive(world, entity));
    if (!is_alive || tw_is_flagged(world, entity))
        return;

    tw_running_act act = {
        .key = {key ? tw_names_add(&context->names, key) : 0},
        .counted_at = tw_time()->step,
        .parts = {count == 1 ? acts->block_ : (tw_block_){0}},
    };
    if (tw_act_parts_count(act.parts) == 0)
        act.parts.block_ = tw_sequence_of(acts, count).block_;
    if (key)
        tw_cancel(world, entity, key);
    if (!tw_has(world, entity, tw_doing))
        tw_add(world, entity, TW(tw_doing));
    tw_doing *doing = tw_get(world, entity, tw_doing);
    tw_running_acts_push(&doing->all, act);
    tw_act_index *index = key ? index_of(doing) : NULL;
    if (index)
        index_act(index, doing->all, tw_running_acts_count(doing->all) - 1);
}

// ---- One action's step -------------------------------------------------------------------------

/// One act of one entity, while it is given its time.
typedef struct turn {
    tw_world *world;
    tw_entity entity;
    const tw_act_part *root;
    tw_found_fields *fields;
    int rounds;
    bool is_interrupted; ///< A callback has cancelled it, or removed or moved its entity.
    bool removes;
} turn;

/// Gives a part `ticks`. Returns those that it left if it has ended, or else `UNFINISHED`.
static int64_t advance(turn *it, tw_act_part *part, int64_t ticks);

static bool is_present(const tw_world *world, tw_entity entity) {
    return tw_is_alive(world, entity) && !tw_is_flagged(world, entity);
}

static void perform(turn *it, const tw_act_part *part) {
    switch (part->kind) {
    case TW_PART_TWEEN: tw_apply_tween(it->world, it->entity, part, it->fields); break;
    case TW_PART_EMIT: tw_emit(it->world, tw_any_value(part->detail)); break;
    case TW_PART_SOUND: tw_play_sound_with(*tw_any_as(part->detail, tw_sound_request)); break;
    case TW_PART_REMOVE: it->removes = true; break;
    case TW_PART_CALL:
        tw_run_callback(it->world, it->entity, *tw_any_as(part->detail, tw_callback_id));
        it->is_interrupted = it->root->is_done || !is_present(it->world, it->entity);
        break;
    default: break;
    }
}

static int64_t advance_leaf(turn *it, tw_act_part *part, int64_t ticks) {
    assert(part->size == 1 && part->progress <= part->length);
    int64_t used = ticks < part->length - part->progress ? ticks : part->length - part->progress;
    part->progress += used;
    // A tween that has had no time yet must not read its start: systems may still change it.
    if (used > 0 || part->length == 0)
        perform(it, part);
    return part->progress == part->length ? ticks - used : UNFINISHED;
}

static int64_t advance_group(turn *it, tw_act_part *group, int64_t ticks) {
    int64_t least = ticks;
    for (tw_act_part *child = group + 1; child < group + group->size; child += child->size) {
        int64_t left = child->is_done ? ticks : advance(it, child, ticks);
        least = left < least ? left : least;
    }
    return least;
}

static int64_t advance_sequence(turn *it, tw_act_part *sequence, int64_t ticks) {
    while (sequence->progress != sequence->length) {
        while (sequence->current < sequence->size - 1) {
            tw_act_part *child = sequence + 1 + sequence->current;
            assert(child->size >= 1);
            ticks = advance(it, child, ticks);
            if (ticks == UNFINISHED)
                return UNFINISHED;
            sequence->current += child->size;
        }
        if (++sequence->progress == sequence->length)
            break;
        sequence->current = 0;
        for (tw_act_part *part = sequence + 1; part < sequence + sequence->size; part++) {
            part->progress = part->current = 0;
            part->is_done = false;
        }
        if (++it->rounds >= MAX_ROUNDS ||
            (sequence->length == TW_FOR_EVER && !sequence->takes_time))
            return UNFINISHED;
    }
    return ticks;
}

static int64_t advance(turn *it, tw_act_part *part, int64_t ticks) {
    if (it->is_interrupted)
        return UNFINISHED;
    int64_t left = part->kind == TW_PART_SEQUENCE ? advance_sequence(it, part, ticks)
                   : part->kind == TW_PART_GROUP  ? advance_group(it, part, ticks)
                                                  : advance_leaf(it, part, ticks);
    part->is_done |= left != UNFINISHED;
    return left;
}

// ---- Each step ---------------------------------------------------------------------------------

typedef struct due {
    tw_act_part *root;
    int64_t ticks;
} due;

static void update_entity(tw_world *world, tw_entity entity, tw_doing *doing, uint64_t step,
                          tw_found_fields *fields) {
    // Callbacks change the list, so what is due is settled first. What they start waits a step.
    due few[8];
    int count = tw_running_acts_count(doing->all);
    due *all = count <= TW_COUNT(few) ? few : tw_scratch(due, count);
    tw_running_act *acts = tw_running_acts_data(doing->all);
    for (int i = 0; i < count; i++) {
        all[i] = (due){tw_act_parts_data(acts[i].parts),
                       acts[i].counted_at == step ? 0 : TW_TICKS_PER_STEP};
        acts[i].counted_at = step;
    }

    bool has_finished = false;
    for (int i = 0; i < count && is_present(world, entity); i++) {
        turn it = {.world = world, .entity = entity, .root = all[i].root, .fields = fields};
        if (!all[i].root->is_done)
            has_finished |= advance(&it, all[i].root, all[i].ticks) != UNFINISHED;
        if (it.removes)
            tw_remove(world, entity);
    }
    if (has_finished)
        forget_finished(doing);
}

static void update_actions(tw_world *world) {
    uint64_t step = tw_time()->step;
    tw_found_fields fields = {0};
    const tw_term term = {TW_TYPE(tw_doing), TW_MATCH_REQUIRED, false};
    for (tw_query query = tw_query_make(world, &term, 1); tw_query_next(&query);) {
        tw_doing *all = query.columns[0];
        for (int i = 0; i < query.count; i++) {
            if (i % FETCHED_TOGETHER == 0 && query.count - i >= FETCHED_TOGETHER)
                tw_heap_prefetch(tw_thread_heap, TW_TYPE(tw_doing), all + i, FETCHED_TOGETHER);
            if (all[i].all.block_.generation != 0)
                update_entity(world, query.entities[i], &all[i], step, &fields);
        }
    }
}

static bool check_loaded(tw_world *world, tw_entity entity) {
    TW_EACH_IN(tw_running_acts, act, tw_get(world, entity, tw_doing)->all)
        if (!tw_check_loaded_act(act->parts))
            return false;
    return true;
}

void tw_remap_loaded_tweens(tw_world *world, const tw_document_reader *slot) {
    TW_EACH(world, (tw_entity, entity), (const tw_doing, doing))
        TW_EACH_IN(tw_running_acts, act, doing->all)
            TW_EACH_IN(tw_act_parts, part, act->parts)
                if (part->kind == TW_PART_TWEEN)
                    tw_remap_loaded_tween(world, entity, part, slot);
}

TW_HOOKS(tw_doing, .update = update_actions, .order = -100, .is_private = true,
         .check_loaded = check_loaded);
