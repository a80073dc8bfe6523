/* Memory in pages of 4 KiB needs a page fault for each, and far more address
 * translations than the processor can remember. */
#pragma once

#include <stdint.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

/* Finds `size` bytes that start at a huge page, in memory that has HUGE_PAGE more, and
 * asks the kernel to keep them in huge pages. That is advice, and may fail. */
static inline uint8_t *huge_pages_in(uint8_t *memory, size_t size) {
    uint8_t *bytes = memory + HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    (void)madvise(bytes, size, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return bytes;
}
