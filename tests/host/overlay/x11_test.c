// Two real windows under Xvfb, which meet through the overlay and the clipboard. They have a
// network of their own, with only loopback, as a host listens on every interface.
#define _POSIX_C_SOURCE 200809L
#include "support/process.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct machine {
    const char *name;
    pid_t process;
    long window;
} machine;

static char in_network[96]; ///< Starts a command that runs there.

static int set_up(void **state) {
    if (enter_scratch_folder(state) != 0)
        return -1;
    // It stays outside, where it can see which displays are taken.
    start("xvfb", "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset");
    await(*last_line_of("xvfb.out"));
    char display[32];
    (void)snprintf(display, sizeof display, ":%s", last_line_of("xvfb.out"));
    setenv("DISPLAY", display, 1);
    start("openbox", "openbox --sm-disable --startup 'echo ready'");
    await(strcmp(last_line_of("openbox.out"), "ready") == 0);
    return 0;
}

static int tear_down(void **state) {
    print_message("%s", text_of("host.err"));
    print_message("%s", text_of("guest.err"));
    return leave_scratch_folder(state);
}

static void make_network(void) {
    bool is_root = geteuid() == 0 && run("unshare --net true") == 0;
    const char *unshare = is_root ? "unshare --net" : "unshare --net --map-root-user";
    if (run("%s true", unshare) != 0)
        skip();
    pid_t keeper = start(
        "network", "%s sh -c 'PATH=$PATH:/usr/sbin ip link set lo up && echo up && exec sleep 300'",
        unshare);
    await(*last_line_of("network.out"));
    (void)snprintf(in_network, sizeof in_network, "nsenter --target %d --net %s", (int)keeper,
                   is_root ? "" : "--user --preserve-credentials");
}

static const char *output_of(const machine *of) {
    char path[32];
    (void)snprintf(path, sizeof path, "%s.out", of->name);
    return text_of(path);
}

static int count_of(const machine *of, const char *part) {
    int count = 0;
    for (const char *at = output_of(of); (at = strstr(at, part)); at++)
        count++;
    return count;
}

static machine open_machine(const char *name, const char *flags) {
    machine opened = {name,
                      start(name, "%s " GAME " --size 320x180 --fps 30 %s", in_network, flags), 0};
    await(run("xdotool search --onlyvisible --all --pid %d --name probe", (int)opened.process) ==
          0);
    opened.window = strtol(text_of("run.out"), NULL, 10);
    return opened;
}

/// Waits for ten whole frames, by when it has dealt with all that came before.
static void settle(const machine *which) {
    int reports = count_of(which, "step ");
    await(count_of(which, "step ") >= reports + 2);
}

static void press(const machine *at, const char *keys) {
    assert_int_equal(run("xdotool windowactivate --sync %ld", at->window), 0);
    settle(at);
    assert_int_equal(run("xdotool key %s", keys), 0);
    settle(at);
}

static void one_window_hosts_and_another_pastes_plays_and_leaves(void **state) {
    make_network();
    machine host = open_machine("host", ""), guest = open_machine("guest", "");
    press(&host, "F2 Return");
    await(count_of(&host, "playing with 1") == 1);
    press(&host, "Return Escape"); // Copy the invitation, and close.
    press(&guest, "F2 ctrl+v Return");
    await(count_of(&host, "playing with 2") == 1 && count_of(&guest, "playing with 2") == 1);

    press(&guest, "space");
    await(count_of(&host, "pressed Space") > 0);
    press(&guest, "F2 w s Tab shift+Tab F2 x");
    await(count_of(&host, "pressed X") > 0);
    // Of all those keys, only the two that were pressed outside the panel have reached the rules.
    assert_int_equal(count_of(&host, "pressed"), 2);
    assert_int_equal(count_of(&host, "player 1 pressed"), 2);

    press(&guest, "F2 Up Up Return"); // Leave the match, which is the last button.
    await(count_of(&guest, "offline") == 2 && count_of(&host, "playing with 1") == 2);
    assert_int_equal(run("wmctrl -i -c %ld", guest.window), 0);
    assert_int_equal(run("wmctrl -i -c %ld", host.window), 0);
    assert_int_equal(finish(guest.process), 0);
    assert_int_equal(finish(host.process), 0);
}

static void
a_program_that_only_joined_outlasts_its_match_until_the_overlay_is_closed(void **state) {
    make_network();
    machine host = open_machine("host", "--host --invite-file invitation");
    await(*last_line_of("invitation"));
    machine guest = open_machine("guest", "--join \"$(cat invitation)\"");
    await(count_of(&guest, "playing with 2") == 1);
    assert_int_equal(run("wmctrl -i -c %ld", host.window), 0);
    assert_int_equal(finish(host.process), 0);

    await(count_of(&guest, "offline") == 1);
    for (int i = 0; i < 3; i++) // Over a second of frames, for which the overlay takes no key.
        settle(&guest);
    assert_int_equal(run("xdotool windowactivate --sync %ld", guest.window), 0);
    settle(&guest);
    assert_int_equal(run("xdotool key Escape"), 0);
    assert_int_equal(finish(guest.process), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(one_window_hosts_and_another_pastes_plays_and_leaves,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_program_that_only_joined_outlasts_its_match_until_the_overlay_is_closed, set_up,
            tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
