// Sorts a command's words into operands and options, and prints its help and its errors.
#include "command_line.h"
#include "base/names.h"
#include "base/print.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 22
};

tw_exit_status tw_refuse(const char *format, ...) {
    (void)fflush(stdout);
    char text[8 * sizeof(tw_failure)];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values); // NOLINT(clang-analyzer-valist.*)
    va_end(values);
    tw_print_error("tickwork: %s\n", text);
    return TW_EXIT_BAD_INPUT;
}

static void print_help(const tw_command_desc *desc, const tw_flag *flags, const char *command) {
    printf("Usage: tickwork %s", command);
    for (size_t i = 0; i < TW_COUNT(desc->operands) && desc->operands[i]; i++)
        printf(" %s", desc->operands[i]);
    printf(" [options]%s\n\n%s\n\n", desc->runs_no_game ? "" : " [-- the game's own arguments]",
           desc->about);
    tw_flags_print_help(flags, HELP_COLUMN, stdout);
}

static bool fail_unknown(const tw_flag *flags, const char *word, tw_failure *failure) {
    tw_nearest nearest = {.wanted = word};
    tw_nearest_offer(&nearest, "--help");
    for (const tw_flag *flag = flags; flag->name; flag++)
        tw_nearest_offer(&nearest, flag->name);
    return tw_fail(failure, "there is no option %.*s; the nearest is %s", (int)strcspn(word, "="),
                   word, nearest.name);
}

/// Returns false after printing the help too, and then leaves `failure` as it was.
static bool read_words(tw_command_line *line, const tw_command_desc *desc, int argc, char **argv,
                       tw_failure *failure) {
    static const tw_flag no_flags[1];
    const tw_flag *flags = desc->flags ? desc->flags : no_flags;
    size_t count = 0;
    for (int index = 1; tw_flags_read(flags, argc, argv, &index, failure); index++) {
        const char *word = argv[index];
        const char *wanted = count < TW_COUNT(desc->operands) ? desc->operands[count] : NULL;
        if (index == argc || strcmp(word, "--") == 0) {
            line->game_arguments = argv + index;
            if (desc->runs_no_game && index < argc)
                return tw_fail(failure, "%s runs no game, so it takes no arguments after --",
                               argv[0]);
            return !wanted || wanted[0] == '[' ||
                   tw_fail(failure, "%s needs %s; see tickwork %s --help", argv[0], wanted,
                           argv[0]);
        }
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(desc, flags, argv[0]);
            return false;
        }
        if (word[0] == '-')
            return fail_unknown(flags, word, failure);
        if (!wanted)
            return tw_fail(failure, "%s does not expect \"%s\"%s", argv[0], word,
                           desc->runs_no_game ? "" : "; a game's own arguments follow --");
        line->operands[count++] = word;
    }
    return false;
}

bool tw_command_parse(tw_command_line *line, const tw_command_desc *desc, int argc, char **argv) {
    *line = (tw_command_line){0};
    tw_failure failure = {""};
    bool goes_on = read_words(line, desc, argc, argv, &failure);
    line->status = failure.text[0] ? tw_refuse("%s", failure.text) : TW_EXIT_OK;
    return goes_on;
}
