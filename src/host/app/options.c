#include "host/app/options.h"
#include <inttypes.h>
#include <string.h>
#include <tickwork/record.h>

enum {
    MAX_FPS = 100000
};

typedef enum flag {
    HEADLESS,
    STEPS,
    SEED,
    FPS,
    RUN_HIDDEN,
    FRAME,
    SIZE,
    SAVES,
    WALK,
    UPDATE,
    ONLY_STALE,
    ARTIFACTS,
    RECORD,
    REPLAY,
    NO_VERIFY,
    TO_WALK,
    TRACE,
    EXPLORE,
    SOAK,
    SYNC_TEST,
    DUMP,
    REPORT,
    HELP,
    FLAG_COUNT,
} flag;

static const struct {
    const char *name, *value, *meaning; ///< With no meaning, it is for tools and not in the help.
} flags[FLAG_COUNT] = {
    [HEADLESS] = {"--headless", NULL, "open no window, and step as fast as possible"},
    [STEPS] = {"--steps", "N", "stop after exactly N steps"},
    [SEED] = {"--seed", "N", "the seed (default: 1 when headless or walking, else random)"},
    [FPS] = {"--fps", "N", "cap the frame rate; when headless, pretend it is N"},
    [RUN_HIDDEN] = {"--run-hidden", NULL, "keep time while the window is hidden"},
    [FRAME] = {"--frame", "OUT.png",
               "draw the last state (with nothing to run: step 0, no window)"},
    [SIZE] = {"--size", "WxH", "the size of the window or, when headless, of the picture"},
    [SAVES] = {"--saves", "DIR", "keep saves and settings here (headless or walking: in memory)"},
    [WALK] = {"--walk", "FILE", "play a walk"},
    [UPDATE] = {"--update", NULL, "record the walk's frames, or the replay's hashes, anew"},
    [ONLY_STALE] = {"--only-stale", NULL, NULL},
    [ARTIFACTS] = {"--artifacts", "DIR", "where a failure leaves its pictures and its replay"},
    [RECORD] = {"--record", "FILE", "write a replay"},
    [REPLAY] = {"--replay", "FILE", "play a replay and verify its hashes"},
    [NO_VERIFY] = {"--no-verify", NULL, "play a replay's input even if the game has changed"},
    [TO_WALK] = {"--to-walk", "OUT", "write the replay as a walk, in place of playing it"},
    [TRACE] = {"--trace", "SPEC", NULL},
    [EXPLORE] = {"--explore", "SPEC", NULL},
    [SOAK] = {"--soak", NULL, "play at random for --steps, and fail on an error or a leak"},
    [SYNC_TEST] = {"--sync-test", "N", "at every step, go back N steps, run again and compare"},
    [DUMP] = {"--dump", "OUT.json", "write the last state as JSON"},
    [REPORT] = {"--report", NULL, "end the output with a line of JSON about the run"},
    [HELP] = {"--help", NULL, "show this"},
};

/// Returns what follows the digits, or NULL if they are missing or out of range. `strtoull` would
/// also take spaces and a minus sign.
static const char *read_digits(const char *text, uint64_t low, uint64_t high, uint64_t *number) {
    const char *next = text;
    for (*number = 0; *next >= '0' && *next <= '9'; next++) {
        uint64_t digit = (uint64_t)(*next - '0');
        if (*number > (UINT64_MAX - digit) / 10)
            return NULL;
        *number = *number * 10 + digit;
    }
    return next > text && *number >= low && *number <= high ? next : NULL;
}

