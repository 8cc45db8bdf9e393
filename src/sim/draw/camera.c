// Cameras and their shake: which one is where, its pose in a step or between two, and conversions
// between the screen and the world.
#include "base/context.h"
#include "sim/draw/internal.h"
#include "sim/draw/split.h"
#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/input.h>
#include <tickwork/time.h>

#include <math.h>

TW_ENGINE_COMPONENT(tw_camera, zoom, viewport, order, min_layer, max_layer, background, disabled,
                    zooms_);
TW_ENGINE_COSMETIC(tw_shake, strength, decay, frequency, roll, swings_);

// `zooms_` holds the zoom at the end of the step before, and of this one, to interpolate between.
static void note_zooms(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_camera, camera)) {
        camera->zooms_[0] = tw_has_jumped(world, entity) ? camera->zoom : camera->zooms_[1];
        camera->zooms_[1] = camera->zoom;
    }
}

// A new camera has no earlier zoom, but the next step will want this one.
static void note_first_zoom(tw_world *world, tw_entity entity) {
    tw_camera *camera = tw_get(world, entity, tw_camera);
    camera->zooms_[0] = camera->zooms_[1] = camera->zoom;
}

TW_HOOKS(tw_camera, .added = note_first_zoom, .update = note_zooms, .phase = TW_PHASE_FINISH,
         .order = 1000);

static void settle_shakes(tw_world *world) {
    const float unseen = 0.05f;
    float delta = tw_time()->delta;
    TW_EACH(world, (tw_shake, shake)) {
        shake->strength *= tw_exp(-tw_max(shake->decay, 0) * delta);
        shake->swings_ += (double)(shake->frequency * delta);
        if (!(shake->strength > unseen))
            shake->strength = 0;
    }
}

TW_HOOKS(tw_shake, .update = settle_shakes, .phase = TW_PHASE_FINISH, .order = 1000,
         .needs = {TW_TYPE(tw_camera)});

// Below, `machine` is the one whose cameras are on the screen, as `tw_watched_machine` gives it.
static int viewed_machine(const tw_world *world) {
    return tw_watched_machine(world, tw_viewing_machine());
}

static bool is_usable(const tw_world *world, int machine, tw_entity entity,
                      const tw_camera *camera) {
    if (camera->disabled || !tw_is_shown_at(world, entity, machine))
        return false;
    if (camera->zoom > 0 && isfinite(camera->zoom))
        return true;
    const tw_name *name = tw_get(world, entity, tw_name);
    tw_mistake("draw", "the camera \"%.*s\" is skipped: its zoom must be above zero and finite",
               (int)sizeof name->text, name ? name->text : "(unnamed)");
    return false;
}

static tw_rect viewport_on_screen(const tw_world *world, tw_entity camera) {
    tw_rect part = tw_camera_viewport(world, camera);
    tw_vec2 screen = tw_screen_size();
    return tw_xywh(part.x * screen.x, part.y * screen.y, part.width * screen.x,
                   part.height * screen.y);
}

static float drawn_zoom(const tw_camera *camera, float interpolation) {
    bool is_known = camera->zooms_[0] > 0 && camera->zooms_[1] == camera->zoom;
    return is_known ? tw_lerp(camera->zoom, camera->zooms_[0], 1 - interpolation) : camera->zoom;
}

// From -1 to 1. Waves whose lengths share no small multiple look random, and need no state.
static float wobble(double swings, double pace) {
    float fast = (float)fmod(swings * pace, 1);
    float slow = (float)fmod(swings * pace * 0.383 + 0.2, 1);
    return 0.7f * tw_sin(TW_TAU * fast) + 0.3f * tw_sin(TW_TAU * slow);
}

static void shake_pose(tw_camera_pose *pose, const tw_shake *shake, float interpolation) {
    double swings =
        shake->swings_ - (double)((1 - interpolation) * shake->frequency * tw_time()->delta);
    tw_vec2 offset = {wobble(swings, 1), wobble(swings, 0.79)};
    pose->center = tw_vec2_add_scaled(pose->center, offset, shake->strength / pose->zoom);
    pose->facing = tw_rotate(pose->facing, wobble(swings, 0.61) * shake->strength * shake->roll);
}

// See `tw_camera_pose.zoom_and_turn`.
static float zoom_and_turn_of(const tw_world *world, tw_entity entity, const tw_camera *camera) {
    float change = tw_abs(drawn_zoom(camera, 0) / camera->zoom - 1);
    for (; !tw_is_none(entity); entity = tw_parent_of(world, entity)) {
        const tw_last_transform *last = tw_get(world, entity, tw_last_transform);
        if (last && last->is_known)
            change += tw_abs(tw_get(world, entity, tw_transform)->angle - last->transform.angle);
    }
    return change;
}

