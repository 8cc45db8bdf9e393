// Runs a game once for each allocation that it makes, with that one failing. Each run must either
// do just what it does with enough memory, or say that memory ran out.
#define _GNU_SOURCE
#include "soak/pantry.h"
#include "support/test.h"
#include <dlfcn.h>
#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum span {
    WHOLE_RUN,
    LOADING_ALONE,
} span;

typedef struct outcome {
    int status; ///< Or 128 plus a signal.
    char output[4096];
} outcome;

static heap_plan *plan; ///< Shared with the runs.
static char folder[] = "shortage-XXXXXX";

/// No power is cut here, and waiting for the disk would take most of the time.
int fsync(int descriptor) { // NOLINT(*-inconsistent-declaration-*)
    return 0;
}

// ---- One run -----------------------------------------------------------------------------------

static _Noreturn void be_the_game(const char *flags, span counted) {
    char line[256], *words[32];
    int count = 0;
    (void)snprintf(line, sizeof line, "pantry --headless %s", flags);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL); // cmocka's handlers would go on to the next test.
    // A failed walk would be drawn.
    setenv("TICKWORK_RENDERER", "gpu", true);
    setenv("SDL_GPU_DRIVER", "none", true);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    alarm(60);
    follow_plan(counted == WHOLE_RUN ? plan : NULL);
    int status = run_pantry(count, words, counted == WHOLE_RUN ? NULL : plan);
    (void)fflush(NULL);
    _exit(status);
}

static outcome run(const char *flags, span counted, int failing) {
    plan->failing = failing;
    plan->count = 0;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    (void)fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        be_the_game(flags, counted);
    }
    close(ends[1]);
    outcome result = {0};
    for (ssize_t used = 0, size = 1; size > 0; used += size)
        size = read(ends[0], result.output + used, sizeof result.output - 1 - (size_t)used);
    close(ends[0]);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

static outcome run_well(const char *flags, span counted) {
    outcome result = run(flags, counted, -1);
    if (result.status != 0 || strstr(result.output, "error:") || strstr(result.output, "warning:"))
        fail_msg("%s gave %d:\n%s", flags, result.status, result.output);
    return result;
}

// ---- Every run ---------------------------------------------------------------------------------

static const char *library_of(const void *caller) {
    Dl_info info;
    return dladdr(caller, &info) && info.dli_fname ? basename(info.dli_fname) : "";
}

/// These use what `malloc` gives them without looking, and take no other allocator.
static bool is_beyond_help(const char *library) {
    return strstr(library, "libvorbis") || strstr(library, "libogg");
}

static bool is_clean(const outcome *result, const outcome *usual) {
    if (result->status == 0 && strcmp(result->output, usual->output) == 0)
        return true;
    bool blames_file = strstr(result->output, "damaged") || strstr(result->output, "is not a") ||
                       strstr(result->output, "not valid") || strstr(result->output, "too large");
    return result->status <= 2 && strcasestr(result->output, "memory") && !blames_file;
}

/// A sanitizer makes each run many times as slow, so there the default is a sample.
static int stride(void) {
    const char *given = getenv("SHORTAGE_STRIDE");
    int number = given ? (int)strtol(given, NULL, 10) : dlsym(RTLD_DEFAULT, "__asan_init") ? 17 : 1;
    return number > 0 ? number : 1;
}

/// `check` may be NULL, and is called after each run.
static void fail_each_allocation(const char *flags, span counted, void (*check)(void)) {
    static const void *callers[MAX_ALLOCATIONS];
    outcome usual = run_well(flags, counted);
    int count = plan->count, tried = 0, noticed = 0, unclean = 0;
    assert_in_range(count, 1, MAX_ALLOCATIONS);
    memcpy(callers, plan->callers, sizeof callers);
    for (int i = 0, eligible = 0; i < count; i++) {
        const char *library = library_of(callers[i]);
        if (is_beyond_help(library) || eligible++ % stride() != 0)
            continue;
        outcome result = run(flags, counted, i);
        tried++;
        noticed += strcmp(result.output, usual.output) != 0;
        if (!is_clean(&result, &usual) && unclean++ < 4)
            print_error("Allocation %d, by %s, gave %d:\n%s\n", i, library, result.status,
                        result.output);
        if (check)
            check();
    }
    print_message("Of %d allocations, %d were made to fail, and %d of those were reported.\n",
                  count, tried, noticed);
    assert_int_equal(unclean, 0);
    assert_true(noticed > 0);
}

// ---- The tests ---------------------------------------------------------------------------------

static void load_an_asset(void **flags) {
    fail_each_allocation(*flags, LOADING_ALONE, NULL);
}

static void starting_and_playing_a_walk(void **state) {
    FILE *walk = fopen("a.walk", "w");
    assert_non_null(walk);
    (void)fputs("seed 7\npress jump\nset Purse.coins 3\nwait 1\nexpect Purse.coins == 3\n", walk);
    assert_int_equal(fclose(walk), 0);
    fail_each_allocation("--report --walk a.walk --record walk.replay --dump a.json", WHOLE_RUN,
                         NULL);
}

static void starting_and_playing_a_replay(void **state) {
    run_well("--steps 3 --record a.replay -- earn", WHOLE_RUN);
    fail_each_allocation("--report --replay a.replay", WHOLE_RUN, NULL);
}

static void check_saves(void) {
    assert_contains(run_well("--steps 4 --saves saves -- count", WHOLE_RUN).output,
                    "1 slots, 7 medals, 12 coins");
}

static void starting_loading_and_saving(void **state) {
    const char *resave = "--steps 4 --saves saves -- resave";
    run_well("--steps 3 --saves saves -- earn", WHOLE_RUN);
    run_well(resave, WHOLE_RUN); // From here on there is a backup too.
    fail_each_allocation(resave, WHOLE_RUN, check_saves);
}

static int enter_folder(void **state) {
    plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return plan != MAP_FAILED && mkdtemp(folder) && chdir(folder) == 0 ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

static int leave_folder(void **state) {
    return chdir("..") == 0 ? nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

#define LOADING(what)                                               \
    {                                                               \
        "loading_" what, load_an_asset, .initial_state = (char[]) { \
            "--steps 0 -- " what                                    \
        }                                                           \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starting_and_playing_a_walk),
        cmocka_unit_test(starting_and_playing_a_replay),
        cmocka_unit_test(starting_loading_and_saving),
        LOADING("image"),
        LOADING("font"),
        LOADING("sheet"),
        LOADING("tmx"),
        LOADING("tmj"),
        LOADING("wav"),
        LOADING("ogg"),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
