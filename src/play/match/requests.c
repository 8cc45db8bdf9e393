// What a game calls to host, join and leave, and to ask how its match is going.
#include "play/match/match.h"
#include "sim/game/online.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

TW_ENGINE_STRUCT(tw_match_request, (unsigned, action), invitation);

static void ask(const char *function, tw_match_action action, const char *invitation) {
    const tw_game *game = tw_this_game(function, TW_IN_STEP | TW_IN_HOST);
    if (!game || !tw_is_for_this_machine(game))
        return;
    tw_match_request request = {.action = action};
    if (invitation)
        tw_copy_text(request.invitation, sizeof request.invitation, invitation, strlen(invitation));
    tw_request(TW_FROM(tw_match_request, &request));
}

void tw_host_match(void) {
    ask(__func__, TW_ASK_TO_HOST, NULL);
}

void tw_join_match(const char *invitation) {
    ask(__func__, TW_ASK_TO_JOIN, invitation);
}

void tw_watch_match(const char *invitation) {
    ask(__func__, TW_ASK_TO_WATCH, invitation);
}

void tw_leave_match(void) {
    ask(__func__, TW_ASK_TO_LEAVE, NULL);
}

void tw_copy_invitation(void) {
    ask(__func__, TW_ASK_TO_COPY, NULL);
}

const tw_match_status *tw_match_now(void) {
    static const tw_match_status offline;
    const tw_game *game = tw_this_game(__func__, TW_IN_DRAW | TW_IN_HOST);
    const tw_match_status *status = game ? tw_game_match_status(game) : NULL;
    return status ? status : &offline;
}
