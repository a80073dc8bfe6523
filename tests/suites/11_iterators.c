/* An iterator moves both ways within its range, over the store as it was. */
#include <errno.h>

#include "support/files.h"

static varve_iterator *iterator;

static void tear_down_with_iterator(void) {
    varve_iterator_free(iterator);
    tear_down();
}

TestSuite(ch11_iterators, .init = set_up, .fini = tear_down_with_iterator,
          .timeout = HANG_SECONDS);

static void iterate(varve_range range) {
    varve_iterator_free(iterator);
    iterator = NULL;
    MUST(varve_iterator_create(db, NULL, range, &iterator));
}

/* The move must end on this key, or on none if it is ABSENT. */
#define EXPECT_MOVE(move, key) expect_move(#move, move, key)
static void expect_move(const char *move, varve_status status, varve_slice key) {
    varve_slice found = varve_iterator_key(iterator);
    CHECK(status == (key.data ? VARVE_OK : VARVE_NOT_FOUND) && same_value(found, key),
          "%s should come to %s, but returned %s on %s", move, SHOW(key),
          varve_status_name(status), SHOW(found));
}

/* b, d and f are live. Old versions and tombstones lie all around them. */
static void open_with_three_keys(void) {
    must_open();
    for (const char *key = "abcdeg"; *key; key++)
        must_put((varve_slice){key, 1}, TEXT("old"));
    MUST(varve_compact(db));
    for (const char *key = "aceg"; *key; key++)
        must_delete((varve_slice){key, 1});
    must_put(TEXT("d"), TEXT("new"));
    must_put(TEXT("f"), TEXT("new"));
}

Test(ch11_iterators, an_iterator_can_turn_round_anywhere) {
    hint("on a change of direction, every source must move to the other side of the "
         "key");
    open_with_three_keys();
    iterate((varve_range){0});
    EXPECT_MOVE(varve_iterator_first(iterator), TEXT("b"));
    EXPECT_MOVE(varve_iterator_next(iterator), TEXT("d"));
    EXPECT_MOVE(varve_iterator_previous(iterator), TEXT("b"));
    EXPECT_MOVE(varve_iterator_previous(iterator), ABSENT);
    EXPECT_MOVE(varve_iterator_last(iterator), TEXT("f"));
    EXPECT_MOVE(varve_iterator_previous(iterator), TEXT("d"));
    varve_slice value;
    MUST(varve_iterator_value(iterator, &value));
    CHECK(same_value(value, TEXT("new")), "going backwards, d showed %s", SHOW(value));
    EXPECT_MOVE(varve_iterator_next(iterator), TEXT("f"));
    EXPECT_MOVE(varve_iterator_next(iterator), ABSENT);
}

Test(ch11_iterators, no_move_leaves_the_range_whose_bounds_were_copied) {
    hint("from <= key < to, in both directions and after any seek");
    char from[] = "d", to[] = "f";
    open_with_three_keys();
    iterate((varve_range){{from, 1}, {to, 1}});
    from[0] = 'a';
    to[0] = 'z';
    EXPECT_MOVE(varve_iterator_last(iterator), TEXT("d"));
    EXPECT_MOVE(varve_iterator_previous(iterator), ABSENT);
    EXPECT_MOVE(varve_iterator_seek(iterator, TEXT("a")), TEXT("d"));
    EXPECT_MOVE(varve_iterator_next(iterator), ABSENT);
    EXPECT_MOVE(varve_iterator_seek(iterator, TEXT("f")), ABSENT);
    EXPECT_MOVE(varve_iterator_seek_before(iterator, TEXT("z")), TEXT("d"));
    EXPECT_MOVE(varve_iterator_seek_before(iterator, TEXT("d")), ABSENT);
}

Test(ch11_iterators, the_empty_key_is_a_key_and_a_bound_going_backwards) {
    must_open();
    must_put(TEXT(""), TEXT(""));
    iterate((varve_range){0});
    EXPECT_MOVE(varve_iterator_last(iterator), TEXT(""));
    EXPECT_MOVE(varve_iterator_seek_before(iterator, TEXT("")), ABSENT);
    EXPECT_MOVE(varve_iterator_seek_before(iterator, (varve_slice){NULL, 0}), ABSENT);
    iterate((varve_range){.to = TEXT("")});
    EXPECT_MOVE(varve_iterator_last(iterator), ABSENT);
}

