// A game that plays itself through its frame hook, and in which the environment plants a fault.
// With WIDER it is a later build: it has one more field, component and system, and one is renamed.
//
// FAULT is what happens in step 100, and only if "jump" is pressed in it:
//
//   drift, spawn, quit, exit(0), hang, error, nan, extra (in the wider build's own system)
//   SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGKILL, SIGTERM, overflow, null
//
// or it is a crash outside the step: enter, draw, frame, exit; or head_start, another first
// state; or last_words, an error in the exit hook. With IDLE, it posts nothing; with DEAF, its
// `main` returns 0 whatever happens.
#define _POSIX_C_SOURCE 200809L
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>
#include <unistd.h>

#ifdef WIDER
typedef struct Ball {
    int age;
    float height;
    int kicks;
} Ball;
TW_COMPONENT(Ball, age, height, kicks);
TW_TAG(Marked);
#else
typedef struct Ball {
    int kicks;
    float height;
} Ball;
TW_COMPONENT(Ball, kicks, height);
#endif

static bool is_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static bool is_due(const char *name) {
    return tw_time()->step == 100 && tw_pressed(0, "jump") && is_fault(name);
}

static int descend(const volatile char *above, int depth) { // NOLINT(misc-no-recursion)
    volatile char frame[512] = {*above};
    return depth == INT32_MAX ? 0 : descend(frame, depth + 1) + frame[1];
}

static void enter(tw_world *world) {
    tw_entity ball = tw_spawn(world, TW(Ball), TW(tw_name, "ball"));
    tw_get(world, ball, Ball)->height = tw_argument(0) ? (float)strlen(tw_argument(0)) : 0;
#ifdef WIDER
    tw_add(world, ball, TW(Marked));
#endif
    if (is_fault("head_start"))
        tw_get(world, ball, Ball)->kicks = 3;
    if (is_fault("enter"))
        abort();
}

static void leave(tw_world *world) {
    (void)world;
    if (is_fault("exit"))
        abort();
    if (is_fault("last_words"))
        tw_error("the lights were left on");
}

static void kick(tw_world *world) {
    tw_single(world, Ball)->kicks += tw_pressed(0, "jump") * tw_random_int(tw_stream("kick"), 1, 9);
}

static void fly(tw_world *world) {
    if (tw_time()->step == 100)
        tw_single(world, Ball)->height = is_due("drift") ? 2.5f : 2;
    if (is_due("spawn"))
        tw_spawn(world, TW(tw_name, "guest"));
    if (is_due("quit"))
        tw_quit();
    if (is_due("exit(0)"))
        exit(0);
    if (is_due("error"))
        tw_error("the ball is flat");
    if (is_due("nan"))
        tw_single(world, Ball)->height = strtof("nan", NULL);
    while (is_due("hang"))
        sleep(1);
    if (is_due("overflow"))
        tw_single(world, Ball)->kicks = descend("", 0);
    if (is_due("null")) {
        int *volatile nowhere = (int *)16; // NOLINT(performance-no-int-to-ptr)
        *nowhere = 1;                      // NOLINT(clang-analyzer-core.*)
    }
    const char *names[] = {"SIGSEGV", "SIGBUS",  "SIGFPE", "SIGILL",
                           "SIGABRT", "SIGKILL", "SIGTERM"};
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGKILL, SIGTERM};
    for (int i = 0; i < TW_COUNT(names); i++)
        if (is_due(names[i]))
            (void)raise(numbers[i]);
}

#ifdef WIDER
static void grow_older(tw_world *world) {
    tw_single(world, Ball)->age++;
    if (is_due("extra"))
        tw_single(world, Ball)->kicks = -1;
}

static void boot(tw_world *world) {
    kick(world);
}
#define SYSTEMS TW_SYSTEMS(grow_older, boot, fly)
#else
#define SYSTEMS TW_SYSTEMS(kick, fly)
#endif

static void paint(const tw_world *world) {
    (void)world;
    if (is_due("draw") && tw_frame_time()->interpolation == 1)
        abort();
}

static void begin_frame(const tw_game *game) {
    if (is_due("frame"))
        abort();
    uint64_t next = tw_game_time(game)->step + 1;
    if (!getenv("IDLE"))
        tw_post(
            &(tw_input_event){.kind = TW_INPUT_ACTION, .action = "jump", .value = next % 10 == 0});
}

int main(int argc, char **argv) {
    tw_scene_desc scene = {
        .enter = enter, .exit = leave, .systems = SYSTEMS, .draw = TW_DRAW_SYSTEMS(paint)};
    tw_game_desc game = {.title = "Lab", .scene = &scene, .begin_frame = begin_frame};
    int status = tw_run(&game, argc, argv);
    return getenv("DEAF") ? 0 : status;
}
