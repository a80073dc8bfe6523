/* Slices, which borrow bytes, and buffers, which own them. */
#pragma once

#include <string.h>

#include "base/status.h"
#include "base/word.h"

/* memcmp order, with a prefix before whatever extends it. For a short key, a call to
 * memcmp costs more than the comparison. */
static inline int slice_compare(varve_slice a, varve_slice b) {
    const uint8_t *x = a.data, *y = b.data;
    size_t shared = a.size < b.size ? a.size : b.size;
    if (shared < 8 || shared > 32) {
        int order = shared ? memcmp(x, y, shared) : 0;
        return order ? order : (a.size > b.size) - (a.size < b.size);
    }
    /* The last word may overlap the one before, whose bytes are known to be equal. */
    size_t at = 0;
    while (at < shared - 8 && sortable_word(x + at) == sortable_word(y + at))
        at += 8;
    if (at > shared - 8)
        at = shared - 8;
    uint64_t p = sortable_word(x + at), q = sortable_word(y + at);
    return p != q ? (p > q) - (p < q) : (a.size > b.size) - (a.size < b.size);
}

static inline bool slice_equal(varve_slice a, varve_slice b) {
    return a.size == b.size && slice_compare(a, b) == 0;
}

/* Cuts `size` bytes, which must be there, off the front of `input`. */
static inline varve_slice slice_take(varve_slice *input, size_t size) {
    varve_slice front = {input->data, size};
    *input = (varve_slice){(const char *)input->data + size, input->size - size};
    return front;
}

/* The same bytes, with data that is not NULL even if there are none. */
static inline varve_slice slice_present(varve_slice slice) {
    return slice.data ? slice : (varve_slice){"", 0};
}

/* Valid until the buffer changes. */
static inline varve_slice slice_of(const varve_buffer *buffer) {
    return slice_present((varve_slice){buffer->data, buffer->size});
}

/* On failure, these leave the buffer as it was. */
varve_status buffer_reserve(varve_buffer *buffer, size_t capacity);
varve_status buffer_append(varve_buffer *buffer, const void *data, size_t size);
varve_status buffer_set(varve_buffer *buffer, varve_slice bytes);
