// Gives any bytes to the readers of a room's signals and of SDP: as a stranger's message, and as
// what someone with the invitation has sealed.
#include "fuzz/fuzz.h"
#include "host/transport/rooms/signal.h"
#include <sodium.h>
#include <string.h>

static const tw_room_keys keys;

/// What is read fits in a signal, and reads the same from that.
static void check_description(const tw_description *description) {
    tw_signal signal = {.kind = TW_SIGNAL_OFFER, .from = 1, .description = *description};
    uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE];
    size_t size = tw_signal_seal(&signal, &keys, bytes);
    char before[TW_SDP_SIZE], after[TW_SDP_SIZE];
    if (!tw_signal_open(bytes, size, &keys, &signal))
        abort();
    tw_sdp_write(description, true, before);
    tw_sdp_write(&signal.description, true, after);
    if (strcmp(before, after) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_signal signal;
    if (sodium_init() < 0 || tw_signal_open(data, size, &keys, &signal))
        abort();
    if (tw_signal_read(data, size, &signal) && signal.kind >= TW_SIGNAL_OFFER)
        check_description(&signal.description);
    if (tw_sdp_read((const char *)data, size, &signal.description))
        check_description(&signal.description);
    return 0;
}
