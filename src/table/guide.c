/* Reads the sections at the end of a table. */
#include "table/guide.h"

#include "base/memory.h"

static varve_status explain(varve_status status, const struct table *table,
                            struct extent extent) {
    if (status != VARVE_CORRUPT)
        return status;
    return DAMAGED(table->home->dir, numbered(table->number, "table"), extent.offset,
                   "a section is malformed");
}

varve_status table_read_summary(struct table *table, const struct file *file) {
    const struct directory *dir = table->home->dir;
    TRY(file_size(file, &table->size));
    TRY(footer_read(file, dir, table->number, table->size, &table->footer));

    struct extent extent = table->footer.summary;
    varve_buffer bytes = {0};
    varve_status status = section_read(file, dir, table->number, extent, &bytes);
    if (status == VARVE_OK)
        status =
            explain(summary_decode(slice_of(&bytes), &table->summary), table, extent);
    varve_buffer_free(&bytes);
    return status;
}

static varve_status load_section(struct table *table, struct extent extent,
                                 varve_buffer *contents) {
    TRY(buffer_reserve(contents, extent.size));
    TRY(table_read(table, extent, contents->data));
    varve_slice section = {contents->data, extent.size};
    TRY(section_check(&section, table->home->dir, table->number, extent.offset));
    contents->size = section.size;
    return VARVE_OK;
}

static varve_status load(struct table *table, struct guide *guide) {
    const struct footer *footer = &table->footer;
    TRY(load_section(table, footer->filter, &guide->filter));
    TRY(load_section(table, footer->index, &guide->index.bytes));
    TRY(explain(index_parse(&guide->index, footer->filter.offset), table,
                footer->index));
    guide->slots = allocate(guide->index.count * sizeof *guide->slots);
    return guide->slots ? VARVE_OK : VARVE_NO_MEMORY;
}

varve_status guide_load(struct table *table, struct guide **loaded) {
    struct guide *guide = allocate(sizeof *guide);
    if (!guide)
        return VARVE_NO_MEMORY;
    varve_status status = load(table, guide);
    if (status == VARVE_OK)
        *loaded = guide;
    else
        guide_free(table, guide);
    return status;
}

void guide_free(struct table *table, struct guide *guide) {
    if (!guide)
        return;
    guide_free_slots(table, guide);
    index_free(&guide->index);
    varve_buffer_free(&guide->filter);
    free(guide);
}