// In a step, where the camera is. While drawing, also interpolated and shaken.
static tw_camera_pose pose_of(const tw_world *world, tw_entity entity, const tw_camera *camera) {
    tw_canvas *canvas = tw_canvas_in_use();
    tw_placement place = canvas ? tw_place(&canvas->placements, world, entity)
                                : (tw_placement){.at = tw_world_transform(world, entity)};
    tw_camera_pose pose = {.center = place.at.position,
                           .facing = tw_direction(place.at.angle),
                           .zoom = camera->zoom,
                           .viewport = viewport_on_screen(world, entity),
                           .motion = place.motion};
    if (!canvas)
        return pose;
    float interpolation = tw_context_current()->interpolation;
    pose.zoom = drawn_zoom(camera, interpolation);
    pose.zoom_and_turn = zoom_and_turn_of(world, entity, camera);
    const tw_shake *shake = tw_get(world, entity, tw_shake);
    if (shake && shake->strength > 0)
        shake_pose(&pose, shake, interpolation);
    return pose;
}

static tw_vec2 middle_of(tw_rect rect) {
    return tw_xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

// ---- Choosing a camera -------------------------------------------------------------------------

bool tw_is_camera_above(const tw_world *world, tw_entity camera, tw_entity other) {
    int order = tw_get(world, camera, tw_camera)->order;
    int others = tw_get(world, other, tw_camera)->order;
    return order != others ? order > others
                           : tw_birth_of(world, camera) > tw_birth_of(world, other);
}

static tw_entity lowest_camera(const tw_world *world, int machine) {
    tw_entity lowest = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_camera, camera))
        if (is_usable(world, machine, entity, camera) &&
            (tw_is_none(lowest) || tw_is_camera_above(world, lowest, entity)))
            lowest = entity;
    return lowest;
}

static bool shows(const tw_world *world, int machine, tw_entity entity, const tw_camera *camera,
                  tw_vec2 screen_point) {
    return is_usable(world, machine, entity, camera) &&
           tw_rect_contains(viewport_on_screen(world, entity), screen_point);
}

tw_entity tw_camera_at(const tw_world *world, tw_vec2 screen_point) {
    int machine = viewed_machine(world);
    tw_entity top = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_camera, camera))
        if (shows(world, machine, entity, camera, screen_point) &&
            (tw_is_none(top) || tw_is_camera_above(world, entity, top)))
            top = entity;
    return tw_is_none(top) ? lowest_camera(world, machine) : top;
}

// In whole 2^-20ths of the screen, which add up alike in any order.
static int64_t common_share(tw_rect a, tw_rect b) {
    float width = tw_min(a.x + a.width, b.x + b.width) - tw_max(a.x, b.x);
    float height = tw_min(a.y + a.height, b.y + b.height) - tw_max(a.y, b.y);
    return width > 0 && height > 0 ? (int64_t)(tw_min(width, 1) * tw_min(height, 1) * 0x1p20f) : 0;
}

// The share of the screen that is in its viewport, less those of the cameras above it.
static int64_t uncovered_share(const tw_world *world, int machine, tw_entity entity) {
    tw_rect viewport = tw_camera_viewport(world, entity);
    int64_t share = common_share(viewport, viewport);
    TW_EACH(world, (tw_entity, other), (const tw_camera, camera))
        if (is_usable(world, machine, other, camera) && tw_is_camera_above(world, other, entity))
            share -= common_share(viewport, tw_camera_viewport(world, other));
    return share;
}

static tw_entity main_camera_at(const tw_world *world, int machine, tw_vec2 screen_point) {
    tw_entity best = {0};
    int64_t most = INT64_MIN;
    TW_EACH(world, (tw_entity, entity), (const tw_camera, camera)) {
        if (!shows(world, machine, entity, camera, screen_point))
            continue;
        int64_t share = uncovered_share(world, machine, entity);
        if (share > most || (share == most && tw_is_camera_above(world, entity, best))) {
            best = entity;
            most = share;
        }
    }
    return tw_is_none(best) ? lowest_camera(world, machine) : best;
}

tw_entity tw_main_camera_at(const tw_world *world, tw_vec2 screen_point) {
    return main_camera_at(world, viewed_machine(world), screen_point);
}

tw_entity tw_player_camera_at(const tw_world *world, int player, tw_vec2 screen_point) {
    return main_camera_at(world, tw_watched_machine(world, tw_machine_of_seat(player)),
                          screen_point);
}

