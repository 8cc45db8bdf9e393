// The statements that work a player's devices: keys, pointer, fingers, pads and the window. All of
// them post events as a window would, so the game's bindings apply.
#include "base/names.h"
#include "base/utf8.h"
#include "play/walk/internal.h"
#include <stdio.h>
#include <string.h>

enum {
    MAX_CHORD = 32,
    DRAG_STEPS = 10,
    // The variants of `read_buttons`.
    NAMES_KEYS = 1,
    TAPS = 2, ///< It lets go by itself, and waits a step after that.
};

/// Actions or controls that go down together.
typedef struct chord {
    int count;
    tw_input_event events[MAX_CHORD];
} chord;

/// Returns true, to end a chain of reads.
static bool post(tw_walk_reader *reader, tw_input_event event) {
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_POST, .event = TW_KEEP(reader, event)});
    return true;
}

/// Each player has a pad, whose number is theirs.
static bool post_on_pad(tw_walk_reader *reader, tw_input_event event) {
    event.device = (uint64_t)reader->player;
    return post(reader, event);
}

static void wait_for(tw_walk_reader *reader, uint32_t steps) {
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_WAIT, .steps = steps});
}

// ---- Actions and keys --------------------------------------------------------------------------

static bool read_action(tw_walk_reader *reader, const char **action) {
    tw_token name;
    if (!tw_scan_word(&reader->at, "an action", &name, &reader->failure))
        return false;
    tw_nearest nearest = {.wanted = name.text};
    for (int i = 0; i < reader->actions.count; i++)
        tw_nearest_offer(&nearest, reader->actions.names[i]);
    int index = tw_action_index(&reader->actions, tw_name_hash(name.text));
    *action = index >= 0 ? reader->actions.names[index] : nearest.name;
    if (tw_same_letters(*action, name.text))
        return true;
    return tw_fail(&reader->failure, "there is no action \"%s\"; the nearest is \"%s\"%s",
                   name.text, nearest.name,
                   tw_control_find(name.text) ? ". For a key, put `key` before its name" : "");
}

static tw_control find_control(const char *name) {
    static const char *const aliases[][2] = {
        {"Enter", "Return"},     {"Esc", "Escape"},   {"Ctrl", "Left Ctrl"},
        {"Shift", "Left Shift"}, {"Alt", "Left Alt"},
    };
    for (int i = 0; i < TW_COUNT(aliases); i++)
        if (tw_same_letters(name, aliases[i][0]))
            return tw_control_find(aliases[i][1]);
    return tw_control_find(name);
}

static tw_nearest nearest_control(const char *name) {
    tw_nearest nearest = {.wanted = name};
    for (tw_control control = TW_KEY_A; control < TW_CONTROL_LIMIT; control++)
        if (tw_is_control(control))
            tw_nearest_offer(&nearest, tw_control_name(control));
    return nearest;
}

/// A name may be several words, and the longest counts: `Left Shift` is one key, `Left Up` two.
static bool read_control(tw_walk_reader *reader, tw_control *control) {
    tw_token word;
    if (!tw_scan_word(&reader->at, "a key", &word, &reader->failure))
        return false;
    char name[128];
    (void)snprintf(name, sizeof name, "%.40s", word.text);
    *control = find_control(name);
    int mistyped_length = *control ? 0 : (int)strlen(name);

    bool may_go_on = !word.is_quoted && strlen(name) > 1; // `F 1` is two keys.
    const char *at = reader->at;
    for (int i = 0; may_go_on && i < 2 && tw_scan_word(&at, "", &word, NULL); i++) {
        (void)snprintf(name + strlen(name), sizeof name - strlen(name), " %.40s", word.text);
        bool is_next_key = find_control(word.text) || strlen(word.text) < 4;
        if (tw_control_find(name)) {
            *control = tw_control_find(name);
            reader->at = at;
            mistyped_length = 0;
        } else if (!is_next_key && nearest_control(name).distance <= 2) {
            mistyped_length = (int)strlen(name);
        }
    }
    if (*control && mistyped_length == 0)
        return true;
    name[mistyped_length] = '\0';
    return tw_fail(&reader->failure, "there is no key \"%s\"; the nearest is \"%s\"%s", name,
                   nearest_control(name).name,
                   strchr(name, '+') ? ". Put blanks between keys" : "");
}

static bool ends_chord(const char *at) {
    return tw_scan_end(&at) || tw_scan_keyword(&at, "for") || tw_scan_keyword(&at, "at");
}

