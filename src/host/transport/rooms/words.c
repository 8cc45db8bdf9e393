// Takes words and numbers from a line that another machine wrote.
#include "host/transport/rooms/words.h"

#include "base/scan.h"
#include <string.h>

bool tw_words_skip(tw_wire *line, const char *text) {
    size_t length = strlen(text);
    return !line->fault && line->left >= length && memcmp(line->next, text, length) == 0 &&
           tw_wire_take_raw(line, length);
}

void tw_words_take(tw_wire *line, char *word, size_t room) {
    size_t length = 0;
    while (length < line->left && line->next[length] > ' ' && line->next[length] <= '~')
        length++;
    word[0] = '\0';
    if (!tw_wire_require(line, length > 0 && length < room, "a word is missing or too long"))
        return;
    tw_copy_text(word, room, (const char *)tw_wire_take_raw(line, length), length);
    tw_wire_require(line, line->left == 0 || tw_words_skip(line, " "), "it is not printable");
}

uint32_t tw_words_take_number(tw_wire *line, uint32_t least, uint32_t most) {
    char word[sizeof "4294967295"];
    tw_words_take(line, word, sizeof word);
    uint64_t number = 0;
    bool is_valid = !strpbrk(word, "xX") && tw_parse_unsigned(word, &number) && number >= least &&
                    number <= most;
    return tw_wire_require(line, is_valid, "a number is out of range") ? (uint32_t)number : 0;
}

bool tw_word_is_made_of(const char *word, const char *others) {
    for (; *word; word++) {
        bool is_letter = (*word >= 'a' && *word <= 'z') || (*word >= 'A' && *word <= 'Z');
        if (!is_letter && !(*word >= '0' && *word <= '9') && !strchr(others, *word))
            return false;
    }
    return true;
}
