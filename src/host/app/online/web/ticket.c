// In a browser, a ticket is in `sessionStorage`, which is each tab's own and outlasts a reload.
#include "host/app/online/ticket.h"

#include "base/memory.h"

// In library.js. The first leaves `bytes` alone if there is no ticket. The second takes NULL to
// remove one.
void tw_js_read_ticket(const char *key, uint8_t *bytes, size_t size);
void tw_js_write_ticket(const char *key, const uint8_t *bytes, size_t size);

struct tw_ticket {
    tw_ticket_key key;
};

tw_ticket *tw_ticket_open(const tw_ticket_key *key, tw_token *earlier) {
    tw_ticket *ticket = TW_NEW(tw_ticket);
    ticket->key = *key;
    *earlier = (tw_token){0};
    tw_js_read_ticket(key->text, earlier->bytes, sizeof earlier->bytes);
    return ticket;
}

void tw_ticket_write(tw_ticket *ticket, const tw_token *token) {
    tw_js_write_ticket(ticket->key.text, token->bytes, sizeof token->bytes);
}

void tw_ticket_close(tw_ticket *ticket, bool is_spent) {
    if (ticket && is_spent)
        tw_js_write_ticket(ticket->key.text, NULL, 0);
    tw_free(ticket);
}
