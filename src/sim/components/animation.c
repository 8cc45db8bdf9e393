// `tw_animation` plays a clip on an entity's sprite, and emits the clip's events. It counts in
// steps and never reads the sprite, so rules may depend on it.
#include "sim/components/clips.h"

TW_ENGINE_ID(, tw_clip_id);
TW_ENGINE_ID(, tw_cue_id);

TW_ENGINE_COMPONENT(tw_animation, (tw_clip_id, clip), sheet, speed, removes_entity, frame,
                    is_finished, (tw_clip_id, started_), started_sheet_, place_, steps_,
                    first_step_);
TW_ENGINE_STRUCT(tw_clip_finished, entity, (tw_clip_id, clip));
TW_ENGINE_STRUCT(tw_clip_event, entity, (tw_clip_id, clip), (tw_cue_id, name), frame);

enum {
    NO_PLACE = -1 ///< Of an animation whose sheet is broken or lacks the tag, until a reload.
};

typedef struct player {
    tw_world *world;
    tw_entity entity;
    tw_animation *animation;
    const tw_flipbook *book;
} player;

static void emit_cue(player it, const char *name, int frame) {
    tw_cue_id cue = {tw_names_add(&tw_context_current()->names, name)};
    tw_emit(it.world, TW(tw_clip_event, it.entity, it.animation->clip, cue, frame));
}

static void enter_place(player it, int place) {
    int frame = tw_flipbook_frame(it.book, place);
    it.animation->place_ = place;
    it.animation->frame = frame;
    tw_sprite *sprite = tw_get(it.world, it.entity, tw_sprite);
    if (sprite)
        tw_flipbook_show(it.book, frame, sprite);

    const tw_clip_desc *clip = it.book->declared;
    for (int i = 0; clip && i < TW_COUNT(clip->events) && clip->events[i].name; i++)
        if (clip->events[i].frame == frame)
            emit_cue(it, clip->events[i].name, frame);
    const tw_sheet_data *sheet = it.book->sheet;
    const tw_sheet_cue *cue;
    for (int i = 0; sheet && (cue = tw_cue_find(sheet, it.book->first + frame, i)) != NULL; i++)
        emit_cue(it, cue->name, frame);
}

static bool has_begun(const tw_animation *animation) {
    return animation->started_.hash == animation->clip.hash &&
           animation->started_sheet_.hash == animation->sheet.hash;
}

/// An entity with nothing to play is still shown, so that it can be found: as the sheet's first
/// frame, or as a square if the sheet is broken.
static void show_placeholder(tw_sheet_id sheet, tw_sprite *sprite) {
    if (!sprite || sprite->image.hash)
        return;
    tw_flipbook all = tw_flipbook_find(sheet, (tw_clip_id){0});
    if (all.count > 0)
        tw_flipbook_show(&all, 0, sprite);
    else
        sprite->region = tw_xywh(0, 0, 16, 16);
}

static void begin(tw_world *world, tw_entity entity, tw_animation *animation) {
    *animation = (tw_animation){.clip = animation->clip,
                                .sheet = animation->sheet,
                                .speed = animation->speed,
                                .removes_entity = animation->removes_entity,
                                .started_ = animation->clip,
                                .started_sheet_ = animation->sheet};
    tw_start_counting(&animation->first_step_);
    tw_flipbook book = tw_flipbook_find(animation->sheet, animation->clip);
    animation->is_finished = book.count == 0;
    if (book.count > 0) {
        enter_place((player){world, entity, animation, &book}, 0);
        return;
    }
    tw_report_missing_clip(animation->sheet, animation->clip);
    if (animation->sheet.hash) {
        animation->place_ = NO_PLACE;
        show_placeholder(animation->sheet, tw_get(world, entity, tw_sprite));
    }
}

/// How long the current frame lasts. It goes by the place, since a game may have written `frame`.
/// Fractions of a step carry over, so a clip keeps its length. But 0.1f must be exactly six steps.
static float frame_steps(player it) {
    const float shortest = 1.0f / 16;
    int frame = tw_flipbook_frame(it.book, it.animation->place_);
    float steps = tw_flipbook_seconds(it.book, frame) * (float)tw_time()->steps_per_second;
    if (!(steps > shortest))
        return shortest;
    return tw_abs(steps - tw_round(steps)) < 0.001f ? tw_round(steps) : steps;
}

static void advance(player it) {
    tw_animation *animation = it.animation;
    // The remainder is under a frame, unless a reload, a walk or a saved game has changed it.
    float carried = animation->steps_ > 0 ? tw_min(animation->steps_, frame_steps(it)) : 0;
    animation->steps_ = carried + (animation->speed > 0 ? tw_min(animation->speed, 100) : 0);
    for (;;) {
        float length = frame_steps(it);
        if (animation->steps_ < length)
            return;
        animation->steps_ -= length;
        int next = (animation->place_ + 1) % it.book->length;
        if (next == 0)
            tw_emit(it.world, TW(tw_clip_finished, it.entity, animation->clip));
        if (next == 0 && it.book->ends)
            break;
        enter_place(it, next);
    }
    animation->is_finished = true;
    if (animation->removes_entity)
        tw_remove(it.world, it.entity);
}

static void animate(tw_world *world) {
    // Entities that follow one another mostly play the same clip, so the last lookup is kept.
    tw_clip_id clip = {0};
    tw_sheet_id sheet = {0};
    tw_flipbook book = {0};
    TW_EACH(world, (tw_entity, entity), (tw_animation, animation), TW_OPTIONAL(tw_sprite, sprite)) {
        if (!has_begun(animation))
            begin(world, entity, animation);
        if (animation->is_finished && !animation->sheet.hash)
            continue;
        if (animation->clip.hash != clip.hash || animation->sheet.hash != sheet.hash) {
            clip = animation->clip;
            sheet = animation->sheet;
            book = tw_flipbook_find(sheet, clip);
        }
        // A reloaded sheet may have gained or lost the tag, or have fewer frames, in other places.
        if ((book.count > 0) == (animation->place_ <= NO_PLACE))
            begin(world, entity, animation);
        if (book.count == 0)
            continue;
        if (animation->place_ >= book.length)
            animation->place_ = book.length - 1;
        if (book.sheet) {
            animation->frame = tw_flipbook_frame(&book, animation->place_);
            if (sprite)
                tw_flipbook_show(&book, animation->frame, sprite);
        }
        if (!animation->is_finished && tw_step_counts(&animation->first_step_))
            advance((player){world, entity, animation, &book});
    }
}

static void begin_added(tw_world *world, tw_entity entity) {
    if (tw_get(world, entity, tw_animation)->sheet.hash && !tw_get(world, entity, tw_sprite))
        tw_add(world, entity, TW(tw_sprite));
    tw_animation *animation = tw_get(world, entity, tw_animation);
    if (!has_begun(animation))
        begin(world, entity, animation);
}

TW_HOOKS(tw_animation, .added = begin_added, .update = animate, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME);

void tw_restart_clip(tw_world *world, tw_entity entity, const char *clip) {
    tw_animation *animation = tw_get(world, entity, tw_animation);
    if (!animation) {
        tw_add(world, entity, TW(tw_animation, .clip = tw_clip(clip)));
        return;
    }
    animation->clip = tw_clip(clip);
    begin(world, entity, animation);
}

void tw_play_clip(tw_world *world, tw_entity entity, const char *clip) {
    const tw_animation *animation = tw_get(world, entity, tw_animation);
    if (!animation || !tw_is(animation->clip, clip))
        tw_restart_clip(world, entity, clip);
}
