// bench_rooms URL ROOMS GUESTS SECONDS opens that many rooms at once on one broker, and has that
// many guests join each. Then every link carries a match's traffic for so long. It prints a line
// after each part, and fails unless all connect.
#include "host/transport/rooms/rooms.h"
#include <SDL3/SDL_stdinc.h>
#include <SDL3/SDL_timer.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PATIENCE_SECONDS = 60,
    PACKETS_PER_SECOND = 60,
    GUEST_PACKET_SIZE = 60,
    HOST_PACKET_SIZE = 200,
};

typedef struct machine {
    tw_transport *transport;
    int link_count;
    tw_link links[TW_MAX_LINKS];
} machine;

static machine *machines; ///< Each host, and then its guests.
static int machine_count, room_size;
static long connected_count, sent_count, received_count;

static _Noreturn void fail(const char *reason) {
    (void)fprintf(stderr, "bench_rooms: %s\n", reason);
    exit(1);
}

static double seconds_now(void) {
    return (double)SDL_GetTicksNS() / 1e9;
}

static void take(machine *self, const tw_transport_event *event) {
    tw_failure failure;
    switch (event->kind) {
    case TW_TRANSPORT_HOSTING:
        for (machine *guest = self + 1; guest < self + room_size; guest++)
            if (!guest->transport->join(guest->transport->user, event->text, &failure))
                fail(failure.text);
        break;
    case TW_TRANSPORT_CONNECTED:
        if (self->link_count == TW_MAX_LINKS)
            fail("a host has too many links");
        self->links[self->link_count++] = event->link;
        connected_count++;
        break;
    case TW_TRANSPORT_PACKET: received_count++; break;
    case TW_TRANSPORT_DISCONNECTED: fail("a link has broken");
    case TW_TRANSPORT_FAILED: fail(event->text);
    default: break;
    }
}

static void poll_machine(machine *self) {
    tw_transport_event event;
    while (self->transport->poll(self->transport->user, (int64_t)SDL_GetTicksNS(), &event))
        take(self, &event);
}

static void connect_all(const char *url) {
    double start = seconds_now();
    for (int i = 0; i < machine_count; i++) {
        tw_transport *transport = machines[i].transport = tw_rooms_create(url);
        tw_failure failure;
        if (i % room_size == 0 && !transport->host(transport->user, &failure))
            fail(failure.text);
    }
    long link_count = machine_count - machine_count / room_size;
    while (connected_count < 2 * link_count) {
        if (seconds_now() - start > PATIENCE_SECONDS)
            fail("not all have connected");
        for (int i = 0; i < machine_count; i++)
            poll_machine(&machines[i]);
        SDL_Delay(1);
    }
    (void)printf("all %ld links opened in %.2f s\n", link_count, seconds_now() - start);
}

static void play(int seconds) {
    static const uint8_t packet[HOST_PACKET_SIZE];
    double start = seconds_now();
    for (int frame = 1; frame <= seconds * PACKETS_PER_SECOND; frame++) {
        for (int i = 0; i < machine_count; i++) {
            machine *self = &machines[i];
            poll_machine(self);
            for (int link = 0; link < self->link_count; link++, sent_count++)
                self->transport->send(self->transport->user, self->links[link], packet,
                                      i % room_size ? GUEST_PACKET_SIZE : HOST_PACKET_SIZE);
        }
        double spare = start + (double)frame / PACKETS_PER_SECOND - seconds_now();
        if (spare > 0)
            SDL_DelayNS((Uint64)(spare * 1e9));
    }
    (void)printf("%ld of %ld packets arrived in %.1f s\n", received_count, sent_count,
                 seconds_now() - start);
}

int main(int argc, char **argv) {
    if (argc != 5)
        fail("usage: bench_rooms URL ROOMS GUESTS SECONDS");
    int room_count = SDL_atoi(argv[2]), guest_count = SDL_atoi(argv[3]),
        seconds = SDL_atoi(argv[4]);
    if (room_count < 1 || room_count > 1000 || guest_count < 1 || guest_count > TW_MAX_LINKS ||
        seconds < 1 || seconds > 3600)
        fail("it takes 1 to 1000 rooms, 1 to 32 guests and 1 to 3600 seconds");
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    room_size = 1 + guest_count;
    machine_count = room_count * room_size;
    machines = calloc((size_t)machine_count, sizeof *machines);
    if (!machines)
        fail("out of memory");
    connect_all(argv[1]);
    play(seconds);
    for (int i = 0; i < machine_count; i++)
        tw_rooms_destroy(machines[i].transport);
    free(machines);
    return 0;
}
