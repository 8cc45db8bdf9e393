// Reads the operands that statements are made of: numbers, points, choices and durations.
#include "play/walk/internal.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

bool tw_walk_read_float(tw_walk_reader *reader, const char *what, float *number) {
    const char *start = reader->at;
    tw_token token;
    double value;
    if (!tw_scan_word(&reader->at, what, &token, &reader->failure))
        return false;
    if (!tw_parse_number(token.text, true, &value))
        return tw_scan_fail(start, what, &reader->failure);
    *number = (float)value;
    return true;
}

bool tw_walk_read_point(tw_walk_reader *reader, tw_vec2 *point) {
    if (!tw_walk_read_float(reader, "a number for x", &point->x))
        return false;
    // With no blank after it, a comma may be a decimal one.
    tw_scan_sign(&reader->at, ", ");
    return tw_walk_read_float(reader, "a number for y", &point->y);
}

bool tw_walk_read_int(tw_walk_reader *reader, const char *what, int low, int high, int *number) {
    const char *start = reader->at;
    char wanted[128];
    (void)snprintf(wanted, sizeof wanted, "%s from %d to %d", what, low, high);
    tw_token token;
    int64_t value;
    if (!tw_scan_word(&reader->at, wanted, &token, &reader->failure))
        return false;
    if (!tw_parse_int(token.text, &value) || value < low || value > high)
        return tw_scan_fail(start, wanted, &reader->failure);
    *number = (int)value;
    return true;
}

bool tw_walk_read_unsigned(tw_walk_reader *reader, const char *what, uint64_t *number) {
    const char *start = reader->at;
    tw_token token;
    return tw_scan_word(&reader->at, what, &token, &reader->failure) &&
           (tw_parse_unsigned(token.text, number) || tw_scan_fail(start, what, &reader->failure));
}

bool tw_walk_read_choice(tw_walk_reader *reader, const char *const *words, int *choice) {
    tw_buffer wanted = {0};
    for (*choice = 0; words[*choice]; ++*choice)
        if (tw_scan_keyword(&reader->at, words[*choice]))
            return true;
    for (int i = 0; words[i]; i++)
        tw_buffer_print(&wanted, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    tw_scan_fail(reader->at, (const char *)wanted.bytes, &reader->failure);
    tw_buffer_free(&wanted);
    return false;
}

bool tw_walk_read_switch(tw_walk_reader *reader, bool *on) {
    int choice;
    bool is_read = tw_walk_read_choice(reader, (const char *const[]){"on", "off", NULL}, &choice);
    *on = choice == 0;
    return is_read;
}

/// Takes a unit of time, and returns its seconds. Steps, named or not, give 0.
static double read_unit(const char **at) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1},    {"sec", 1},     {"second", 1},   {"seconds", 1}, {"ms", 0.001},
                 {"min", 60}, {"minute", 60}, {"minutes", 60}, {"step", 0},    {"steps", 0}};
    for (int i = 0; i < TW_COUNT(units); i++)
        if (tw_scan_keyword(at, units[i].name))
            return units[i].seconds;
    return 0;
}

bool tw_walk_read_duration(tw_walk_reader *reader, uint32_t *steps) {
    static const char what[] = "a time, such as 30 (steps), 1.5s or 250ms";
    tw_scan_end(&reader->at);
    const char *start = reader->at;
    char digits[32];
    int length = (int)strspn(start, "0123456789.");
    double count;
    if (snprintf(digits, sizeof digits, "%.*s", length, start) >= (int)sizeof digits ||
        !tw_parse_number(digits, false, &count))
        return tw_scan_fail(start, what, &reader->failure);
    reader->at += length;
    double unit = read_unit(&reader->at);
    const char *rest = reader->at;
    if (!tw_scan_end(&rest) && rest == reader->at && *rest != ',')
        return tw_scan_fail(start, what, &reader->failure);
    if (unit == 0 && count != floor(count))
        return tw_fail(&reader->failure, "steps are whole; for seconds, write %ss", digits);

    double total = unit == 0 ? count : floor(count * unit * reader->steps_per_second + 0.5);
    if (total > TW_MAX_WALK_STEPS)
        return tw_fail(&reader->failure, "a statement can take at most %d steps",
                       TW_MAX_WALK_STEPS);
    *steps = total == 0 && count > 0 ? 1 : (uint32_t)total;
    return true;
}
