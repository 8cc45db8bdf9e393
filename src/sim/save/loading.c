// The public calls that load a slot. Another program may have saved it, with maps and bodies that
// this one never names, so this file links them.
#include "sim/maps/linking.h"
#include "sim/save/saves.h"

void tw_load(const char *slot) {
    tw_link_maps();
    tw_saves_ask_to_load(slot);
}

bool tw_game_load(tw_game *game, const char *slot, tw_failure *failure) {
    tw_link_maps();
    return tw_saves_load_now(game, slot, failure);
}
