// Reads the operands that statements are made of: words, numbers, points, choices and durations.
#include "play/walk/internal.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

tw_token tw_walk_read_word(tw_walk_reader *reader, const char *what) {
    tw_token word;
    tw_scan_word(&reader->at, what, &word, tw_first_fault(reader));
    return word;
}

float tw_walk_read_float(tw_walk_reader *reader, const char *what) {
    const char *start = reader->at;
    double number = 0;
    if (!tw_parse_number(tw_walk_read_word(reader, what).text, true, &number))
        tw_scan_fail(start, what, tw_first_fault(reader));
    return (float)number;
}

tw_vec2 tw_walk_read_point(tw_walk_reader *reader) {
    float x = tw_walk_read_float(reader, "a number for x");
    // With no blank after it, a comma may be a decimal one.
    tw_scan_sign(&reader->at, ", ");
    return tw_xy(x, tw_walk_read_float(reader, "a number for y"));
}

int tw_walk_read_int(tw_walk_reader *reader, const char *what, int low, int high) {
    const char *start = reader->at;
    char wanted[128];
    (void)snprintf(wanted, sizeof wanted, "%s from %d to %d", what, low, high);
    int64_t number;
    if (tw_parse_int(tw_walk_read_word(reader, wanted).text, &number) && number >= low &&
        number <= high)
        return (int)number;
    tw_scan_fail(start, wanted, tw_first_fault(reader));
    return 0;
}

uint64_t tw_walk_read_unsigned(tw_walk_reader *reader, const char *what) {
    const char *start = reader->at;
    uint64_t number;
    if (!tw_parse_unsigned(tw_walk_read_word(reader, what).text, &number))
        tw_scan_fail(start, what, tw_first_fault(reader));
    return number;
}

int tw_walk_read_choice(tw_walk_reader *reader, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (tw_scan_keyword(&reader->at, words[i]))
            return i;
    tw_buffer wanted = {0};
    for (int i = 0; words[i]; i++)
        tw_buffer_print(&wanted, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    tw_scan_fail(reader->at, (const char *)wanted.bytes, tw_first_fault(reader));
    tw_buffer_free(&wanted);
    return 0;
}

bool tw_walk_read_switch(tw_walk_reader *reader) {
    return tw_walk_read_choice(reader, (const char *const[]){"on", "off", NULL}) == 0;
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

uint32_t tw_walk_read_duration(tw_walk_reader *reader) {
    tw_scan_end(&reader->at);
    const char *start = reader->at;
    char digits[32];
    int length = (int)strspn(start, "0123456789.");
    double count = 0;
    bool is_number = snprintf(digits, sizeof digits, "%.*s", length, start) < (int)sizeof digits &&
                     tw_parse_number(digits, false, &count);
    reader->at += length;
    double unit = read_unit(&reader->at);
    const char *rest = reader->at;
    if (!is_number || (!tw_scan_end(&rest) && rest == reader->at && *rest != ','))
        tw_scan_fail(start, "a time, such as 30 (steps), 1.5s or 250ms", tw_first_fault(reader));
    if (unit == 0 && count != floor(count))
        tw_fail(tw_first_fault(reader), "steps are whole; for seconds, write %ss", digits);

    double total = unit == 0 ? count : floor(count * unit * reader->steps_per_second + 0.5);
    if (total <= TW_MAX_WALK_STEPS)
        return total == 0 && count > 0 ? 1 : (uint32_t)total;
    tw_fail(tw_first_fault(reader), "a statement can take at most %d steps", TW_MAX_WALK_STEPS);
    return 0;
}
