// Runs rounds of exploration side by side, and reads their journals to tell progress from a hang.
#include "explore/search.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_timer.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/app.h>

enum {
    FIRST_ROUND_STEPS = 250000,
    MOST_DOUBLINGS = 8,
    PROGRESS_SECONDS = 5,
};

typedef struct job {
    tw_process process;
    char *journal_path;
    uint64_t round, planned_steps;
    uint64_t steps, places; ///< As the journal last said.
    double progressed_at;   ///< When the journal last changed, in seconds.
    bool is_running, has_journal;
} job;

typedef struct searcher {
    const tw_search_desc *desc;
    tw_search *search;
    job *jobs;
    uint64_t round_count, planned_steps, failed_round;
} searcher;

/// Takes the counts from the journal, and the walk if `lines` is not NULL.
static void read_journal(job *work, double now, tw_paths *lines) {
    tw_buffer bytes = {0};
    if (!tw_file_read_stream(work->journal_path, SIZE_MAX, &bytes, NULL)) {
        tw_buffer_free(&bytes);
        return;
    }
    char *journal = (char *)bytes.bytes;
    work->has_journal = bytes.size > 0;
    // The round may be writing at this moment, so the counts are believed only if they are sane.
    char *end = journal + strlen(journal);
    uint64_t steps = end < journal + bytes.size ? strtoull(end + 1, &end, 10) : 0;
    uint64_t places = strtoull(end, &end, 10);
    if (*end == '\n' && steps != work->steps && steps <= work->planned_steps) {
        work->steps = steps;
        work->places = places;
        work->progressed_at = now;
    }
    for (char *line = journal; lines && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        *TW_PUSH(*lines) = tw_copy_string(line);
    }
    tw_buffer_free(&bytes);
}

static bool is_time_up(const searcher *run, double now) {
    return run->desc->seconds > 0 && now >= run->desc->seconds;
}

static bool wants_round(const searcher *run) {
    return !run->search->has_failed && !tw_signal_has_arrived() &&
           !is_time_up(run, run->search->seconds) &&
           (!run->desc->steps || run->planned_steps < run->desc->steps);
}

/// Short rounds try many seeds, and long ones go deep, so they start short and grow.
static bool start_round(searcher *run, job *work, tw_failure *failure) {
    const tw_search_desc *desc = run->desc;
    uint64_t round = run->round_count++, doublings = round / 2;
    uint64_t steps = (uint64_t)FIRST_ROUND_STEPS
                     << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS);
    if (desc->steps && steps > desc->steps - run->planned_steps)
        steps = desc->steps - run->planned_steps;
    run->planned_steps += steps;

    char seed_text[24], steps_text[24], name[32];
    (void)snprintf(seed_text, sizeof seed_text, "%" PRIu64, desc->seed + round);
    (void)snprintf(steps_text, sizeof steps_text, "%" PRIu64, steps);
    (void)snprintf(name, sizeof name, "%" PRIu64 ".journal", round);
    tw_free(work->journal_path);
    *work = (job){.journal_path = tw_path_join(desc->folder, name),
                  .round = round,
                  .planned_steps = steps,
                  .progressed_at = run->search->seconds};
    const char *words[] = {desc->game,         "--headless", "--explore",
                           work->journal_path, "--seed",     seed_text,
                           "--steps",          steps_text,   NULL};
    work->is_running = tw_process_start(
        &work->process, &(tw_process_desc){words, 0, desc->game_arguments, .stops_at_signal = true},
        failure);
    if (!work->is_running)
        tw_explain_unstarted_game(desc->game, true, failure);
    return work->is_running;
}

static bool check_that_it_began(const searcher *run, const job *work, tw_failure *failure) {
    const tw_process *process = &work->process;
    if (tw_process_was_never_loaded(process, run->desc->game, failure))
        return false;
    if (work->has_journal || process->end != TW_PROCESS_EXITED ||
        process->code == TW_EXIT_CHECK_FAILED)
        return true;
    const char *text = tw_process_text(process);
    return tw_fail(failure, "%s did not start to explore; is it a Tickwork game?%s%s",
                   run->desc->game, text[0] ? " It said:\n" : "", text);
}

static bool finish_round(searcher *run, job *work, tw_failure *failure) {
    tw_search *search = run->search;
    tw_paths lines = {0};
    read_journal(work, search->seconds, &lines);
    search->steps += work->steps;
    search->places += work->places;
    work->is_running = false;

    bool has_begun = check_that_it_began(run, work, failure);
    bool has_failed =
        work->process.end != TW_PROCESS_STOPPED && !tw_process_has_succeeded(&work->process);
    if (has_begun && has_failed && (!search->has_failed || work->round < run->failed_round)) {
        tw_search_free(search);
        search->has_failed = true;
        search->seed = run->desc->seed + work->round;
        search->failed_after_steps = work->steps;
        search->lines = lines;
        search->process = work->process;
        work->process = (tw_process){0};
        run->failed_round = work->round;
    } else {
        tw_paths_free(&lines);
        tw_process_free(&work->process);
    }
    return has_begun;
}

static bool poll_round(searcher *run, job *work, tw_failure *failure) {
    const tw_search *search = run->search;
    read_journal(work, search->seconds, NULL);
    // When time is up, a round must make progress once more, or a hang in the last seconds would be
    // missed.
    if (is_time_up(run, work->progressed_at) ||
        (search->has_failed && (!run->desc->steps || work->round > run->failed_round)))
        tw_process_stop(&work->process);
    bool is_stuck = search->seconds - work->progressed_at > run->desc->hang_seconds;
    work->process.limit_seconds = is_stuck ? run->desc->hang_seconds : 0;
    return !tw_process_poll(&work->process) || finish_round(run, work, failure);
}

static void print_progress(const searcher *run) {
    uint64_t steps = run->search->steps, places = run->search->places;
    for (const job *work = run->jobs; work < run->jobs + run->desc->job_count; work++) {
        steps += work->is_running ? work->steps : 0;
        places += work->is_running ? work->places : 0;
    }
    printf("%5.0f s: %" PRIu64 " steps, %" PRIu64 " places, %" PRIu64 " seeds\n",
           run->search->seconds, steps, places, run->round_count);
    (void)fflush(stdout);
}

bool tw_search_run(tw_search *search, const tw_search_desc *desc, tw_failure *failure) {
    *search = (tw_search){0};
    searcher run = {.desc = desc, .search = search, .jobs = TW_NEW_ARRAY(job, desc->job_count)};
    uint64_t start_ns = SDL_GetTicksNS();
    double progress_at = PROGRESS_SECONDS;
    bool is_fine = true;
    for (bool is_busy = true; is_fine && is_busy;) {
        is_busy = false;
        for (job *work = run.jobs; is_fine && work < run.jobs + desc->job_count; work++) {
            if (work->is_running)
                is_fine = poll_round(&run, work, failure);
            if (is_fine && !work->is_running && wants_round(&run))
                is_fine = start_round(&run, work, failure);
            is_busy |= work->is_running;
        }
        SDL_Delay(10);
        search->seconds = (double)(SDL_GetTicksNS() - start_ns) / 1e9;
        if (is_busy && search->seconds >= progress_at) {
            print_progress(&run);
            progress_at = search->seconds + PROGRESS_SECONDS;
        }
    }
    for (uint32_t i = 0; i < desc->job_count; i++) {
        tw_process_free(&run.jobs[i].process);
        tw_free(run.jobs[i].journal_path);
    }
    tw_free(run.jobs);
    return is_fine;
}

void tw_search_free(tw_search *search) {
    tw_paths_free(&search->lines);
    tw_process_free(&search->process);
}
