// Changes the state of a match of three, in a game with physics, a map and a menu, and has a guest
// take it as it would from its host, but whatever its hash. It then steps, draws and hosts that.
// An input whose first byte is high changes values of the input state, and any other changes bytes.
#include "party.h"

enum {
    MAX_CHANGES = 16
};

/// The host's game, which lasts as long as the process.
static tw_game *play_match(void) {
    static tw_simulation *simulation;
    simulation = tw_simulation_create(&(tw_network_desc){0});
    tw_simulated_machine *machines[3];
    for (int i = 0; i < TW_COUNT(machines); i++)
        machines[i] = add_machine(simulation, zoo());
    tw_simulation_run(simulation, 400 * TW_MILLISECOND_NS);
    for (int i = 0; i < TW_COUNT(machines); i++)
        tw_game_post(machines[i]->game,
                     &(tw_input_event){.kind = TW_INPUT_ACTION, .action = "right", .value = 1});
    tw_game_save(machines[0]->game, "a", NULL);
    tw_simulation_run(simulation, 100 * TW_MILLISECOND_NS);
    if (machines[0]->match->roster.count != 3)
        abort();
    return machines[0]->game;
}

/// Goes down to a value that the bytes choose, among the first few of any array, and changes it.
static void change_value(const tw_type *type, uint8_t *data, tw_wire *how) {
    const unsigned choice = (unsigned)tw_wire_take_fixed(how, 1);
    if (type->kind == TW_KIND_STRUCT) {
        const tw_field *field = &type->fields[choice % (unsigned)type->field_count];
        const unsigned index = choice / 64 % (field->size / field->type->size);
        change_value(field->type, data + field->offset + (size_t)index * field->type->size, how);
    } else if (type->kind == TW_KIND_BOOL) {
        *data ^= 1;
    } else {
        data[choice % type->size] = (uint8_t)tw_wire_take_fixed(how, 1);
    }
}

/// Only a match's state has every seat's devices. save_fuzz.c changes the other values.
static void export_with_changed_input(tw_game *game, tw_wire how, tw_buffer *state) {
    tw_input_state *input = tw_input_get_state(tw_game_input(game));
    const tw_input_state before = *input;
    for (int i = 0; i < MAX_CHANGES && how.left > 0; i++)
        change_value(TW_TYPE(tw_input_state), (uint8_t *)input, &how);
    if (!tw_game_export(game, state, NULL))
        abort();
    *input = before;
}

/// Each four bytes are a place, a kind of change, and a value.
static void change(tw_buffer *state, const uint8_t *how) {
    const size_t place = (size_t)(how[0] << 8 | how[1]) % state->size;
    if (how[2] % 8 == 0)
        tw_buffer_extend(state, 1);
    uint8_t *at = state->bytes + place;
    switch (how[2] % 8) {
    case 0:
        memmove(at + 1, at, state->size - place - 1);
        *at = how[3];
        break;
    case 1: memmove(at, at + 1, --state->size - place); break;
    case 2: *at = (uint8_t)(*at + how[3] % 5 - 2); break;
    case 3: *at ^= (uint8_t)(1U << how[3] % 8); break;
    default: *at = how[3];
    }
}

static void play_on(tw_simulation *simulation, tw_simulated_machine *machine) {
    tw_game_draw(machine->game, 64, 36, 0.5f);
    // As a guest does whose host has gone.
    tw_end_hosting(machine->match);
    tw_begin_hosting(machine->match);
    for (int i = 0; i < 4; i++) {
        tw_game_post(machine->game, &(tw_input_event){.kind = TW_INPUT_ACTION,
                                                      .action = i < 2 ? "down" : "confirm",
                                                      .value = (float)(i % 2)});
        tw_simulation_run(simulation, machine->frame_ns);
    }
    tw_game_draw(machine->game, 64, 36, 0.5f);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static tw_buffer good;
    static tw_game *hosts;
    if (!hosts) {
        hosts = play_match();
        export_with_changed_input(hosts, (tw_wire){0}, &good);
    }
    const bool changes_values = size > 1 && data[0] >= 0xc0;
    tw_buffer changed = {0};
    if (changes_values)
        export_with_changed_input(hosts, (tw_wire){data + 1, size - 1, NULL}, &changed);
    else
        tw_buffer_write(&changed, good.bytes, good.size);
    for (size_t i = 0; !changes_values && i < MAX_CHANGES && 4 * i + 4 <= size; i++)
        change(&changed, data + 4 * i);
    const tw_wire state = {changed.bytes, changed.size, NULL};

    tw_simulation *simulation = tw_simulation_create(&(tw_network_desc){0});
    tw_game_desc desc = zoo();
    desc.state = "Gathering"; // It is quicker to start, and soon replaced.
    tw_simulated_machine *machine = add_machine(simulation, desc);
    tw_game *trial = tw_borrow_predicted_game(machine->match);
    const uint64_t before = tw_game_hash(trial);
    if (tw_game_try_import(trial, state, NULL)) {
        tw_load_state(machine->match, state);
        if (tw_game_replay_hash(machine->game) != tw_game_replay_hash(trial))
            abort();
        validate_or_abort(machine->game);
        play_on(simulation, machine);
    } else if (size < 2 || tw_game_hash(trial) != before) {
        abort();
    }
    tw_simulation_destroy(simulation);
    tw_buffer_free(&changed);
    return 0;
}
