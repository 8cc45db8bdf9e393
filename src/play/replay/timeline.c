// Lets the inspector go to any recent step: it restores the keyframe before, and runs the steps
// from there on their stored input. Keyframes thin out to keep within a budget of memory.
#include "play/replay/timeline.h"

#include "sim/game/snapshot.h"
#include "sim/save/saves.h"
#include <assert.h>
#include <string.h>

enum {
    KEYFRAMES_A_SECOND = 2,
    MOST_KEYFRAMES = 600,
    FEWEST_KEYFRAMES = 3, ///< The two ends of the time that must be kept, and one to move on with.
};

typedef struct keyframe {
    uint64_t position;
    tw_snapshot *state;
    tw_recorder_mark mark;
    tw_buffer inputs; ///< Of the steps from here to the next keyframe.
} keyframe;

struct tw_timeline {
    tw_game *game;
    tw_timeline_desc desc;
    TW_ARRAY(keyframe) keyframes; ///< Oldest first, and never empty.
    uint64_t steps_per_second, now, last;
    size_t next_input; ///< While in the past: the offset of the next step's input in its keyframe.
    tw_step_input input;
};

// ---- Input -------------------------------------------------------------------------------------

/// Most steps have no input, and take one byte.
static void save_input(tw_buffer *to, const tw_step_input *input) {
    bool has_any = input->records.count > 0 || input->payloads.count > 0;
    TW_SAVE(to, has_any);
    if (!has_any)
        return;
    TW_SAVE_ARRAY(to, input->records);
    TW_SAVE_ARRAY(to, input->payloads);
    TW_SAVE(to, input->payload_bytes.size);
    tw_buffer_write(to, input->payload_bytes.bytes, input->payload_bytes.size);
}

/// Moves past the next step's input, which lasts until the next call.
static const tw_step_input *load_input(tw_timeline *self, const keyframe *from) {
    assert(self->next_input < from->inputs.size);
    tw_reader reader = {from->inputs.bytes + self->next_input};
    tw_step_input *input = &self->input;
    tw_step_input_clear(input);
    bool has_any;
    size_t size = 0;
    TW_LOAD(&reader, has_any);
    if (has_any) {
        TW_LOAD_ARRAY(&reader, input->records);
        TW_LOAD_ARRAY(&reader, input->payloads);
        TW_LOAD(&reader, size);
    }
    tw_buffer_write(&input->payload_bytes, reader.next, size);
    self->next_input = (size_t)(reader.next - from->inputs.bytes) + size;
    return input;
}

// ---- Keyframes ---------------------------------------------------------------------------------

static keyframe *keyframe_before(const tw_timeline *self, uint64_t position) {
    assert(position >= self->keyframes.items[0].position);
    keyframe *found = &self->keyframes.items[self->keyframes.count - 1];
    while (found->position > position)
        found--;
    return found;
}

size_t tw_timeline_bytes(const tw_timeline *timeline) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < timeline->keyframes.count; i++)
        bytes += sizeof(keyframe) + tw_snapshot_size(timeline->keyframes.items[i].state) +
                 timeline->keyframes.items[i].inputs.capacity;
    return bytes;
}

/// A larger state is copied less often, so that the time to keep fits the budget with room for
/// its input.
static uint64_t steps_between_keyframes(const tw_timeline *self, const keyframe *newest) {
    size_t room = self->desc.budget_bytes / 4 * 3 / tw_snapshot_size(newest->state);
    uint64_t gaps = (room > FEWEST_KEYFRAMES ? room : FEWEST_KEYFRAMES) - 1;
    uint64_t spread = (TW_TIMELINE_SECONDS * self->steps_per_second + gaps - 1) / gaps;
    uint64_t usual = self->steps_per_second / KEYFRAMES_A_SECOND;
    return spread > usual ? spread : usual;
}

/// The keyframe to drop: the oldest if it is not needed, or else the one that leaves the shortest
/// gap.
static uint32_t least_useful(const tw_timeline *self) {
    const keyframe *all = self->keyframes.items;
    uint64_t seconds_without_oldest = (self->last - all[1].position) / self->steps_per_second;
    if (!self->desc.keeps_start && seconds_without_oldest >= TW_TIMELINE_SECONDS)
        return 0;
    uint32_t best = 1;
    uint64_t shortest = UINT64_MAX;
    for (uint32_t i = 1; i < self->keyframes.count && all[i].position < self->last; i++) {
        uint64_t end = i + 1 < self->keyframes.count ? all[i + 1].position : self->last;
        if (end - all[i - 1].position < shortest) {
            shortest = end - all[i - 1].position;
            best = i;
        }
    }
    return best;
}

/// Returns its snapshot, which the caller then owns. Its inputs join those of the one before.
static tw_snapshot *remove_keyframe(tw_timeline *self, uint32_t index) {
    keyframe *gone = &self->keyframes.items[index];
    tw_snapshot *state = gone->state;
    if (index > 0)
        tw_buffer_write(&gone[-1].inputs, gone->inputs.bytes, gone->inputs.size);
    tw_buffer_free(&gone->inputs);
    memmove(gone, gone + 1, (--self->keyframes.count - index) * sizeof *gone);
    return state;
}

