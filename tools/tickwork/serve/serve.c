// `tickwork serve`: has Node serve a web build on loopback, until a signal comes.
#include "command_line.h"
#include "folder_tree.h"
#include "helper_process.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_timer.h>
#include <string.h>

enum {
    START_SECONDS = 120,
    POLL_MS = 50,
};

/// It is all that serve.js prints when it has started.
static bool is_address(const char *output) {
    const char *address = strstr(output, "http://127.0.0.1:");
    return address && strchr(address, '\n');
}

static bool serve(tw_process *node, const char *folder, tw_failure *failure) {
    if (tw_helper_wait(node, is_address, START_SECONDS)) {
        (void)fputs(strstr(tw_process_text(node), "http://127.0.0.1:"), stdout);
        (void)fflush(stdout);
        (void)fprintf(stderr, "Serving %s to this machine alone. Ctrl+C ends it.\n", folder);
        while (!tw_signal_has_arrived() && !tw_process_poll(node))
            SDL_Delay(POLL_MS);
    }
    return tw_signal_has_arrived() || tw_helper_fail(node, "the server", failure);
}

tw_exit_status tw_serve_command(int argc, char **argv) {
    int port = 0;
    const tw_flag flags[] = {
        {"--port", "N", "default: a free one, and for one folder the same if it can be",
         .count = &port, .most = UINT16_MAX},
        {0},
    };
    tw_command_desc desc = {
        .operands = {"FOLDER"},
        .about = "Serves a web build on loopback, and prints its address.",
        .flags = flags,
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;
    if (line.game_arguments[0])
        return tw_refuse("serve takes no arguments for the game: its page gives those");

    const char *folder = line.operands[0];
    tw_failure failure;
    char *scripts =
        tw_check_web_folder(folder, &failure) ? tw_make_temporary_folder(&failure) : NULL;
    char port_text[16];
    (void)snprintf(port_text, sizeof port_text, "%d", port);
    tw_process node = {0};
    bool is_fine = scripts &&
                   tw_node_start(&node, scripts, "serve.js",
                                 (const char *const[]){folder, port_text, NULL}, &failure) &&
                   serve(&node, folder, &failure);
    tw_helper_end(&node);
    if (scripts)
        tw_remove_folder(scripts);
    tw_free(scripts);
    return is_fine ? TW_EXIT_OK : tw_refuse("%s", failure.text);
}
