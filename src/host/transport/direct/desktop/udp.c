// All of direct play's calls to ENet.
#include "host/transport/direct/desktop/udp.h"

#include "base/memory.h"
#include "host/os/interfaces.h"
#include <SDL3/SDL_atomic.h>
#include <SDL3/SDL_thread.h>
#include <enet/enet.h>
#include <stdatomic.h>

enum {
    BUFFER_SIZE = 1 << 20 ///< Holds what comes in a long frame, or goes to guests who join at once.
};

struct tw_udp {
    ENetSocket socket;
    ENetAddress address;
};

// ---- The socket ---------------------------------------------------------------------------------

static bool bind_socket(tw_udp *udp, const tw_direct_place *local, tw_failure *failure) {
    if (udp->socket == ENET_SOCKET_NULL ||
        enet_socket_set_option(udp->socket, ENET_SOCKOPT_NONBLOCK, 1) != 0)
        return tw_fail(failure, "the system will not open a UDP socket");
    enet_socket_set_option(udp->socket, ENET_SOCKOPT_RCVBUF, BUFFER_SIZE);
    enet_socket_set_option(udp->socket, ENET_SOCKOPT_SNDBUF, BUFFER_SIZE);
    ENetAddress wanted = {.host = ENET_HOST_ANY, .port = local->port};
    if ((!local->host[0] || enet_address_set_host_ip(&wanted, local->host) == 0) &&
        enet_socket_bind(udp->socket, &wanted) == 0 &&
        enet_socket_get_address(udp->socket, &udp->address) == 0)
        return true;
    return tw_fail(failure, "cannot listen on %s:%d: %sthe port is taken or not allowed",
                   local->host, local->port,
                   local->host[0] ? "that is not this machine's address, or " : "");
}

tw_udp *tw_udp_open(const tw_direct_place *local, tw_failure *failure) {
    if (enet_initialize() != 0) {
        tw_fail(failure, "the system's networking will not start");
        return NULL;
    }
    tw_udp *udp = TW_NEW(tw_udp);
    udp->socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (bind_socket(udp, local, failure))
        return udp;
    tw_udp_close(udp);
    return NULL;
}

void tw_udp_close(tw_udp *udp) {
    if (!udp)
        return;
    enet_socket_destroy(udp->socket);
    enet_deinitialize();
    tw_free(udp);
}

// Connecting a UDP socket sends nothing, but makes the system choose the address that it would send
// from. That of the default route is the LAN's, and not a container's or a virtual machine's.
static uint32_t find_routed_host(void) {
    // 192.0.2.1 is set aside for documentation, so only the default route leads there.
    const ENetAddress afar = {.host = ENET_HOST_TO_NET_32(0xc0000201), .port = 9};
    ENetAddress own = {.host = ENET_HOST_ANY};
    ENetSocket probe = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (probe != ENET_SOCKET_NULL && enet_socket_connect(probe, &afar) == 0)
        enet_socket_get_address(probe, &own);
    enet_socket_destroy(probe);
    return own.host;
}

tw_direct_place tw_udp_place(const tw_udp *udp) {
    ENetAddress address = udp->address;
    if (address.host == ENET_HOST_ANY)
        address.host = find_routed_host();
    if (address.host == ENET_HOST_ANY) // A LAN need not have a gateway.
        address.host = tw_first_interface_address();
    tw_direct_place place = {"127.0.0.1", address.port};
    if (address.host != ENET_HOST_ANY)
        enet_address_get_host_ip(&address, place.host, sizeof place.host);
    return place;
}

void tw_udp_send(tw_udp *udp, tw_udp_address to, const uint8_t *bytes, size_t size) {
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    enet_socket_send(udp->socket, &(ENetAddress){.host = to.host, .port = to.port}, &buffer, 1);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the buffer.
bool tw_udp_receive(tw_udp *udp, tw_udp_address *from, uint8_t *bytes, size_t room, size_t *size) {
    ENetAddress address = {0};
    ENetBuffer buffer = {.data = bytes, .dataLength = room};
    int received = enet_socket_receive(udp->socket, &address, &buffer, 1);
    *from = (tw_udp_address){address.host, address.port};
    *size = received > 0 ? (size_t)received : 0;
    if (received > 0)
        return true;
    // ENet gives the same 0 for an empty queue, an empty datagram, and Windows' report of a closed
    // port. The last two must not hold up what is behind them.
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(udp->socket, &condition, 0) == 0 && condition != ENET_SOCKET_WAIT_NONE;
}

// ---- Looking up a name --------------------------------------------------------------------------

struct tw_udp_lookup {
    tw_direct_place place;
    ENetAddress address; ///< The thread's, until the status changes.
    atomic_int status;   ///< A `tw_udp_lookup_status`.
    SDL_Thread *thread;  ///< Or NULL.
    tw_udp_lookup *next_released;
};

// The system's lookup cannot be cancelled, and SDL 3.2 leaks a thread that is detached. So one that
// is released before its answer stays here, until a later release finds that it has ended.
static tw_udp_lookup *released;
static SDL_SpinLock released_lock;

static int SDLCALL run_lookup(void *user) {
    tw_udp_lookup *lookup = user;
    bool is_found = false;
    if (enet_initialize() == 0) {
        is_found = enet_address_set_host(&lookup->address, lookup->place.host) == 0;
        enet_deinitialize();
    }
    atomic_store(&lookup->status, is_found ? TW_UDP_FOUND : TW_UDP_NOT_FOUND);
    return 0;
}

tw_udp_lookup *tw_udp_look_up(const tw_direct_place *place) {
    tw_udp_lookup *lookup = TW_NEW(tw_udp_lookup);
    lookup->place = *place;
    atomic_init(&lookup->status, TW_UDP_LOOKING);
    if (tw_direct_is_numeric(place->host)) {
        bool is_found = enet_address_set_host_ip(&lookup->address, place->host) == 0;
        atomic_store(&lookup->status, is_found ? TW_UDP_FOUND : TW_UDP_NOT_FOUND);
        return lookup;
    }
    lookup->thread = SDL_CreateThread(run_lookup, "name lookup", lookup);
    if (!lookup->thread)
        atomic_store(&lookup->status, TW_UDP_NOT_FOUND);
    return lookup;
}

tw_udp_lookup_status tw_udp_lookup_result(const tw_udp_lookup *lookup, tw_udp_address *address) {
    tw_udp_lookup_status status = (tw_udp_lookup_status)atomic_load(&lookup->status);
    if (status == TW_UDP_FOUND)
        *address = (tw_udp_address){lookup->address.host, lookup->place.port};
    return status;
}

void tw_udp_lookup_release(tw_udp_lookup *lookup) {
    if (!lookup)
        return;
    SDL_LockSpinlock(&released_lock);
    lookup->next_released = released;
    released = lookup;
    for (tw_udp_lookup **place = &released; *place;) {
        tw_udp_lookup *each = *place;
        if (atomic_load(&each->status) == TW_UDP_LOOKING) {
            place = &each->next_released;
            continue;
        }
        *place = each->next_released;
        SDL_WaitThread(each->thread, NULL);
        tw_free(each);
    }
    SDL_UnlockSpinlock(&released_lock);
}
