// Spawning a map's layers, and bringing them up to another version of its file.
#pragma once

#include "sim/tiles/records.h"

/// A drawing number as the value in a `tw_map`, where -1 would be `TW_MISSING`.
static inline uint32_t tw_number_as_index(int number) {
    return (uint32_t)number + 0x80000000u;
}

/// Gives a map's entity the layers of `map`, from any that it has. Puts in `old_numbers`, unless it
/// is NULL, the drawing number that each layer had, by `tw_spread` of its entity's index.
void tw_fit_layers(tw_world *world, tw_entity entity, const tw_map_data *map, tw_map *old_numbers);