Test(ch11_iterators, a_prefix_ending_in_0xff_works_backwards) {
    const varve_slice keys[] = {TEXT("a"),           TEXT("a\xff"), TEXT("a\xff\xff"),
                                TEXT("b"),           TEXT("\xff"),  TEXT("\xff\xff"),
                                TEXT("\xff\xff\xff")};
    must_open();
    for (size_t i = 0; i < COUNT(keys); i++)
        must_put(keys[i], TEXT("value"));
    for (size_t prefix = 1; prefix < COUNT(keys); prefix += 4) {
        varve_buffer storage = {0};
        varve_range range;
        MUST(varve_prefix_range(keys[prefix], &storage, &range));
        iterate(range);
        varve_buffer_free(&storage);
        EXPECT_MOVE(varve_iterator_last(iterator), keys[prefix + 1]);
        EXPECT_MOVE(varve_iterator_previous(iterator), keys[prefix]);
        EXPECT_MOVE(varve_iterator_previous(iterator), ABSENT);
    }
}

static void open_with_many_blocks(void) {
    options.durability = VARVE_NO_SYNC;
    options.memtable_bytes = 32 * KIB_BYTES;
    must_open();
    put_keys(KEYS(0, 500));
    MUST(varve_compact(db));
    must_reopen();
}

Test(ch11_iterators, an_iterator_holds_only_the_files_that_it_began_with) {
    hint(
        "an iterator keeps its view's tables alive, and must not hold back later ones");
    open_with_many_blocks();
    iterate((varve_range){0});
    for (size_t version = 1; version <= 8; version++) {
        put_keys(KEYS(0, 500, .version = version));
        MUST(varve_compact(db));
    }
    size_t held = disk_usage(disk).bytes_stored;
    CHECK(held < 200 * KIB_BYTES, "two versions of 55 KiB take %zu bytes", held);

    for (size_t i = 500; i-- > 0;) {
        varve_slice value;
        EXPECT_MOVE(i == 499 ? varve_iterator_last(iterator)
                             : varve_iterator_previous(iterator),
                    KEY(i));
        MUST(varve_iterator_value(iterator, &value));
        CHECK(same_value(value, value_for(KEYS(0, 0), i)), "%s shows a later value",
              SHOW(KEY(i)));
    }
    varve_iterator_free(iterator);
    iterator = NULL;
    must_settle();
    size_t left = disk_usage(disk).bytes_stored;
    CHECK(left + 40 * KIB_BYTES < held, "freeing the iterator freed %zu bytes",
          held - left);
}

Test(ch11_iterators, a_failed_read_is_not_the_end_and_a_seek_recovers) {
    open_with_many_blocks();
    iterate((varve_range){0});
    varve_status status = varve_iterator_last(iterator);
    disk_fail(disk, (struct disk_fault){.kinds = DISK_READ});
    while (status == VARVE_OK)
        status = varve_iterator_previous(iterator);
    EXPECT_FAILURE(status, VARVE_IO, strerror(EIO));
    EXPECT_FAILURE(varve_iterator_previous(iterator), VARVE_INVALID, "no key");
    EXPECT_MOVE(varve_iterator_seek(iterator, KEY(250)), KEY(250));
}

Test(ch11_iterators, an_iterator_in_the_wrong_state_is_refused) {
    varve_slice value;
    open_with_three_keys();
    iterate((varve_range){0});
    CHECK(!varve_iterator_key(iterator).data, "a new iterator should be on no key");
    EXPECT_FAILURE(varve_iterator_next(iterator), VARVE_INVALID, "no key");
    EXPECT_FAILURE(varve_iterator_first(NULL), VARVE_INVALID, "iterator is NULL");
    EXPECT_FAILURE(varve_iterator_value(iterator, &value), VARVE_INVALID, "no key");
    EXPECT_FAILURE(varve_iterator_seek(iterator, (varve_slice){NULL, 3}), VARVE_INVALID,
                   "NULL");
    EXPECT_FAILURE(
        varve_iterator_create(NULL, NULL, (varve_range){0}, &(varve_iterator *){0}),
        VARVE_INVALID, "db");
    EXPECT_FAILURE(varve_close(db), VARVE_INVALID, "iterator");
}

Test(ch11_iterators, an_iterator_can_seek_to_a_key_that_it_found_in_a_value) {
    hint("the first cursor to move may free the bytes that the others are to seek");
    enum { COUNT = 2000, HOP = 777 };
    options.durability = VARVE_NO_SYNC;
    options.cache_bytes = 1;
    must_open();
    for (size_t i = 0; i < COUNT; i++)
        must_put(KEY(i), KEY((i + HOP) % COUNT));
    MUST(varve_compact(db));
    iterate((varve_range){0});
    EXPECT_MOVE(varve_iterator_first(iterator), KEY(0));
    for (size_t hops = 1; hops < 20; hops++) {
        varve_slice link;
        MUST(varve_iterator_value(iterator, &link));
        EXPECT_MOVE(varve_iterator_seek(iterator, link), KEY(hops * HOP % COUNT));
    }
}
