// Reads a game's command line: the flags that every game has, and what they imply. Those that a
// shipped game leaves out are in testing_flags.c.
#include "host/app/options.h"

#include "host/app/linked_online.h"
#include "host/app/testing.h"
#include "host/os/files/files.h"
#include "host/render/renderer.h"
#include <assert.h>
#include <string.h>

enum {
    MAX_FPS = 100000,
    HELP_COLUMN = 20,
};

const tw_online_calls *tw_linked_online;

void tw_flag_table_add(tw_flag_table *table, const tw_flag *rows, int count) {
    assert(table->count + count < TW_COUNT(table->rows));
    for (int i = 0; i < count; i++)
        table->rows[table->count++] = rows[i];
}

static tw_flag_table flags_of(tw_options *to) {
    const tw_flag rows[] = {
        {"--headless", NULL, "open no window, and step as fast as possible",
         .is_given = &to->is_headless},
        {"--steps", "N", "stop after exactly N steps", .is_given = &to->has_steps,
         .number = &to->steps},
        {"--seed", "N", "the seed (default: 1 when headless or walking, else random)",
         .is_given = &to->has_seed, .number = &to->seed},
        {"--fps", "N", "cap the frame rate; when headless, pretend it is N", .count = &to->fps,
         .least = 1, .most = MAX_FPS},
        {"--run-hidden", NULL, "keep time while the window is hidden",
         .is_given = &to->runs_hidden},
        {"--frame", "OUT.png", "draw the last state (with nothing to run: step 0, no window)",
         .text = &to->frame_path},
        {"--size", "WxH", "the size of the window or, when headless, of the picture",
         .width = &to->width, .height = &to->height, .least = 1, .most = TW_MAX_IMAGE_SIDE},
        {"--renderer", "NAME",
         "draw with gpu (" TW_GPU_NAME "), gl or gles (default: the first that works)",
         .text = &to->renderer_name},
        {"--saves", "DIR", "keep saves and settings here (headless or walking: in memory)",
         .text = &to->saves_path},
        {"--artifacts", "DIR", "where a failure leaves its pictures and its replay",
         .text = &to->artifacts_path},
        {"--record", "FILE", "write a replay", .text = &to->record_path},
        {"--report", NULL, "end the output with a line of JSON about the run",
         .is_given = &to->wants_report},
        {"--help", NULL, "show this", .is_given = &to->wants_help},
    };
    tw_flag_table table = {0};
    tw_flag_table_add(&table, rows, TW_COUNT(rows));
    if (tw_linked_online)
        tw_linked_online->add_flags(to, &table);
    if (tw_linked_testing)
        tw_linked_testing->add_flags(to, &table);
    // To many a launcher, -h is a height.
    if (!tw_is_shipped)
        tw_flag_table_add(&table, &(tw_flag){"-h", .is_given = &to->wants_help}, 1);
    return table;
}

bool tw_options_are_driven(const tw_options *options) {
    return options->walk_path || options->replay_path || options->explore_spec || options->is_soak;
}

/// The one of `names`, which end with NULL, that `word` gives, with or without a value; or NULL.
static const char *flag_among(const char *word, const char *const *names) {
    size_t length = strcspn(word, "=");
    while (*names && !(strlen(*names) == length && strncmp(word, *names, length) == 0))
        names++;
    return *names;
}

/// Judges a word that is none of this program's flags.
static bool pass_over(const char *word, tw_failure *failure) {
    const char *flag = flag_among(
        word, (const char *const[]){"--host", "--join", "--watch", "--check-online", NULL});
    if (!tw_is_shipped && flag)
        return tw_fail(failure, "%s needs a game with ONLINE in its tickwork_add_game", flag);
    if (!tw_is_shipped)
        return word[0] == '-'
                   ? tw_fail(failure, "unknown flag %s; see --help", word)
                   : tw_fail(failure, "\"%s\" is not a flag; the game's own arguments follow --",
                             word);
    // Passed over, each of these would be a check that seems to pass, or that never ends.
    flag = flag_among(word, (const char *const[]){"--walk", "--replay", "--to-walk", "--explore",
                                                  "--soak", "--sync-test", "--dump",
                                                  "--check-online", NULL});
    return !flag || tw_fail(failure,
                            "%s is left out of a shipped game; use its development build, or ship "
                            "it with KEEP_FLAGS",
                            flag);
}

/// Reads on after a fault, as the other flags say whether anyone is there to be told of it.
static bool read_words(tw_options *options, const tw_flag *flags, int argc, char *const *argv,
                       tw_failure *failure) {
    bool is_fine = true;
    for (int index = 1; index < argc;) {
        tw_failure *first = is_fine ? failure : NULL;
        bool is_read = tw_flags_read(flags, argc, argv, &index, first);
        if (is_read && index < argc && strcmp(argv[index], "--") == 0) {
            options->arguments = argv + index + 1;
            options->argument_count = argc - index - 1;
            break;
        }
        is_fine &= is_read && (index == argc || pass_over(argv[index++], first));
    }
    return is_fine;
}

bool tw_options_parse(tw_options *options, int argc, char *const *argv, tw_failure *failure) {
    *options = (tw_options){.program = argc > 0 ? tw_path_name(argv[0]) : "game"};
    const tw_flag_table table = flags_of(options);
    if (!read_words(options, table.rows, argc, argv, failure))
        return false;
    if (options->renderer_name &&
        !tw_graphics_api_parse("--renderer", options->renderer_name, &options->renderer, failure))
        return false;

    options->renews_replay = options->updates_frames && options->replay_path;
    if (tw_options_are_driven(options))
        options->runs_hidden = true;
    else if (options->frame_path && !tw_options_start_match(options))
        options->has_steps = true;
    if ((options->has_steps && options->steps == 0) || options->to_walk_path)
        options->is_headless = true;
    return (!tw_linked_online || tw_linked_online->check_flags(options, failure)) &&
           (!tw_linked_testing || tw_linked_testing->check_flags(options, table.rows, failure));
}

void tw_options_print_help(const tw_options *options, FILE *file) {
    (void)fprintf(file, "Usage: %s [flags] [-- the game's own arguments]\n\n", options->program);
    tw_flags_print_help(flags_of(&(tw_options){0}).rows, HELP_COLUMN, file);
    (void)fputs("\nExit status: 0 fine, 1 a check failed, 2 bad usage or input.\n", file);
}