static bool read_number(flag which, const char *text, uint64_t low, uint64_t high, uint64_t *number,
                        tw_failure *failure) {
    const char *rest = read_digits(text, low, high, number);
    if (rest && !*rest)
        return true;
    return tw_fail(failure, "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                   flags[which].name, low, high, text);
}

static bool read_count(flag which, const char *text, int high, int *count, tw_failure *failure) {
    uint64_t number;
    if (!read_number(which, text, 1, (uint64_t)high, &number, failure))
        return false;
    *count = (int)number;
    return true;
}

static bool read_size(tw_options *options, const char *text, tw_failure *failure) {
    uint64_t width = 0, height = 0;
    const char *rest = read_digits(text, 1, TW_MAX_IMAGE_SIDE, &width);
    rest = rest && *rest == 'x' ? read_digits(rest + 1, 1, TW_MAX_IMAGE_SIDE, &height) : NULL;
    if (!rest || *rest)
        return tw_fail(failure, "--size needs WxH, such as 1280x720, each from 1 to %d, not \"%s\"",
                       TW_MAX_IMAGE_SIDE, text);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool apply(tw_options *options, flag which, const char *value, tw_failure *failure) {
    switch (which) {
    case STEPS:
        options->has_steps = true;
        return read_number(which, value, 0, UINT64_MAX, &options->steps, failure);
    case SEED:
        options->has_seed = true;
        return read_number(which, value, 0, UINT64_MAX, &options->seed, failure);
    case FPS: return read_count(which, value, MAX_FPS, &options->fps, failure);
    case SYNC_TEST:
        return read_count(which, value, TW_MAX_SYNC_DEPTH, &options->sync_depth, failure);
    case SIZE: return read_size(options, value, failure);
    case FRAME: options->frame_path = value; break;
    case DUMP: options->dump_path = value; break;
    case SAVES: options->saves_path = value; break;
    case WALK: options->walk_path = value; break;
    case UPDATE: options->updates_frames = true; break;
    case ONLY_STALE: options->renews_only_stale = true; break;
    case ARTIFACTS: options->artifacts_path = value; break;
    case RECORD: options->record_path = value; break;
    case REPLAY: options->replay_path = value; break;
    case NO_VERIFY: options->is_unverified = true; break;
    case TO_WALK: options->to_walk_path = value; break;
    case TRACE: options->trace_spec = value; break;
    case EXPLORE: options->explore_spec = value; break;
    case SOAK: options->is_soak = true; break;
    case HEADLESS: options->is_headless = true; break;
    case RUN_HIDDEN: options->runs_hidden = true; break;
    case REPORT: options->wants_report = true; break;
    case HELP: options->wants_help = true; break;
    case FLAG_COUNT: break;
    }
    return true;
}

static flag find_flag(const char *word) {
    if (strcmp(word, "-h") == 0)
        return HELP;
    size_t length = strcspn(word, "=");
    for (int i = 0; i < FLAG_COUNT; i++)
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, word, length) == 0)
            return (flag)i;
    return FLAG_COUNT;
}

/// Reads the flag at `*index`, and moves past it and its value.
static bool read_flag(tw_options *options, int argc, char *const *argv, int *index,
                      tw_failure *failure) {
    const char *word = argv[(*index)++];
    flag which = find_flag(word);
    if (which == FLAG_COUNT && word[0] == '-')
        return tw_fail(failure, "unknown flag %s; see --help", word);
    if (which == FLAG_COUNT)
        return tw_fail(failure, "\"%s\" is not a flag; the game's own arguments follow --", word);

    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "";
    if (!flags[which].value && equals)
        return tw_fail(failure, "%s takes no value", flags[which].name);
    // `--frame --report` has forgotten a file name, and must not write one called "--report".
    if (flags[which].value && !equals && *index < argc && strncmp(argv[*index], "--", 2) != 0)
        value = argv[(*index)++];
    if (flags[which].value && !*value)
        return tw_fail(failure, "%s needs a value: %s %s", flags[which].name, flags[which].name,
                       flags[which].value);
    return apply(options, which, value, failure);
}

