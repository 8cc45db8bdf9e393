// Gives any bytes to the readers of a broker's URL, a room's invitation and the message that names
// the STUN and TURN server.
#include "fuzz/fuzz.h"
#include "host/transport/rooms/invitation.h"
#include <string.h>

static void require(bool condition) {
    if (!condition)
        abort();
}

/// A host goes into a browser's URL, so it must hold nothing that would end it there.
static void check_host(const char *host) {
    require(host[0] && !strpbrk(host, "/?#@\\[]% \t\r\n"));
}

static void check_room(const tw_room *room) {
    check_host(room->broker.host);
    char text[TW_INVITATION_SIZE];
    tw_room_write_invitation(room, text);
    tw_room again;
    require(tw_room_read_invitation(text, &again, NULL));
    require(strcmp(again.broker.host, room->broker.host) == 0);
    require(again.broker.web_port == room->broker.web_port);
    require(again.broker.mqtt_port == room->broker.mqtt_port);
    require(again.broker.has_tls == room->broker.has_tls);
    require(memcmp(again.secret, room->secret, sizeof again.secret) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_ice_server server;
    if (tw_ice_server_read(data, size, &server))
        check_host(server.host);

    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, data, size);
    tw_failure failure;
    tw_room room = {0};
    if (tw_broker_address_read(text, &room.broker, &failure))
        check_room(&room);
    if (tw_room_read_invitation(text, &room, &failure))
        check_room(&room);

    // No fuzzer would find the checksum, so the bytes are also written as an invitation's host.
    room = (tw_room){.broker = {.web_port = 1, .mqtt_port = 1}};
    (void)snprintf(room.broker.host, sizeof room.broker.host, "%s", text);
    char invitation[TW_INVITATION_SIZE];
    tw_room_write_invitation(&room, invitation);
    if (tw_room_read_invitation(invitation, &room, &failure))
        check_room(&room);
    free(text);
    return 0;
}
