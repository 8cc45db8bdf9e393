// Gives a guest that has joined a host's messages, from a script; see party.h. The guest is then
// drawn, and goes back to its own game, which must be as it left it.
#include "party.h"

enum {
    MAX_COMMANDS = 24
};

/// Each two bytes are a place in the roster's message, and its new value.
static void send_changed_roster(rogue *host, const tw_simulated_machine *guest, tw_wire changes) {
    const tw_roster roster = rogue_roster(host, guest);
    rogue_write_roster(host, &roster);
    for (; changes.left >= 2; tw_wire_take_raw(&changes, 2))
        host->message.bytes[changes.next[0] % host->message.size] = changes.next[1];
    rogue_send(host);
}

/// No script can know a step's hash, so this has the guest think that it has told of a desync.
static void close_steps_unchecked(rogue *host, tw_visiting *visiting, command next) {
    visiting->desync_step = visiting->desync_step ? visiting->desync_step : 1;
    for (unsigned i = 0; i <= next.amount % 8; i++) {
        tw_begin_message(&host->message, TW_SAY_CLOSE);
        tw_wire_put_fixed(&host->message, 0, 4);
        if (i == 0 && next.bytes.left > 0)
            tw_buffer_write(&host->message, next.bytes.next, next.bytes.left);
        else
            tw_wire_put_fixed(&host->message, 0, 2); // No records, and no payloads.
        rogue_send(host);
    }
}

static void obey(rogue *host, tw_simulated_machine *guest, command next) {
    tw_visiting *visiting = &guest->match->visiting;
    static const char *const actions[] = {"confirm", "down", "jump", "pause"};
    tw_buffer whole = {0};
    switch (next.verb) {
    case 0: send_bytes(host, next.bytes, next.amount < 16 ? 1 : next.amount); break;
    case 1: rogue_run(host, (next.amount + 1) * 30 * TW_MILLISECOND_NS); break;
    case 2: send_changed_roster(host, guest, next.bytes); break;
    case 3:
        whole = rogue_state(host);
        rogue_send_state(host, next.amount, visiting->desync_step > 0, &whole);
        break;
    case 4:
        tw_game_post(guest->game, &(tw_input_event){.kind = TW_INPUT_ACTION,
                                                    .action = actions[next.amount % 4],
                                                    .value = next.amount & 4 ? 0 : 1});
        break;
    case 5:
        rogue_hang_up(host);
        rogue_run(host, 200 * TW_MILLISECOND_NS);
        break;
    default: close_steps_unchecked(host, visiting, next);
    }
    tw_buffer_free(&whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_simulation *simulation = tw_simulation_create(&(tw_network_desc){.is_room = true});
    rogue host = make_rogue(add_machine(simulation, party()));
    tw_simulated_machine *guest = add_machine(simulation, party());
    const uint64_t own_hash = tw_game_hash(guest->game);
    rogue_run(&host, 120 * TW_MILLISECOND_NS);
    rogue_welcome(&host, guest);

    tw_wire script = {data, size, NULL};
    command next;
    for (int i = 0; i < MAX_COMMANDS && take_command(&script, &next); i++)
        obey(&host, guest, next);
    rogue_run(&host, 400 * TW_MILLISECOND_NS);

    float interpolation = 0.5f;
    tw_game_draw(tw_match_begin_picture(guest->match, &interpolation), 64, 36, interpolation);
    tw_match_end_picture(guest->match);
    tw_match_describe(guest->match, &(tw_match_status){0});
    const bool has_joined = guest->match->is_foreign;
    tw_simulation_close(guest, true);
    if (!has_joined || tw_game_hash(guest->game) != own_hash)
        abort();
    validate_or_abort(guest->game);
    free_rogue(&host);
    tw_simulation_destroy(simulation);
    return 0;
}
