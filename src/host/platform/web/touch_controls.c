// Chooses the on-screen controls. Every game has the default actions, wanted or not, so it offers
// those that the game has read since its state, scene or pause last changed. An action's place on a
// pad says what it is on the screen. A press is posted as that action, and so is ordinary input.
#include "host/platform/web/browser.h"
#include "host/platform/web/web_devices.h"
#include "sim/game/game.h"
#include "sim/input/input.h"
#include "sim/ui/interface.h"
#include <assert.h>
#include <string.h>
#include <tickwork/components/pointing.h>

enum {
    RIGHT_CLICK = TW_MAX_ACTIONS ///< No action; see touch_controls.js.
};

/// Where the player is in the game.
typedef struct situation {
    const char *state;
    uint64_t scene;
    bool is_paused;
} situation;

static struct {
    tw_game *game;
    situation situation;
    tw_input_reads shown;
    uint64_t changed_at; ///< The step after which the situation last changed.
} controls;

void tw_touch_controls_open(tw_game *game) {
    controls.game = game;
}

static const tw_action_table *actions(void) {
    return tw_input_action_table(tw_game_input(controls.game));
}

static const tw_world *top_world(void) {
    const tw_world *top = NULL;
    for (tw_heard_world heard = {0}; tw_next_heard_world(controls.game, &heard);)
        top = heard.world;
    return top;
}

/// Which way of which stick it is, or -1.
static int stick_role(int action) {
    static const char *const ways[] = {"left", "right", "up", "down"};
    for (int way = 0; way < TW_COUNT(ways); way++)
        if (strcmp(actions()->names[action], ways[way]) == 0)
            return TW_ROLE_LEFT_STICK + way;
    _Static_assert(TW_PAD_RIGHT_STICK_LEFT - TW_PAD_LEFT_STICK_LEFT == TW_ROLE_RIGHT_STICK,
                   "the roles are in the controls' order");
    for (int slot = TW_BINDING_PAD; slot < TW_MAX_BINDINGS; slot++) {
        int control = actions()->bindings.controls[0][action][slot];
        if (control >= TW_PAD_LEFT_STICK_LEFT && control <= TW_PAD_RIGHT_STICK_DOWN)
            return control - TW_PAD_LEFT_STICK_LEFT;
    }
    return -1;
}

/// Whether it is far from the thumbs on a pad or a keyboard too.
static bool is_minor(int action) {
    const uint16_t *bound = actions()->bindings.controls[0][action];
    uint16_t key = bound[TW_BINDING_KEY], pad = bound[TW_BINDING_PAD];
    return key == TW_KEY_ESCAPE || (key >= TW_KEY_F1 && key <= TW_KEY_F12) ||
           (pad >= TW_PAD_SELECT && pad <= TW_PAD_START);
}

static void show(tw_input_reads reads) {
    unsigned taken_ways = 0;
    for (int action = 0; action < actions()->count; action++) {
        if (!(reads.actions >> action & 1))
            continue;
        int way = stick_role(action);
        bool is_on_stick = way >= 0 && !(taken_ways >> way & 1);
        taken_ways |= is_on_stick ? 1U << way : 0;
        tw_touch_role role = is_on_stick        ? (tw_touch_role)way
                             : is_minor(action) ? TW_ROLE_MINOR
                                                : TW_ROLE_BUTTON;
        tw_js_offer_control(action, role, actions()->names[action]);
    }
    if (reads.right_button)
        tw_js_offer_control(RIGHT_CLICK, TW_ROLE_MINOR, "right click");
    tw_js_show_controls();
    controls.shown = reads;
}

void tw_touch_controls_update(bool is_covered) {
    tw_game *game = controls.game;
    if (tw_game_description(game)->no_touch_controls)
        return;
    tw_input_reads *reads = tw_input_get_reads(tw_game_input(game));
    const tw_world *top = top_world();
    situation now = {tw_game_state(game), tw_scene_of(top).hash, tw_is_paused(top)};
    situation *last = &controls.situation;
    if (now.state != last->state || now.scene != last->scene || now.is_paused != last->is_paused) {
        *last = now;
        *reads = (tw_input_reads){0};
        controls.changed_at = tw_steps_run(game);
    }
    // The old controls stay for a step, so that a thumb keeps those that both situations have.
    tw_input_reads wanted = is_covered ? (tw_input_reads){0} : *reads;
    if ((is_covered || tw_steps_run(game) != controls.changed_at) &&
        (wanted.actions != controls.shown.actions ||
         wanted.right_button != controls.shown.right_button))
        show(wanted);
}

void tw_web_action(int action, float strength) {
    assert(action >= 0 && action < actions()->count);
    tw_web_post((tw_input_event){
        .kind = TW_INPUT_ACTION, .action = actions()->names[action], .value = strength});
}

bool tw_touch_is_on_widget(tw_vec2 point) {
    if (!tw_game_enter(controls.game, __func__, TW_IN_HOST))
        return false;
    const tw_world *world = top_world();
    tw_entity touched = tw_touchable_at(world, point);
    bool is_on_one = !tw_is_none(touched) && (tw_has(world, touched, tw_on_click) ||
                                              tw_has(world, touched, tw_button_looks));
    const tw_shown_widget *widgets;
    int count = tw_shown_widgets(world, &widgets);
    for (int i = 0; i < count; i++)
        is_on_one |= widgets[i].takes_input && tw_rect_contains(widgets[i].rect, point);
    tw_game_leave(controls.game);
    return is_on_one;
}
