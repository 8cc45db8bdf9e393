// What the fuzzers of a match share: its machines, and the form of their scripts.
#pragma once

#include "fuzz.h"
#include "play/match/rogue.h"
#include "sim/save/zoo.h"

static inline void ignore(const tw_log_entry *entry, void *user) {
    (void)entry, (void)user;
}

static inline void make_room(tw_world *world) {
    (void)world;
    tw_set_max_players(4);
}

static inline tw_simulated_machine *add_machine(tw_simulation *simulation, tw_game_desc desc) {
    desc.log.sink = ignore;
    desc.enter = make_room;
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){0}, NULL);
    tw_simulated_machine *machine =
        game ? tw_simulation_add(simulation, &(tw_machine_desc){.game = game}, NULL) : NULL;
    if (!machine)
        abort();
    return machine;
}

TW_SCENE(Hall, .view = pause_menu, .systems = TW_SYSTEMS(play));
TW_STATE(Gathering, .scene = "Hall");

/// A menu that saves and loads. It has few steps and no physics, as each input starts a new match.
static inline tw_game_desc party(void) {
    tw_game_desc desc = tale();
    desc.state = "Gathering";
    desc.steps_per_second = 20;
    return desc;
}

/// A script is a row of these. Each is a byte for the verb and the amount, a size, and the bytes.
typedef struct command {
    unsigned verb, amount; ///< Below 8, and below 32.
    tw_wire bytes;
} command;

static inline bool take_command(tw_wire *script, command *next) {
    const unsigned head = (unsigned)tw_wire_take_fixed(script, 1);
    size_t size = (size_t)tw_wire_take_fixed(script, 1);
    size = size < script->left ? size : script->left;
    *next = (command){head % 8, head / 8, {script->next, size, NULL}};
    tw_wire_take_raw(script, size);
    return !script->fault;
}

static inline void send_bytes(rogue *peer, tw_wire bytes, unsigned times) {
    peer->message.size = 0;
    tw_buffer_write(&peer->message, bytes.next, bytes.left);
    while (times-- > 0)
        rogue_send(peer);
}
