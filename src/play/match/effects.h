// Sounds and rumble start from the prediction, so that they are not late, and a step may then run
// many times. This remembers what has been started, so that each true one happens once, even if a
// correction has moved it by a few steps.
#pragma once

#include "base/memory.h"
#include <tickwork/ecs.h>

typedef struct tw_effect {
    uint64_t key, step;
    bool is_predicted; ///< The prediction, as it stands, still holds it.
} tw_effect;

/// All zeros, but for `reach`, is empty.
typedef struct tw_effects {
    TW_ARRAY(tw_effect) started; ///< Those that no confirmed step has made yet.
    uint64_t reach;              ///< By how many steps one may move, and still be the same.
} tw_effects;

/// Tells a sound or a rumble from others; 0 for any other request.
uint64_t tw_effect_key(tw_value request);

/// A predicted or a confirmed step has asked for an effect. Each returns whether to start it.
bool tw_effects_predict(tw_effects *effects, uint64_t key, uint64_t step);
bool tw_effects_confirm(tw_effects *effects, uint64_t key, uint64_t step);

/// The predicted steps are about to run again, from `confirmed`.
void tw_effects_roll_back(tw_effects *effects, uint64_t confirmed);
