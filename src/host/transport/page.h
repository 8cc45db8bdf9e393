// The page that a game runs in, from which a browser that hosts makes a link for its guests.
#pragma once

/// This page's address with no fragment, to which `#join=` or `#watch=` and an invitation are
/// added. NULL on a desktop, in a worker, or if it is over 2,047 bytes. It lasts until the next
/// call.
const char *tw_page_address(void);
