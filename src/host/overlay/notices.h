// What the overlay says while its panel is closed. It compares each frame's status with the last,
// so it needs no events from the match.
#pragma once

#include <tickwork/online.h>

enum {
    TW_MAX_NOTICES = 4,
    TW_NOTICE_SIZE = 160,
};

typedef struct tw_notice {
    char text[TW_NOTICE_SIZE];
    bool is_warning;
    int64_t until_ns;
} tw_notice;

/// As much of a status as is worth a notice when it changes. Players are sets of bits.
typedef struct tw_match_summary {
    tw_match_phase phase;
    unsigned players, local_players, silent_players;
    int machines, spectators;
    bool is_listed, is_host, waits_for_seat;
    uint64_t message_hash; ///< 0 for none.
} tw_match_summary;

/// All zeros is none, before any match.
typedef struct tw_notices {
    tw_notice standing;             ///< What goes on for now, such as reconnecting; or "".
    tw_notice news[TW_MAX_NOTICES]; ///< What has happened lately, oldest first.
    int news_count;
    tw_match_summary seen;
} tw_notices;

/// Adds what has changed since the last call, and drops what has been shown for long enough.
void tw_notices_update(tw_notices *notices, const tw_match_status *status, int64_t now_ns);

/// The oldest makes way for it, if need be. Long text is cut.
void tw_notices_add(tw_notices *notices, const char *text, bool is_warning, int64_t now_ns);

/// A short text, by value.
typedef struct tw_phrase {
    char text[48];
} tw_phrase;

/// Such as "Player 1" or "Players 2, 3 and 5", for a set that is not empty.
tw_phrase tw_name_players(unsigned players);

/// Copies text that is not ours onto one line, with a space for each control code and a capital.
void tw_copy_as_line(char *line, size_t size, const char *text);
