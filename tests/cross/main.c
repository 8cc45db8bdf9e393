// Runs the scenario, and compares its hashes with the pinned ones, pins them, or dumps one step.
#include "base/hash.h"
#include "pins.h"
#include "scenario.h"
#include "sim/game/snapshot.h"
#include <stdlib.h>
#include <string.h>

enum {
    STEPS = 10000,
    STEPS_PER_DUMP = 500,
    STEPS_PER_REWIND = 173,
    MAX_GOALS = 256,
};

typedef struct Run {
    tw_game_desc desc;
    tw_game *game;
    tw_snapshot *snapshot;
    tw_random whim;
    int complaints;
    const char *goals[MAX_GOALS]; ///< Those not yet reached in this half of the run.
    int goal_count;
    tw_failure failure;
} Run;

// A serve hook has no pointer of its own.
static Run run;

static void set_goals(void) {
    for (const Area *const *area = areas; *area; area++)
        for (const char *const *goal = (*area)->goals; *goal && run.goal_count < MAX_GOALS; goal++)
            run.goals[run.goal_count++] = *goal;
}

static void tick_off_goal(const tw_game *game, tw_value request) {
    (void)game;
    const Reached *reached = tw_value_as(request, Reached);
    for (int i = 0; reached && i < run.goal_count; i++)
        if (strcmp(run.goals[i], reached->goal) == 0)
            run.goals[i] = run.goals[--run.goal_count];
}

static bool reached_every_goal(int step) {
    for (int i = 0; i < run.goal_count; i++)
        printf("not reached: %s\n", run.goals[i]);
    return run.goal_count == 0 ||
           tw_fail(&run.failure, "the scenario went quiet in the half before step %d", step);
}

static void complain(const tw_log_entry *entry, void *user) {
    (void)user;
    tw_log_print(entry);
    run.complaints++;
}

static bool start_game(void) {
    tw_game_destroy(run.game);
    run.game = tw_game_create(&run.desc, &(tw_run_desc){.seed = 7}, &run.failure);
    return run.game != NULL;
}

// Takes a detour and comes back, now and then into a new game.
static bool rewind_game(int step) {
    uint64_t before = tw_game_hash_of(run.game, TW_HASH_ALL);
    tw_game_snapshot(run.game, run.snapshot);
    for (int i = 0; i < 8; i++) {
        play(run.game, &run.whim);
        tw_game_step(run.game);
    }
    if (step % 3 == 0 && !start_game())
        return false;
    tw_game_restore(run.game, run.snapshot);
    return tw_game_hash_of(run.game, TW_HASH_ALL) == before ||
           tw_fail(&run.failure, "restoring step %d changed its hash", step);
}

static bool hash_dump(const char *path, uint64_t *hash) {
    FILE *file = fopen(path, "w+b");
    if (!file)
        return tw_fail(&run.failure, "cannot open %s", path);
    bool is_good = tw_game_dump(run.game, file) && fseek(file, 0, SEEK_SET) == 0;
    char bytes[4096];
    for (size_t size; is_good && (size = fread(bytes, 1, sizeof bytes, file)) > 0;)
        *hash = tw_hash_bytes(bytes, size, *hash);
    return (fclose(file) == 0 && is_good) || tw_fail(&run.failure, "cannot write %s", path);
}

static bool run_step(Pin *pin, const char *dump) {
    int step = pin->step + 1;
    if (step % (STEPS / 2) == 1)
        set_goals();
    play(run.game, &run.whim);
    tw_game_step(run.game);
    // The engine's fingerprint comes from the first, so it must cover the hash that replays hold.
    uint64_t replayed = tw_game_replay_hash(run.game);
    pin_step(pin, tw_game_hash(run.game) + replayed, tw_game_hash_of(run.game, TW_HASH_ALL));
    if (run.complaints > 0)
        return tw_fail(&run.failure, "step %d logged a warning or an error", step);
    return (step % STEPS_PER_REWIND != 0 || rewind_game(step)) &&
           (step % STEPS_PER_DUMP != 0 || hash_dump(dump, &pin->dumps)) &&
           (step % (STEPS / 2) != 0 || reached_every_goal(step));
}

static bool run_against(FILE *pins, bool is_pinning, const char *dump) {
    for (Pin pin = {0}; pin.step < STEPS;) {
        if (!run_step(&pin, dump))
            return false;
        if (pin.step % STEPS_PER_PIN != 0)
            continue;
        if (is_pinning)
            write_pin(&pin, pins);
        else if (!matches_pin(&pin, pins, &run.failure))
            return false;
    }
    printf("%d steps %s\n", STEPS, is_pinning ? "are pinned" : "match the pins");
    return true;
}

static bool use_pins(const char *path, bool is_pinning, const char *dump) {
    FILE *pins = fopen(path, is_pinning ? "wb" : "rb");
    if (!pins)
        return tw_fail(&run.failure, "cannot open %s", path);
    bool is_good = run_against(pins, is_pinning, dump);
    return fclose(pins) == 0 ? is_good : tw_fail(&run.failure, "cannot write %s", path);
}

static bool dump_step(long step, const char *dump) {
    Pin pin = {0};
    while (pin.step < step)
        if (!run_step(&pin, dump))
            return false;
    return hash_dump(dump, &pin.dumps) && printf("step %ld is in %s\n", step, dump) > 0;
}

int main(int argc, char **argv) {
    const char *command = argc == 4 ? argv[1] : "";
    bool is_pinning = strcmp(command, "pin") == 0, is_dumping = strcmp(command, "dump") == 0;
    if (!is_pinning && !is_dumping && strcmp(command, "check") != 0) {
        puts("usage: cross_scenario (check PINS | pin PINS | dump STEP) DUMP.json");
        return 2;
    }
    run = (Run){.desc = scenario, .snapshot = tw_snapshot_create(), .whim = tw_random_make(11)};
    run.desc.serve = tick_off_goal;
    run.desc.log = (tw_log_desc){.level = TW_LOG_WARNING, .sink = complain};
    bool is_good = start_game() && (is_dumping ? dump_step(strtol(argv[2], NULL, 10), argv[3])
                                               : use_pins(argv[2], is_pinning, argv[3]));
    if (!is_good)
        puts(run.failure.text);
    tw_game_destroy(run.game);
    tw_snapshot_destroy(run.snapshot);
    return is_good ? 0 : 1;
}
