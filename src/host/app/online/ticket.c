// On a desktop, a ticket is a private file in the temporary folder. Its run holds a claim on it,
// which ends with the process, so that another copy of the game can tell whether it is free.
#include "host/app/online/ticket.h"

#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_time.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#define PREFIX "tickwork-ticket-"
#define LIFETIME_NS (INT64_C(24) * 3600 * 1000000000)

struct tw_ticket {
    tw_ticket_key key;
    char *path;
    FILE *file; ///< NULL until there is one.
};

static bool is_old(const char *path) {
    SDL_PathInfo info;
    SDL_Time now_ns;
    return tw_path_info(path, &info) && SDL_GetCurrentTime(&now_ns) &&
           info.modify_time < now_ns - LIFETIME_NS;
}

static bool take(tw_ticket *ticket, const char *path, tw_token *earlier) {
    ticket->file = tw_claim_private_file(path, false);
    if (!ticket->file)
        return false;
    ticket->path = tw_copy_string(path);
    if (fread(earlier, sizeof *earlier, 1, ticket->file) != 1)
        *earlier = (tw_token){0};
    return true;
}

static void remove_if_free(const char *path) {
    FILE *file = tw_claim_private_file(path, false);
    if (!file)
        return;
    tw_file_remove(path);
    (void)fclose(file);
}

tw_ticket *tw_ticket_open(const tw_ticket_key *key, tw_token *earlier) {
    tw_ticket *ticket = TW_NEW(tw_ticket);
    ticket->key = *key;
    *earlier = (tw_token){0};
    tw_paths names = {0};
    tw_list_folder(&names, tw_temporary_folder());
    for (uint32_t i = 0; i < names.count; i++) {
        if (strncmp(names.items[i], PREFIX, strlen(PREFIX)) != 0)
            continue;
        char *path = tw_path_join(tw_temporary_folder(), names.items[i]);
        bool has_key = strncmp(names.items[i] + strlen(PREFIX), key->text, strlen(key->text)) == 0;
        bool is_taken = has_key && !ticket->file && take(ticket, path, earlier);
        if (!is_taken && is_old(path))
            remove_if_free(path);
        tw_free(path);
    }
    tw_paths_free(&names);
    return ticket;
}

/// The end of the name is random, so no other user can take it first.
static void make_file(tw_ticket *ticket) {
    uint64_t ending;
    randombytes_buf(&ending, sizeof ending);
    tw_buffer name = {0};
    tw_buffer_print(&name, PREFIX "%s-%016" PRIx64, ticket->key.text, ending);
    tw_free(ticket->path);
    ticket->path = tw_path_join(tw_temporary_folder(), (const char *)name.bytes);
    ticket->file = tw_claim_private_file(ticket->path, true);
    tw_buffer_free(&name);
}

void tw_ticket_write(tw_ticket *ticket, const tw_token *token) {
    if (!ticket->file)
        make_file(ticket);
    if (ticket->file && fseek(ticket->file, 0, SEEK_SET) == 0 &&
        fwrite(token, sizeof *token, 1, ticket->file) == 1)
        (void)fflush(ticket->file);
}

void tw_ticket_close(tw_ticket *ticket, bool is_spent) {
    if (!ticket)
        return;
    if (ticket->file && is_spent)
        tw_file_remove(ticket->path);
    if (ticket->file)
        (void)fclose(ticket->file);
    tw_free(ticket->path);
    tw_free(ticket);
}
