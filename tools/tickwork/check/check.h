// A run of `tickwork check`: check.c fills it in, and junit.c and html.c write reports of it.
#pragma once

#include "endings.h"
#include "folder_tree.h"

typedef enum tw_verdict {
    TW_NOT_RUN, ///< Yet, or because of an interruption.
    TW_PASSED,
    TW_FAILED,
} tw_verdict;

typedef struct tw_check {
    char *name; ///< Its path below the folder of checks; with `--online`, and its seed.
    char *path;
    uint64_t seed;   ///< With `--online`.
    char *artifacts; ///< The folder for its pictures.
    tw_process process;
    bool exit_is_crash; ///< Of a game under Wine or in a browser.
    tw_verdict verdict;
} tw_check;

typedef struct tw_check_run {
    const char *game_name;
    TW_ARRAY(tw_check) checks; ///< In the order of their names.
    uint32_t passed_count, failed_count;
    double seconds;
} tw_check_run;

/// Appends why a check failed, in a few words.
void tw_describe_failed_check(const tw_check *check, tw_buffer *text);

void tw_write_junit(const tw_check_run *run, tw_buffer *xml);
void tw_write_html(const tw_check_run *run, tw_buffer *html);
