// Reads flags and their values by a table, and says exactly what is wrong with a bad one.
#include "host/os/flags.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static uint64_t most_of(const tw_flag *flag) {
    return flag->most ? flag->most : UINT64_MAX;
}

/// Returns what follows the digits, or NULL if they are missing or out of the flag's range.
static const char *read_digits(const tw_flag *flag, const char *text, uint64_t *number) {
    // `strtoull` would also take spaces and a minus sign.
    if (*text < '0' || *text > '9')
        return NULL;
    char *rest;
    errno = 0;
    *number = strtoull(text, &rest, 10);
    return !errno && *number >= flag->least && *number <= most_of(flag) ? rest : NULL;
}

static bool read_number(const tw_flag *flag, const char *text, tw_failure *failure) {
    assert(flag->number || (flag->count && most_of(flag) <= INT_MAX));
    uint64_t number;
    const char *rest = read_digits(flag, text, &number);
    if (!rest || *rest)
        return tw_fail(failure,
                       "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                       flag->name, flag->least, most_of(flag), text);
    if (flag->number)
        *flag->number = number;
    else
        *flag->count = (int)number;
    return true;
}

static bool read_size(const tw_flag *flag, const char *text, tw_failure *failure) {
    assert(flag->height && most_of(flag) <= INT_MAX);
    uint64_t width = 0, height = 0;
    const char *rest = read_digits(flag, text, &width);
    rest = rest && *rest == 'x' ? read_digits(flag, rest + 1, &height) : NULL;
    if (!rest || *rest)
        return tw_fail(failure,
                       "%s needs WxH, such as 1280x720, each from %" PRIu64 " to %" PRIu64
                       ", not \"%s\"",
                       flag->name, flag->least, flag->most, text);
    *flag->width = (int)width;
    *flag->height = (int)height;
    return true;
}

static bool read_seconds(const tw_flag *flag, const char *text, tw_failure *failure) {
    char *unit;
    double number = strtod(text, &unit);
    double scale = strcmp(unit, "h") == 0             ? 3600
                   : strcmp(unit, "m") == 0           ? 60
                   : strcmp(unit, "s") == 0 || !*unit ? 1
                                                      : 0;
    *flag->seconds = number * scale;
    return (*flag->seconds > 0 && *flag->seconds < 1e9) ||
           tw_fail(failure, "%s needs a time above zero, such as 90, 1.5s, 10m or 2h, not \"%s\"",
                   flag->name, text);
}

static bool read_value(const tw_flag *flag, const char *text, tw_failure *failure) {
    if (!*text)
        return tw_fail(failure, "%s needs a value: %s %s", flag->name, flag->name,
                       flag->value_name);
    if (flag->text) {
        *flag->text = text;
        return true;
    }
    return flag->seconds ? read_seconds(flag, text, failure)
           : flag->width ? read_size(flag, text, failure)
                         : read_number(flag, text, failure);
}

static const tw_flag *find_flag(const tw_flag *flags, const char *word) {
    size_t length = strcspn(word, "=");
    for (const tw_flag *flag = flags; flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, word, length) == 0)
            return flag;
    return NULL;
}

bool tw_flags_read(const tw_flag *flags, int argc, char *const *argv, int *index,
                   tw_failure *failure) {
    for (const tw_flag *flag; *index < argc && (flag = find_flag(flags, argv[*index]));) {
        const char *equals = strchr(argv[(*index)++], '=');
        if (equals && !flag->value_name)
            return tw_fail(failure, "%s takes no value", flag->name);
        if (flag->is_given)
            *flag->is_given = true;
        if (!flag->value_name)
            continue;
        // `--frame --report` has forgotten a file name, and must not write one called "--report".
        bool takes_next = !equals && *index < argc && strncmp(argv[*index], "--", 2) != 0;
        if (flag->is_value_optional && !equals && !takes_next)
            continue;
        if (!read_value(flag, equals ? equals + 1 : takes_next ? argv[(*index)++] : "", failure))
            return false;
    }
    return true;
}

void tw_flags_print_help(const tw_flag *flags, int column, FILE *file) {
    for (const tw_flag *flag = flags; flag->name; flag++)
        if (flag->help)
            (void)fprintf(file, "  %s %-*s %s\n", flag->name, column - 4 - (int)strlen(flag->name),
                          flag->value_name ? flag->value_name : "", flag->help);
}
