// The overlay over a game, worked through SDL's events as a person would, with made-up statuses.
#include "host/overlay/clipboard.h"
#include "host/overlay/internal.h"
#include "host/platform/devices.h"
#include "sim/game/game.h"
#include "sim/ui/interface.h"
#include "support/test.h"
#include <SDL3/SDL.h>
#include <stdio.h>

#define SECRET "tickwork:5ec2e75ec2e7"

/// What the game's rules have seen.
static struct {
    int presses;
    bool is_moving, has_focus;
    size_t typed;
    tw_vec2 pointer;
} seen;

static tw_run_state run;
static tw_devices *devices;
static tw_overlay *overlay;
static tw_match_status status;
static tw_overlay_display display;
static char calls[2048];
static int64_t now_ns;
static bool is_drawn;

static void watch_input(tw_world *world) {
    seen.presses += tw_pressed_control(0) != TW_NO_CONTROL || tw_touch(0).pressed;
    seen.is_moving = tw_held(0, "up");
    seen.has_focus = tw_viewport().has_focus;
    seen.typed += strlen(tw_typed_text());
    seen.pointer = tw_pointer().position;
}

static const tw_scene_desc scene = {.systems = TW_SYSTEMS(watch_input)};

static void note(const char *call, const char *argument) {
    size_t length = strlen(calls);
    (void)snprintf(calls + length, sizeof calls - length, "%s(%s)", call, argument);
}

// clang-format off
static void host(void *user) { note("host", ""); }
static void join(void *user, const char *invitation) { note("join", invitation); }
static void watch(void *user, const char *invitation) { note("watch", invitation); }
static void leave(void *user) { note("leave", ""); }
static void copy(void *user) { tw_clipboard_set(status.invitation); }
static void quit(void *user) { note("quit", ""); }
// clang-format on

static void frames(int count) {
    for (int i = 0; i < count; i++) {
        tw_devices_update(devices);
        tw_game_step(run.game);
        is_drawn = tw_overlay_update(overlay, display, now_ns += 16666667);
        assert_int_equal(overlay->ui ? tw_game_error_count(overlay->ui) : 0, 0);
    }
}

static void begin(bool is_only_guest) {
    memset(&seen, 0, sizeof seen);
    calls[0] = '\0';
    status = (tw_match_status){.phase = is_only_guest ? TW_MATCH_CONNECTING : TW_MATCH_OFFLINE};
    display = (tw_overlay_display){.density = 1};
    run = (tw_run_state){.game = tw_game_create(&(tw_game_desc){.scene = &scene}, NULL, NULL),
                         .width_px = 1280,
                         .height_px = 720};
    devices = tw_devices_create(run.game, NULL);
    tw_devices_set_filter(devices, &run.filter);
    overlay = tw_overlay_create(&(tw_overlay_desc){
        &run, &status, {NULL, host, join, watch, leave, copy, is_only_guest ? quit : NULL}});
    frames(1);
}

static int tear_down(void **state) {
    tw_overlay_destroy(overlay);
    tw_devices_destroy(devices);
    tw_game_destroy(run.game);
    return 0;
}

// ---- A person ----------------------------------------------------------------------------------

static void send_event(SDL_Event event) {
    tw_devices_translate(
        devices, &event,
        &(tw_window_size){run.width_px, run.height_px, run.width_px, run.height_px});
}

static void set_key(SDL_Scancode key, bool is_down) {
    send_event((SDL_Event){.key = {.type = is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                                   .scancode = key,
                                   .down = is_down}});
}

static void tap_key(SDL_Scancode key) {
    set_key(key, true);
    set_key(key, false);
}

