// The flags that host and join, which of them go together, and finding an invitation in pasted
// text.
#include "host/app/online/online.h"

#include "host/transport/direct/direct.h"
#include "host/transport/rooms/rooms.h"
#include "play/match/network/conditions.h"
#include <string.h>

enum {
    SHORTEST_INVITATION = 26 ///< Its secret alone takes as many characters.
};

void tw_online_add_flags(tw_options *to, tw_flag_table *table) {
    tw_online_options *online = &to->online;
    const tw_flag rows[] = {
        {"--host", "[ADDRESS:PORT]", "host a match, and print its invitation",
         .is_given = &online->hosts, .text = &online->address, .is_value_optional = true},
        {"--rooms", "URL", "host through this broker", .text = &online->rooms},
        {"--invite-file", "FILE", "with --host: also write the invitation there",
         .text = &online->invite_path},
        {"--players", "N", "with --host: wait for N players, the host included",
         .count = &online->players, .least = 1, .most = TW_MAX_PLAYERS},
        {"--join", "INVITATION", "play in a match", .text = &online->to_join},
        {"--watch", "INVITATION", "spectate in a match", .text = &online->to_watch},
        {"--net-sim", "SPEC", "worsen what is sent: delay=75ms,jitter=20ms,loss=5%",
         .text = &online->conditions},
    };
    tw_flag_table_add(table, rows, TW_COUNT(rows));
    const tw_flag check = {"--check-online",
                           "N",
                           "play the walk as a simulated match of N machines",
                           .count = &online->machine_count,
                           .least = 2,
                           .most = TW_MAX_MACHINES};
    if (tw_linked_match_check)
        tw_flag_table_add(table, &check, 1);
}

/// It has no one game to show, record or compare, and its seed chooses the network.
static bool check_simulation_flags(const tw_options *options, tw_failure *failure) {
    if (!options->walk_path || !options->is_headless)
        return tw_fail(failure, "--check-online needs --headless and --walk");
    const bool has_other = tw_options_start_match(options) || options->online.conditions ||
                           options->has_steps || options->fps || options->sync_depth ||
                           options->updates_frames || options->explore_spec ||
                           options->frame_path || options->dump_path || options->record_path ||
                           options->saves_path || options->wants_report;
    return !has_other ||
           tw_fail(failure, "--check-online takes only --headless, --walk, --seed and --artifacts");
}

bool tw_online_check_flags(const tw_options *options, tw_failure *failure) {
    const tw_online_options *online = &options->online;
    if (online->machine_count && !check_simulation_flags(options, failure))
        return false;
    if (online->hosts + (online->to_join != NULL) + (online->to_watch != NULL) > 1)
        return tw_fail(failure, "only one of --host, --join and --watch can be given");
    const char *for_host = online->invite_path ? "--invite-file"
                           : online->players   ? "--players"
                                               : NULL;
    if (for_host && !online->hosts)
        return tw_fail(failure, "%s needs --host", for_host);
    if (online->rooms && online->address)
        return tw_fail(failure,
                       "--host takes no address with --rooms, as the broker is the address");
    const char *offline = options->replay_path    ? "--replay"
                          : options->explore_spec ? "--explore"
                          : options->sync_depth   ? "--sync-test"
                                                  : NULL;
    if (offline && tw_options_start_match(options))
        return tw_fail(failure, "%s cannot be used in a match", offline);
    tw_failure cause;
    return !online->conditions ||
           tw_conditions_parse(online->conditions, &(tw_conditions){0}, &cause) ||
           tw_fail(failure, "--net-sim: %s", cause.text);
}

/// An invitation is printable ASCII, and ends in a letter or a digit.
static bool is_wrapping(char character) {
    return (uint8_t)character <= ' ' || (uint8_t)character > '~' ||
           strchr("\"'`<>().,;!?*", character);
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\r\n");
}

/// One of the engine's own invitations among other words; or NULL.
static const char *find_invitation(const char *text) {
    for (const char *at = text; *at; at++)
        if ((at == text || is_wrapping(at[-1])) &&
            (tw_is_direct_invitation(at) || tw_is_rooms_invitation(at)) &&
            word_length(at) >= SHORTEST_INVITATION)
            return at;
    return NULL;
}

tw_match_request tw_request_from_text(tw_match_action action, const char *text) {
    const char *join = strstr(text, "#join="), *watch = strstr(text, "#watch=");
    tw_match_request request = {.action = watch ? TW_ASK_TO_WATCH : action};
    const char *word = watch  ? strchr(watch, '=') + 1
                       : join ? strchr(join, '=') + 1
                              : find_invitation(text);
    text = word ? word : text;
    while (*text && is_wrapping(*text))
        text++;
    size_t length = word ? word_length(text) : strlen(text);
    while (length > 0 && is_wrapping(text[length - 1]))
        length--;
    tw_copy_text(request.invitation, sizeof request.invitation, text, length);
    return request;
}
