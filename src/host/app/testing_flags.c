// The flags that script, check or dump a game, and which of them cannot be used together.
#include "host/app/testing.h"

#include <string.h>

/// The flags with no help are for the tool.
void tw_testing_add_flags(tw_options *to, tw_flag_table *table) {
    const tw_flag rows[] = {
        {"--walk", "FILE", "play a walk", .text = &to->walk_path},
        {"--update", NULL, "record the walk's frames, or the replay's hashes, anew",
         .is_given = &to->updates_frames},
        {"--only-stale", .is_given = &to->renews_only_stale},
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
    };
    tw_flag_table_add(table, rows, TW_COUNT(rows));
}

/// The first of `names`, which end with NULL, that was given; or NULL.
static const char *first_given(const tw_flag *flags, const char *const *names) {
    for (; *names; names++) {
        const tw_flag *flag = flags;
        while (strcmp(flag->name, *names) != 0)
            flag++;
        if (flag->text ? *flag->text != NULL : flag->count ? *flag->count != 0 : *flag->is_given)
            return *names;
    }
    return NULL;
}

#define FIRST_GIVEN(...) first_given(flags, (const char *const[]){__VA_ARGS__, NULL})

static bool check_soak(const tw_options *options, const tw_flag *flags, tw_failure *failure) {
    const char *other = FIRST_GIVEN("--walk", "--replay", "--explore");
    if (other)
        return tw_fail(failure, "--soak cannot be used with %s: only one can play the game", other);
    if (options->saves_path)
        return tw_fail(failure, "--saves cannot be used with --soak, which has saves of its own");
    return options->steps > 0 || tw_options_join_match(options) ||
           tw_fail(failure, "--soak needs --steps: an hour at 60 steps a second is 216000");
}

static bool check_update(const tw_options *options, const tw_flag *flags, tw_failure *failure) {
    if (!options->replay_path)
        return options->walk_path || tw_fail(failure, "--update needs --walk or --replay");
    const char *other = FIRST_GIVEN("--steps", "--record", "--no-verify", "--to-walk", "--trace");
    return !other ||
           tw_fail(failure,
                   "--update renews the whole replay in place, so it cannot be used with %s",
                   other);
}

static bool check_together(const tw_options *options, const tw_flag *flags, tw_failure *failure) {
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

bool tw_testing_check_flags(const tw_options *options, const tw_flag *flags, tw_failure *failure) {
    return (!options->is_soak || check_soak(options, flags, failure)) &&
           (!options->updates_frames || check_update(options, flags, failure)) &&
           check_together(options, flags, failure);
}
