// `tw_follow` moves and zooms a camera to keep its targets in view.
#include "sim/components/common.h"
#include "sim/draw/split.h"
#include "sim/physics/geometry/geometry.h"

TW_ENGINE_COMPONENT(tw_follow, targets, pan, smoothing, dead_zone, bounds, zoom, fits, margin,
                    min_zoom);

/// The targets that are alive.
typedef struct group {
    tw_bounds bounds;
    int count;
    int jumped; ///< How many were spawned or teleported in this step.
} group;

static group find_targets(const tw_world *world, const tw_follow *follow) {
    group found = {0};
    for (int i = 0; i < TW_MAX_FOLLOWED; i++) {
        if (!tw_is_alive(world, follow->targets[i]))
            continue;
        tw_vec2 at = tw_world_transform(world, follow->targets[i]).position;
        found.bounds = tw_bounds_with(found.count++ == 0 ? (tw_bounds){at, at} : found.bounds, at);
        found.jumped += tw_has_jumped(world, follow->targets[i]);
    }
    return found;
}

static float wanted_zoom(const tw_follow *follow, float zoom_now, tw_rect viewport, group targets) {
    if (!follow->fits || targets.count == 0)
        return follow->zoom > 0 ? follow->zoom : zoom_now;
    tw_vec2 screen = tw_screen_size();
    tw_vec2 span = tw_vec2_sub(targets.bounds.high, targets.bounds.low);
    float zoom = follow->zoom > 0 ? follow->zoom : 1;
    zoom = tw_min(zoom, screen.x * viewport.width / (span.x + 2 * follow->margin));
    zoom = tw_min(zoom, screen.y * viewport.height / (span.y + 2 * follow->margin));
    return tw_max(zoom, follow->min_zoom);
}

/// Along one axis, moves a view's centre so that the view is within the bounds, or centred on them.
static float inside(float center, float view_size, float low, float size) {
    return view_size >= size ? low + size / 2
                             : tw_clamp(center, low + view_size / 2, low + size - view_size / 2);
}

static void aim(tw_world *world, tw_entity entity, bool is_new) {
    const tw_follow *follow = tw_get(world, entity, tw_follow);
    tw_camera *camera = tw_get(world, entity, tw_camera);
    group targets = find_targets(world, follow);
    bool jumps = is_new || (targets.count > 0 && targets.jumped == targets.count);
    float lag = jumps || !(follow->smoothing > 0) ? 0 : tw_decay(1 / follow->smoothing);
    float zoom = wanted_zoom(follow, camera->zoom, tw_camera_viewport(world, entity), targets);
    camera->zoom = tw_lerp(zoom, camera->zoom, lag);

    tw_vec2 center = tw_world_transform(world, entity).position;
    if (targets.count > 0) {
        tw_vec2 goal =
            tw_vec2_add(tw_vec2_lerp(targets.bounds.low, targets.bounds.high, 0.5f), follow->pan);
        tw_vec2 slack = tw_vec2_scale(follow->dead_zone, 0.5f);
        if (!jumps)
            goal = tw_xy(tw_clamp(center.x, goal.x - slack.x, goal.x + slack.x),
                         tw_clamp(center.y, goal.y - slack.y, goal.y + slack.y));
        center = tw_vec2_lerp(goal, center, lag);
    }
    if (tw_has_size(follow->bounds)) {
        tw_rect view = tw_camera_bounds(world, entity);
        center.x = inside(center.x, view.width, follow->bounds.x, follow->bounds.width);
        center.y = inside(center.y, view.height, follow->bounds.y, follow->bounds.height);
    }
    center = tw_point_in_parent(world, entity, center);
    if (jumps)
        tw_teleport(world, entity, center);
    else
        tw_get(world, entity, tw_transform)->position = center;
}

// A camera that is already showing something glides to its first target.
static void aim_new_camera(tw_world *world, tw_entity entity) {
    if (tw_has(world, entity, tw_camera) && tw_has(world, entity, tw_transform) &&
        tw_has_jumped(world, entity))
        aim(world, entity, true);
}

static void aim_all(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_follow))
        aim(world, entity, false);
}

TW_HOOKS(tw_follow, .added = aim_new_camera, .update = aim_all, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_FOLLOW, .needs = {TW_TYPE(tw_camera), TW_TYPE(tw_transform)});
