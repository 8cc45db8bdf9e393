// Writes the words of a walk, for the explorer and for the converter of replays.
#include "play/walk/walk.h"

#include "sim/paths/paths.h"
#include <string.h>

void tw_walk_print_command(tw_buffer *out, int player, const char *command) {
    if (player > 0)
        tw_buffer_print(out, "player %d ", player);
    tw_buffer_print(out, "%s", command);
}

void tw_walk_print_text(tw_buffer *out, const char *text) {
    tw_buffer_print(out, " ");
    tw_print_quoted(out, text);
}

void tw_walk_print_name(tw_buffer *out, const char *name) {
    static const char *const keywords[] = {"key", "all", "at", "for"};
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    bool is_plain = name[0] > '9' && strspn(name, plain) == strlen(name);
    for (int i = 0; i < TW_COUNT(keywords); i++)
        is_plain &= !tw_same_letters(name, keywords[i]);
    if (is_plain)
        tw_buffer_print(out, " %s", name);
    else
        tw_walk_print_text(out, name);
}
