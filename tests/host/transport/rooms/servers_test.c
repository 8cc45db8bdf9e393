// Desktops in rooms, with the real servers of `tickwork rooms` on loopback.
#define _POSIX_C_SOURCE 200809L
#include "host/transport/rooms/broker.h"
#include "host/transport/rooms/signal.h"
#include "machine.h"
#include "support/process.h"
#include <dirent.h>
#include <signal.h>
#include <stdlib.h>

/// Polls every machine until `condition` holds.
#define AWAIT(condition) await((poll_machines(), (condition)))

static pid_t servers;
static char url[200];
static tw_broker_address broker;

static void poll_machines(void) {
    for (int i = 0; i < machine_count; i++)
        poll_machine(&machines[i], (int64_t)(seconds_now() * 1e9));
}

static void start_servers(const char *flags) {
    servers = start("servers", TOOL " rooms %s", flags);
    AWAIT(*last_line_of("servers.out"));
    (void)snprintf(url, sizeof url, "%s", last_line_of("servers.out"));
    assert_true(tw_broker_address_read(url, &broker, NULL));
}

static void stop_servers(void) {
    kill(servers, SIGTERM);
    assert_int_equal(finish(servers), 0);
}

static int clean(void **state) {
    remove_machines();
    unsetenv("SSL_CERT_FILE");
    return leave_scratch_folder(state);
}

static machine *open_room(void) {
    machine *host = start_host(url);
    AWAIT(host->invitation[0] || host->failure[0]);
    assert_string_equal(host->failure, "");
    return host;
}

static void await_link(machine *host, machine *guest) {
    int host_count = link_count(host), guest_count = link_count(guest);
    AWAIT(link_count(host) > host_count && link_count(guest) > guest_count);
}

static machine *add_guest(machine *host) {
    machine *guest = start_guest(host->invitation);
    await_link(host, guest);
    return guest;
}

static void check_heard(machine *from, machine *to, const char *text) {
    AWAIT((say(from, from->link, text), strcmp(to->packet, text) == 0));
    assert_int_equal(to->packet_link.id, to->link.id);
}

