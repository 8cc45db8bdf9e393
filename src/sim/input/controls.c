// The names of keys, mouse buttons and pad controls, as settings files and walks spell them.
#include "base/utf8.h"
#include <tickwork/input/controls.h>

// clang-format off
static const char *const names[TW_CONTROL_LIMIT] = {
    [TW_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
        "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    [TW_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [TW_KEY_RETURN] = "Return", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals",
        "Left Bracket", "Right Bracket", "Backslash", "Non-US Hash", "Semicolon", "Apostrophe",
        "Grave", "Comma", "Period", "Slash", "Caps Lock",
    [TW_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [TW_KEY_PRINT_SCREEN] = "Print Screen", "Scroll Lock", "Pause", "Insert", "Home", "Page Up",
        "Delete", "End", "Page Down", "Right", "Left", "Down", "Up",
    [TW_KEY_NUM_LOCK] = "Num Lock", "Num Divide", "Num Multiply", "Num Minus", "Num Plus",
        "Num Enter", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8",
        "Num 9", "Num 0", "Num Period", "Non-US Backslash", "Menu",
    [TW_KEY_LEFT_CTRL] = "Left Ctrl", "Left Shift", "Left Alt", "Left Super", "Right Ctrl",
        "Right Shift", "Right Alt", "Right Super",
    [TW_MOUSE_LEFT] = "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward",
    [TW_PAD_SOUTH] = "Pad South", "Pad East", "Pad West", "Pad North", "Pad Select", "Pad Guide",
        "Pad Start", "Pad Left Stick", "Pad Right Stick", "Pad Left Shoulder", "Pad Right Shoulder",
        "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad Share", "Pad Paddle 1", "Pad Paddle 2",
        "Pad Paddle 3", "Pad Paddle 4", "Pad Touchpad",
    [TW_PAD_LEFT_TRIGGER] = "Pad Left Trigger", "Pad Right Trigger", "Left Stick Left",
        "Left Stick Right", "Left Stick Up", "Left Stick Down", "Right Stick Left",
        "Right Stick Right", "Right Stick Up", "Right Stick Down",
};
// clang-format on

const char *tw_control_name(tw_control control) {
    return (unsigned)control < TW_CONTROL_LIMIT && names[control] ? names[control] : "";
}

/// The next character that tells names apart, in lower case, or 0 at the end.
static int next_letter(const char **text) {
    while (**text == ' ' || **text == '_' || **text == '-')
        ++*text;
    int c = (uint8_t)tw_lower(**text);
    *text += c != 0;
    return c;
}

static bool is_same_name(const char *a, const char *b) {
    for (int letter; (letter = next_letter(&a)) == next_letter(&b);)
        if (letter == 0)
            return true;
    return false;
}

tw_control tw_control_find(const char *name) {
    for (int control = 0; name && control < TW_CONTROL_LIMIT; control++)
        if (names[control] && is_same_name(name, names[control]))
            return (tw_control)control;
    return TW_NO_CONTROL;
}
