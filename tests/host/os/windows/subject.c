// A game for the tests of Windows to run. Its first argument chooses what happens in step 30:
//
//   null, divide, trap, abort, assert, overflow    a crash; after "thread", on a thread of its own
//   memory    it runs out of that
//   console   its console is closed
//   stacks    it runs threads with stacks of many sizes, as drivers do
//   jump      nothing, but it crashes at the first jump, whenever that is
//
// It prints that argument, counts its runs in its profile, and saves as it closes. With "talk" it
// prints each step. A copy whose name has "drifting" in it goes astray in step 30.
#undef NDEBUG
#define WIN32_LEAN_AND_MEAN
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>
#include <windows.h>

typedef struct Profile {
    int runs, jumps, drift;
} Profile;
TW_COMPONENT(Profile, runs, jumps, drift);

// The engine's own, which its allocator calls.
_Noreturn void tw_out_of_memory(const char *what);

static bool is_drifting;

static bool is_asked_to(const char *word) {
    return tw_argument(0) && strcmp(tw_argument(0), word) == 0;
}

static int descend(const volatile char *above, int depth) {
    volatile char frame[512] = {*above};
    return depth == INT32_MAX ? 0 : descend(frame, depth + 1) + frame[1];
}

static DWORD WINAPI commit(void *user) {
    const char *fault = user;
    volatile int zero = 0, many = 7, *volatile nowhere = NULL;
    if (strcmp(fault, "null") == 0)
        *nowhere = 1;
    if (strcmp(fault, "divide") == 0)
        zero = many / zero;
    if (strcmp(fault, "trap") == 0)
        __builtin_trap();
    if (strcmp(fault, "abort") == 0)
        abort();
    if (strcmp(fault, "memory") == 0)
        tw_out_of_memory("a test");
    assert(strcmp(fault, "assert") != 0);
    return strcmp(fault, "overflow") == 0 ? (DWORD)descend("", 0) : 0;
}

/// As Windows does: a new thread calls the handlers, and the process is ended when they return.
static DWORD WINAPI close_console(void *unused) {
    (void)unused;
    typedef DWORD WINAPI routine(uintptr_t event);
    FARPROC found = GetProcAddress(GetModuleHandleW(L"kernel32"), "CtrlRoutine");
    ((routine *)(void (*)(void))found)(CTRL_CLOSE_EVENT);
    return (DWORD)TerminateProcess(GetCurrentProcess(), 99);
}

static void run_threads(void) {
    for (SIZE_T size = 64 << 10; size <= 4 << 20; size += 64 << 10)
        WaitForSingleObject(
            CreateThread(NULL, size, commit, "nothing", STACK_SIZE_PARAM_IS_A_RESERVATION, NULL),
            INFINITE);
}

static void enter(tw_world *world) {
    (void)world;
    // In one write, as Wine's console does not join the bytes of a letter.
    (void)fputs(tw_format("run %d, given <%s>\n", ++tw_shared(Profile)->runs,
                          tw_argument(0) ? tw_argument(0) : ""),
                stdout);
    (void)fflush(stdout);
}

static void obey(tw_world *world) {
    (void)world;
    if (is_asked_to("talk")) {
        // Wine hands an icon to no other process.
        if (tw_time()->step == 1 &&
            SendMessageW(FindWindowW(L"SDL_app", NULL), WM_GETICON, ICON_BIG, 0))
            puts("it has an icon");
        printf("step %" PRIu64 "\n", tw_time()->step);
        (void)fflush(stdout);
    }
    if (is_asked_to("jump") && tw_pressed(0, "jump") && ++tw_shared(Profile)->jumps == 1)
        commit("null");
    if (tw_time()->step != 30)
        return;
    tw_shared(Profile)->drift = is_drifting;
    if (is_asked_to("console"))
        CreateThread(NULL, 0, close_console, NULL, 0, NULL);
    else if (is_asked_to("stacks"))
        run_threads();
    else if (is_asked_to("thread"))
        WaitForSingleObject(CreateThread(NULL, 0, commit, (void *)tw_argument(1), 0, NULL),
                            INFINITE);
    else if (tw_argument(0))
        commit((void *)tw_argument(0));
}

static void save_at_the_end(const tw_game *game) {
    (void)game;
    if (is_asked_to("console") || is_asked_to("talk"))
        tw_save("closing");
}

int main(int argc, char **argv) {
    is_drifting = strstr(argv[0], "drifting") != NULL;
    if (getenv("GREETING"))
        puts(getenv("GREETING"));
    tw_game_desc game = {
        .scene = &(tw_scene_desc){.enter = enter, .systems = TW_SYSTEMS(obey)},
        .saves = {.profile = TW_TYPE(Profile), .closing = save_at_the_end},
    };
    return tw_run(&game, argc, argv);
}
