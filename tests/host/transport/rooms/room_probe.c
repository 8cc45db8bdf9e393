// One machine in a room, for tests that need a process of its own. It prints each event as a line.
//
//     room_probe host URL           sends back every packet, until it is killed
//     room_probe join INVITATION    sends packets, and succeeds when 60 have come back
#include "host/transport/rooms/rooms.h"
#include <SDL3/SDL_timer.h>
#include <stdio.h>
#include <string.h>

enum {
    WANTED_ECHOES = 60
};

static bool is_host;
static tw_link guest_link;
static int echo_count;

static bool take(tw_transport *rooms, const tw_transport_event *event) {
    switch (event->kind) {
    case TW_TRANSPORT_HOSTING: puts(event->text); break;
    case TW_TRANSPORT_CONNECTED:
        puts("connected");
        guest_link = event->link;
        break;
    case TW_TRANSPORT_PACKET:
        if (is_host)
            rooms->send(rooms->user, event->link, event->bytes, event->size);
        else
            echo_count++;
        break;
    case TW_TRANSPORT_DISCONNECTED: puts("disconnected"); break;
    case TW_TRANSPORT_FAILED: puts(event->text); return false;
    case TW_TRANSPORT_NO_HOST: puts("no host"); break;
    case TW_TRANSPORT_REPLACED: puts("replaced"); break;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    is_host = strcmp(argv[1], "host") == 0;
    tw_transport *rooms = tw_rooms_create(is_host ? argv[2] : NULL);
    tw_failure failure;
    bool is_well =
        is_host ? rooms->host(rooms->user, &failure) : rooms->join(rooms->user, argv[2], &failure);
    if (!is_well)
        puts(failure.text);
    for (size_t frame = 0; is_well && echo_count < WANTED_ECHOES; frame++) {
        tw_transport_event event;
        while (is_well && rooms->poll(rooms->user, (int64_t)SDL_GetTicksNS(), &event))
            is_well = take(rooms, &event);
        static const uint8_t packet[TW_MAX_PACKET_SIZE];
        if (!is_host)
            rooms->send(rooms->user, guest_link, packet, frame % 2 ? sizeof packet : 1);
        SDL_Delay(5);
    }
    tw_rooms_destroy(rooms);
    return !is_well;
}
