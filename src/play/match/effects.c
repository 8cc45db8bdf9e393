// Matching the effects that steps ask for with those that have been started.
#include "play/match/effects.h"

#include "base/hash.h"
#include <tickwork/input.h>
#include <tickwork/sound.h>

// Volume, pitch and place are left out, as a correction may change them.
uint64_t tw_effect_key(tw_value request) {
    const tw_sound_request *sound = tw_value_as(request, tw_sound_request);
    const tw_rumble_request *rumble = tw_value_as(request, tw_rumble_request);
    return sound ? sound->sound.hash : rumble ? tw_mix64((uint64_t)rumble->player + 1) : 0;
}

static tw_effect *find_nearest(const tw_effects *effects, uint64_t key, uint64_t step,
                               bool may_be_predicted) {
    tw_effect *nearest = NULL;
    uint64_t least = effects->reach + 1;
    for (uint32_t i = 0; i < effects->started.count && least > 0; i++) {
        tw_effect *each = &effects->started.items[i];
        uint64_t distance = each->step > step ? each->step - step : step - each->step;
        if (each->key == key && distance < least && (may_be_predicted || !each->is_predicted)) {
            nearest = each;
            least = distance;
        }
    }
    return nearest;
}

bool tw_effects_predict(tw_effects *effects, uint64_t key, uint64_t step) {
    tw_effect *same = find_nearest(effects, key, step, false);
    *(same ? same : TW_PUSH(effects->started)) = (tw_effect){key, step, true};
    return !same;
}

bool tw_effects_confirm(tw_effects *effects, uint64_t key, uint64_t step) {
    tw_effect *same = find_nearest(effects, key, step, true);
    if (same)
        *same = effects->started.items[--effects->started.count];
    return !same;
}

void tw_effects_roll_back(tw_effects *effects, uint64_t confirmed) {
    for (uint32_t i = effects->started.count; i-- > 0;) {
        tw_effect *each = &effects->started.items[i];
        each->is_predicted = false;
        if (each->step + effects->reach < confirmed)
            *each = effects->started.items[--effects->started.count];
    }
}
