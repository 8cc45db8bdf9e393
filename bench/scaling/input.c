// Bursts of input from eight players, who also plug and rebind.
#include "harness.h"

static int presses;

static void make_room(tw_world *world) {
    (void)world;
    tw_set_max_players(TW_MAX_PLAYERS);
}

static void count_presses(tw_world *world) {
    (void)world;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        presses += tw_pad_pressed(player, TW_PAD_NORTH);
}

static void post_tap(tw_game *game, uint64_t pad) {
    for (int value = 1; value >= 0; value--)
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                             .device = pad,
                                             .control = TW_PAD_NORTH,
                                             .value = (float)value});
}

static void play(int size, bool replugs) {
    tw_scene_desc scene = {.enter = make_room, .systems = TW_SYSTEMS(count_presses)};
    tw_game *game = bench_game(&scene, NULL);
    presses = 0;
    for (int i = 0; i < size; i++) {
        uint64_t pad = (uint64_t)(replugs ? i : i % TW_MAX_PLAYERS);
        post_tap(game, pad);
        if (!replugs)
            continue;
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_REBIND,
                                             .action = i % 2 ? "jump" : "fire",
                                             .control = (tw_control)(TW_KEY_A + i % 26)});
        tw_game_step(game);
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_PAD_REMOVED, .device = pad});
    }
    for (int i = 0; i <= size / TW_MAX_PLAYERS; i++)
        tw_game_step(game);
    if (presses != size)
        bench_fail("a press was lost");
    bench_finish(game);
}

static void queue_taps(int size) {
    play(size, false);
}
BENCH_SCALING(input_queue, queue_taps, 200);

static void replug_and_rebind(int size) {
    play(size, true);
}
BENCH_SCALING(input_devices, replug_and_rebind, 200);
