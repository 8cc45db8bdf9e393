// Where rooms are not built, a player is told so.
#include "machine.h"

static void hosting_and_joining_say_what_to_do_instead(void **state) {
    tw_transport *transport = add_machine("ws://127.0.0.1")->transport;
    tw_failure hosting, joining;
    assert_false(transport->host(transport->user, &hosting));
    assert_false(transport->join(transport->user, "room-abc", &joining));
    assert_contains(hosting.text, "web version");
    assert_string_equal(joining.text, hosting.text);
    remove_machines();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hosting_and_joining_say_what_to_do_instead)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
