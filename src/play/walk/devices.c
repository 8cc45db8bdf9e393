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

static void post(tw_walk_reader *reader, tw_input_event event) {
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_POST, .event = TW_KEEP(reader, event)});
}

/// Each player has a pad, whose number is theirs.
static void post_on_pad(tw_walk_reader *reader, tw_input_event event) {
    event.device = (uint64_t)reader->player;
    post(reader, event);
}

static void wait_for(tw_walk_reader *reader, uint32_t steps) {
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_WAIT, .steps = steps});
}

// ---- Actions and keys --------------------------------------------------------------------------

static const char *read_action(tw_walk_reader *reader) {
    tw_token name = tw_walk_read_word(reader, "an action");
    int index = tw_action_index(reader->actions, tw_name_hash(name.text));
    if (index >= 0)
        return reader->actions->names[index];
    tw_nearest nearest = {.wanted = name.text};
    for (int i = 0; i < reader->actions->count; i++)
        tw_nearest_offer(&nearest, reader->actions->names[i]);
    if (!tw_same_letters(nearest.name, name.text))
        tw_fail(tw_first_fault(reader), "there is no action \"%s\"; the nearest is \"%s\"%s",
                name.text, nearest.name,
                tw_control_find(name.text) ? ". For a key, put `key` before its name" : "");
    return nearest.name;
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
static tw_control read_control(tw_walk_reader *reader) {
    tw_token word = tw_walk_read_word(reader, "a key");
    char name[128];
    (void)snprintf(name, sizeof name, "%.40s", word.text);
    tw_control control = find_control(name);
    size_t mistyped_length = control ? 0 : strlen(name);

    bool may_go_on = !word.is_quoted && strlen(name) > 1; // `F 1` is two keys.
    const char *at = reader->at;
    for (int i = 0; may_go_on && i < 2 && tw_scan_word(&at, "", &word, NULL); i++) {
        (void)snprintf(name + strlen(name), sizeof name - strlen(name), " %.40s", word.text);
        bool is_next_key = find_control(word.text) || strlen(word.text) < 4;
        if (tw_control_find(name)) {
            control = tw_control_find(name);
            reader->at = at;
            mistyped_length = 0;
        } else if (!is_next_key && nearest_control(name).distance <= 2) {
            mistyped_length = strlen(name);
        }
    }
    name[mistyped_length] = '\0';
    if (!control || mistyped_length > 0)
        tw_fail(tw_first_fault(reader), "there is no key \"%s\"; the nearest is \"%s\"%s", name,
                nearest_control(name).name, strchr(name, '+') ? ". Put blanks between keys" : "");
    return control;
}

static bool ends_chord(const char *at) {
    return tw_scan_end(&at) || tw_scan_keyword(&at, "for") || tw_scan_keyword(&at, "at");
}

/// Actions, and then perhaps `key` and controls.
static void read_chord(tw_walk_reader *reader, bool is_keys, chord *inputs) {
    inputs->count = 0;
    do {
        is_keys |= tw_scan_keyword(&reader->at, "key");
        inputs->events[inputs->count++] =
            is_keys ? (tw_input_event){.kind = TW_INPUT_CONTROL, .control = read_control(reader)}
                    : (tw_input_event){.kind = TW_INPUT_ACTION, .action = read_action(reader)};
        tw_scan_sign(&reader->at, ",");
    } while (!ends_chord(reader->at) && inputs->count < MAX_CHORD);
    if (!ends_chord(reader->at))
        tw_fail(tw_first_fault(reader), "a line can name at most %d inputs", MAX_CHORD);
}

static void post_chord(tw_walk_reader *reader, chord *inputs, float strength) {
    for (int i = 0; i < inputs->count; i++) {
        inputs->events[i].player = reader->player;
        inputs->events[i].value = strength;
        post_on_pad(reader, inputs->events[i]);
    }
}

static void read_buttons(tw_walk_reader *reader) {
    bool is_tap = reader->variant & TAPS;
    chord inputs;
    read_chord(reader, reader->variant & NAMES_KEYS, &inputs);
    float strength =
        tw_scan_keyword(&reader->at, "at") ? tw_walk_read_float(reader, "a strength") : 1;
    if (strength < 0 || strength > 1)
        tw_fail(tw_first_fault(reader), "a strength is from 0 to 1");
    post_chord(reader, &inputs, strength);

    bool has_time = tw_scan_keyword(&reader->at, "for");
    if (has_time || is_tap) {
        wait_for(reader, has_time ? tw_walk_read_duration(reader) : 1);
        post_chord(reader, &inputs, 0);
    }
    if (is_tap)
        wait_for(reader, 1);
}

static void read_release(tw_walk_reader *reader) {
    if (tw_scan_end(&reader->at) || tw_scan_keyword(&reader->at, "all")) {
        post(reader, (tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
        return;
    }
    chord inputs;
    read_chord(reader, false, &inputs);
    post_chord(reader, &inputs, 0);
}

static void read_type(tw_walk_reader *reader) {
    if (!tw_scan_sees_quote(reader->at))
        tw_scan_fail(reader->at, "text in quotes", tw_first_fault(reader));
    tw_token token = tw_walk_read_word(reader, "text");
    bool is_at_once = tw_scan_keyword(&reader->at, "at");
    if (is_at_once && !tw_scan_keyword(&reader->at, "once"))
        tw_scan_fail(reader->at, "once", tw_first_fault(reader));
    for (const char *next = token.text; *next;) {
        const char *start = next;
        if (tw_utf8_next(&next) < ' ')
            tw_fail(tw_first_fault(reader), "a tab or a new line is not typed; use `key`");
        const char *character = TW_KEEP_TEXT(reader, "%.*s", (int)(next - start), start);
        post(reader, (tw_input_event){.kind = TW_INPUT_TEXT, .text = character});
        if (!is_at_once)
            wait_for(reader, 1);
    }
}

// ---- The pointer and fingers -------------------------------------------------------------------

/// Moves the pointer to a point, or to a widget. The variant says whether that must take input.
static void read_target(tw_walk_reader *reader) {
    if (tw_scan_sees_number(reader->at)) {
        post(reader, (tw_input_event){.kind = TW_INPUT_POINTER, .xy = tw_walk_read_point(reader)});
        return;
    }
    tw_token label = tw_walk_read_word(reader, "a label in quotes, or x and y");
    int which = tw_scan_sees_number(reader->at) ? tw_walk_read_int(reader, "which", 1, 1000000) : 1;
    tw_walk_target target = {TW_KEEP_TEXT(reader, "%s", label.text), which - 1, reader->variant};
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_POINT_AT, .target = TW_KEEP(reader, target)});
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

static void read_click(tw_walk_reader *reader) {
    tw_control button = read_mouse_button(reader);
    if (tw_walk_has_more(reader))
        read_target(reader);
    set_button_for_a_step(reader, button, 1);
    set_button_for_a_step(reader, button, 0);
}

static void read_drag(tw_walk_reader *reader) {
    tw_control button = read_mouse_button(reader);
    tw_scan_keyword(&reader->at, "from");
    read_target(reader);
    if (!tw_scan_keyword(&reader->at, "to"))
        tw_scan_fail(reader->at, "`to`", tw_first_fault(reader));
    tw_walk_op drag = {.kind = TW_OP_DRAG, .point = tw_walk_read_point(reader)};
    drag.steps = tw_scan_keyword(&reader->at, "for") ? tw_walk_read_duration(reader) : DRAG_STEPS;
    if (drag.steps == 0)
        tw_fail(tw_first_fault(reader), "a drag needs at least one step");
    set_button_for_a_step(reader, button, 1);
    tw_walk_add(reader, drag);
    set_button_for_a_step(reader, button, 0);
}

static void read_wheel(tw_walk_reader *reader) {
    tw_vec2 notches = {0, tw_walk_read_float(reader, "a number of notches")};
    if (tw_scan_sees_number(reader->at))
        notches = tw_xy(notches.y, tw_walk_read_float(reader, "a number of notches"));
    post(reader, (tw_input_event){.kind = TW_INPUT_WHEEL, .xy = notches});
}

static void read_touch(tw_walk_reader *reader) {
    int finger = tw_walk_read_int(reader, "a finger", 0, TW_MAX_TOUCHES - 1);
    int move = tw_walk_read_choice(reader, (const char *const[]){"down", "move", "up", NULL});
    post(reader, (tw_input_event){.kind = (tw_input_kind)(TW_INPUT_FINGER_DOWN + move),
                                  .device = (uint64_t)finger,
                                  .xy = tw_walk_read_point(reader)});
}

// ---- Pads and the screen -----------------------------------------------------------------------

static void read_stick(tw_walk_reader *reader) {
    int side = tw_walk_read_choice(reader, (const char *const[]){"left", "right", NULL});
    tw_input_kind kind = side ? TW_INPUT_RIGHT_STICK : TW_INPUT_LEFT_STICK;
    tw_vec2 tilt = tw_walk_read_point(reader);
    if (tw_abs(tilt.x) > 1 || tw_abs(tilt.y) > 1)
        tw_fail(tw_first_fault(reader), "a stick goes from -1 to 1");
    post_on_pad(reader, (tw_input_event){.kind = kind, .xy = tilt});
}

static void read_plug(tw_walk_reader *reader) {
    post_on_pad(reader, (tw_input_event){.kind = (tw_input_kind)reader->variant});
}

static void read_sensor(tw_walk_reader *reader) {
    tw_input_event event = {.kind = (tw_input_kind)reader->variant,
                            .xy = tw_walk_read_point(reader)};
    event.z = tw_walk_read_float(reader, "a number for z");
    post_on_pad(reader, event);
}

static void read_viewport(tw_walk_reader *reader) {
    tw_vec2 size = tw_walk_read_point(reader);
    if (size.x < 1 || size.y < 1)
        tw_fail(tw_first_fault(reader), "a viewport is at least 1 by 1");
    post(reader, (tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = size});
}

static void read_switch(tw_walk_reader *reader) {
    bool on = tw_walk_read_switch(reader);
    post(reader, (tw_input_event){.kind = (tw_input_kind)reader->variant, .on = on});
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
