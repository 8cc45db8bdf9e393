// Making a game that a program steps by hand. Its host and its storage may give it anything, so
// this file links maps and physics, which `tw_run` does not.
#include "sim/create.h"
#include "sim/maps/linking.h"

tw_game *tw_game_create(const tw_game_desc *desc, const tw_run_desc *run, tw_failure *failure) {
    tw_link_maps();
    return tw_game_create_again(desc, run, NULL, failure);
}
