/* A block is checked whenever it comes from the disk, or the first time that it is seen
 * through a map. */
#include "table/fetch.h"

#include "cache/mapping.h"
#include "table/packing.h"

/* A cursor that has come this many blocks in a row is a long scan or a compaction. It
 * leaves the cache to blocks that may be wanted again, and reads ahead if it can. */
enum { LONG_STREAK = 32, READ_AHEAD = 128 * 1024 };

/* For the slot of a block that is read through a map. No item has so low a position. */
enum { CHECKED = 1 };

varve_status block_open(const struct directory *dir, uint64_t table, uint64_t offset,
                        varve_slice section, varve_buffer *expanded,
                        varve_slice *block) {
    struct block parsed;
    TRY(section_check(&section, dir, table, offset));
    varve_status status = block_unpack(section, expanded, block);
    if (status == VARVE_CORRUPT ||
        (status == VARVE_OK && !block_parse(*block, &parsed)))
        return DAMAGED(dir, numbered(table, "table"), offset, "a block is malformed");
    return status;
}

static varve_status open_held(struct table *table, struct extent extent,
                              const uint8_t *section, struct block_hold *hold) {
    hold->from_disk = true;
    TRY(block_open(table->home->dir, table->number, extent.offset,
                   (varve_slice){section, extent.size}, &hold->expanded,
                   &hold->opened));
    hold->block = block_at(hold->opened.data);
    return VARVE_OK;
}

/* Reads the section into the hold, with up to `ahead` bytes of those after it. */
static varve_status read_section(struct table *table, struct extent extent,
                                 uint64_t ahead, struct block_hold *hold,
                                 const uint8_t **section) {
    uint64_t end = extent.offset + extent.size;
    if (extent.offset < hold->ahead_offset ||
        end > hold->ahead_offset + hold->ahead.size) {
        uint64_t left = table->footer.filter.offset - end;
        uint64_t size = extent.size + (ahead < left ? ahead : left);
        hold->ahead.size = 0;
        TRY(buffer_reserve(&hold->ahead, size));
        TRY(table_read(table, (struct extent){extent.offset, size}, hold->ahead.data));
        hold->ahead.size = size;
        hold->ahead_offset = extent.offset;
    }
    *section = (const uint8_t *)hold->ahead.data + (extent.offset - hold->ahead_offset);
    return VARVE_OK;
}

/* The block never enters the cache, so its slot is free to say that it is good. */
static varve_status fetch_mapped(struct table *table, struct extent extent,
                                 const uint8_t *section, _Atomic uint64_t *slot,
                                 struct block_hold *hold) {
    if (*slot != CHECKED) {
        TRY(open_held(table, extent, section, hold));
        *slot = CHECKED;
    }
    hold->block = block_at(section + PACKING_HEADER_SIZE);
    return VARVE_OK;
}

/* `section` is NULL unless the table is mapped. */
static varve_status fetch_missing(struct table *table, struct extent extent,
                                  const uint8_t *section, _Atomic uint64_t *slot,
                                  struct block_hold *hold) {
    bool passing = hold->streak >= LONG_STREAK;
    if (!section)
        TRY(read_section(table, extent, passing && hold->forwards ? READ_AHEAD : 0,
                         hold, &section));
    TRY(open_held(table, extent, section, hold));
    if (!passing)
        shelves_put(&table->home->cache, slot, (varve_slice){"", 0}, hold->opened);
    return VARVE_OK;
}

varve_status block_fetch(struct table *table, struct guide *guide, size_t block,
                         struct block_hold *hold) {
    shelves_unpin(&hold->pin);
    hold->from_disk = false;
    hold->forwards = block == hold->last_block + 1;
    hold->streak =
        hold->forwards || block + 1 == hold->last_block ? hold->streak + 1 : 0;
    hold->last_block = block;

    const uint8_t *section;
    _Atomic uint64_t *slot = &guide->slots[block];
    TRY(pooled_map(&table->file, table->size, &section));
    if (section) {
        struct extent extent = index_extent(&guide->index, block);
        section += extent.offset;
        if (section[4] == VARVE_NO_COMPRESSION)
            return fetch_mapped(table, extent, section, slot, hold);
    }

    const uint8_t *cached = shelves_get(&table->home->cache, slot, &hold->pin);
    if (!cached)
        return fetch_missing(table, index_extent(&guide->index, block), section, slot,
                             hold);
    hold->block = block_at(cached);
    return VARVE_OK;
}

void block_drop(struct block_hold *hold) {
    shelves_unpin(&hold->pin);
    if (hold->ahead.data || hold->expanded.data) { /* a cached get saves two calls */
        varve_buffer_free(&hold->ahead);
        varve_buffer_free(&hold->expanded);
    }
}
