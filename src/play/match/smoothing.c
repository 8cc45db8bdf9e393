// Keeps each entity's error by the index of its handle. A picture blends two steps, so there is an
// error for each: with both added, a correction changes nothing that is drawn, at any
// interpolation.
#include "play/match/smoothing.h"

#include "sim/ecs/history.h"
#include "sim/game/scenes.h"
#include <assert.h>
#include <math.h>
#include <string.h>

#define FADE_SECONDS 0.04f ///< In which an error falls to 37%; after 0.1 s, 8% is left.
#define UNSEEN 1e-4f

/// What is smoothed, or a difference of two. It is within the entity's parent.
typedef struct pose {
    tw_vec2 position;
    float angle;
    float log_zoom; ///< Of a camera. As a logarithm it adds up, and no zoom can fall to zero.
} pose;

/// After the last step but one, and after the last.
typedef struct poses {
    pose last, now;
} poses;

typedef struct tracked {
    tw_entity entity;
    uint32_t world;
    tw_scene_id scene;
    uint64_t rollback; ///< The one before which it had `drawn`.
    poses drawn;
    /// The last step in which whatever had this index was spawned, teleported or given a parent: as
    /// the game was drawn, and as it was run again. Either may be 0.
    uint64_t jump_step, rerun_jump_step;
    poses error;
    bool is_listed;
} tracked;

typedef struct saved_transform {
    tw_transform *at, value;
} saved_transform;

typedef struct saved_camera {
    tw_camera *at;
    float zoom, zooms[2];
} saved_camera;

struct tw_smoothing {
    TW_ARRAY(tracked) entities;
    TW_ARRAY(uint32_t) listed; ///< The indices of all that may have an error.

    uint64_t rollback;   ///< Counts them.
    uint64_t step;       ///< Of the game before this one.
    uint64_t first_step; ///< The earliest that it has run again.

    TW_ARRAY(saved_transform) saved_transforms;
    TW_ARRAY(saved_camera) saved_cameras;
};

tw_smoothing *tw_smoothing_create(void) {
    return TW_NEW(tw_smoothing);
}

void tw_smoothing_destroy(tw_smoothing *smoothing) {
    if (!smoothing)
        return;
    tw_free(smoothing->entities.items);
    tw_free(smoothing->listed.items);
    tw_free(smoothing->saved_transforms.items);
    tw_free(smoothing->saved_cameras.items);
    tw_free(smoothing);
}

void tw_smoothing_clear(tw_smoothing *smoothing) {
    smoothing->entities.count = smoothing->listed.count = 0;
}

// ---- Poses -------------------------------------------------------------------------------------

static poses poses_of(const tw_transform *now, const tw_last_transform *history,
                      const tw_camera *camera) {
    const tw_transform *last = history->is_known ? &history->transform : now;
    poses both = {{last->position, last->angle, 0}, {now->position, now->angle, 0}};
    if (camera && camera->zoom > 0) {
        both.now.log_zoom = tw_ln(camera->zoom);
        both.last.log_zoom = tw_ln(camera->zooms_[0] > 0 ? camera->zooms_[0] : camera->zoom);
    }
    return both;
}

static void add_difference(pose *error, pose drawn, pose actual) {
    error->position = tw_vec2_add(error->position, tw_vec2_sub(drawn.position, actual.position));
    if (drawn.angle != actual.angle)
        error->angle = tw_angle_between(actual.angle, drawn.angle + error->angle);
    error->log_zoom += drawn.log_zoom - actual.log_zoom;
}

static float size_of(pose error) {
    return tw_abs(error.position.x) + tw_abs(error.position.y) + tw_abs(error.angle) +
           tw_abs(error.log_zoom);
}

static bool is_worth_drawing(const poses *error) {
    float size = size_of(error->last) + size_of(error->now);
    return size > UNSEEN && isfinite(size);
}

// ---- Following the game ------------------------------------------------------------------------

