// A guest's token for one match, kept where a new run of the program finds it, so that a program
// which was killed, or a page that is loaded again, comes back to its seat. It only ever helps: if
// it cannot be kept, the guest plays all the same.
#pragma once

#include "play/match/messages.h"

enum {
    TW_TICKET_KEY_SIZE = 33 ///< With its final zero.
};

/// Lower-case hexadecimal digits that stand for a match, and tell nothing of its invitation.
typedef struct tw_ticket_key {
    char text[TW_TICKET_KEY_SIZE];
} tw_ticket_key;

typedef struct tw_ticket tw_ticket;

/// Takes over the ticket that a run which has ended left under `key`, and gives its token; or else
/// gives all zeros. Never NULL.
tw_ticket *tw_ticket_open(const tw_ticket_key *key, tw_token *earlier);

void tw_ticket_write(tw_ticket *ticket, const tw_token *token);

/// One that `is_spent` is removed, and any other is left for a later run. NULL is ignored.
void tw_ticket_close(tw_ticket *ticket, bool is_spent);