static bool is_over_budget(const tw_timeline *self, size_t more_bytes) {
    // An eighth is left for the input that comes before the next keyframe.
    return tw_timeline_bytes(self) + more_bytes > self->desc.budget_bytes / 8 * 7;
}

static bool is_full(const tw_timeline *self) {
    uint32_t count = self->keyframes.count;
    if (count < FEWEST_KEYFRAMES)
        return false;
    size_t next_size = tw_snapshot_size(self->keyframes.items[count - 1].state);
    return count >= MOST_KEYFRAMES || is_over_budget(self, next_size);
}

static void add_keyframe(tw_timeline *self) {
    tw_snapshot *spare = NULL;
    while (is_full(self)) {
        tw_snapshot_destroy(spare);
        spare = remove_keyframe(self, least_useful(self));
    }
    keyframe added = {.position = self->last, .state = spare ? spare : tw_snapshot_create()};
    tw_game_snapshot(self->game, added.state);
    if (self->desc.recorder)
        added.mark = tw_recorder_set_mark(self->desc.recorder);
    *TW_PUSH(self->keyframes) = added;
    // The state may have grown.
    while (self->keyframes.count > FEWEST_KEYFRAMES && is_over_budget(self, 0))
        tw_snapshot_destroy(remove_keyframe(self, least_useful(self)));
}

static void free_keyframes_from(tw_timeline *self, uint32_t first) {
    while (self->keyframes.count > first) {
        keyframe *gone = &self->keyframes.items[--self->keyframes.count];
        tw_snapshot_destroy(gone->state);
        tw_buffer_free(&gone->inputs);
    }
}

// ---- The timeline ------------------------------------------------------------------------------

tw_timeline *tw_timeline_create(tw_game *game, const tw_timeline_desc *desc) {
    tw_timeline *self = TW_NEW(tw_timeline);
    *self = (tw_timeline){.game = game, .desc = *desc};
    self->steps_per_second = (uint64_t)tw_game_description(game)->steps_per_second;
    if (desc->budget_bytes == 0)
        self->desc.budget_bytes = TW_TIMELINE_BYTES;
    add_keyframe(self);
    return self;
}

void tw_timeline_destroy(tw_timeline *timeline) {
    if (!timeline)
        return;
    free_keyframes_from(timeline, 0);
    tw_free(timeline->keyframes.items);
    tw_step_input_free(&timeline->input);
    tw_free(timeline);
}

tw_timeline_span tw_timeline_about(const tw_timeline *timeline) {
    return (tw_timeline_span){timeline->keyframes.items[0].position, timeline->now, timeline->last};
}

void tw_timeline_add_step(tw_timeline *timeline) {
    assert(timeline->now == timeline->last);
    keyframe *newest = keyframe_before(timeline, timeline->last);
    save_input(&newest->inputs, tw_input_latest(tw_game_input(timeline->game)));
    timeline->now = ++timeline->last;
    if (timeline->last - newest->position >= steps_between_keyframes(timeline, newest))
        add_keyframe(timeline);
}

static void go_to_keyframe(tw_timeline *self, const keyframe *at) {
    tw_game_restore(self->game, at->state);
    self->now = at->position;
    self->next_input = 0;
}

void tw_timeline_seek(tw_timeline *timeline, uint64_t position) {
    uint64_t first = timeline->keyframes.items[0].position;
    position = position < first ? first : position > timeline->last ? timeline->last : position;
    const keyframe *from = keyframe_before(timeline, position);
    if (position < timeline->now || from->position > timeline->now)
        go_to_keyframe(timeline, from);
    for (; timeline->now < position; timeline->now++)
        tw_game_step_again(timeline->game, load_input(timeline, from));
}

/// The recorder can go back only to a keyframe, and hashes the steps from there as they run.
static void record_again(tw_timeline *self, const keyframe *from) {
    uint64_t position = self->now;
    tw_recorder_go_back(self->desc.recorder, &from->mark);
    for (go_to_keyframe(self, from); self->now < position; self->now++)
        tw_recorder_step_again(self->desc.recorder, load_input(self, from));
    tw_recorder_flush(self->desc.recorder);
}

void tw_timeline_drop_future(tw_timeline *timeline) {
    if (timeline->now == timeline->last)
        return;
    keyframe *from = keyframe_before(timeline, timeline->now);
    if (timeline->desc.recorder)
        record_again(timeline, from);
    size_t kept = timeline->next_input;

    // The latest step may have asked the storage for something, and is not run again to ask.
    tw_saves_replace_answers(timeline->game, load_input(timeline, from));

    from->inputs.size = kept;
    free_keyframes_from(timeline, (uint32_t)(from - timeline->keyframes.items) + 1);
    timeline->last = timeline->now;
}
