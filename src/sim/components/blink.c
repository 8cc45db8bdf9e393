// `tw_blink` hides and shows an entity's sprite in turn.
#include "sim/components/common.h"

TW_ENGINE_COSMETIC(tw_blink, period, shown, seconds, (tw_age, age));

static void start(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_blink)->age.first_step_);
}

// A blink that is over stays on its entity: dropping it would reorder queries, which rules can see.
static void blink_all(tw_world *world) {
    TW_EACH(world, (tw_blink, blink), (tw_sprite, sprite)) {
        int end = tw_steps((double)blink->seconds);
        if (end > 0 && blink->age.steps >= end)
            continue;
        tw_advance_age(&blink->age);
        int period = tw_steps((double)blink->period);
        sprite->hidden =
            period > 0 && (end == 0 || blink->age.steps < end) &&
            blink->age.steps % period >= tw_steps((double)blink->period * (double)blink->shown);
    }
}

static void show(tw_world *world, tw_entity entity) {
    tw_sprite *sprite = tw_get(world, entity, tw_sprite);
    if (sprite)
        sprite->hidden = false;
}

TW_HOOKS(tw_blink, .added = start, .removing = show, .update = blink_all, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME, .needs = {TW_TYPE(tw_sprite)});