/// Actions, and then perhaps `key` and controls.
static bool read_chord(tw_walk_reader *reader, bool is_keys, chord *inputs) {
    inputs->count = 0;
    do {
        if (inputs->count == MAX_CHORD)
            return tw_fail(&reader->failure, "a line can name at most %d inputs", MAX_CHORD);
        is_keys |= tw_scan_keyword(&reader->at, "key");
        tw_input_event *event = &inputs->events[inputs->count++];
        *event = (tw_input_event){.kind = is_keys ? TW_INPUT_CONTROL : TW_INPUT_ACTION,
                                  .player = reader->player};
        if (is_keys ? !read_control(reader, &event->control) : !read_action(reader, &event->action))
            return false;
        tw_scan_sign(&reader->at, ",");
    } while (!ends_chord(reader->at));
    return true;
}

static bool post_chord(tw_walk_reader *reader, chord *inputs, float strength) {
    for (int i = 0; i < inputs->count; i++) {
        inputs->events[i].value = strength;
        post_on_pad(reader, inputs->events[i]);
    }
    return true;
}

static bool read_buttons(tw_walk_reader *reader) {
    bool is_tap = reader->variant & TAPS;
    chord inputs;
    float strength = 1;
    uint32_t steps = 1;
    if (!read_chord(reader, reader->variant & NAMES_KEYS, &inputs) ||
        (tw_scan_keyword(&reader->at, "at") &&
         !tw_walk_read_float(reader, "a strength", &strength)))
        return false;
    if (strength < 0 || strength > 1)
        return tw_fail(&reader->failure, "a strength is from 0 to 1");
    bool has_time = tw_scan_keyword(&reader->at, "for");
    if (has_time && !tw_walk_read_duration(reader, &steps))
        return false;

    post_chord(reader, &inputs, strength);
    if (has_time || is_tap) {
        wait_for(reader, steps);
        post_chord(reader, &inputs, 0);
    }
    if (is_tap)
        wait_for(reader, 1);
    return true;
}

static bool read_release(tw_walk_reader *reader) {
    if (tw_scan_end(&reader->at) || tw_scan_keyword(&reader->at, "all"))
        return post(reader, (tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
    chord inputs;
    return read_chord(reader, false, &inputs) && post_chord(reader, &inputs, 0);
}

static bool read_type(tw_walk_reader *reader) {
    tw_token token;
    if (!tw_scan_sees_quote(reader->at))
        return tw_scan_fail(reader->at, "text in quotes", &reader->failure);
    if (!tw_scan_word(&reader->at, "text", &token, &reader->failure))
        return false;
    bool is_at_once = tw_scan_keyword(&reader->at, "at");
    if (is_at_once && !tw_scan_keyword(&reader->at, "once"))
        return tw_scan_fail(reader->at, "once", &reader->failure);
    for (const char *next = token.text; *next;) {
        const char *start = next;
        if (tw_utf8_next(&next) < ' ')
            return tw_fail(&reader->failure, "a tab or a new line is not typed; use `key`");
        const char *character = TW_KEEP_TEXT(reader, "%.*s", (int)(next - start), start);
        post(reader, (tw_input_event){.kind = TW_INPUT_TEXT, .text = character});
        if (!is_at_once)
            wait_for(reader, 1);
    }
    return true;
}

// ---- The pointer and fingers -------------------------------------------------------------------

/// Moves the pointer to a point, or to a widget. The variant says whether that must take input.
static bool read_target(tw_walk_reader *reader) {
    tw_input_event event = {.kind = TW_INPUT_POINTER};
    if (tw_scan_sees_number(reader->at))
        return tw_walk_read_point(reader, &event.xy) && post(reader, event);
    tw_token label;
    int which = 1;
    if (!tw_scan_word(&reader->at, "a label in quotes, or x and y", &label, &reader->failure) ||
        (tw_scan_sees_number(reader->at) && !tw_walk_read_int(reader, "which", 1, 1000000, &which)))
        return false;
    tw_walk_target target = {TW_KEEP_TEXT(reader, "%s", label.text), which - 1, reader->variant};
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_POINT_AT, .target = TW_KEEP(reader, target)});
    return true;
}

static tw_control read_mouse_button(tw_walk_reader *reader) {
    if (tw_scan_keyword(&reader->at, "right"))
        return TW_MOUSE_RIGHT;
    if (tw_scan_keyword(&reader->at, "middle"))
        return TW_MOUSE_MIDDLE;
    tw_scan_keyword(&reader->at, "left");
    return TW_MOUSE_LEFT;
}

static void set_button_for_a_step(tw_walk_reader *reader, tw_control button, float value) {
    post(reader, (tw_input_event){.kind = TW_INPUT_CONTROL, .control = button, .value = value});
    wait_for(reader, 1);
}

static bool read_click(tw_walk_reader *reader) {
    tw_control button = read_mouse_button(reader);
    if (!tw_scan_end(&reader->at) && !read_target(reader))
        return false;
    set_button_for_a_step(reader, button, 1);
    set_button_for_a_step(reader, button, 0);
    return true;
}

