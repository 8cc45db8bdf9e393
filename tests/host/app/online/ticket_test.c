// Tickets on a desktop, in a temporary folder that others may share.
#include "host/app/online/ticket.h"
#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"

#include <SDL3/SDL_stdinc.h>
#include <utime.h>

static const tw_ticket_key key = {"00112233445566778899aabbccddeeff"};
static const tw_ticket_key other_key = {"ffeeddccbbaa99887766554433221100"};

static tw_ticket *issue(const tw_ticket_key *name, uint8_t number) {
    tw_ticket *ticket = tw_ticket_open(name, &(tw_token){0});
    tw_ticket_write(ticket, &(tw_token){{number, '\n', 0x1a}});
    return ticket;
}

/// The first byte of the token that a new run would get.
static int found(const tw_ticket_key *name) {
    tw_token earlier;
    tw_ticket_close(tw_ticket_open(name, &earlier), false);
    return earlier.bytes[0];
}

static tw_paths files(void) {
    tw_paths names = {0};
    assert_true(tw_list_folder(&names, "."));
    return names;
}

static uint32_t file_count(void) {
    tw_paths names = files();
    const uint32_t count = names.count;
    tw_paths_free(&names);
    return count;
}

static void a_ticket_is_found_only_under_its_key_and_once_its_run_has_ended(void **state) {
    tw_ticket *running = issue(&key, 1);
    assert_int_equal(found(&key), 0);
    tw_ticket_close(issue(&key, 2), false);
    assert_int_equal(found(&key), 2);
    assert_int_equal(found(&other_key), 0);
    tw_ticket_close(issue(&key, 3), false);
    assert_int_equal(found(&key), 3);
    assert_int_equal(file_count(), 2);

    tw_ticket_close(running, true);
    tw_ticket_close(issue(&key, 4), true);
    assert_int_equal(file_count(), 0);
}

static void old_tickets_are_removed_unless_they_are_in_use(void **state) {
    tw_ticket *running = issue(&other_key, 1);
    tw_ticket_close(issue(&other_key, 2), false);
    write_text("unrelated", "");
    assert_int_equal(found(&key), 0);
    assert_int_equal(file_count(), 3);
    tw_paths names = files();
    for (uint32_t i = 0; i < names.count; i++)
        (void)utime(names.items[i], &(struct utimbuf){1000000000, 1000000000});
    tw_paths_free(&names);
    assert_int_equal(found(&key), 0);
    assert_int_equal(file_count(), 2);
    tw_ticket_close(running, true);
    assert_true(tw_file_remove("unrelated"));
}

#ifndef _WIN32
static void what_another_user_could_have_planted_is_neither_read_nor_written(void **state) {
#define PLANTED "tickwork-ticket-00112233445566778899aabbccddeeff-"
    const char *text = "sixteen letters!";
    write_text("precious", text);
    write_text("also precious", text);
    write_text(PLANTED "open", text);
    assert_int_equal(chmod("precious", 0600) | chmod("also precious", 0600) |
                         chmod(PLANTED "open", 0666) | symlink("precious", PLANTED "soft") |
                         link("also precious", PLANTED "hard") | mkfifo(PLANTED "pipe", 0600) |
                         mkdir(PLANTED "folder", 0700),
                     0);
    assert_int_equal(found(&key), 0);
    tw_ticket_close(issue(&key, 1), true);
    assert_int_equal(file_count(), 7);
}
#endif

int main(void) {
    // Windows finds its temporary folder once, so the tests share one, and each leaves it empty.
    SDL_setenv_unsafe("TMPDIR", ".", 1);
    SDL_setenv_unsafe("TMP", ".", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ticket_is_found_only_under_its_key_and_once_its_run_has_ended),
        cmocka_unit_test(old_tickets_are_removed_unless_they_are_in_use),
#ifndef _WIN32
        cmocka_unit_test(what_another_user_could_have_planted_is_neither_read_nor_written),
#endif
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
