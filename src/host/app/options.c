// The table of a game's flags, what they imply, and which of them cannot be used together.
#include "host/app/options.h"

#include "host/os/files/files.h"
#include "host/os/flags.h"
#include <string.h>
#include <tickwork/record.h>

enum {
    MAX_FPS = 100000,
    HELP_COLUMN = 20,
};

/// It has room to spare, and the first row that is left over ends it.
typedef struct flag_table {
    tw_flag rows[48];
} flag_table;

/// The flags with no help are for the tool.
static flag_table flags_of(tw_options *to) {
    return (flag_table){{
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
        {"--saves", "DIR", "keep saves and settings here (headless or walking: in memory)",
         .text = &to->saves_path},
        {"--walk", "FILE", "play a walk", .text = &to->walk_path},
        {"--update", NULL, "record the walk's frames, or the replay's hashes, anew",
         .is_given = &to->updates_frames},
        {"--only-stale", .is_given = &to->renews_only_stale},
        {"--artifacts", "DIR", "where a failure leaves its pictures and its replay",
         .text = &to->artifacts_path},
        {"--record", "FILE", "write a replay", .text = &to->record_path},
        {"--replay", "FILE", "play a replay and verify its hashes", .text = &to->replay_path},
        {"--no-verify", NULL, "play a replay's input even if the game has changed",
         .is_given = &to->is_unverified},
        {"--to-walk", "OUT", "write the replay as a walk, in place of playing it",
         .text = &to->to_walk_path},
        {"--trace", "SPEC", .text = &to->trace_spec},
        {"--explore", "SPEC", .text = &to->explore_spec},
        {"--soak", NULL, "play at random for --steps, and fail on an error or a leak",
         .is_given = &to->is_soak},
        {"--sync-test", "N", "at every step, go back N steps, run again and compare",
         .count = &to->sync_depth, .least = 1, .most = TW_MAX_SYNC_DEPTH},
        {"--dump", "OUT.json", "write the last state as JSON", .text = &to->dump_path},
        {"--report", NULL, "end the output with a line of JSON about the run",
         .is_given = &to->wants_report},
        {"--help", NULL, "show this", .is_given = &to->wants_help},
        {"-h", .is_given = &to->wants_help},
    }};
}

bool tw_options_are_driven(const tw_options *options) {
    return options->walk_path || options->replay_path || options->explore_spec || options->is_soak;
}

/// The first of `names`, which end with NULL, that was given; or NULL.
static const char *first_given(tw_options *options, const char *const *names) {
    const flag_table table = flags_of(options);
    for (; *names; names++) {
        const tw_flag *flag = table.rows;
        while (strcmp(flag->name, *names) != 0)
            flag++;
        if (flag->text ? *flag->text != NULL : flag->count ? *flag->count != 0 : *flag->is_given)
            return *names;
    }
    return NULL;
}

#define FIRST_GIVEN(...) first_given(options, (const char *const[]){__VA_ARGS__, NULL})

static bool check_soak(tw_options *options, tw_failure *failure) {
    const char *other = FIRST_GIVEN("--walk", "--replay", "--explore");
    if (other)
        return tw_fail(failure, "--soak cannot be used with %s: only one can play the game", other);
    if (options->saves_path)
        return tw_fail(failure, "--saves cannot be used with --soak, which has saves of its own");
    return options->steps > 0 ||
           tw_fail(failure, "--soak needs --steps: an hour at 60 steps a second is 216000");
}

static bool check_update(tw_options *options, tw_failure *failure) {
    if (!options->replay_path)
        return options->walk_path || tw_fail(failure, "--update needs --walk or --replay");
    const char *other = FIRST_GIVEN("--steps", "--record", "--no-verify", "--to-walk", "--trace");
    return !other ||
           tw_fail(failure,
                   "--update renews the whole replay in place, so it cannot be used with %s",
                   other);
}

static bool check_together(tw_options *options, tw_failure *failure) {
    const char *other;
    if (options->replay_path && (other = FIRST_GIVEN("--walk", "--explore")))
        return tw_fail(failure, "--replay cannot be used with %s: only one can play the game",
                       other);
    if (!options->replay_path && (other = FIRST_GIVEN("--trace", "--to-walk", "--no-verify")))
        return tw_fail(failure, "%s needs --replay", other);
    if (options->saves_path && (other = FIRST_GIVEN("--replay", "--explore")))
        return tw_fail(failure, "--saves cannot be used with %s, which has saves of its own",
                       other);
    if (options->sync_depth && options->has_steps && options->steps == 0)
        return tw_fail(failure,
                       "--sync-test has nothing to compare, as no step runs; give --steps");
    other = FIRST_GIVEN("--steps", "--frame", "--record", "--trace", "--sync-test", "--dump",
                        "--report");
    if (options->to_walk_path && other)
        return tw_fail(failure,
                       "--to-walk does not play the whole replay, so it cannot be used with %s",
                       other);
    if (options->trace_spec && options->sync_depth)
        return tw_fail(failure, "--trace cannot be used with --sync-test");
    return true;
}

bool tw_options_parse(tw_options *options, int argc, char *const *argv, tw_failure *failure) {
    *options = (tw_options){.program = argc > 0 ? tw_path_name(argv[0]) : "game"};
    int index = 1;
    if (!tw_flags_read(flags_of(options).rows, argc, argv, &index, failure))
        return false;
    if (index < argc) {
        const char *word = argv[index];
        if (word[0] != '-')
            return tw_fail(failure, "\"%s\" is not a flag; the game's own arguments follow --",
                           word);
        if (strcmp(word, "--") != 0)
            return tw_fail(failure, "unknown flag %s; see --help", word);
        options->arguments = argv + index + 1;
        options->argument_count = argc - index - 1;
    }

    options->renews_replay = options->updates_frames && options->replay_path;
    if (tw_options_are_driven(options))
        options->runs_hidden = true;
    else if (options->frame_path)
        options->has_steps = true;
    if ((options->has_steps && options->steps == 0) || options->to_walk_path)
        options->is_headless = true;
    return (!options->is_soak || check_soak(options, failure)) &&
           (!options->updates_frames || check_update(options, failure)) &&
           check_together(options, failure);
}

void tw_options_print_help(const tw_options *options, FILE *file) {
    (void)fprintf(file, "Usage: %s [flags] [-- the game's own arguments]\n\n", options->program);
    tw_flags_print_help(flags_of(&(tw_options){0}).rows, HELP_COLUMN, file);
    (void)fputs("\nExit status: 0 fine, 1 a check failed, 2 bad usage or input.\n", file);
}
