/* The memtable is a skiplist. Level 0 is a sorted list of every node. Each level above
 * is a sorted list of about a quarter of the nodes of the level below. */
#include "memtable/memtable.h"

#include "base/memory.h"
#include "memtable/arena.h"

enum { MAX_HEIGHT = 12 }; /* enough for 4 to the 12th, or 16 million, keys */

struct memtable {
    struct arena arena;
    struct node *first[MAX_HEIGHT];
    uint64_t random;
};

varve_status memtable_create(struct memtable **memtable) {
    *memtable = allocate(sizeof **memtable);
    return *memtable ? VARVE_OK : VARVE_NO_MEMORY;
}

void memtable_release(struct memtable *memtable) {
    if (memtable)
        arena_free(&memtable->arena);
    free(memtable);
}

/* Returns the first node at or after `key`. Sets links[level] to the pointer that a new
 * node for `key` would be spliced into on that level. */
static struct node *find(struct memtable *memtable, varve_slice key,
                         struct node **links[MAX_HEIGHT]) {
    struct node **next = memtable->first;
    for (int level = MAX_HEIGHT - 1; level >= 0; level--) {
        while (next[level] && slice_compare(next[level]->entry.key, key) < 0)
            next = next[level]->next;
        links[level] = &next[level];
    }
    return next[0];
}

/* 1 three times in four, 2 three times in sixteen, and so on. */
static int random_height(struct memtable *memtable) {
    memtable->random = memtable->random * 6364136223846793005U + 1442695040888963407U;
    /* This generator's high bits are its best. */
    uint64_t bits = memtable->random >> 40;
    int height = 1;
    for (; height < MAX_HEIGHT && bits % 4 == 0; bits /= 4)
        height++;
    return height;
}

static size_t node_size(int height) {
    return sizeof(struct node) + (size_t)height * sizeof(struct node *);
}

varve_status memtable_reserve(struct memtable *memtable, size_t count, size_t bytes) {
    size_t overhead = node_size(MAX_HEIGHT) + 2 * ARENA_ALIGNMENT;
    return arena_reserve(&memtable->arena, count * overhead + bytes);
}

static varve_slice copy(struct memtable *memtable, varve_slice bytes) {
    if (bytes.size == 0)
        return (varve_slice){"", 0};
    void *data = arena_take(&memtable->arena, bytes.size);
    return (varve_slice){memcpy(data, bytes.data, bytes.size), bytes.size};
}

void memtable_add(struct memtable *memtable, const struct entry *entry) {
    struct node **links[MAX_HEIGHT];
    struct node *node = find(memtable, entry->key, links);
    if (!node || !slice_equal(node->entry.key, entry->key)) {
        int height = random_height(memtable);
        node = arena_take(&memtable->arena, node_size(height));
        node->entry.key = copy(memtable, entry->key);
        for (int level = 0; level < height; level++) {
            node->next[level] = *links[level];
            *links[level] = node;
        }
    }
    node->entry.kind = entry->kind;
    node->entry.value = copy(memtable, entry->value);
}

const struct node *memtable_seek(struct memtable *memtable, varve_slice key) {
    struct node **links[MAX_HEIGHT];
    return find(memtable, key, links);
}

varve_status memtable_get(struct memtable *memtable, struct lookup *lookup) {
    const struct node *node = memtable_seek(memtable, lookup->key);
    if (node && slice_equal(node->entry.key, lookup->key))
        return lookup_accept(lookup, &node->entry);
    return VARVE_OK;
}

size_t memtable_bytes(const struct memtable *memtable) {
    return memtable->arena.used;
}
