// Starts, waits for and ends the programs that serve a command, and says why one will not start.
#include "helper_process.h"
#include "base/memory.h"
#include "embedded.h"
#include "endings.h"
#include "host/os/files/files.h"
#include "host/os/this_process.h"
#include "sim/assets/assets.h"
#include <SDL3/SDL_platform.h>
#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <string.h>

enum {
    POLL_MS = 5,
    CLEARING_UP_MS = 20000,
};

bool tw_helper_wait(tw_process *helper, tw_readiness *is_ready, double limit_seconds) {
    while (!tw_signal_has_arrived() && helper->seconds < limit_seconds) {
        if (tw_process_poll(helper))
            return !is_ready;
        if (is_ready && is_ready(tw_process_text(helper)))
            return true;
        SDL_Delay(POLL_MS);
    }
    return false;
}

bool tw_helper_run(tw_process *process, const tw_process_desc *desc) {
    if (!tw_process_start(process, desc, NULL))
        return false;
    while (!tw_process_poll(process))
        SDL_Delay(POLL_MS);
    return tw_process_has_succeeded(process);
}

bool tw_helper_fail(const tw_process *helper, const char *name, tw_failure *failure) {
    // Our scripts say what went wrong in a line that starts so.
    const char *text = tw_process_text(helper), *mark = "tickwork: ", *own = strstr(text, mark);
    if (own) {
        own += strlen(mark);
        return tw_fail(failure, "%.*s", (int)strcspn(own, "\r\n"), own);
    }
    tw_buffer ending = {0};
    if (tw_process_is_running(helper))
        tw_buffer_print(&ending, "has not started in %.0f s", helper->seconds);
    else
        tw_process_describe_end(helper, &ending);
    tw_fail(failure, "%s %s%s%s", name, (const char *)ending.bytes, text[0] ? ":\n" : "", text);
    tw_buffer_free(&ending);
    return false;
}

void tw_helper_end(tw_process *helper) {
    if (tw_process_is_running(helper))
        SDL_KillProcess(helper->handle, false);
    for (int ms = 0; ms < CLEARING_UP_MS && !tw_process_poll(helper); ms += POLL_MS)
        SDL_Delay(POLL_MS);
    tw_process_free(helper);
}

static bool write_scripts(const char *folder, tw_failure *failure) {
    bool is_written = true;
    for (const tw_embedded_file *file = tw_node_files; is_written && file->name; file++) {
        char *path = tw_path_join(folder, file->name);
        is_written = tw_file_write(path, file->bytes, file->size, failure);
        tw_free(path);
    }
    return is_written;
}

bool tw_node_start(tw_process *node, const char *folder, const char *script,
                   const char *const *arguments, tw_failure *failure) {
    if (!write_scripts(folder, failure))
        return false;
    char *path = tw_path_join(folder, script);
    tw_process_desc desc = {.arguments = (const char *const[]){"node", path, NULL},
                            .more_arguments = (char *const *)arguments};
    tw_failure cause;
    bool is_started = tw_process_start(node, &desc, &cause);
    tw_free(path);
    return is_started || tw_fail(failure,
                                 "%s. This command needs Node.js 18 or later, which must be on the "
                                 "PATH (on Debian: apt install nodejs)",
                                 cause.text);
}

bool tw_check_web_folder(const char *folder, tw_failure *failure) {
    if (tw_file_kind_of(folder) != TW_FILE_FOLDER)
        return tw_fail(failure, "there is no folder %s", folder);
    char *page = tw_path_join(folder, "index.html");
    bool has_page = tw_file_exists(page);
    tw_free(page);
    return has_page ||
           tw_fail(failure,
                   "%s is not a web build: it has no index.html. A CMake build has a game's in "
                   "web/NAME, as in build-web/web/NAME",
                   folder);
}

void tw_explain_unstarted_game(const char *game, bool is_native_only, tw_failure *failure) {
    tw_file_kind kind = tw_file_kind_of(game);
    bool is_file = kind == TW_FILE_REGULAR, is_windows = strcmp(SDL_GetPlatform(), "Windows") == 0;
    bool is_foreign = is_file && !is_windows && tw_name_extension_in(game, ".exe");
    if (is_native_only && (kind == TW_FILE_FOLDER || is_foreign)) {
        tw_fail(failure, "%s is %s, and this command takes only native programs", game,
                is_foreign ? "for Windows" : "a folder");
    } else if (kind == TW_FILE_FOLDER) {
        tw_check_web_folder(game, failure);
    } else if (is_file && tw_name_extension_in(game, ".zip .gz .html .js .wasm .data")) {
        tw_fail(failure, "%s is not a program. Give the game's own%s, unpacked", game,
                is_native_only ? "" : ", or a web build's folder");
    } else if (is_file && !is_windows && tw_path_name(game) == game) {
        tw_fail(failure, "cannot run %s from the PATH. For the file here, write ./%s", game, game);
    } else if (is_file) {
        tw_failure cause = *failure;
        tw_fail(failure, "%s is not a program that may run here (%s)", game, cause.text);
    }
}