/// Of files and sockets, where the system lists them.
static int count_descriptors(void) {
    DIR *folder = opendir("/dev/fd");
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void packets_go_both_ways_and_each_to_its_own_guest(void **state) {
    start_servers("");
    machine *host = open_room(), *first = add_guest(host);
    char largest[TW_MAX_PACKET_SIZE + 1] = {0};
    memset(largest, 'x', TW_MAX_PACKET_SIZE);
    check_heard(host, first, largest);
    check_heard(first, host, largest);
    machine *second = add_guest(host);
    check_heard(host, second, "2");
    check_heard(second, host, "3");
    assert_string_equal(first->packet, largest);

    leave(first);
    AWAIT(host->counts[TW_TRANSPORT_DISCONNECTED] == 1);
    host->transport->drop(host->transport->user, host->link);
    AWAIT(second->counts[TW_TRANSPORT_DISCONNECTED] == 1);
}

static void closing_leaves_no_socket_open(void **state) {
    start_servers("");
    add_guest(open_room()); // The libraries keep a few descriptors from their first use.
    int count_with_a_room = count_descriptors();
    remove_machines();
    for (int i = 0; i < 3; i++) {
        add_guest(open_room());
        remove_machines();
    }
    // Two connections to the broker, and a UDP socket for each peer.
    await(count_descriptors() <= count_with_a_room - 4);
}

static void a_wrong_invitation_finds_no_host(void **state) {
    start_servers("");
    machine *host = open_room();
    tw_room room;
    char invitation[TW_INVITATION_SIZE];
    assert_true(tw_room_read_invitation(host->invitation, &room, NULL));
    room.secret[0] ^= 1;
    tw_room_write_invitation(&room, invitation);
    machine *guest = start_guest(invitation);
    AWAIT(guest->counts[TW_TRANSPORT_NO_HOST] == 2);
    assert_int_equal(link_count(host) + link_count(guest), 0);
}

static void a_stranger_sees_no_room_and_one_who_knows_its_name_learns_nothing(void **state) {
    start_servers("");
    machine *host = open_room();
    tw_room room;
    assert_true(tw_room_read_invitation(host->invitation, &room, NULL));
    tw_room_keys keys = tw_room_derive_keys(&room);
    char server[64];
    (void)snprintf(server, sizeof server, "-h 127.0.0.1 -p %d", broker.mqtt_port);
    start("stranger", "mosquitto_sub %s -u x -t '#' -t '+/+/+' -t tickwork/rooms/%s -F %%t", server,
          keys.name);
    start("insider", "mosquitto_sub %s -u %s -t '#' -F '%%l %%x'", server, keys.name);
    AWAIT((run("mosquitto_pub %s -u x -t tickwork/rooms/x -m mine", server),
           *text_of("stranger.out") && *text_of("insider.out")));
    assert_int_equal(run("mosquitto_pub %s -u %s -t tickwork/rooms/%s -m junk --repeat 50", server,
                         keys.name, keys.name),
                     0);

    check_heard(add_guest(host), host, "still here");
    assert_null(strstr(text_of("stranger.out"), keys.name));
    await(strstr(text_of("insider.out"), "4 6a756e6b"));               // "junk"
    assert_null(strstr(text_of("insider.out"), "63616e646964617465")); // "candidate"
}

static void a_guest_takes_over_and_the_old_host_is_replaced(void **state) {
    start_servers("");
    machine *old = open_room(), *heir = add_guest(old), *guest = add_guest(old);
    // The old host, which is the first machine, stands still for a while.
    tw_transport *stalled = old->transport;
    old->transport = tw_rooms_create(NULL);
    join(heir, old->invitation);
    join(guest, old->invitation);
    AWAIT(heir->counts[TW_TRANSPORT_NO_HOST]);
    take_over(heir);
    await_link(heir, guest);
    check_heard(guest, heir, "hello");

    tw_rooms_destroy(old->transport);
    old->transport = stalled;
    AWAIT(old->counts[TW_TRANSPORT_REPLACED]);
    join(old, heir->invitation);
    await_link(heir, old);
    check_heard(heir, old, "welcome back");
    assert_int_equal(heir->counts[TW_TRANSPORT_REPLACED], 0);
}

static void a_room_outlives_a_restart_of_its_servers(void **state) {
    start_servers("");
    machine *host = open_room(), *linked = add_guest(host), *returning = add_guest(host);
    stop_servers();
    join(returning, host->invitation);
    AWAIT((say(linked, linked->link, "no broker"), strcmp(host->packet, "no broker") == 0));

    char flags[64];
    (void)snprintf(flags, sizeof flags, "--port %d --mqtt-port %d", broker.web_port,
                   broker.mqtt_port);
    start_servers(flags);
    AWAIT(link_count(returning) == 2 && link_count(host) == 3);
    check_heard(returning, host, "back");
    assert_int_equal(linked->counts[TW_TRANSPORT_DISCONNECTED], 0);
    assert_string_equal(host->failure, "");
}

static void check_failure(const char *bad_url, const char *reason) {
    machine *host = start_host(bad_url);
    AWAIT(host->failure[0] || host->invitation[0]);
    assert_contains(host->failure, reason);
}

static void a_broker_that_is_not_there_or_refuses_is_a_failure(void **state) {
    start_servers("");
    stop_servers();
    check_failure(url, "broker at 127.0.0.1:8884?mqtt=1883: the connection failed");

    FILE *file = fopen("closed.conf", "w");
    assert_non_null(file);
    (void)fprintf(file, "listener %d 127.0.0.1\nallow_anonymous false\nuser root\n",
                  broker.mqtt_port);
    (void)fclose(file);
    start("closed", "env PATH=\"$PATH:/usr/sbin\" mosquitto -c closed.conf");
    await(strstr(text_of("closed.err"), "running"));
    check_failure(url, "it refuses this game");
}

/// Such a message is kept until the broker releases it, which this one never does.
static void a_broker_cannot_pile_up_messages_of_qos_2(void **state) {
    start("mock", "node -e 'net.createServer((socket) => socket.once(\"data\", () => {"
                  "    socket.write(Buffer.from([0x20, 3, 0, 0, 0]));"
                  "    for (const id of [1, 2])"
                  "        socket.write(Buffer.from([0x34, 7, 0, 1, 97, 0, id, 0, 97]));"
                  "})).listen(1883, \"127.0.0.1\", () => console.log(\"ready\"))'");
    await(*last_line_of("mock.out"));
    tw_broker_desc desc = {.client_id = "a", .username = "a", .topics = {"a", "b"}};
    assert_true(tw_broker_address_read("ws://127.0.0.1", &desc.address, NULL));
    tw_broker *client = tw_broker_open(&desc);
    tw_broker_event event;
    await(tw_broker_poll(client, &event));
    assert_int_equal(event.kind, TW_BROKER_OPENED);
    await(tw_broker_poll(client, &event));
    assert_int_equal(event.kind, TW_BROKER_CLOSED);
    assert_contains(event.text, "MQTT failed");
    tw_broker_close(client);
}

static void tls_takes_only_a_trusted_certificate_for_the_brokers_name(void **state) {
    assert_int_equal(
        run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
            "-subj /CN=rooms -addext subjectAltName=DNS:localhost -keyout key -out cert"),
        0);
    start_servers("--cert cert --key key --name localhost");
    check_failure(url, "its certificate is not trusted (self");

    setenv("SSL_CERT_FILE", "cert", 1);
    char by_address[64];
    (void)snprintf(by_address, sizeof by_address, "wss://127.0.0.1?mqtt=%d", broker.mqtt_port);
    check_failure(by_address, "mismatch");
    machine *host = open_room();
    check_heard(add_guest(host), host, "hello");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, clean)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(packets_go_both_ways_and_each_to_its_own_guest),
        TEST(closing_leaves_no_socket_open),
        TEST(a_wrong_invitation_finds_no_host),
        TEST(a_stranger_sees_no_room_and_one_who_knows_its_name_learns_nothing),
        TEST(a_guest_takes_over_and_the_old_host_is_replaced),
        TEST(a_room_outlives_a_restart_of_its_servers),
        TEST(a_broker_that_is_not_there_or_refuses_is_a_failure),
        TEST(a_broker_cannot_pile_up_messages_of_qos_2),
        TEST(tls_takes_only_a_trusted_certificate_for_the_brokers_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
