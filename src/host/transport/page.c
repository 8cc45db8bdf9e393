// A desktop's game has no page. web/page.c is for the browser.
#include "host/transport/page.h"
#include <stddef.h>

const char *tw_page_address(void) {
    return NULL;
}