static void type(const char *text) {
    send_event((SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
}

static void paste(const char *text) {
    assert_true(SDL_SetClipboardText(text));
    set_key(SDL_SCANCODE_LCTRL, true);
    tap_key(SDL_SCANCODE_V);
    set_key(SDL_SCANCODE_LCTRL, false);
}

static void set_pad(uint64_t device, tw_control control, float value) {
    tw_input_event event = {TW_INPUT_CONTROL, control, .device = device, .value = value};
    if (!tw_filter_takes(&run.filter, &event))
        tw_game_post(run.game, &event);
}

/// The first widget whose label or text holds `text`; or one with no label.
static tw_shown_widget find(const char *text) {
    tw_shown_widget found = {0};
    const tw_shown_widget *widgets;
    tw_game_select(overlay->ui);
    for (int i = tw_shown_widgets(tw_game_scene(overlay->ui), &widgets); i-- > 0;)
        if (strstr(widgets[i].label, text) || strstr(widgets[i].detail, text))
            found = widgets[i];
    tw_game_select(NULL);
    return found;
}

static bool shows(const char *text) {
    frames(1);
    return is_drawn && find(text).label;
}

static tw_vec2 middle_px(const char *label) {
    assert_true(shows(label));
    tw_rect rect = find(label).rect;
    return tw_vec2_scale(tw_xy(rect.x + rect.width / 2, rect.y + rect.height / 2), overlay->scale);
}

static void click(const char *label) {
    tw_vec2 at = middle_px(label);
    for (int down = 1; down >= 0; down--)
        send_event((SDL_Event){
            .button = {.type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                       .button = SDL_BUTTON_LEFT,
                       .down = down,
                       .x = at.x,
                       .y = at.y}});
}

static void touch(const char *label) {
    tw_vec2 at = middle_px(label);
    for (int down = 1; down >= 0; down--)
        send_event(
            (SDL_Event){.tfinger = {.type = down ? SDL_EVENT_FINGER_DOWN : SDL_EVENT_FINGER_UP,
                                    .x = at.x / (float)run.width_px,
                                    .y = at.y / (float)run.height_px}});
}

static void be_in_a_match(void) {
    status = (tw_match_status){
        .phase = TW_MATCH_PLAYING,
        .invitation = SECRET,
        .machine_count = 5,
        .machines = {{.players = 1, .is_host = true},
                     {.players = 2 | 4, .is_local = true, .ping_ms = 48},
                     {.players = 8, .is_silent = true},
                     {.waits_for_seat = true, .ping_ms = 150},
                     {.ping_ms = 7}},
    };
}

// ---- Tests -------------------------------------------------------------------------------------

static void after_its_hint_it_draws_nothing_and_the_game_has_all_input(void **state) {
    begin(false);
    assert_true(shows("press F2"));
    tap_key(SDL_SCANCODE_RETURN);
    type("hello");
    click("press F2");
    frames(6 * 60);
    assert_false(is_drawn);
    assert_int_equal(seen.typed, 5);
    assert_true(seen.presses > 0 && seen.pointer.y > 150);
    uint64_t steps = tw_steps_run(overlay->ui);
    frames(10);
    assert_int_equal(tw_steps_run(overlay->ui), steps);
    assert_string_equal(calls, "");
}

static void nothing_done_in_the_panel_reaches_the_game(void **state) {
    begin(false);
    tap_key(SDL_SCANCODE_F2);
    tap_key(SDL_SCANCODE_DOWN);
    tap_key(SDL_SCANCODE_RETURN);
    assert_true(run.filter.is_modal && run.filter.wants_text);
    type(" typed-invitationx");
    tap_key(SDL_SCANCODE_BACKSPACE);
    tap_key(SDL_SCANCODE_RETURN);
    touch("Watch");
    click("Host a match");
    tap_key(SDL_SCANCODE_ESCAPE);
    frames(5);
    assert_string_equal(calls, "join(typed-invitation)watch(typed-invitation)host()");
    assert_false(run.filter.is_modal || run.filter.wants_text);
    assert_int_equal(seen.presses, 0);
    assert_int_equal(seen.typed, 0);
    assert_vec2_near(seen.pointer, 0, 0, 0);
}

static void no_key_is_left_stuck_and_the_focus_gets_through(void **state) {
    begin(false);
    set_key(SDL_SCANCODE_W, true);
    frames(1);
    assert_true(seen.is_moving);
    tap_key(SDL_SCANCODE_F2);
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_GAINED});
    frames(1);
    assert_false(seen.is_moving);
    set_key(SDL_SCANCODE_W, false);
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST});
    frames(1);
    assert_false(seen.has_focus);
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_GAINED});

    // The devices press again what is down after a stall, which is no new press.
    seen.presses = 0;
    set_key(SDL_SCANCODE_UP, true);
    set_key(SDL_SCANCODE_F2, true);
    set_key(SDL_SCANCODE_UP, true);
    set_key(SDL_SCANCODE_F2, true);
    frames(2);
    assert_false(overlay->is_open || seen.is_moving || seen.presses);
    set_key(SDL_SCANCODE_UP, false);
    set_key(SDL_SCANCODE_UP, true);
    frames(1);
    assert_true(seen.is_moving && seen.has_focus);
}

