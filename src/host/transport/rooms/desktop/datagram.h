// How each layer of a desktop's peer connection hands bytes to the next.
#pragma once

#include <tickwork/base.h>

/// What is sent in one UDP packet stays under this, which any path carries whole.
enum {
    TW_MAX_DATAGRAM_SIZE = 1200
};

typedef struct tw_datagram_sink {
    void (*take)(void *user, const uint8_t *bytes, size_t size);
    void *user;
} tw_datagram_sink;
