// The game of the browser tests. It prints all the input that it gets, a line for each change.
//
// Keys: T turns text on, F switches fullscreen, R rumbles, M switches motion sensors, N pauses, Q
// quits, and C does in a second what the first argument says, which otherwise happens in step 3.
// Arguments, beside the endings below: `later` waits for C, `hidden` keeps time, `two` has room for
// two players, `menu` puts two buttons under the stick, `decline` wants no on-screen controls,
// `idle` reads no action, `crouch` binds Ctrl and F5, `aim` has a right stick, and `thumb` a third
// button under the thumb.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>

typedef struct {
    tw_vec2 movement;
    float trigger, tilt;
    int ending_step;
    bool has_sensors, has_focus, is_fullscreen;
} Seen;
TW_COMPONENT(Seen, movement, trigger, tilt, ending_step, has_sensors, has_focus, is_fullscreen);

static bool has(const char *argument) {
    for (int i = 0; tw_argument(i); i++)
        if (strcmp(tw_argument(i), argument) == 0)
            return true;
    return false;
}

// ---- Endings -----------------------------------------------------------------------------------

// NOLINTBEGIN(misc-no-recursion, clang-analyzer-*): each is meant to go wrong.
static volatile int zero;

static int descend(int depth) {
    volatile char frame[64 << 10];
    frame[zero] = (char)depth;
    return depth == 0 ? 0 : descend(depth - 1) + frame[zero];
}

static int recurse(int depth) {
    return zero ? 0 : recurse(depth + 1) % (depth + zero);
}

static void end_as_asked(tw_world *world) {
    void *(*volatile fill)(void *, int, size_t) = memset;
    char *volatile nowhere = NULL;
    if (has("crash"))
        abort();
    if (has("null"))
        printf("%d\n", tw_get(world, tw_spawn(world, TW(tw_age)), Seen)->ending_step);
    if (has("null-fill"))
        fill(nowhere, 1, 16);
    if (has("divide"))
        printf("%d\n", (int)tw_time()->step / zero);
    if (has("deep"))
        printf("came back from %d\n", descend(100) ? 100 : 0); // 6.4 MiB.
    if (has("overflow"))
        printf("%d\n", descend(200));
    if (has("recurse"))
        printf("%d\n", recurse(1));
    if (has("memory"))
        (void)tw_scratch(char, 2047 << 20); // A module has 2 GiB in all.
    while (has("hang"))
        zero = 0;
    if (has("quit"))
        tw_quit();
}
// NOLINTEND(misc-no-recursion, clang-analyzer-*)

// ---- Reporting ---------------------------------------------------------------------------------

static void report_edges(const char *name, bool pressed, bool released) {
    if (pressed)
        printf("%s down\n", name);
    if (released)
        printf("%s up\n", name);
}

static void report_controls(Seen *seen) {
    for (tw_control control = TW_KEY_A; control < TW_CONTROL_LIMIT; control++) {
        const char *name = tw_control_name(control);
        if (tw_is_key(control))
            report_edges(name, tw_key_pressed(control), tw_key_released(control));
        if (tw_is_mouse_button(control) && !has("idle"))
            report_edges(name, tw_mouse_pressed(control), tw_mouse_released(control));
        for (int player = 0; player < 2 && tw_is_pad_control(control); player++)
            report_edges(tw_format("%d %s", player, name), tw_pad_pressed(player, control),
                         tw_pad_released(player, control));
    }
    float trigger = tw_pad_strength(0, TW_PAD_RIGHT_TRIGGER), tilt = tw_motion(0).acceleration[0];
    if (trigger != seen->trigger)
        printf("trigger %.1f\n", (double)trigger);
    if (tilt != seen->tilt)
        printf("tilt %.1f spin %.2f\n", (double)tilt, (double)tw_motion(0).spin[2]);
    seen->trigger = trigger;
    seen->tilt = tilt;
    if (*tw_typed_text())
        printf("text %s\n", tw_typed_text());
}

static void report_screen(Seen *seen) {
    tw_pointer_state pointer = tw_pointer();
    if (tw_length(pointer.motion) > 0 || tw_mouse_pressed(TW_MOUSE_LEFT))
        printf("pointer %.0f %.0f\n", (double)pointer.position.x, (double)pointer.position.y);
    if (tw_length(pointer.wheel) > 0)
        printf("wheel %.1f %.1f\n", (double)pointer.wheel.x, (double)pointer.wheel.y);
    for (int finger = 0; finger < TW_MAX_TOUCHES; finger++) {
        tw_touch_state touch = tw_touch(finger);
        report_edges(tw_format("finger %d at %.0f %.0f", finger, (double)touch.position.x,
                               (double)touch.position.y),
                     touch.pressed, touch.released);
    }
    tw_viewport_state now = tw_viewport();
    if (now.has_focus != seen->has_focus)
        printf("focus %d\n", now.has_focus);
    if (now.is_fullscreen != seen->is_fullscreen)
        printf("fullscreen %d\n", now.is_fullscreen);
    seen->has_focus = now.has_focus;
    seen->is_fullscreen = now.is_fullscreen;
    TW_READ(tw_game_world(), tw_system_pause, pause)
        printf("system pause %d\n", pause->is_paused);
}