static void escape_ends_typing_before_it_closes_the_panel(void **state) {
    begin(false);
    tap_key(SDL_SCANCODE_F2);
    tap_key(SDL_SCANCODE_DOWN);
    tap_key(SDL_SCANCODE_RETURN);
    tap_key(SDL_SCANCODE_ESCAPE);
    assert_true(overlay->is_open && !run.filter.wants_text);
    tap_key(SDL_SCANCODE_ESCAPE);
    assert_false(overlay->is_open);
}

static void the_longest_invitation_is_pasted_whole_and_not_shown(void **state) {
    begin(false);
    char invitation[512] = SECRET, text[600];
    memset(invitation + strlen(SECRET), 'x', 511 - strlen(SECRET));
    (void)snprintf(text, sizeof text, "  %.70s\r\n%s \n", invitation, invitation + 70);
    tap_key(SDL_SCANCODE_F2);
    paste(text);
    assert_false(shows(SECRET));
    tap_key(SDL_SCANCODE_RETURN);
    (void)snprintf(text, sizeof text, "join(%s)", invitation);
    assert_string_equal(calls, text);

    status.phase = TW_MATCH_CONNECTING;
    assert_true(shows("Connecting...") && overlay->is_open);
    status = (tw_match_status){.message = "Nobody answered."};
    assert_true(shows("Nobody answered."));
    click("Edit");
    assert_true(shows(SECRET));
    click("Join");
    be_in_a_match();
    assert_true(shows("You are players 2 and 3") && !overlay->is_open);
}

static void a_paste_that_is_no_invitation_says_why(void **state) {
    begin(false);
    char text[5000] = "";
    tap_key(SDL_SCANCODE_F2);
    paste(" \n");
    assert_true(shows("Nothing came from the clipboard"));
    for (size_t length = 512; length < sizeof text; length *= 8) {
        paste(memset(text, 'x', length));
        assert_true(shows("too long"));
    }
    click("Join");
    assert_string_equal(calls, "");
    assert_true(SDL_SetClipboardText(SECRET));
    click("Paste");
    assert_false(shows("too long"));
    click("Watch");
    assert_string_equal(calls, "watch(" SECRET ")");
}

static void the_invitation_is_copied_unseen_and_shown_only_on_request(void **state) {
    begin(false);
    assert_true(SDL_SetClipboardText("something else"));
    tap_key(SDL_SCANCODE_F2);
    tap_key(SDL_SCANCODE_RETURN);
    assert_string_equal(calls, "host()");
    be_in_a_match();
    frames(1);
    tap_key(SDL_SCANCODE_RETURN);
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, SECRET);
    SDL_free(copied);
    assert_true(shows("Copied") && !shows(SECRET));
    click("Show");
    assert_true(shows(SECRET));
    tap_key(SDL_SCANCODE_F2);
    tap_key(SDL_SCANCODE_F2);
    assert_false(shows(SECRET));
    click("Leave the match");
    assert_string_equal(calls, "host()leave()");
}

static int SDLCALL copy_secret(void *user) {
    tw_clipboard_set(SECRET);
    return 0;
}

static void another_threads_copy_waits_for_the_main_one(void **state) {
    begin(false);
    assert_true(SDL_ClearClipboardData());
    SDL_WaitThread(SDL_CreateThread(copy_secret, "copier", NULL), NULL);
    assert_false(SDL_HasClipboardText());
    SDL_PumpEvents();
    assert_true(SDL_HasClipboardText());
}

static void it_lists_who_is_here(void **state) {
    begin(false);
    be_in_a_match();
    tap_key(SDL_SCANCODE_F2);
    const char *const rows[][2] = {{"Players 2 and 3 (you)", "48 ms"},
                                   {"Player 4", "reconnecting"},
                                   {"Waiting for a seat", "150 ms"},
                                   {"Spectator", "7 ms"}};
    assert_true(shows("Player 1 (host)"));
    for (int i = 0; i < TW_COUNT(rows); i++)
        assert_near(middle_px(rows[i][0]).y, middle_px(rows[i][1]).y, 0);
}