static const char *without_folder(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

bool tw_options_are_driven(const tw_options *options) {
    return options->walk_path || options->replay_path || options->explore_spec || options->is_soak;
}

/// FLAG_COUNT if there is none.
static flag first_of(const bool is_given[FLAG_COUNT]) {
    int i = 0;
    while (i < FLAG_COUNT && !is_given[i])
        i++;
    return (flag)i;
}

/// A flag that is about the steps that run.
static flag find_need_to_play(const tw_options *options) {
    return first_of((const bool[FLAG_COUNT]){
        [STEPS] = options->has_steps,
        [FRAME] = options->frame_path != NULL,
        [RECORD] = options->record_path != NULL,
        [TRACE] = options->trace_spec != NULL,
        [SYNC_TEST] = options->sync_depth > 0,
        [DUMP] = options->dump_path != NULL,
        [REPORT] = options->wants_report,
    });
}

static bool check_update(const tw_options *options, tw_failure *failure) {
    if (!options->replay_path)
        return options->walk_path || tw_fail(failure, "--update needs --walk or --replay");
    flag other = first_of((const bool[FLAG_COUNT]){
        [STEPS] = options->has_steps,
        [RECORD] = options->record_path != NULL,
        [NO_VERIFY] = options->is_unverified,
        [TO_WALK] = options->to_walk_path != NULL,
        [TRACE] = options->trace_spec != NULL,
    });
    return other == FLAG_COUNT ||
           tw_fail(failure,
                   "--update renews the whole replay in place, so it cannot be used with %s",
                   flags[other].name);
}

static bool check_soak(const tw_options *options, tw_failure *failure) {
    if (options->walk_path || options->replay_path || options->explore_spec)
        return tw_fail(failure, "--soak cannot be used with %s: only one can play the game",
                       flags[options->walk_path     ? WALK
                             : options->replay_path ? REPLAY
                                                    : EXPLORE]
                           .name);
    if (options->saves_path)
        return tw_fail(failure, "--saves cannot be used with --soak, which has saves of its own");
    return options->steps > 0 ||
           tw_fail(failure, "--soak needs --steps: an hour at 60 steps a second is 216000");
}

static bool check_together(const tw_options *options, tw_failure *failure) {
    if (options->replay_path && (options->walk_path || options->explore_spec))
        return tw_fail(failure, "--replay cannot be used with %s: only one can play the game",
                       flags[options->walk_path ? WALK : EXPLORE].name);
    if (!options->replay_path &&
        (options->is_unverified || options->trace_spec || options->to_walk_path))
        return tw_fail(failure, "%s needs --replay",
                       flags[options->trace_spec     ? TRACE
                             : options->to_walk_path ? TO_WALK
                                                     : NO_VERIFY]
                           .name);
    if (options->saves_path && (options->replay_path || options->explore_spec))
        return tw_fail(failure, "--saves cannot be used with %s, which has saves of its own",
                       flags[options->replay_path ? REPLAY : EXPLORE].name);
    if (options->sync_depth && options->has_steps && options->steps == 0)
        return tw_fail(failure,
                       "--sync-test has nothing to compare, as no step runs; give --steps");
    if (options->to_walk_path && find_need_to_play(options) != FLAG_COUNT)
        return tw_fail(failure,
                       "--to-walk does not play the whole replay, so it cannot be used with %s",
                       flags[find_need_to_play(options)].name);
    if (options->trace_spec && options->sync_depth)
        return tw_fail(failure, "--trace cannot be used with --sync-test");
    return true;
}

bool tw_options_parse(tw_options *options, int argc, char *const *argv, tw_failure *failure) {
    *options = (tw_options){.program = argc > 0 ? without_folder(argv[0]) : "game"};
    int index = 1;
    while (index < argc && strcmp(argv[index], "--") != 0)
        if (!read_flag(options, argc, argv, &index, failure))
            return false;
    if (index < argc) {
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
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].meaning)
            (void)fprintf(file, "  %s %-*s%s\n", flags[i].name, 17 - (int)strlen(flags[i].name),
                          flags[i].value ? flags[i].value : "", flags[i].meaning);
    (void)fputs("\nExit status: 0 fine, 1 a check failed, 2 bad usage or input.\n", file);
}