static tw_camera_pose exact_pose(const tw_world *world, tw_entity entity) {
    const tw_camera *camera = tw_get(world, entity, tw_camera);
    if (!camera || !(camera->zoom > 0)) {
        entity = lowest_camera(world, viewed_machine(world));
        camera = tw_get(world, entity, tw_camera);
    }
    return camera ? pose_of(world, entity, camera) : tw_screen_pose(tw_screen_size());
}

// ---- For drawing -------------------------------------------------------------------------------

tw_viewer tw_viewer_of(const tw_world *world, tw_entity camera) {
    tw_camera_pose pose = exact_pose(world, camera);
    return tw_viewer_make(&pose, tw_canvas_in_use()->fit);
}

static int lower_first(const tw_world *world, tw_entity a, tw_entity b) {
    return tw_is_camera_above(world, a, b) - tw_is_camera_above(world, b, a);
}

void tw_add_cameras(tw_batcher *batcher, const tw_world *world) {
    tw_selection cameras = TW_SELECT(world, TW_WITH(tw_camera));
    tw_sort_selection(world, cameras, lower_first);
    int machine = viewed_machine(world);
    bool has_camera = false;
    for (int i = 0; i < cameras.count; i++) {
        const tw_camera *camera = tw_get(world, cameras.entities[i], tw_camera);
        if (!is_usable(world, machine, cameras.entities[i], camera))
            continue;
        has_camera = true;
        tw_viewer viewer = tw_viewer_of(world, cameras.entities[i]);
        viewer.min_layer = camera->min_layer;
        viewer.max_layer = camera->max_layer;
        viewer.background = camera->background;
        bool is_somewhere = tw_bounds_overlap(viewer.bounds, viewer.bounds); // No NaN.
        if (is_somewhere && viewer.view.clip.width > 0 && viewer.view.clip.height > 0)
            tw_batcher_add_viewer(batcher, &viewer);
    }
    if (!has_camera) {
        tw_viewer screen = tw_viewer_of(world, (tw_entity){0});
        tw_batcher_add_viewer(batcher, &screen);
    }
}

tw_batcher *tw_world_batcher(void) {
    return &tw_canvas_in_use()->world_batcher;
}

// ---- For games ---------------------------------------------------------------------------------

// While drawing, it is snapped as the view is, so that what is placed by it agrees with the world.
static tw_camera_pose drawn_pose(const tw_world *world, tw_entity entity) {
    tw_camera_pose pose = exact_pose(world, entity);
    const tw_canvas *canvas = tw_canvas_in_use();
    if (canvas) {
        tw_viewer viewer = tw_viewer_make(&pose, canvas->fit);
        pose.center = tw_viewer_drawn_center(&viewer);
    }
    return pose;
}

tw_vec2 tw_screen_to_world(const tw_world *world, tw_entity camera, tw_vec2 screen_point) {
    tw_camera_pose pose = drawn_pose(world, camera);
    tw_vec2 offset = tw_vec2_sub(screen_point, middle_of(pose.viewport));
    tw_vec2 turned = tw_turned(pose.facing, offset);
    return tw_xy(pose.center.x + turned.x / pose.zoom, pose.center.y + turned.y / pose.zoom);
}

tw_vec2 tw_world_to_screen(const tw_world *world, tw_entity camera, tw_vec2 world_point) {
    tw_camera_pose pose = drawn_pose(world, camera);
    tw_vec2 turned = tw_unturned(pose.facing, tw_vec2_sub(world_point, pose.center));
    return tw_vec2_add_scaled(middle_of(pose.viewport), turned, pose.zoom);
}

tw_vec2 tw_player_pointer_in_world(const tw_world *world, int player) {
    tw_vec2 pointer = tw_player_pointer(player).position;
    return tw_screen_to_world(world, tw_player_camera_at(world, player, pointer), pointer);
}

tw_vec2 tw_pointer_in_world(const tw_world *world) {
    return tw_player_pointer_in_world(world, 0);
}

tw_rect tw_camera_bounds(const tw_world *world, tw_entity camera) {
    tw_camera_pose pose = drawn_pose(world, camera);
    return tw_rect_of_bounds(tw_camera_pose_bounds(&pose));
}

void tw_shake_camera(tw_world *world, tw_entity camera, float strength) {
    camera =
        tw_has(world, camera, tw_camera) ? camera : lowest_camera(world, viewed_machine(world));
    if (tw_is_none(camera)) {
        tw_mistake("draw", "tw_shake_camera needs a camera, and this world has none");
        return;
    }
    if (!tw_has(world, camera, tw_shake))
        tw_add(world, camera, TW(tw_shake));
    tw_shake *shake = tw_get(world, camera, tw_shake);
    if (shake && isfinite(strength))
        shake->strength = tw_max(shake->strength, strength);
}
