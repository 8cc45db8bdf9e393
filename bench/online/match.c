// Ten minutes of `sandbox` for four, on a bad link. Each player moves a pointer and a stick in
// every step, and presses or releases something about six times a second.
#include "online.h"

#include "host/transport/direct/direct.h"
#include "host/transport/rooms/rooms.h"
#include <math.h>

enum {
    PLAYERS = 4,
    SECONDS = 600,
};

typedef struct player {
    tw_simulated_machine *machine;
    tw_random random;
    float seconds;
    bool is_down[5];
    uint64_t packets;
} player;

static player players[PLAYERS];
static TW_ARRAY(tw_step_input) hosts_steps;
static void (*send_on_network)(void *user, tw_link link, const uint8_t *bytes, size_t size);

static void count_packet(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    for (int i = 0; i < PLAYERS; i++)
        players[i].packets += players[i].machine->line->transport.user == user;
    send_on_network(user, link, bytes, size);
}

/// The pointer stays among the toys, and clear of the toolbar.
static void play(tw_simulated_machine *machine) {
    static const tw_control controls[] = {TW_MOUSE_LEFT, TW_KEY_SPACE, TW_KEY_RIGHT, TW_KEY_LEFT,
                                          TW_KEY_S};
    player *self = &players[machine->index];
    const float turn = (self->seconds += 1 / 60.0f) * (1 + 0.13f * (float)machine->index);
    const tw_vec2 point = tw_xy(480 + 440 * tw_sin(turn), 380 + 80 * tw_sin(2.7f * turn));
    tw_game_post(machine->game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = point});
    tw_game_post(machine->game,
                 &(tw_input_event){.kind = TW_INPUT_LEFT_STICK,
                                   .xy = tw_vec2_scale(tw_direction(3 * turn), 0.9f)});
    for (int i = 0; i < TW_COUNT(controls); i++) {
        if (!tw_random_chance(&self->random, 0.02f))
            continue;
        self->is_down[i] = !self->is_down[i];
        tw_game_post(machine->game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                                      .control = controls[i],
                                                      .value = self->is_down[i]});
    }
}

static void keep_step(tw_simulated_machine *host) {
    tw_step_input *kept = TW_PUSH(hosts_steps);
    *kept = (tw_step_input){0};
    tw_step_input_copy(kept, tw_input_latest(tw_game_input(host->game)));
}

/// The time of a step of the same game, with the same input.
static double play_offline(const tw_game_desc *desc, const tw_game *host) {
    tw_game *game = make_game(desc, &(tw_run_desc){0});
    const double start = bench_cpu_ns();
    for (uint32_t i = 0; i < hosts_steps.count; i++) {
        tw_game_supply_input(game, &hosts_steps.items[i], true);
        tw_game_step(game);
    }
    const double time_ns = (bench_cpu_ns() - start) / hosts_steps.count;
    if (tw_game_replay_hash(game) != tw_game_replay_hash(host))
        bench_fail("online: the same input played another game offline");
    tw_game_destroy(game);
    return time_ns;
}

/// The simulated network has no headers, so one match serves for each transport's.
static double most_bytes_up(int header_size) {
    double most = 0;
    for (int i = 1; i < PLAYERS; i++)
        most = fmax(most, (double)(tw_match_stats_of(players[i].machine->match)->bytes_sent +
                                   players[i].packets * (uint64_t)header_size));
    return most / SECONDS / 1000;
}

static void print_traffic(void) {
    tw_transport *direct = tw_direct_create(NULL), *rooms = tw_rooms_create(NULL);
    bench_print("online_up", "_direct",
                (bench_result){most_bytes_up(direct->header_size), 10, "KB/s", "the budget"});
    bench_print("online_up", "_room",
                (bench_result){most_bytes_up(rooms->header_size), 10, "KB/s", "the budget"});
    tw_direct_destroy(direct);
    tw_rooms_destroy(rooms);
}

static void print_health(const tw_simulation *simulation) {
    double desyncs = !tw_simulation_agrees(simulation, NULL), most_stalled = 0;
    for (int i = 0; i < PLAYERS; i++) {
        const tw_simulated_machine *machine = players[i].machine;
        const tw_match_stats *stats = tw_match_stats_of(machine->match);
        if (!is_seated(machine) || stats->steps < 60 * (SECONDS - 2) ||
            stats->rollbacks < stats->steps / 10 || tw_game_error_count(machine->game) > 0)
            bench_fail("online: a machine did not play to the end, or had little to correct");
        desyncs += (double)stats->desyncs;
        most_stalled = fmax(most_stalled, (double)stats->stalled_steps / (double)stats->steps);
    }
    bench_print("online_desyncs", "", (bench_result){desyncs, 0, "desyncs", "the budget"});
    bench_print("online_stalls", "",
                (bench_result){100 * most_stalled, 0.1, "% of steps", "the budget"});
}

int bench_run(const tw_game_desc *desc, int argc, char **argv) {
    (void)argc, (void)argv;
    bench_keep_memory();
    tw_simulation *simulation = tw_simulation_create(&(tw_network_desc){.seed = 1});
    for (int i = 0; i < PLAYERS; i++) {
        players[i].random = tw_random_make((uint64_t)i);
        players[i].machine =
            add_machine(simulation, (tw_machine_desc){.game = make_game(desc, &(tw_run_desc){0}),
                                                      .tools = tw_library_tools,
                                                      .awaited_players = PLAYERS,
                                                      .before_input = play,
                                                      .after_step = i == 0 ? keep_step : NULL});
        send_on_network = players[i].machine->line->transport.send;
        players[i].machine->line->transport.send = count_packet;
    }

    double delay_steps = 0;
    const double start = bench_cpu_ns();
    for (int second = 0; second < SECONDS; second++) {
        tw_simulation_run(simulation, TW_SECOND_NS);
        for (int i = 1; i < PLAYERS; i++)
            delay_steps += status_of(players[i].machine).delay_steps;
    }
    const double frame_ns = (bench_cpu_ns() - start) / (PLAYERS * SECONDS * 60);

    print_health(simulation);
    print_traffic();
    bench_print("online_delay", "",
                (bench_result){delay_steps / ((PLAYERS - 1) * SECONDS) * 1000 / 60, 150, "ms",
                               "the round trip"});
    bench_print("online_frame", "",
                (bench_result){frame_ns / 1e6, play_offline(desc, players[0].machine->game) / 1e6,
                               "ms/frame", "the same game offline"});
    tw_simulation_destroy(simulation);
    return 0;
}
