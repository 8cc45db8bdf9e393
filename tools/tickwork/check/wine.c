// Gets Wine ready for a run of checks. Unless WINEPREFIX names one, it has a prefix of its own,
// which is kept in the user's cache, as making one takes longer than most runs.
#include "check/launcher.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>

enum {
    START_SECONDS = 600,
    END_SECONDS = 20,
    LOCK_WAIT_MS = 100,
};

static void set_variable(const char *name, const char *value, bool overwrites) {
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), name, value, overwrites);
}

/// Wine reads arguments in the locale's encoding, and the tool's are UTF-8.
static void use_utf8(void) {
    const char *locale = tw_environment_value("LC_ALL");
    locale = locale ? locale : tw_environment_value("LC_CTYPE");
    locale = locale ? locale : tw_environment_value("LANG");
    if (!locale || !SDL_strcasestr(locale, "utf"))
        set_variable("LC_ALL", "C.UTF-8", true);
}

/// Runs take turns, as each ends the prefix's server, and gives it another display.
static bool lock_prefix(tw_wine *wine, const char *folder, tw_failure *failure) {
    if (!SDL_CreateDirectory(folder))
        return tw_fail(failure, "cannot make Wine's prefix %s: %s", folder, SDL_GetError());
    for (int tries = 0; !tw_signal_has_arrived(); tries++) {
        uint64_t start_ms = SDL_GetTicks();
        tw_failure cause;
        if (tw_lock_folder(folder, LOCK_WAIT_MS, &wine->lock, &cause))
            return wine->has_own_prefix = true;
        if (SDL_GetTicks() - start_ms < LOCK_WAIT_MS)
            return tw_fail(failure, "cannot use Wine's prefix %s: %s", folder, cause.text);
        if (tries == 0)
            (void)fprintf(stderr, "tickwork: waiting for another run that uses %s\n", folder);
    }
    return tw_fail(failure, "interrupted");
}

static bool use_own_prefix(tw_wine *wine, tw_failure *failure) {
    const char *cache = tw_environment_value("XDG_CACHE_HOME"),
               *home = tw_environment_value("HOME");
    bool has_cache = cache && cache[0] == '/';
    if (!has_cache && !home)
        return tw_fail(failure, "Wine needs a folder of its own: set WINEPREFIX or HOME");
    char *folder = has_cache ? tw_path_join(cache, "tickwork/wine")
                             : tw_path_join(home, ".cache/tickwork/wine");
    bool is_locked = lock_prefix(wine, folder, failure);
    set_variable("WINEPREFIX", folder, true);
    tw_free(folder);
    return is_locked;
}

/// No signal cuts it short. False if it failed.
static bool run_wineserver(const char *flag) {
    tw_process process;
    tw_process_desc desc = {.arguments = (const char *const[]){"wineserver", flag, NULL},
                            .limit_seconds = END_SECONDS};
    bool has_succeeded = tw_helper_run(&process, &desc);
    tw_process_free(&process);
    return has_succeeded;
}

/// The first start makes or updates the prefix, which must not count against a check's time.
static bool try_game(const char *game, tw_failure *failure) {
    tw_process process;
    tw_process_desc desc = {.arguments = (const char *const[]){"wine", game, "--help", NULL}};
    tw_failure cause;
    if (!tw_process_start(&process, &desc, &cause))
        return tw_fail(failure,
                       "%s. An .exe is checked through Wine, which must be on the PATH (on Debian: "
                       "apt install wine)",
                       cause.text);
    bool is_fine =
        tw_helper_wait(&process, NULL, START_SECONDS) && tw_process_has_succeeded(&process);
    if (!is_fine) {
        tw_helper_fail(&process, "it", &cause);
        tw_fail(failure, "cannot run %s through Wine: %s", game, cause.text);
    }
    tw_process_free(&process);
    return is_fine;
}

bool tw_wine_open(tw_wine *wine, const char *game, const char *folder, tw_failure *failure) {
    if (!tw_environment_value("WINEPREFIX") && !use_own_prefix(wine, failure))
        return false;
    // Debian's Wine makes a folder in TMPDIR for its server's socket, and never removes it, so it
    // goes in the run's own folder. Not so for the user's prefix: other programs may share its
    // server, and need the socket after this run has ended.
    if (wine->has_own_prefix)
        set_variable("TMPDIR", folder, true);
    use_utf8();
    set_variable("WINEDEBUG", "-all,err+module", false); // That names a missing DLL.
    // Nothing offers a download, adds to the user's menus, or waits in a crash's dialog.
    set_variable("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=", false);
    // It stays for 3 seconds with no program, so that Wine starts once and not for each check.
    wine->has_started_server = run_wineserver("-p3");
    return try_game(game, failure);
}

void tw_wine_close(tw_wine *wine) {
    if (wine->has_own_prefix)
        run_wineserver("-k");
    if (wine->has_own_prefix || wine->has_started_server)
        run_wineserver("-w");
    if (wine->has_own_prefix)
        tw_unlock_folder(wine->lock);
}
