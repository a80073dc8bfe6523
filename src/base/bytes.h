/* Slices, which borrow bytes, and buffers, which own them. */
#pragma once

#include <string.h>

#include "base/status.h"

/* memcmp order, with a prefix before whatever extends it. */
static inline int slice_compare(varve_slice a, varve_slice b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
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
