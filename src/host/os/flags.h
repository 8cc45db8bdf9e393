// The one parser of command lines, for a game and for the tool. A table says what flags there are,
// and where each one's value goes.
#pragma once

#include <stdio.h>
#include <tickwork/base.h>

/// One row of a table, which ends in a row with no name. A flag that takes a value has a
/// `value_name` and one of the destinations from `text` on.
typedef struct tw_flag {
    const char *name;       ///< Such as "--steps".
    const char *value_name; ///< Such as "N"; or NULL.
    const char *help;       ///< NULL leaves it out of the help.
    bool *is_given;         ///< Set to true when the flag is met. May be NULL.
    const char **text;      ///< Points into `argv`.
    uint64_t *number;       ///< Decimal digits alone.
    int *count;             ///< The same, for a `most` that an int can hold.
    int *width, *height;    ///< Two counts, as in `1280x720`.
    double *seconds;        ///< Above zero, from `90`, `1.5s`, `10m` or `2h`.
    bool is_value_optional; ///< With none, only `is_given` is set.
    uint64_t least, most;   ///< For numbers and counts. A `most` of 0 is no limit.
} tw_flag;

/// Reads `--name`, `--name VALUE` and `--name=VALUE` from `argv[*index]` on. Stops with `*index` at
/// the first word that is not in the table, which is the caller's to judge, or at `argc`. Fails,
/// naming the flag, for a value that is missing, unwanted or wrong. Of a repeated flag, the last
/// counts.
bool tw_flags_read(const tw_flag *flags, int argc, char *const *argv, int *index,
                   tw_failure *failure);

/// A line for each flag, with its help starting `column` characters in.
void tw_flags_print_help(const tw_flag *flags, int column, FILE *file);
