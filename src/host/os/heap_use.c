// Asks whichever allocator the process has, each in its own way, how much is in use.
#include "host/os/this_process.h"

#include <stdlib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define IS_SANITIZED
#endif
#endif

#if defined(IS_SANITIZED)
// A sanitizer has a heap of its own. GCC installs no header for this.
size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(*-reserved-identifier,cert-dcl*)
#elif defined(__GLIBC__)
#include <malloc.h>
#elif defined(__APPLE__)
#include <malloc/malloc.h>
#endif

size_t tw_heap_bytes_in_use(void) {
#if defined(IS_SANITIZED)
    return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#elif defined(__APPLE__)
    return mstats().bytes_used;
#else
    return 0;
#endif
}
