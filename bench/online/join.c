// A late join into `horde`, in a night that has as many monsters as the game allows, on a bad link.
// The time is the network's, plus the processor time of the two frames that send and take the
// state.
#include "online.h"

#include "sim/save/transfer.h"
#include <SDL3/SDL_filesystem.h>
#include <string.h>
#include <tickwork/formats.h>
#include <tickwork/record/walk.h>

enum {
    SEEDS = 100,
    PATIENCE_MS = 10000,
};

/// The witch cannot be hurt, and gains no level, which would stop the night for a menu.
static const char late_night[] = "start Playing\n"
                                 "set Night.seconds 400\n"
                                 "set Night.level 999\n"
                                 "set Witch.Hero.safe_steps 99999\n"
                                 "until count Monster >= 2490 within 60s\n"
                                 "wait 10s\n"
                                 "expect count Monster >= 2490\n"
                                 "expect scene Graveyard\n";

static void make_state(const tw_game_desc *desc, const tw_host *host, tw_buffer *state) {
    tw_failure failure;
    tw_walk *walk = tw_walk_create(
        &(tw_walk_desc){"online_join", late_night, strlen(late_night), .game = desc}, &failure);
    if (!walk)
        bench_fail(failure.text);
    tw_run_desc run = {.host = host};
    tw_walk_prepare(walk, &run);
    tw_game *game = make_game(desc, &run);
    tw_walk_status status;
    while ((status = tw_walk_advance(walk, game, &failure)) == TW_WALK_RUNNING)
        tw_game_step(game);
    if (status != TW_WALK_PASSED || !tw_game_export(game, state, &failure))
        bench_fail(failure.text);
    tw_game_destroy(game);
    tw_walk_destroy(walk);
}

static bool has_hero(const tw_simulated_machine *guest) {
    const tw_game *shown = tw_game_role(guest->game)->predicted;
    return is_seated(guest) && tw_input_get_state(tw_game_input(shown))->players[1].is_present;
}

static bool has_used_tools;

static void pack(tw_wire bytes, tw_buffer *out) {
    has_used_tools = true;
    tw_library_tools.pack(bytes, out);
}

static bool unpack(tw_wire packed, size_t size, tw_buffer *out) {
    has_used_tools = true;
    return tw_library_tools.unpack(packed, size, out);
}

typedef struct join_time {
    double network_ms, cpu_ms;
} join_time;

static join_time join(const tw_game_desc *desc, const tw_host *host, tw_wire state, uint64_t seed) {
    const tw_match_tools tools = {tw_library_tools.digest, pack, unpack};
    const tw_run_desc run = {.host = host};
    tw_game *hosts = make_game(desc, &run), *guests = make_game(desc, &run);
    tw_failure failure;
    if (!tw_game_try_import(hosts, state, &failure))
        bench_fail(failure.text);
    tw_simulation *simulation = tw_simulation_create(&(tw_network_desc){.seed = seed});
    add_machine(simulation, (tw_machine_desc){.game = hosts, .tools = tools});
    tw_simulation_run(simulation, 50 * TW_MILLISECOND_NS);

    const tw_simulated_machine *guest =
        add_machine(simulation, (tw_machine_desc){.game = guests, .tools = tools});
    join_time time = {0};
    for (int ms = 1; !has_hero(guest) && ms <= PATIENCE_MS; ms++) {
        has_used_tools = false;
        const double start = bench_cpu_ns();
        tw_simulation_run(simulation, TW_MILLISECOND_NS);
        time.network_ms = ms;
        time.cpu_ms += has_used_tools ? (bench_cpu_ns() - start) / 1e6 : 0;
    }
    if (!has_hero(guest) || !tw_simulation_agrees(simulation, NULL) ||
        tw_game_error_count(guests) > 0)
        bench_fail("online_join: the guest did not come to play the host's game");
    tw_simulation_destroy(simulation);
    return time;
}

int bench_run(const tw_game_desc *desc, int argc, char **argv) {
    (void)argc, (void)argv;
    bench_keep_memory();
    tw_host *host = tw_file_host_create(
        &(tw_file_host_desc){.executable_folder = SDL_GetBasePath(), .executable_name = "horde"});
    tw_buffer state = {0}, packed = {0};
    make_state(desc, host, &state);
    const tw_wire wire = {state.bytes, state.size, NULL};
    tw_library_tools.pack(wire, &packed);

    double times[SEEDS], cpu_times[SEEDS];
    for (int i = 0; i < SEEDS; i++) {
        const join_time time = join(desc, host, wire, (uint64_t)i + 1);
        times[i] = time.network_ms + time.cpu_ms;
        cpu_times[i] = time.cpu_ms;
    }
    const double median = bench_median(times, SEEDS);
    bench_print("online_join", "", (bench_result){median, 1000, "ms", "the budget"});
    bench_print("online_join", "_worst",
                (bench_result){times[SEEDS - 1], 1000, "ms", "the budget"});
    bench_print("online_join", "_cpu",
                (bench_result){bench_median(cpu_times, SEEDS), median, "ms", "the whole join"});
    bench_print(
        "online_join", "_state",
        (bench_result){(double)packed.size / 1e3, (double)state.size / 1e3, "KB", "unpacked"});
    tw_buffer_free(&state);
    tw_buffer_free(&packed);
    tw_file_host_destroy(host);
    return 0;
}