#define EACH_SCENE_IN_PLAY(game, scene)                                                         \
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene)) \
        if (tw_is_in_play(scene))

static tracked *track(tw_smoothing *smoothing, tw_entity entity) {
    while (smoothing->entities.count <= entity.index)
        *TW_PUSH(smoothing->entities) = (tracked){0};
    return &smoothing->entities.items[entity.index];
}

static bool is_same(const tracked *known, const tw_scene *scene, tw_entity entity) {
    return tw_same(known->entity, entity) && known->world == scene->self.index &&
           known->scene.hash == scene->id.hash;
}

static void note_jumps(tw_smoothing *smoothing, const tw_game *game, bool is_rerun) {
    uint64_t step = tw_game_progress(game)->step;
    EACH_SCENE_IN_PLAY(game, scene) {
        TW_EACH(tw_world_of(game, scene), (tw_entity, entity), (const tw_last_transform, last)) {
            if (last->is_known)
                continue;
            tracked *known = track(smoothing, entity);
            *(is_rerun ? &known->rerun_jump_step : &known->jump_step) = step;
            if (!is_rerun)
                known->error = (poses){0};
        }
    }
}

static void watch_rerun(const tw_game *game, const char *stage, void *user) {
    tw_smoothing *smoothing = user;
    if (strcmp(stage, TW_LAST_STAGE) != 0)
        return;
    uint64_t step = tw_game_progress(game)->step;
    if (step < smoothing->first_step)
        smoothing->first_step = step;
    note_jumps(smoothing, game, true);
}

static const tw_observer rerun_observer = {.after_stage = watch_rerun};

void tw_smoothing_before(tw_smoothing *smoothing, tw_game *game) {
    assert(smoothing->saved_transforms.count == 0);
    smoothing->rollback++;
    smoothing->step = tw_game_progress(game)->step;
    smoothing->first_step = smoothing->step + 1;
    EACH_SCENE_IN_PLAY(game, scene) {
        TW_EACH(tw_world_of(game, scene), (tw_entity, entity), (const tw_transform, now),
                (const tw_last_transform, last), TW_OPTIONAL(const tw_camera, camera)) {
            tracked *known = track(smoothing, entity);
            if (!is_same(known, scene, entity))
                known->error = (poses){0};
            known->entity = entity;
            known->world = scene->self.index;
            known->scene = scene->id;
            known->rollback = smoothing->rollback;
            known->drawn = poses_of(now, last, camera);
            known->rerun_jump_step = 0;
        }
    }
    tw_game_remove_observer(game, &rerun_observer, smoothing);
    tw_game_add_observer(game, &rerun_observer, smoothing);
}

/// After a jump in the steps that were run again, the handle may name another entity, or this one
/// may have been sent elsewhere. It is taken for the same only if its own motion explains the gap.
static bool has_been_cut(const tw_smoothing *smoothing, const tracked *known, const poses *actual) {
    if (known->rerun_jump_step == 0 && known->jump_step < smoothing->first_step)
        return false;
    float speeds = tw_distance(known->drawn.last.position, known->drawn.now.position) +
                   tw_distance(actual->last.position, actual->now.position);
    float steps = (float)(smoothing->step + 1 - smoothing->first_step);
    return !(tw_distance(known->drawn.now.position, actual->now.position) <= speeds * steps);
}

static void correct(tw_smoothing *smoothing, tracked *known, poses actual) {
    if (has_been_cut(smoothing, known, &actual)) {
        known->error = (poses){0};
        return;
    }
    add_difference(&known->error.last, known->drawn.last, actual.last);
    add_difference(&known->error.now, known->drawn.now, actual.now);
    if (!is_worth_drawing(&known->error)) {
        known->error = (poses){0};
    } else if (!known->is_listed) {
        known->is_listed = true;
        *TW_PUSH(smoothing->listed) = known->entity.index;
    }
}

