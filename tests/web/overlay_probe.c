// The game under the overlay, in tests of a browser and of real windows. It prints what its match
// is doing and the input that its rules get, a line for each change.
//
// C copies the invitation. With the argument `pretend`, its transport reaches nobody: it hosts at
// once, and prints each invitation that it is asked to join.
#include <stdio.h>
#include <string.h>
#include <tickwork/online.h>
#include <tickwork/tickwork.h>

// ---- The transport that pretends ---------------------------------------------------------------

static bool owes_invitation;

static bool host(void *user, tw_failure *failure) {
    return owes_invitation = true;
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    printf("join %s\n", invitation);
    (void)snprintf(failure->text, sizeof failure->text, "Nobody is there.");
    return false;
}

static bool next_event(void *user, int64_t now_ns, tw_transport_event *event) {
    if (!owes_invitation)
        return false;
    owes_invitation = false;
    *event = (tw_transport_event){.kind = TW_TRANSPORT_HOSTING, .text = "pretended-invitation"};
    return true;
}

static void lose_packet(void *user, tw_link link, const uint8_t *bytes, size_t size) {}
static void drop_link(void *user, tw_link link) {}
static void close_all(void *user) {}

static const tw_transport pretending = {.host = host,
                                        .join = join,
                                        .poll = next_event,
                                        .send = lose_packet,
                                        .drop = drop_link,
                                        .close = close_all};

// ---- The game ----------------------------------------------------------------------------------

static void enter(tw_world *world) {
    tw_set_max_players(2);
}

static void probe(tw_world *world) {
    (void)tw_movement(0); // For a stick on a touch screen.
    for (int player = 0; player < 2; player++) {
        for (tw_control control = TW_KEY_A; control < TW_PAD_SOUTH; control++)
            if ((tw_is_key(control) && tw_player_key_pressed(player, control)) ||
                (tw_is_mouse_button(control) && tw_player_mouse_pressed(player, control)))
                printf("player %d pressed %s\n", player, tw_control_name(control));
        if (tw_player_typed_text(player)[0])
            printf("player %d typed %s\n", player, tw_player_typed_text(player));
    }
    if (tw_key_pressed(TW_KEY_C))
        tw_copy_invitation();
}

static void report(const tw_game *game) {
    static const char *const phases[] = {"offline", "connecting", "waiting", "playing",
                                         "reconnecting"};
    static char last[64];
    static int frames;
    char line[sizeof last];
    const tw_match_status *status = tw_match_now();
    (void)snprintf(line, sizeof line, "%s with %d", phases[status->phase], status->machine_count);
    if (strcmp(line, last) != 0)
        puts(memcpy(last, line, sizeof last));
    if (++frames % 10 == 0)
        printf("step %d\n", (int)tw_time()->step);
    (void)fflush(stdout);
}

int main(int argc, char **argv) {
    bool pretends = strcmp(argv[argc - 1], "pretend") == 0;
    return tw_run(
        &(tw_game_desc){.title = "Overlay probe",
                        .scene = &(tw_scene_desc){.enter = enter, .systems = TW_SYSTEMS(probe)},
                        .begin_frame = report,
                        .online.transport = pretends ? &pretending : NULL},
        argc, argv);
}
