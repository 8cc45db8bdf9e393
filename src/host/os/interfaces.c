// Asks the system for its network interfaces, which sends nothing.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/interfaces.h"

#ifdef _WIN32

#include <ws2tcpip.h>

uint32_t tw_first_interface_address(void) {
    SOCKET probe = socket(AF_INET, SOCK_DGRAM, 0);
    if (probe == INVALID_SOCKET)
        return 0;
    INTERFACE_INFO list[64];
    DWORD size = 0;
    if (WSAIoctl(probe, (DWORD)SIO_GET_INTERFACE_LIST, NULL, 0, list, sizeof list, &size, NULL,
                 NULL) != 0)
        size = 0;
    closesocket(probe);
    for (size_t i = 0; i < size / sizeof list[0]; i++)
        if ((list[i].iiFlags & IFF_UP) && !(list[i].iiFlags & IFF_LOOPBACK))
            return list[i].iiAddress.AddressIn.sin_addr.s_addr;
    return 0;
}

#else

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

uint32_t tw_first_interface_address(void) {
    struct ifaddrs *list;
    if (getifaddrs(&list) != 0)
        return 0;
    struct sockaddr_in found = {0};
    for (const struct ifaddrs *each = list; each && !found.sin_addr.s_addr; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & IFF_RUNNING) && !(each->ifa_flags & IFF_LOOPBACK))
            memcpy(&found, each->ifa_addr, sizeof found);
    freeifaddrs(list);
    return found.sin_addr.s_addr;
}

#endif