void tw_smoothing_after(tw_smoothing *smoothing, tw_game *game) {
    tw_game_remove_observer(game, &rerun_observer, smoothing);
    if (tw_game_progress(game)->step != smoothing->step)
        return;
    EACH_SCENE_IN_PLAY(game, scene) {
        TW_EACH(tw_world_of(game, scene), (tw_entity, entity), (const tw_transform, now),
                (const tw_last_transform, last), TW_OPTIONAL(const tw_camera, camera)) {
            tracked *known = track(smoothing, entity);
            if (known->rollback == smoothing->rollback && is_same(known, scene, entity))
                correct(smoothing, known, poses_of(now, last, camera));
            else
                known->error = (poses){0};
            if (known->rerun_jump_step != 0 || known->jump_step >= smoothing->first_step)
                known->jump_step = known->rerun_jump_step;
            known->rerun_jump_step = 0;
        }
    }
}

void tw_smoothing_step(tw_smoothing *smoothing, const tw_game *game) {
    note_jumps(smoothing, game, false);
    float left = tw_exp(-1 / (FADE_SECONDS * (float)tw_game_description(game)->steps_per_second));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < smoothing->listed.count; i++) {
        tracked *known = &smoothing->entities.items[smoothing->listed.items[i]];
        pose was = known->error.now;
        pose faded = {tw_vec2_scale(was.position, left), was.angle * left, was.log_zoom * left};
        known->error = (poses){was, faded};
        known->is_listed = is_worth_drawing(&known->error);
        if (known->is_listed)
            smoothing->listed.items[kept++] = smoothing->listed.items[i];
        else
            known->error = (poses){0};
    }
    smoothing->listed.count = kept;
}

// ---- Drawing -----------------------------------------------------------------------------------

static void shift_transform(tw_smoothing *smoothing, tw_transform *transform, pose error) {
    *TW_PUSH(smoothing->saved_transforms) = (saved_transform){transform, *transform};
    transform->position = tw_vec2_add(transform->position, error.position);
    transform->angle += error.angle;
}

static void shift_zoom(tw_smoothing *smoothing, tw_camera *camera, const poses *error) {
    *TW_PUSH(smoothing->saved_cameras) =
        (saved_camera){camera, camera->zoom, {camera->zooms_[0], camera->zooms_[1]}};
    float factor = tw_exp(error->now.log_zoom);
    camera->zoom *= factor;
    camera->zooms_[1] *= factor;
    camera->zooms_[0] *= tw_exp(error->last.log_zoom);
}

void tw_smoothing_apply(tw_smoothing *smoothing, tw_game *game) {
    assert(smoothing->saved_transforms.count == 0 && smoothing->saved_cameras.count == 0);
    for (uint32_t i = 0; i < smoothing->listed.count; i++) {
        const tracked *known = &smoothing->entities.items[smoothing->listed.items[i]];
        tw_world *world = tw_store_world_at(tw_game_store(game), known->world);
        tw_transform *now = tw_get(world, known->entity, tw_transform);
        if (!now)
            continue;
        shift_transform(smoothing, now, known->error.now);
        shift_transform(smoothing, &tw_get(world, known->entity, tw_last_transform)->transform,
                        known->error.last);
        tw_camera *camera = tw_get(world, known->entity, tw_camera);
        if (camera)
            shift_zoom(smoothing, camera, &known->error);
    }
}

// No column moves between steps, so the pointers are still good.
void tw_smoothing_undo(tw_smoothing *smoothing, tw_game *game) {
    (void)game;
    assert(!tw_game_is_busy(game));
    for (uint32_t i = 0; i < smoothing->saved_transforms.count; i++)
        *smoothing->saved_transforms.items[i].at = smoothing->saved_transforms.items[i].value;
    for (uint32_t i = 0; i < smoothing->saved_cameras.count; i++) {
        const saved_camera *saved = &smoothing->saved_cameras.items[i];
        saved->at->zoom = saved->zoom;
        memcpy(saved->at->zooms_, saved->zooms, sizeof saved->zooms);
    }
    smoothing->saved_transforms.count = smoothing->saved_cameras.count = 0;
}
