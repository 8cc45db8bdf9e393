// Puts a match's status, and its changes, into words.
#include "host/overlay/notices.h"

#include "base/hash.h"
#include "base/wire.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define NEWS_NS (5 * TW_SECOND_NS)
#define WARNING_NS (12 * TW_SECOND_NS)

static bool has_several(unsigned players) {
    return (players & (players - 1)) != 0;
}

tw_phrase tw_name_players(unsigned players) {
    assert(players != 0 && players < 1U << TW_MAX_PLAYERS);
    tw_phrase name = {""};
    const char *before = has_several(players) ? "Players " : "Player ";
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (!(players >> player & 1))
            continue;
        size_t length = strlen(name.text);
        (void)snprintf(name.text + length, sizeof name.text - length, "%s%d", before, player + 1);
        before = has_several(players >> (player + 1)) ? ", " : " and ";
    }
    return name;
}

void tw_copy_as_line(char *line, size_t size, const char *text) {
    tw_copy_text(line, size, text, strlen(text));
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = ' ';
    if (line[0] >= 'a' && line[0] <= 'z')
        line[0] = (char)(line[0] - 'a' + 'A');
}

// ---- News --------------------------------------------------------------------------------------

static void drop(tw_notices *notices, int index) {
    notices->news_count--;
    memmove(&notices->news[index], &notices->news[index + 1],
            (size_t)(notices->news_count - index) * sizeof *notices->news);
}

void tw_notices_add(tw_notices *notices, const char *text, bool is_warning, int64_t now_ns) {
    if (notices->news_count == TW_MAX_NOTICES)
        drop(notices, 0);
    tw_notice *notice = &notices->news[notices->news_count++];
    *notice = (tw_notice){.is_warning = is_warning,
                          .until_ns = now_ns + (is_warning ? WARNING_NS : NEWS_NS)};
    static const char ellipsis[] = "...";
    tw_copy_as_line(notice->text, sizeof notice->text - strlen(ellipsis), text);
    if (strlen(notice->text) < strlen(text))
        memcpy(notice->text + strlen(notice->text), ellipsis, sizeof ellipsis);
}

static void tell_of(tw_notices *notices, unsigned players, const char *deed, int64_t now_ns) {
    if (!players)
        return;
    char text[TW_NOTICE_SIZE];
    (void)snprintf(text, sizeof text, "%s %s", tw_name_players(players).text, deed);
    tw_notices_add(notices, text, false, now_ns);
}

static void tell_own_part(tw_notices *notices, const tw_match_summary *now, int64_t now_ns) {
    char text[TW_NOTICE_SIZE] = "You are watching";
    if (now->local_players) {
        tw_phrase name = tw_name_players(now->local_players);
        (void)snprintf(text, sizeof text, "You are p%s", name.text + 1);
    }
    if (!now->waits_for_seat)
        tw_notices_add(notices, text, false, now_ns);
}

static void tell_changes(tw_notices *notices, const tw_match_summary *was,
                         const tw_match_summary *now, int64_t now_ns) {
    tell_of(notices, was->players & ~now->players, "left", now_ns);
    tell_of(notices, now->players & ~was->players & ~now->local_players, "joined", now_ns);
    // One who takes a seat or gives it up is neither coming nor going.
    if (now->spectators > was->spectators && now->machines > was->machines)
        tw_notices_add(notices, "A spectator joined", false, now_ns);
    if (now->spectators < was->spectators && now->machines < was->machines)
        tw_notices_add(notices, "A spectator left", false, now_ns);
    if (now->local_players != was->local_players)
        tell_own_part(notices, now, now_ns);
    if (now->is_host && !was->is_host)
        tw_notices_add(notices, "You are the host now", false, now_ns);
}

// ---- Following the status ----------------------------------------------------------------------

static tw_match_summary summarise(const tw_match_status *status) {
    assert(status->machine_count >= 0 && status->machine_count <= TW_MAX_MACHINES);
    tw_match_summary summary = {
        .phase = status->phase,
        .machines = status->machine_count,
        .is_host = status->is_host,
        .message_hash = status->message[0] ? tw_hash_name(status->message) : 0,
    };
    for (int i = 0; i < status->machine_count; i++) {
        const tw_machine_status *machine = &status->machines[i];
        summary.players |= machine->players;
        summary.spectators += machine->players == 0;
        if (machine->is_local) {
            summary.is_listed = true;
            summary.local_players = machine->players;
            summary.waits_for_seat = machine->waits_for_seat;
        } else if (machine->is_silent) {
            summary.silent_players |= machine->players;
        }
    }
    return summary;
}

static tw_notice standing_notice(const tw_match_summary *now) {
    if (now->phase == TW_MATCH_OFFLINE)
        return (tw_notice){0};
    if (now->phase == TW_MATCH_CONNECTING)
        return (tw_notice){.text = "Connecting..."};
    if (now->phase == TW_MATCH_RECONNECTING)
        return (tw_notice){.text = "Reconnecting...", .is_warning = true};
    if (now->phase == TW_MATCH_WAITING)
        return (tw_notice){.text = "Waiting for players..."};
    if (now->waits_for_seat && !now->local_players)
        return (tw_notice){.text = "Watching until a seat is free"};
    tw_notice notice = {0};
    if (now->silent_players)
        (void)snprintf(notice.text, sizeof notice.text, "%s %s reconnecting...",
                       tw_name_players(now->silent_players).text,
                       has_several(now->silent_players) ? "are" : "is");
    return notice;
}

/// Whether it knows who is there. The first roster that a guest gets may not have it yet.
static bool is_in_match(const tw_match_summary *summary) {
    return summary->phase != TW_MATCH_OFFLINE && summary->phase != TW_MATCH_CONNECTING &&
           summary->is_listed;
}

void tw_notices_update(tw_notices *notices, const tw_match_status *status, int64_t now_ns) {
    for (int i = notices->news_count; i-- > 0;)
        if (now_ns >= notices->news[i].until_ns)
            drop(notices, i);

    const tw_match_summary was = notices->seen, now = summarise(status);
    bool has_ended = now.phase == TW_MATCH_OFFLINE && was.phase != TW_MATCH_OFFLINE;
    if (has_ended)
        notices->news_count = 0;
    if (is_in_match(&now) && is_in_match(&was))
        tell_changes(notices, &was, &now, now_ns);
    else if (is_in_match(&now) && !now.is_host)
        tell_own_part(notices, &now, now_ns);
    if (now.message_hash && (now.message_hash != was.message_hash || has_ended))
        tw_notices_add(notices, status->message, true, now_ns);
    notices->standing = standing_notice(&now);
    notices->seen = now;
}
