#include "base/arena.h"
#include "base/buffer.h"
#include "base/names.h"
#include "sim/reflect/hasher.h"
#include "support/test.h"
#include <tickwork/base.h>

typedef TW_ARRAY(int) int_array;

static void an_array_keeps_its_items_and_grows_geometrically(void **state) {
    int_array numbers = {0};
    uint64_t before = tw_allocation_count();
    for (int i = 0; i < 100000; i++)
        *TW_PUSH(numbers) = i * 3;
    assert_in_range(tw_allocation_count() - before, 1, 30);
    assert_int_equal(numbers.count, 100000);
    for (int i = 0; i < 100000; i++)
        assert_int_equal(numbers.items[i], i * 3);
    tw_free(numbers.items);
}

static void a_reserved_array_fills_without_allocating(void **state) {
    int_array numbers = {0};
    TW_RESERVE(numbers, 500);
    uint64_t before = tw_allocation_count();
    for (int i = 0; i < 500; i++)
        *TW_PUSH(numbers) = i;
    assert_int_equal(tw_allocation_count(), before);
    tw_free(numbers.items);
}

static void an_insert_moves_the_later_items_up(void **state) {
    int_array numbers = {0};
    *TW_INSERT(numbers, 0) = 2;
    *TW_INSERT(numbers, 1) = 4;
    *TW_INSERT(numbers, 0) = 1;
    *TW_INSERT(numbers, 2) = 3;
    const int expected[] = {1, 2, 3, 4};
    assert_int_equal(numbers.count, 4);
    assert_memory_equal(numbers.items, expected, sizeof expected);
    tw_free(numbers.items);
}

static void a_size_that_overflows_is_refused(void **state) {
    assert_null(tw_try_alloc(SIZE_MAX / 2 + 2, 2));
    assert_null(tw_try_alloc(SIZE_MAX, 1));
    void *nothing = tw_try_alloc(0, 8);
    assert_non_null(nothing);
    tw_free(nothing);
}

// The keys include 0, and many share their low bits, so probes are long and wrap around the table.
static void a_map_agrees_with_a_plain_array(void **state) {
    uint32_t model[1000];
    memset(model, 0xff, sizeof model);
    tw_map map = {0};
    uint32_t count = 0;
    tw_random random = tw_random_make(1);
    for (uint32_t i = 0; i < 10000; i++) {
        int slot = tw_random_int(&random, 0, TW_COUNT(model) - 1);
        uint64_t key = ((uint64_t)slot << 40) - (uint64_t)(slot % 5);
        assert_int_equal(tw_map_get(&map, key), model[slot]);
        if (tw_random_chance(&random, 0.3f)) {
            count += model[slot] == TW_MISSING;
            model[slot] = i;
            tw_map_put(&map, key, i);
        }
        assert_int_equal(map.count, count);
    }
    tw_map_free(&map);
    assert_int_equal(tw_map_get(&map, 0), TW_MISSING);
}

static void fill_and_check(tw_arena *arena) {
    uint8_t *pieces[300];
    for (size_t i = 0; i < 300; i++) {
        pieces[i] = tw_arena_alloc(arena, i * 7);
        assert_int_equal((uintptr_t)pieces[i] % _Alignof(max_align_t), 0);
        memset(pieces[i], (int)i, i * 7);
    }
    for (size_t i = 0; i < 300; i++)
        for (size_t j = 0; j < i * 7; j++)
            assert_int_equal(pieces[i][j], (uint8_t)i);
}

static void an_arena_gives_aligned_separate_pieces_and_then_reuses_them(void **state) {
    tw_arena arena = {0};
    tw_arena_reset(&arena);
    fill_and_check(&arena);
    tw_arena_reset(&arena);
    uint64_t before = tw_allocation_count();
    for (int round = 0; round < 3; round++) {
        fill_and_check(&arena);
        tw_arena_reset(&arena);
    }
    assert_int_equal(tw_allocation_count(), before);
    tw_arena_free(&arena);
}

