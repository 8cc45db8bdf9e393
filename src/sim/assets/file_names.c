// Normalising assets' paths as text, with no call to the system.
#include "sim/assets/assets.h"

#include "base/utf8.h"
#include <string.h>

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

/// Of "/", "C:/", or the "//" before a server's name.
static size_t root_length(const char *name) {
    bool is_letter = (name[0] | 0x20) >= 'a' && (name[0] | 0x20) <= 'z';
    if (is_letter && name[1] == ':' && is_slash(name[2]))
        return 3;
    return !is_slash(name[0]) ? 0 : is_slash(name[1]) ? 2 : 1;
}

bool tw_name_is_absolute(const char *name) {
    return root_length(name) > 0;
}

void tw_name_tidy(char *name) {
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    char *start = name + root_length(name);
    char *floor = start; // What comes before this cannot be undone by a "..".
    char *end = start;
    for (const char *word = start; *word;) {
        size_t length = strcspn(word, "/");
        const char *next = word + length + (word[length] == '/');
        bool is_up = length == 2 && word[0] == '.' && word[1] == '.';
        if (is_up && end > floor) {
            while (end > floor && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && word[0] != '.')) {
            if (end > start)
                *end++ = '/';
            memmove(end, word, length);
            end += length;
            floor = is_up ? end : floor;
        }
        word = next;
    }
    *end = 0;
}

bool tw_name_stays_inside(const char *name) {
    char *tidy = tw_copy_string(name);
    tw_name_tidy(tidy);
    // Windows drops the dots and spaces that end a name, and reads a colon as a drive or a stream.
    bool is_inside = !tw_name_is_absolute(tidy) && !strchr(tidy, ':');
    for (const char *word = tidy; is_inside && *word; word += *word == '/') {
        size_t length = strcspn(word, "/");
        is_inside = strspn(word, ". ") < length;
        word += length;
    }
    tw_free(tidy);
    return is_inside;
}

static bool ends_with(const char *name, const char *ending, size_t length) {
    size_t name_length = strlen(name);
    if (length > name_length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (tw_lower(name[name_length - length + i]) != tw_lower(ending[i]))
            return false;
    return true;
}

size_t tw_name_extension_in(const char *name, const char *extensions) {
    size_t longest = 0;
    for (const char *next = extensions; next && *next; next += strspn(next, " ,")) {
        size_t length = strcspn(next, " ,");
        if (length > longest && ends_with(name, next, length))
            longest = length;
        next += length;
    }
    return longest;
}
