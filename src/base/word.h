/* Lets the processor compare eight bytes of a key at once. */
#pragma once

#include <stdint.h>

/* Eight bytes as a number that sorts as they do. Compilers make this one load. */
static inline uint64_t sortable_word(const uint8_t *bytes) {
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[1] << 48 |
           (uint64_t)bytes[2] << 40 | (uint64_t)bytes[3] << 32 |
           (uint64_t)bytes[4] << 24 | (uint64_t)bytes[5] << 16 |
           (uint64_t)bytes[6] << 8 | bytes[7];
}