static void an_arena_keeps_copies_and_text(void **state) {
    tw_arena arena = {0};
    const char *copy = tw_arena_copy(&arena, (char[]){"a\0b"}, 4);
    assert_null(tw_arena_copy(&arena, NULL, 4));
    assert_string_equal(tw_arena_format(&arena, "%s", ""), "");
    assert_string_equal(tw_arena_format(&arena, "%9000d", 7) + 8998, " 7");
    for (int width = 2; width < 600; width++)
        assert_string_equal(tw_arena_format(&arena, "%*d", width, 7) + width - 2, " 7");
    assert_memory_equal(copy, "a\0b", 4);
    tw_arena_free(&arena);
}

static void printed_text_is_whole_and_always_ends_in_a_zero(void **state) {
    tw_buffer buffer = {0};
    tw_buffer_print(&buffer, "%s", "");
    assert_string_equal((const char *)buffer.bytes, "");
    for (size_t i = 1; i <= 1000; i++) {
        tw_buffer_print(&buffer, "%zu", i % 10);
        assert_int_equal(buffer.size, i);
        assert_int_equal(strlen((const char *)buffer.bytes), i);
    }
    tw_buffer_print(&buffer, "%9000s", "end");
    assert_memory_equal(buffer.bytes, "123456789012", 12);
    assert_string_equal((const char *)buffer.bytes + 9996, " end");
    tw_buffer_free(&buffer);
}

static void what_is_saved_loads_back(void **state) {
    int_array full = {0}, empty = {0}, loaded = {0};
    for (int i = 0; i < 50; i++)
        *TW_PUSH(full) = i * i;
    double number = 0.1;
    tw_buffer buffer = {0};
    TW_SAVE_ARRAY(&buffer, full);
    TW_SAVE_ARRAY(&buffer, empty);
    TW_SAVE(&buffer, number);

    tw_reader reader = {buffer.bytes};
    TW_LOAD_ARRAY(&reader, loaded);
    assert_int_equal(loaded.count, 50);
    assert_memory_equal(loaded.items, full.items, 50 * sizeof(int));
    TW_LOAD_ARRAY(&reader, loaded);
    assert_int_equal(loaded.count, 0);
    number = 0;
    TW_LOAD(&reader, number);
    assert_near(number, 0.1, 0);
    assert_ptr_equal(reader.next, buffer.bytes + buffer.size);
    tw_buffer_free(&buffer);
    tw_free(full.items);
    tw_free(loaded.items);
}

static void a_name_is_copied_once_and_found_by_its_id(void **state) {
    tw_names names = {0};
    char name[] = "hero.png";
    uint64_t id = tw_names_add(&names, name);
    name[0] = 'z';
    assert_int_not_equal(tw_names_add(&names, name), id);
    assert_int_equal(tw_names_add(&names, "hero.png"), id);
    assert_int_equal(names.texts.count, 2);
    assert_string_equal(tw_names_find(&names, id), "hero.png");
    assert_null(tw_names_find(&names, id + 1));
    tw_names_free(&names);
}

// The values are those that `xxhsum -H3` prints.
static void ids_are_xxh3_hashes(void **state) {
    assert_int_equal(tw_hash_name(""), 0x2d06800538d394c2);
    assert_int_equal(tw_hash_name("hero.png"), 0x8a7e042e3a9c1ccf);
}

static uint64_t hash_of_words(int count, int changed) {
    tw_hasher hasher = {0};
    for (int i = 0; i < count; i++)
        tw_hasher_add32(&hasher, i == changed);
    return tw_hasher_flush(&hasher);
}

static void every_word_counts_in_a_long_hash(void **state) {
    uint64_t plain = hash_of_words(2500, -1);
    assert_int_not_equal(hash_of_words(2501, -1), plain);
    for (int changed = 0; changed < 2500; changed++)
        assert_int_not_equal(hash_of_words(2500, changed), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_and_grows_geometrically),
        cmocka_unit_test(a_reserved_array_fills_without_allocating),
        cmocka_unit_test(an_insert_moves_the_later_items_up),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(a_map_agrees_with_a_plain_array),
        cmocka_unit_test(an_arena_gives_aligned_separate_pieces_and_then_reuses_them),
        cmocka_unit_test(an_arena_keeps_copies_and_text),
        cmocka_unit_test(printed_text_is_whole_and_always_ends_in_a_zero),
        cmocka_unit_test(what_is_saved_loads_back),
        cmocka_unit_test(a_name_is_copied_once_and_found_by_its_id),
        cmocka_unit_test(ids_are_xxh3_hashes),
        cmocka_unit_test(every_word_counts_in_a_long_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
