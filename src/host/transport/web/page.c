// Asks the browser for the page's address.
#include "host/transport/page.h"
#include <stdbool.h>
#include <stddef.h>

/// In library.js. False if there is no page, or its address does not fit.
bool tw_js_page_address(char *text, size_t size);

const char *tw_page_address(void) {
    static char address[2048];
    return tw_js_page_address(address, sizeof address) ? address : NULL;
}