static void a_message_is_never_markup(void **state) {
    begin(false);
    status = (tw_match_status){.message = "[size=900][image=x.png]%s%n\xff"};
    assert_true(shows("[size=900][image=x.png]%s%n"));
    tap_key(SDL_SCANCODE_F2);
    assert_true(shows("[size=900][image=x.png]%s%n") && shows("Host a match"));
}

static void one_pad_opens_it_by_clicking_both_sticks(void **state) {
    begin(false);
    set_pad(1, TW_PAD_LEFT_STICK, 1);
    set_pad(2, TW_PAD_RIGHT_STICK, 1);
    assert_false(overlay->is_open);
    set_pad(2, TW_PAD_LEFT_STICK, 1);
    frames(3);
    seen.presses = 0;
    set_pad(2, TW_PAD_SOUTH, 1);
    assert_string_equal(calls, "host()");
    set_pad(2, TW_PAD_EAST, 1);
    frames(2);
    assert_false(overlay->is_open || seen.presses);
}

static void a_run_that_only_joined_says_why_it_is_over_and_then_quits(void **state) {
    begin(true);
    be_in_a_match();
    frames(1);
    status = (tw_match_status){.message = "The host has left."};
    assert_true(shows("The host has left.") && shows("Quit") && !shows("Host a match"));
    tap_key(SDL_SCANCODE_SPACE); // The player is still jumping.
    frames(70);
    assert_string_equal(calls, "");
    tap_key(SDL_SCANCODE_SPACE);
    assert_string_equal(calls, "quit()");
}

static void assert_in_window(const char *label) {
    assert_true(shows(label));
    tw_rect rect = find(label).rect;
    assert_true(rect.x >= 0 && (rect.x + rect.width) * overlay->scale <= (float)run.width_px);
    assert_true(rect.y >= 0 && (rect.y + rect.height) * overlay->scale <= (float)run.height_px);
    assert_true(rect.height * overlay->scale / display.density >= 12);
}

static void the_fullest_panel_fits_every_screen(void **state) {
    begin(false);
    be_in_a_match();
    status.machine_count = TW_MAX_MACHINES;
    memset(status.invitation, 'W', sizeof status.invitation - 1);
    tap_key(SDL_SCANCODE_F2);
    click("Show");
    const int screens[][3] = {{320, 180, 1},   {180, 320, 1},   {1281, 721, 1},
                              {3840, 2160, 2}, {1170, 2532, 3}, {2532, 1170, 3}};
    for (int i = 0; i < TW_COUNT(screens); i++) {
        run.width_px = screens[i][0];
        run.height_px = screens[i][1];
        display.density = (float)screens[i][2];
        assert_in_window("Close");
        assert_in_window("Hide");
        assert_in_window("WWWW");
        assert_in_window("Leave the match");
    }
}

static int start_sdl(void **state) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    return SDL_Init(SDL_INIT_VIDEO) ? 0 : -1;
}

static int stop_sdl(void **state) {
    SDL_Quit();
    return 0;
}

int main(void) {
#define TEST(name) cmocka_unit_test_teardown(name, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(after_its_hint_it_draws_nothing_and_the_game_has_all_input),
        TEST(nothing_done_in_the_panel_reaches_the_game),
        TEST(no_key_is_left_stuck_and_the_focus_gets_through),
        TEST(escape_ends_typing_before_it_closes_the_panel),
        TEST(the_longest_invitation_is_pasted_whole_and_not_shown),
        TEST(a_paste_that_is_no_invitation_says_why),
        TEST(the_invitation_is_copied_unseen_and_shown_only_on_request),
        TEST(another_threads_copy_waits_for_the_main_one),
        TEST(it_lists_who_is_here),
        TEST(a_message_is_never_markup),
        TEST(one_pad_opens_it_by_clicking_both_sticks),
        TEST(a_run_that_only_joined_says_why_it_is_over_and_then_quits),
        TEST(the_fullest_panel_fits_every_screen),
    };
    return cmocka_run_group_tests(tests, start_sdl, stop_sdl);
}
