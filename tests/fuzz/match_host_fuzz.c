// Gives a running host a guest's messages, from a script; see party.h. Whatever they are, the host
// and an honest guest must play on, and agree.
#include "party.h"

enum {
    MAX_COMMANDS = 24
};

/// The bytes choose among a few tokens, so that they can be those of earlier links.
static void greet(rogue *guest, tw_wire choices) {
    tw_token tokens[2] = {guest->machine->token, guest->machine->token};
    for (int i = 0; i < 2; i++)
        tokens[i].bytes[0] ^= (uint8_t)(tw_wire_take_fixed(&choices, 1) % 4);
    rogue_greet(guest, tokens[0], tokens[1], tw_wire_take_fixed(&choices, 1) % 2);
}

/// The bytes are only the records, so they count whatever the roster's serial is.
static void send_input(rogue *guest, uint64_t step, tw_wire records) {
    tw_begin_message(&guest->message, TW_SAY_OWN_INPUT);
    tw_wire_put(&guest->message, step);
    tw_wire_put(&guest->message, guest->roster.serial);
    tw_buffer_write(&guest->message, records.next, records.left);
    rogue_send(guest);
}

static void obey(rogue *guest, const tw_simulated_machine *host, command next) {
    const tw_transport *transport = &guest->machine->line->transport;
    switch (next.verb) {
    case 0: send_bytes(guest, next.bytes, 1); break;
    case 1: send_bytes(guest, next.bytes, 4 * next.amount); break;
    case 2: rogue_run(guest, (next.amount + 1) * 30 * TW_MILLISECOND_NS); break;
    case 3: greet(guest, next.bytes); break;
    case 4:
        rogue_hang_up(guest);
        transport->join(transport->user, TW_SIMULATED_INVITATION, NULL);
        rogue_run(guest, 40 * TW_MILLISECOND_NS);
        break;
    case 5:
        if (guest->connection && next.bytes.left > 0)
            transport->send(transport->user, guest->connection->link, next.bytes.next,
                            next.bytes.left);
        break;
    default: send_input(guest, host->match->present + next.amount, next.bytes);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_simulation *simulation = tw_simulation_create(&(tw_network_desc){.is_room = true});
    const tw_simulated_machine *host = add_machine(simulation, party());
    rogue guest = make_rogue(add_machine(simulation, party()));
    rogue_join(&guest);
    const tw_simulated_machine *honest = add_machine(simulation, party());

    tw_wire script = {data, size, NULL};
    command next;
    for (int i = 0; i < MAX_COMMANDS && take_command(&script, &next); i++)
        obey(&guest, host, next);
    rogue_run(&guest, 400 * TW_MILLISECOND_NS);

    tw_failure failure;
    if (tw_match_ending_of(host->match, &failure) != TW_MATCH_GOES_ON ||
        tw_match_ending_of(honest->match, &failure) != TW_MATCH_GOES_ON ||
        !tw_simulation_agrees(simulation, &failure) || guest.state_count == 0) {
        (void)fprintf(stderr, "the match is disturbed: %s\n", failure.text);
        abort();
    }
    validate_or_abort(host->game);
    free_rogue(&guest);
    tw_simulation_destroy(simulation);
    return 0;
}
