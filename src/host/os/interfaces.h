// This machine's network interfaces. Only a game with ONLINE links this.
#pragma once

#include <stdint.h>

/// The IPv4 address of the first that is up and is not loopback, in the network's byte order; or 0.
/// On Windows, Winsock must have been started.
uint32_t tw_first_interface_address(void);
