// `tickwork rooms`: reads the flags, and has node/rooms.js run Mosquitto and coturn until a signal
// comes. The servers are that script's children, so they end even if this process is killed.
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

#define URL_MARK "ready: "

/// The script prints one line when both servers answer: the mark, the URL, a space and a summary.
static bool is_ready(const char *output) {
    const char *line = strstr(output, URL_MARK);
    return line && strchr(line, '\n');
}

static bool run(tw_process *node, tw_failure *failure) {
    if (tw_helper_wait(node, is_ready, START_SECONDS)) {
        const char *url = strstr(tw_process_text(node), URL_MARK) + strlen(URL_MARK);
        int length = (int)strcspn(url, " ");
        printf("%.*s\n", length, url);
        (void)fflush(stdout);
        const char *summary = url + length + 1;
        (void)fprintf(stderr, "%.*s\nHost with --rooms \"%.*s\". Ctrl+C ends it.\n",
                      (int)strcspn(summary, "\n"), summary, length, url);
        while (!tw_signal_has_arrived() && !tw_process_poll(node))
            SDL_Delay(POLL_MS);
    }
    return tw_signal_has_arrived() || tw_helper_fail(node, "the servers' script", failure);
}

/// Starts the script with each flag that has a value, as `--name=value`.
static bool start(tw_process *node, const char *folder, const tw_flag *flags, tw_failure *failure) {
    tw_paths words = {0};
    for (const tw_flag *flag = flags; flag->name; flag++) {
        tw_buffer word = {0};
        if (flag->text && *flag->text)
            tw_buffer_print(&word, "%s=%s", flag->name, *flag->text);
        else if (flag->count && *flag->count)
            tw_buffer_print(&word, "%s=%d", flag->name, *flag->count);
        else if (flag->seconds)
            tw_buffer_print(&word, "%s=%f", flag->name, *flag->seconds);
        else if (flag->is_given && *flag->is_given)
            tw_buffer_print(&word, "%s", flag->name);
        if (word.bytes)
            *TW_PUSH(words) = (char *)word.bytes;
    }
    *TW_PUSH(words) = NULL;
    bool is_started =
        tw_node_start(node, folder, "rooms.js", (const char *const *)words.items, failure);
    tw_paths_free(&words);
    return is_started;
}

tw_exit_status tw_rooms_command(int argc, char **argv) {
    const char *listen = NULL, *name = NULL, *public_address = NULL, *relay_range = NULL;
    const char *certificate = NULL, *key = NULL;
    int port = 0, mqtt_port = 0, relay_port = 0;
    bool has_no_tls = false;
    double credential_seconds = 3600;
    const tw_flag flags[] = {
        {"--listen", "ADDRESS", "an IPv4 address of this machine; default: 127.0.0.1",
         .text = &listen},
        {"--name", "HOST", "the name by which players reach it; default: its address",
         .text = &name},
        {"--nat", "ADDRESS", "its public address, if that is mapped to the one it listens on",
         .text = &public_address},
        {"--cert", "FILE", "the TLS certificate for that name, with its chain, as PEM",
         .text = &certificate},
        {"--key", "FILE", "the certificate's private key, as PEM", .text = &key},
        {"--no-tls", NULL, "listen beyond loopback with no certificate, as on a LAN",
         .is_given = &has_no_tls},
        {"--port", "N", "for browsers; default: 8884", .count = &port, .most = UINT16_MAX},
        {"--mqtt-port", "N", "for desktops; default: 8883, or 1883 with no TLS",
         .count = &mqtt_port, .most = UINT16_MAX},
        {"--relay-port", "N", "for the relay; default: 3478", .count = &relay_port,
         .most = UINT16_MAX},
        {"--relay-range", "A-B", "the UDP ports that it relays from; default: 49152-65535",
         .text = &relay_range},
        {"--expiry", "TIME", "how long relay credentials last; default: 1h",
         .seconds = &credential_seconds},
        {0},
    };
    tw_command_desc desc = {
        .about = "Runs Mosquitto and coturn, through which players meet, and prints the URL for a\n"
                 "game's --rooms. They serve this machine alone, unless --listen says otherwise.",
        .runs_no_game = true,
        .flags = flags,
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;

    tw_failure failure;
    char *folder = tw_make_temporary_folder(&failure);
    tw_process node = {0};
    bool is_fine = folder && start(&node, folder, flags, &failure) && run(&node, &failure);
    tw_helper_end(&node);
    if (folder)
        tw_remove_folder(folder);
    tw_free(folder);
    return is_fine ? TW_EXIT_OK : tw_refuse("%s", failure.text);
}
