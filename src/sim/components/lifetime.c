// The components that count steps: `tw_age`, `tw_lifetime`, `tw_timer` and `tw_remove_off_screen`.
#include "sim/components/common.h"

#include <limits.h>

TW_ENGINE_COMPONENT(tw_age, steps, first_step_);
TW_ENGINE_COMPONENT(tw_lifetime, seconds, (tw_age, age));
TW_ENGINE_COMPONENT(tw_timer, seconds, repeats, paused, key, (tw_age, age));
TW_ENGINE_STRUCT(tw_timer_rang, entity, key);
TW_ENGINE_COMPONENT(tw_remove_off_screen, margin, grace, camera, was_seen, (tw_age, age));

void tw_start_counting(uint64_t *first_step) {
    if (*first_step == 0)
        *first_step = tw_time()->step + 1;
}

bool tw_step_counts(uint64_t *first_step) {
    tw_start_counting(first_step);
    return tw_time()->step >= *first_step;
}

bool tw_advance_age(tw_age *age) {
    bool counts = tw_step_counts(&age->first_step_);
    age->steps += counts && age->steps < INT_MAX;
    return counts;
}

float tw_age_seconds(tw_age age) {
    return tw_max((float)age.steps - tw_steps_back(), 0) / (float)tw_time()->steps_per_second;
}

static void start_age(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_age)->first_step_);
}

static void count_ages(tw_world *world) {
    TW_EACH(world, (tw_age, age))
        tw_advance_age(age);
}

TW_HOOKS(tw_age, .added = start_age, .update = count_ages, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME);

static void start_lifetime(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_lifetime)->age.first_step_);
}

static void end_lifetimes(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_lifetime, lifetime)) {
        tw_advance_age(&lifetime->age);
        if (lifetime->age.steps >= tw_steps((double)lifetime->seconds))
            tw_remove(world, entity);
    }
}

TW_HOOKS(tw_lifetime, .added = start_lifetime, .update = end_lifetimes, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME);

static void start_timer(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_timer)->age.first_step_);
}

static void ring_timers(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_timer, timer), TW_UNFLAGGED) {
        if (timer->paused || !tw_advance_age(&timer->age) ||
            timer->age.steps < tw_steps((double)timer->seconds))
            continue;
        tw_emit(world, TW(tw_timer_rang, entity, timer->key));
        timer->age.steps = 0;
        if (!timer->repeats)
            tw_drop(world, entity, tw_timer);
    }
}

TW_HOOKS(tw_timer, .added = start_timer, .update = ring_timers, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME);

typedef struct views {
    tw_rect *rects;
    int count;
} views;

static views every_view(const tw_world *world) {
    views all = {.rects = tw_scratch(tw_rect, tw_count(world, tw_camera) + 1)};
    TW_EACH(world, (tw_entity, entity), (const tw_camera, camera))
        if (!camera->disabled)
            all.rects[all.count++] = tw_camera_bounds(world, entity);
    if (all.count == 0)
        all.rects[all.count++] = tw_camera_bounds(world, (tw_entity){0});
    return all;
}

static bool is_near(tw_rect view, tw_vec2 point, float margin) {
    return point.x >= view.x - margin && point.x <= view.x + view.width + margin &&
           point.y >= view.y - margin && point.y <= view.y + view.height + margin;
}

static bool is_in_view(const tw_world *world, views all, const tw_remove_off_screen *rule,
                       tw_vec2 point) {
    if (!tw_is_none(rule->camera))
        return is_near(tw_camera_bounds(world, rule->camera), point, rule->margin);
    for (int i = 0; i < all.count; i++)
        if (is_near(all.rects[i], point, rule->margin))
            return true;
    return false;
}

static void start_grace(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_remove_off_screen)->age.first_step_);
}

static void remove_unseen(tw_world *world) {
    views all = every_view(world);
    TW_EACH(world, (tw_entity, entity), (tw_remove_off_screen, rule), (const tw_transform, at),
            TW_OPTIONAL(const tw_parent, parent)) {
        tw_advance_age(&rule->age);
        tw_vec2 point = parent ? tw_world_transform(world, entity).position : at->position;
        if (is_in_view(world, all, rule, point))
            rule->was_seen = true;
        else if (rule->was_seen || rule->age.steps >= tw_steps((double)rule->grace))
            tw_remove(world, entity);
    }
}

TW_HOOKS(tw_remove_off_screen, .added = start_grace, .update = remove_unseen,
         .phase = TW_PHASE_FINISH, .order = TW_ORDER_OFF_SCREEN, .needs = {TW_TYPE(tw_transform)});