static bool read_drag(tw_walk_reader *reader) {
    tw_control button = read_mouse_button(reader);
    tw_walk_op drag = {.kind = TW_OP_DRAG, .steps = DRAG_STEPS};
    tw_scan_keyword(&reader->at, "from");
    if (!read_target(reader))
        return false;
    if (!tw_scan_keyword(&reader->at, "to"))
        return tw_scan_fail(reader->at, "`to`", &reader->failure);
    if (!tw_walk_read_point(reader, &drag.point) ||
        (tw_scan_keyword(&reader->at, "for") && !tw_walk_read_duration(reader, &drag.steps)))
        return false;
    if (drag.steps == 0)
        return tw_fail(&reader->failure, "a drag needs at least one step");
    set_button_for_a_step(reader, button, 1);
    tw_walk_add(reader, drag);
    set_button_for_a_step(reader, button, 0);
    return true;
}

static bool read_wheel(tw_walk_reader *reader) {
    tw_input_event event = {.kind = TW_INPUT_WHEEL};
    if (!tw_walk_read_float(reader, "a number of notches", &event.xy.y))
        return false;
    if (tw_scan_sees_number(reader->at)) {
        event.xy.x = event.xy.y;
        if (!tw_walk_read_float(reader, "a number of notches", &event.xy.y))
            return false;
    }
    return post(reader, event);
}

static bool read_touch(tw_walk_reader *reader) {
    static const char *const moves[] = {"down", "move", "up", NULL};
    int finger, move;
    tw_vec2 point;
    return tw_walk_read_int(reader, "a finger", 0, TW_MAX_TOUCHES - 1, &finger) &&
           tw_walk_read_choice(reader, moves, &move) && tw_walk_read_point(reader, &point) &&
           post(reader, (tw_input_event){.kind = (tw_input_kind)(TW_INPUT_FINGER_DOWN + move),
                                         .device = (uint64_t)finger,
                                         .xy = point});
}

// ---- Pads and the screen -----------------------------------------------------------------------

static bool read_stick(tw_walk_reader *reader) {
    int side;
    tw_input_event event = {0};
    if (!tw_walk_read_choice(reader, (const char *const[]){"left", "right", NULL}, &side) ||
        !tw_walk_read_point(reader, &event.xy))
        return false;
    if (tw_abs(event.xy.x) > 1 || tw_abs(event.xy.y) > 1)
        return tw_fail(&reader->failure, "a stick goes from -1 to 1");
    event.kind = side ? TW_INPUT_RIGHT_STICK : TW_INPUT_LEFT_STICK;
    return post_on_pad(reader, event);
}

static bool read_plug(tw_walk_reader *reader) {
    return post_on_pad(reader, (tw_input_event){.kind = (tw_input_kind)reader->variant});
}

static bool read_sensor(tw_walk_reader *reader) {
    tw_input_event event = {.kind = (tw_input_kind)reader->variant};
    return tw_walk_read_point(reader, &event.xy) &&
           tw_walk_read_float(reader, "a number for z", &event.z) && post_on_pad(reader, event);
}

static bool read_viewport(tw_walk_reader *reader) {
    tw_input_event event = {.kind = TW_INPUT_VIEWPORT};
    if (!tw_walk_read_point(reader, &event.xy))
        return false;
    return event.xy.x >= 1 && event.xy.y >= 1
               ? post(reader, event)
               : tw_fail(&reader->failure, "a viewport is at least 1 by 1");
}

static bool read_switch(tw_walk_reader *reader) {
    tw_input_event event = {.kind = (tw_input_kind)reader->variant};
    return tw_walk_read_switch(reader, &event.on) && post(reader, event);
}

const tw_walk_command tw_walk_device_commands[] = {
    {"press", read_buttons, TAPS},
    {"hold", read_buttons, 0},
    {"release", read_release, 0},
    {"key", read_buttons, NAMES_KEYS | TAPS},
    {"type", read_type, 0},
    {"point", read_target, false},
    {"click", read_click, true},
    {"drag", read_drag, false},
    {"wheel", read_wheel, 0},
    {"touch", read_touch, 0},
    {"stick", read_stick, 0},
    {"plug", read_plug, TW_INPUT_PAD_ADDED},
    {"unplug", read_plug, TW_INPUT_PAD_REMOVED},
    {"acceleration", read_sensor, TW_INPUT_ACCELERATION},
    {"spin", read_sensor, TW_INPUT_SPIN},
    {"viewport", read_viewport, 0},
    {"focus", read_switch, TW_INPUT_FOCUS},
    {"fullscreen", read_switch, TW_INPUT_FULLSCREEN},
    {0},
};
