// Chooses how to start a game, and keeps what its checks share: a display, Wine or a browser.
#include "check/launcher.h"
#include "folder_tree.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include "sim/assets/assets.h"
#include <SDL3/SDL_platform.h>
#include <SDL3/SDL_stdinc.h>
#include <inttypes.h>
#include <string.h>
#include <tickwork/app.h>

enum {
    BROWSER_START_SECONDS = 300
};

const char *tw_environment_value(const char *name) {
    const char *value = SDL_GetEnvironmentVariable(SDL_GetEnvironment(), name);
    return value && value[0] ? value : NULL;
}

static bool runs_on(const char *system) {
    return strcmp(SDL_GetPlatform(), system) == 0;
}

bool tw_launcher_choose(tw_launcher *launcher, const char *game, const char *browser,
                        tw_failure *failure) {
    *launcher = (tw_launcher){.game = game, .browser = browser ? browser : "chromium"};
    if (browser && strcmp(browser, "chromium") != 0 && strcmp(browser, "firefox") != 0)
        return tw_fail(failure, "--browser is chromium or firefox, and not \"%s\"", browser);
    // A bare name may be a program on the PATH, and also that of its sources' folder.
    bool is_folder = tw_file_kind_of(game) == TW_FILE_FOLDER;
    bool is_path = tw_path_name(game) != game;
    if (browser || (is_folder && (is_path || tw_check_web_folder(game, NULL)))) {
        launcher->kind = TW_LAUNCH_BROWSER;
        return is_folder || !tw_file_exists(game)
                   ? tw_check_web_folder(game, failure)
                   : tw_fail(failure, "--browser needs a web build's folder, and %s is a file",
                             game);
    }
    if (!tw_name_extension_in(game, ".exe") || runs_on("Windows"))
        return true;
    launcher->kind = TW_LAUNCH_WINE;
    return tw_file_exists(game) || tw_fail(failure, "there is no file %s", game);
}

static void add_word(tw_launcher *launcher, const char *word) {
    *TW_PUSH(launcher->command) = tw_copy_string(word);
}

static bool start_display(tw_launcher *launcher, tw_failure *failure) {
    return runs_on("Windows") || runs_on("macOS") ||
           tw_display_start(&launcher->display, launcher->folder, failure);
}

static bool open_wine(tw_launcher *launcher, tw_failure *failure) {
    add_word(launcher, "wine");
    add_word(launcher, launcher->game);
    // All the programs of one prefix share a display, and the user may be running others.
    bool has_display = tw_environment_value("WINEPREFIX") && tw_environment_value("DISPLAY");
    return (has_display || start_display(launcher, failure)) &&
           tw_wine_open(&launcher->wine, launcher->game, launcher->folder, failure);
}

static bool is_browser_ready(const char *output) {
    return strstr(output, "ready\n") != NULL;
}

static bool open_browser(tw_launcher *launcher, uint32_t job_count, tw_failure *failure) {
    add_word(launcher, "node");
    *TW_PUSH(launcher->command) = tw_path_join(launcher->folder, "check_client.js");
    *TW_PUSH(launcher->command) = tw_path_join(launcher->folder, "address");

    char count[16];
    (void)snprintf(count, sizeof count, "%" PRIu32, job_count);
    const char *const arguments[] = {launcher->game, launcher->browser, count, NULL};
    bool needs_display = strcmp(launcher->browser, "firefox") == 0; // For WebGL, even if headless.
    return (!needs_display || start_display(launcher, failure)) &&
           tw_node_start(&launcher->server, launcher->folder, "check_server.js", arguments,
                         failure) &&
           (tw_helper_wait(&launcher->server, is_browser_ready, BROWSER_START_SECONDS) ||
            tw_helper_fail(&launcher->server, launcher->browser, failure));
}

bool tw_launcher_open(tw_launcher *launcher, uint32_t job_count, tw_failure *failure) {
    if (launcher->kind == TW_LAUNCH_NATIVE) {
        add_word(launcher, launcher->game);
        return true;
    }
    char *folder = tw_make_temporary_folder(failure);
    if (!folder)
        return false;
    launcher->folder = tw_file_real_path(folder); // The browser has another working folder.
    tw_free(folder);
    return launcher->kind == TW_LAUNCH_WINE ? open_wine(launcher, failure)
                                            : open_browser(launcher, job_count, failure);
}

bool tw_launcher_poll(tw_launcher *launcher, tw_failure *failure) {
    tw_process_poll(&launcher->display); // It would wait for ever on a full pipe.
    return launcher->kind != TW_LAUNCH_BROWSER || !tw_process_poll(&launcher->server) ||
           tw_helper_fail(&launcher->server, "the browser's server", failure);
}

bool tw_launcher_saw_crash(const tw_launcher *launcher, const tw_process *game) {
    return launcher->kind != TW_LAUNCH_NATIVE && game->end == TW_PROCESS_EXITED &&
           game->code > TW_EXIT_BAD_INPUT && strstr(tw_process_text(game), ": crashed with ");
}

void tw_launcher_close(tw_launcher *launcher) {
    tw_helper_end(&launcher->server);
    tw_wine_close(&launcher->wine);
    tw_helper_end(&launcher->display);
    if (launcher->folder)
        tw_remove_folder(launcher->folder);
    tw_free(launcher->folder);
    tw_paths_free(&launcher->command);
}
