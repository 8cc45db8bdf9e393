// Finding an entity's records. `by_entity` is two hash tables side by side, of body slots and of
// collider slots, with linear probing. Its size follows the world's records and not the game's
// handles, which all worlds share.
#include "sim/physics/state.h"

static uint32_t place_of(const tw_sim *sim, tw_physics_record kind, uint32_t slot) {
    return tw_index_probe(sim, kind, tw_record_entity(sim, kind, slot));
}

void tw_index_rebuild(tw_sim *sim) {
    uint32_t bodies = tw_record_count(sim, TW_BODY_RECORD);
    uint32_t colliders = tw_record_count(sim, TW_COLLIDER_RECORD);
    sim->index_size = 4 * (bodies > colliders ? bodies : colliders);
    tw_entity_records_list_clear(&sim->state->by_entity);
    tw_entity_records_list_resize(&sim->state->by_entity, (int)sim->index_size);
    sim->by_entity = tw_entity_records_list_data(sim->state->by_entity);
    for (tw_physics_record kind = TW_BODY_RECORD; kind <= TW_COLLIDER_RECORD; kind++)
        for (uint32_t slot = 1; slot < tw_record_count(sim, kind); slot++)
            if (!tw_is_none(tw_record_entity(sim, kind, slot)))
                *tw_index_cell(sim, kind, place_of(sim, kind, slot)) = slot;
}

void tw_index_add(tw_sim *sim, tw_physics_record kind, uint32_t slot) {
    if (2 * tw_record_count(sim, kind) > sim->index_size)
        tw_index_rebuild(sim);
    uint32_t *cell = tw_index_cell(sim, kind, place_of(sim, kind, slot));
    assert(*cell == 0 || *cell == slot);
    *cell = slot;
}

void tw_index_remove(const tw_sim *sim, tw_physics_record kind, uint32_t slot) {
    uint32_t place = place_of(sim, kind, slot);
    assert(*tw_index_cell(sim, kind, place) == slot);
    *tw_index_cell(sim, kind, place) = 0;
    // The rest of the run may have probed past this place, so each of them is put in again.
    while (place = tw_index_next(sim, place), (slot = *tw_index_cell(sim, kind, place)) != 0) {
        *tw_index_cell(sim, kind, place) = 0;
        *tw_index_cell(sim, kind, place_of(sim, kind, slot)) = slot;
    }
}

static bool is_valid(const tw_sim *sim, tw_physics_record kind) {
    uint32_t slots = tw_record_count(sim, kind), listed = 0;
    for (uint32_t place = 0; place < sim->index_size; place++) {
        uint32_t slot = *tw_index_cell(sim, kind, place);
        if (slot >= slots)
            return false;
        listed += slot != 0;
    }
    if (2 * slots > sim->index_size || listed >= slots)
        return false;
    for (uint32_t slot = 1; slot < slots; slot++) {
        if (tw_is_none(tw_record_entity(sim, kind, slot)))
            continue;
        if (*tw_index_cell(sim, kind, place_of(sim, kind, slot)) != slot)
            return false;
        listed--;
    }
    return listed == 0;
}

bool tw_index_is_valid(const tw_sim *sim) {
    return is_valid(sim, TW_BODY_RECORD) && is_valid(sim, TW_COLLIDER_RECORD);
}
