// Which address a host invites to, and how a guest looks a name up. The linker puts stand-ins
// between the transport and the system, so every socket is on loopback and no name server is asked.
#include "host/transport/direct/invitation.h"
#include "machine.h"
#include <enet/enet.h>
#include <stdatomic.h>

#define LOOPBACK ENET_HOST_TO_NET_32(0x7f000001)

static int socket_count;
static ENetAddress bound; ///< As the transport last asked.
static bool has_route;
static uint32_t interface_address;
static atomic_bool may_answer;
static atomic_int answer_count;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming): the linker's names.
ENetSocket __real_enet_socket_create(ENetSocketType type);
int __real_enet_socket_bind(ENetSocket socket, const ENetAddress *address);
int __real_enet_socket_get_address(ENetSocket socket, ENetAddress *address);
ENetSocket __wrap_enet_socket_create(ENetSocketType type);
int __wrap_enet_socket_bind(ENetSocket socket, const ENetAddress *address);
int __wrap_enet_socket_connect(ENetSocket socket, const ENetAddress *address);
int __wrap_enet_socket_get_address(ENetSocket socket, ENetAddress *address);
int __wrap_enet_address_set_host(ENetAddress *address, const char *name);
uint32_t __wrap_tw_first_interface_address(void);

ENetSocket __wrap_enet_socket_create(ENetSocketType type) {
    socket_count++;
    return __real_enet_socket_create(type);
}

static uint32_t own_host; ///< What the socket that was last bound or connected says that it has.

int __wrap_enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    bound = *address;
    own_host = address->host;
    return __real_enet_socket_bind(socket, &(ENetAddress){.host = LOOPBACK});
}

int __wrap_enet_socket_connect(ENetSocket socket, const ENetAddress *address) {
    own_host = ENET_HOST_TO_NET_32(0xc0a80105);
    return has_route ? __real_enet_socket_bind(socket, &(ENetAddress){.host = LOOPBACK}) : -1;
}

int __wrap_enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    int status = __real_enet_socket_get_address(socket, address);
    address->host = own_host;
    return status;
}

int __wrap_enet_address_set_host(ENetAddress *address, const char *name) {
    while (!may_answer)
        SDL_Delay(1);
    address->host = LOOPBACK;
    answer_count++;
    return strcmp(name, "known.test") == 0 ? 0 : -1;
}

uint32_t __wrap_tw_first_interface_address(void) {
    return interface_address;
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming)

static void assert_invites_to(const char *address, const char *start) {
    machine host = start_host(address);
    assert_contains(host.invitation, start);
    stop(&host);
}

static void no_socket_opens_before_hosting_or_joining(void **state) {
    socket_count = 0;
    machine idle = {.transport = tw_direct_create(NULL)};
    assert_false(poll_once(&idle));
    say(&idle, (tw_link){1}, "to nobody");
    assert_false(idle.transport->join(idle.transport->user, "direct-nonsense", NULL));
    stop(&idle);
    assert_int_equal(socket_count, 0);
    assert_invites_to("127.0.0.1", "direct-127.0.0.1-");
    assert_int_equal(socket_count, 1);
}

static void by_default_it_listens_everywhere_and_invites_to_the_lan(void **state) {
    has_route = true;
    interface_address = ENET_HOST_TO_NET_32(0x0a000002);
    assert_invites_to(NULL, "direct-192.168.1.5-");
    assert_int_equal(bound.host, ENET_HOST_ANY);
    assert_int_equal(bound.port, 0);
    has_route = false;
    assert_invites_to(NULL, "direct-10.0.0.2-");
    interface_address = 0;
    assert_invites_to(NULL, "direct-127.0.0.1-");
}

static void a_forwarded_port_is_invited_to_and_not_looked_up(void **state) {
    assert_invites_to("games.test:9000=:7777", "direct-games.test-9000-");
    assert_int_equal(bound.port, 7777);
    assert_int_equal(answer_count, 0);
}

static void a_guest_polls_on_while_a_name_is_looked_up(void **state) {
    may_answer = false;
    machine host = start_host("known.test=127.0.0.1"), guest = start_guest(host.invitation);
    poll_both(&guest, &host), poll_both(&guest, &host);
    assert_int_equal(guest.connected_count, 0);
    may_answer = true;
    AWAIT(host.connected_count == 1, poll_both(&guest, &host));
    stop(&guest), stop(&host);
}

static void a_guest_comes_back_with_no_name_server(void **state) {
    may_answer = true;
    machine host = start_host("known.test=127.0.0.1"), guest = start_guest(host.invitation);
    AWAIT(host.connected_count == 1, poll_both(&guest, &host));
    may_answer = false;
    join(&guest, host.invitation);
    AWAIT(host.connected_count == 2, poll_both(&guest, &host));
    stop(&guest), stop(&host);
}

static void a_name_that_is_not_found_is_named(void **state) {
    may_answer = true;
    machine host = start_host("unknown.test=127.0.0.1"), guest = start_guest(host.invitation);
    AWAIT(guest.failure[0], poll_all(&guest));
    assert_string_equal(guest.failure, "cannot find the IPv4 address of unknown.test");
    assert_false(poll_once(&guest));
    stop(&guest), stop(&host);
}

static void a_guest_can_leave_before_the_answer_comes(void **state) {
    may_answer = false;
    answer_count = 0;
    machine host = start_host("known.test=127.0.0.1"), guest = start_guest(host.invitation);
    guest.transport->close(guest.transport->user);
    assert_int_equal(answer_count, 0);
    may_answer = true;
    AWAIT(answer_count == 1, poll_both(&guest, &host));
    assert_int_equal(host.connected_count, 0);
    join(&guest, host.invitation);
    AWAIT(host.connected_count == 1, poll_both(&guest, &host));
    stop(&guest), stop(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_socket_opens_before_hosting_or_joining),
        cmocka_unit_test(by_default_it_listens_everywhere_and_invites_to_the_lan),
        cmocka_unit_test(a_forwarded_port_is_invited_to_and_not_looked_up),
        cmocka_unit_test(a_guest_polls_on_while_a_name_is_looked_up),
        cmocka_unit_test(a_guest_comes_back_with_no_name_server),
        cmocka_unit_test(a_name_that_is_not_found_is_named),
        cmocka_unit_test(a_guest_can_leave_before_the_answer_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
