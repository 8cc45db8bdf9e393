// The order in which entities were spawned, for ties that should go by age. Handles cannot tell it,
// since slots are used again.
//
// Only the order is state. The numbers may change while keeping it, so no hash reads them.
#pragma once

#include "sim/ecs/internal.h"

/// How a document holds one; see `tw_birth_of`.
typedef struct tw_birth {
    uint32_t number;
} tw_birth;
TW_DECLARE_(tw_birth);

/// Numbers the live entities from 1, in the order of their births, and returns how many there are.
/// `ranks` is by slot, and may be the store's own `births`. Only for between systems.
uint32_t tw_rank_births(const tw_store *store, uint32_t *ranks);
