// Escapes a game's output and the names of files for a terminal, a shell, XML or HTML.
#include "text.h"
#include "base/utf8.h"
#include "host/os/terminal.h"
#include <SDL3/SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

static uint32_t shown_as(uint32_t character) {
    if (character < ' ')
        return 0x2400 + character; // Unicode's Control Pictures.
    bool is_control = character >= 0x7f && character < 0xa0;
    bool is_banned_in_xml = character == 0xfffe || character == 0xffff;
    return is_control || is_banned_in_xml ? TW_REPLACEMENT_CHARACTER : character;
}

static const char *entity_for(uint32_t character) {
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    default: return NULL;
    }
}

void tw_append_bytes(tw_buffer *out, const char *bytes, size_t size, tw_text_place place) {
    bool has_lines = place == TW_TEXT_INDENTED || place == TW_TEXT_MARKUP;
    bool is_markup = place == TW_TEXT_MARKUP_LINE || place == TW_TEXT_MARKUP;
    bool starts_line = true;
    for (const char *next = bytes; next < bytes + size;) {
        uint32_t character = tw_utf8_next(&next);
        next += character == 0;
        if (has_lines && character == '\r' && *next == '\n')
            continue;
        if (place == TW_TEXT_INDENTED && starts_line)
            tw_buffer_write(out, "    ", 4);
        starts_line = character == '\n';

        char encoded[5] = "";
        bool is_kept = has_lines && (character == '\n' || character == '\t');
        SDL_UCS4ToUTF8(is_kept ? character : shown_as(character), encoded);
        const char *text = is_markup && entity_for(character) ? entity_for(character) : encoded;
        tw_buffer_write(out, text, strlen(text));
    }
    tw_buffer_print(out, "%s", place == TW_TEXT_INDENTED && !starts_line ? "\n" : "");
}

void tw_append_text(tw_buffer *out, const char *text, tw_text_place place) {
    tw_append_bytes(out, text, strlen(text), place);
}

void tw_append_shell_word(tw_buffer *out, const char *word) {
    bool is_plain = word[0] != '\0';
    for (const char *at = word; *at; at++)
        is_plain &= SDL_isalnum(*at) || strchr(TW_SHELL_IS_POSIX ? "_-+=:,./@%" : "_-+:./\\", *at);
    const char *quote = is_plain ? "" : TW_SHELL_IS_POSIX ? "'" : "\"";
    const char *after_quote = TW_SHELL_IS_POSIX ? "\\''" : "\"";
    tw_buffer quoted = {0};
    tw_buffer_print(&quoted, "%s", quote);
    for (; *word; word++)
        tw_buffer_print(&quoted, "%c%s", *word, *word == *quote ? after_quote : "");
    tw_buffer_print(&quoted, "%s", quote);
    tw_append_text(out, (const char *)quoted.bytes, TW_TEXT_LINE);
    tw_buffer_free(&quoted);
}

void tw_print_and_free(tw_buffer *text) {
    if (text->size > 0)
        (void)fwrite(text->bytes, 1, text->size, stdout);
    (void)fflush(stdout);
    tw_buffer_free(text);
}
