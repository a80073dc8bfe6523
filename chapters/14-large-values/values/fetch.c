/* A value is read straight into the memory where it is wanted. */
#include "values/fetch.h"

varve_status large_value_load(const struct value_files *files, varve_slice pointer,
                              varve_buffer *out) {
    struct large_value value;
    out->size = 0;
    TRY(large_value_find(files, pointer, &value));
    TRY(buffer_reserve(out, value.pointer.size));
    TRY(large_value_read(&value, 0, out->data, value.pointer.size, NULL));
    out->size = value.pointer.size;
    return VARVE_OK;
}

varve_status large_value_hold(const struct value_files *files, varve_slice pointer,
                              struct value_hold *hold, varve_slice *bytes) {
    TRY(large_value_load(files, pointer, &hold->buffer));
    *bytes = slice_of(&hold->buffer);
    return VARVE_OK;
}

void value_drop(struct value_hold *hold) {
    varve_buffer_free(&hold->buffer);
}