static void report_actions(Seen *seen) {
    static const char *const buttons[] = {"jump", "air_dash", "pause"};
    for (int i = 0; i < TW_COUNT(buttons); i++)
        report_edges(buttons[i], tw_pressed(0, buttons[i]), tw_released(0, buttons[i]));
    tw_vec2 movement = tw_movement(0);
    if (movement.x != seen->movement.x || movement.y != seen->movement.y)
        printf("movement %.1f %.1f\n", (double)movement.x, (double)movement.y);
    seen->movement = movement;
}

static void obey_keys(Seen *seen) {
    if (tw_key_pressed(TW_KEY_T))
        tw_set_text_input(true);
    if (tw_key_pressed(TW_KEY_F))
        tw_set_fullscreen(!tw_viewport().is_fullscreen);
    if (tw_key_pressed(TW_KEY_R))
        tw_rumble(0, 1, 0.5f, 0.25f);
    if (tw_key_pressed(TW_KEY_M))
        tw_set_motion_sensors(seen->has_sensors = !seen->has_sensors);
    if (tw_key_pressed(TW_KEY_C))
        seen->ending_step = (int)tw_time()->step + 60;
    if (tw_key_pressed(TW_KEY_Q))
        tw_quit();
}

static void probe(tw_world *world) {
    Seen *seen = tw_single(world, Seen);
    report_controls(seen);
    report_screen(seen);
    if (!has("idle") && !tw_is_paused(world))
        report_actions(seen);
    TW_READ(world, tw_clicked, click)
        puts("sprite tapped");
    if (tw_key_pressed(TW_KEY_N))
        tw_set_paused(world, true);
    obey_keys(seen);
    int step = (int)tw_time()->step;
    if (step % 10 == 0)
        printf("step %d\n", step);
    if (step == seen->ending_step)
        end_as_asked(world);
}

// ---- The game ----------------------------------------------------------------------------------

static void enter(tw_world *world) {
    tw_spawn(world, TW(Seen, .has_focus = true, .ending_step = has("later") ? 0 : 3));
    tw_set_runs_while_hidden(has("hidden"));
    if (has("menu"))
        tw_spawn_button(world, TW(tw_transform, .position = {55, 128}),
                        TW(tw_touchable, .size = {10, 10}));
    if (has("two"))
        tw_set_max_players(2);
    if (has("crouch")) {
        tw_rebind(0, "air_dash", TW_BINDING_KEY, TW_KEY_LEFT_CTRL);
        tw_rebind(0, "air_dash", TW_BINDING_KEY + 1, TW_KEY_F5);
    }
}

static void view(tw_world *world) {
    if (has("menu") && tw_button("Map", .anchor = TW_BOTTOM_LEFT, .offset = {10, -10}, .width = 20,
                                 .height = 20, .no_focus = true))
        puts("menu tapped");
    if (has("menu") && tw_is_paused(world) && tw_button("Resume", .first_focus = true))
        tw_set_paused(world, false);
}

static void count_frame(const tw_game *game) {
    if (tw_frame_time()->frame % 10 == 0)
        printf("frame %d\n", (int)tw_frame_time()->frame);
}

static void closing(const tw_game *game) {
    puts("closing");
}

static void leave(tw_world *world) {
    puts("exit hook");
}

int main(int argc, char **argv) {
    // The scene is on main's stack, as in most games.
    tw_scene_desc scene = {.enter = enter,
                           .exit = leave,
                           .systems = TW_SYSTEMS((probe, .while_paused = true)),
                           .view = view};
    const char *last = argv[argc - 1];
    const tw_action_desc *plain = TW_ACTIONS(TW_ACTION("air_dash", TW_KEY_E));
    const tw_action_desc *aim = TW_ACTIONS(TW_ACTION("air_dash", TW_PAD_RIGHT_STICK_UP));
    const tw_action_desc *thumb =
        TW_ACTIONS(TW_ACTION("air_dash", TW_KEY_E), TW_ACTION("pause", TW_KEY_P, TW_PAD_NORTH));
    const tw_action_desc *actions = !strcmp(last, "aim")     ? aim
                                    : !strcmp(last, "thumb") ? thumb
                                                             : plain;
    return tw_run(&(tw_game_desc){.title = "Probe",
                                  .scene = &scene,
                                  .screen = {.width = 320, .height = 180, .scaling = TW_SCALE_FIT},
                                  .actions = actions,
                                  .begin_frame = count_frame,
                                  .saves.closing = closing,
                                  .no_touch_controls = strcmp(last, "decline") == 0},
                  argc, argv);
}
