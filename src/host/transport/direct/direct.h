// Direct play: the transport between desktops that can reach the host's UDP port, with no server.
#pragma once

#include <tickwork/transport.h>

/// `address` is where to host: "ADDRESS:PORT", "ADDRESS", ":PORT" or NULL. Without an address it
/// listens on every interface, and invites to this machine's address on the LAN. Without a port, or
/// with 0, it takes any free one. "PUBLIC[:PORT]=" before any of them puts that host name or
/// address in the invitation instead, for a forwarded port: "games.example.org=:7777".
///
/// Opens nothing, and checks nothing: `host` does. In a browser, `host` and `join` always fail.
tw_transport *tw_direct_create(const char *address);

/// Closes it first. NULL is ignored.
void tw_direct_destroy(tw_transport *transport);

/// Whether `text` is meant as a direct invitation, even if it is damaged: `join` says how.
bool tw_is_direct_invitation(const char *text);
