// Lists, grids, maps and strings behave as values, and the heap frees those that nothing holds.
#include "sim/ecs/fixture.h"

TW_LIST(Numbers, int);
TW_LIST(Healths, Health);
TW_GRID(Cells, Health);
TW_MAP(Tally, int, int);
TW_MAP(Index, tw_string, Numbers);
TW_MAP(Marks, tw_vec2, bool);

typedef struct {
    tw_string label;
    Numbers charges;
} Item;
TW_STRUCT(Item, label, (Numbers, charges));
TW_LIST(Items, Item);

typedef struct {
    Items items;
    Cells cells;
    Tally tally;
    tw_any extra;
} Bag;
TW_COMPONENT(Bag, (Items, items), (Cells, cells), (Tally, tally), extra);

static int digits_of(Numbers numbers) {
    int digits = 0;
    TW_EACH_IN(Numbers, number, numbers)
        digits = digits * 10 + *number;
    return digits;
}

static int live_blocks(void) {
    return (int)(store->heap.blocks.count - store->heap.free_blocks.count);
}

static Bag bag_with_a_wand(void) {
    Bag bag = {0};
    Item *wand = Items_push(&bag.items, (Item){.label = tw_string_make("wand")});
    Numbers_push(&wand->charges, 1);
    return bag;
}

static Item *first_item(tw_entity entity) {
    return Items_at(tw_get(world, entity, Bag)->items, 0);
}

static void a_list_grows_shrinks_and_keeps_its_order(void **state) {
    Numbers list = {0};
    assert_int_equal(digits_of(list), 0);
    for (int i = 1; i <= 4; i++)
        Numbers_push(&list, i);
    Numbers_insert(&list, 0, 9);
    Numbers_remove(&list, 2);
    assert_int_equal(Numbers_pop(&list), 4);
    assert_int_equal(digits_of(list), 913);
    Numbers_resize(&list, 5);
    assert_int_equal(digits_of(list), 91300);
    Numbers_clear(&list);
    assert_int_equal(Numbers_count(list), 0);

    Healths healths = {0};
    Healths_resize(&healths, 3);
    assert_int_equal(Healths_at(healths, 2)->points, 100);
    assert_int_equal(logged.errors, 0);
}

static void a_place_out_of_range_is_logged_and_harmless(void **state) {
    Numbers list = {0};
    assert_int_equal(Numbers_pop(&list), 0);
    Numbers_push(&list, 7);
    *Numbers_at(list, 1) = 5;
    *Numbers_insert(&list, 3, 5) = 5;
    Numbers_resize(&list, 2000000000);
    assert_int_equal(digits_of(list), 7);
    assert_contains(logged.text, "an index is below the start of a Numbers");
    assert_contains(logged.text, "an index is past the end of a Numbers");
    assert_contains(logged.text, "cannot grow past a gibibyte");

    Cells cells = {0};
    Cells_resize(&cells, 2, 2);
    Cells_at(cells, 2, 0)->points = 1;
    Cells_at(cells, 0, -1)->points = 1;
    Cells_resize(&cells, 65536, 65536);
    assert_int_equal(Cells_at(cells, 0, 1)->points, 100);
    assert_contains(logged.text, "a cell is outside a Cells");
}

static int by_tens(const int *a, const int *b) {
    return *a / 10 - *b / 10;
}

static void sorting_keeps_equals_in_their_order(void **state) {
    tw_random random = tw_random_make(1);
    for (int count = 0; count < 70; count++) {
        // Each ten's units count up, so a stable sort by tens sorts the numbers fully.
        int used[20] = {0};
        Numbers list = {0};
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int ten = tw_random_int(&random, 0, 19);
            sum += *Numbers_push(&list, ten * 10 + (used[ten] < 9 ? used[ten]++ : 9));
        }
        Numbers_sort(&list, by_tens);
        int last = 0;
        TW_EACH_IN(Numbers, number, list) {
            assert_true(*number >= last);
            sum -= last = *number;
        }
        assert_int_equal(sum, 0);
    }
}

static void a_resized_grid_keeps_the_cells_that_remain(void **state) {
    Cells grid = {0};
    Cells_resize(&grid, 3, 2);
    Cells_fill(&grid, (Health){1});
    Cells_at(grid, 1, 1)->points = 11;
    Cells_resize(&grid, 2, 3);
    assert_int_equal(Cells_width(grid), 2);
    assert_int_equal(Cells_height(grid), 3);
    assert_memory_equal(Cells_data(grid), ((int[]){1, 1, 1, 11, 100, 100}), 6 * sizeof(int));
    assert_int_equal(Cells_cell(grid, tw_cell_xy(0, 2))->points, 100);
    tw_cell_rect bounds = Cells_bounds(grid);
    assert_memory_equal(&bounds, ((int[]){0, 0, 2, 3}), sizeof bounds);
    assert_true(Cells_contains(grid, 1, 2));
    assert_false(Cells_contains(grid, 2, 1));
    Cells_clear(&grid);
    assert_false(Cells_contains(grid, 0, 0));
}

static void a_map_agrees_with_an_array_and_iterates_by_key(void **state) {
    int model[101] = {0};
    Tally tally = {0};
    tw_random random = tw_random_make(2);
    for (int i = 1; i < 3000; i++) {
        int key = tw_random_int(&random, -50, 50);
        int *expected = &model[key + 50];
        const int *found = Tally_get(tally, key);
        assert_int_equal(found ? *found : 0, *expected);
        if (i % 3 == 0) {
            assert_int_equal(Tally_remove(&tally, key), *expected != 0);
            *expected = 0;
        } else if (i % 3 == 1) {
            Tally_put(&tally, key, *expected = i);
        } else {
            assert_int_equal(++*Tally_ensure(&tally, key), ++*expected);
        }
    }
    int last = -51;
    TW_EACH_IN(Tally, entry, tally) {
        assert_true(entry->key > last);
        assert_int_equal(entry->value, model[entry->key + 50]);
        last = entry->key;
    }
}

static void keys_may_be_strings_or_structs(void **state) {
    Index index = {0};
    const char *const words[] = {"pear", "apple", "pea", "\xc3\xa9", "apple"};
    for (int i = 0; i < TW_COUNT(words); i++)
        Numbers_push(Index_ensure(&index, tw_string_make("%s", words[i])), i + 1);
    tw_string all = {0};
    TW_EACH_IN(Index, entry, index)
        tw_string_append(&all, "%s%d ", tw_string_text(entry->key), digits_of(entry->value));
    assert_string_equal(tw_string_text(all), "apple25 pea3 pear1 \xc3\xa9"
                                             "4 ");

    Marks marks = {0};
    Marks_put(&marks, tw_xy(1, 2), true);
    Marks_put(&marks, tw_xy(1, -2), false);
    assert_true(*Marks_get(marks, tw_xy(1, 2)));
    assert_null(Marks_get(marks, tw_xy(2, 1)));
    assert_near(Marks_data(marks)->key.y, -2, 0);
}

static void a_string_may_be_built_from_itself(void **state) {
    tw_string text = {0};
    assert_string_equal(tw_string_text(text), "");
    tw_string_set(&text, "%d", 12);
    for (int i = 0; i < 10; i++)
        tw_string_append(&text, "%s", tw_string_text(text));
    assert_int_equal(tw_string_length(text), 2048);
    tw_string_set(&text, "%.3s", tw_string_text(text) + 1);
    assert_string_equal(tw_string_text(text), "212");
}

static void spawning_cloning_and_emitting_copy_nested_containers(void **state) {
    Bag bag = bag_with_a_wand();
    tw_entity a = tw_spawn(world, TW_FROM(Bag, &bag));
    tw_entity b = tw_clone(world, a);
    tw_emit(world, TW_FROM(Item, first_item(a)));
    Numbers_push(&Items_at(bag.items, 0)->charges, 2);
    Numbers_push(&first_item(a)->charges, 3);
    tw_string_set(&first_item(b)->label, "staff");
    end_step();

    assert_int_equal(digits_of(first_item(a)->charges), 13);
    assert_int_equal(digits_of(first_item(b)->charges), 1);
    assert_string_equal(tw_string_text(first_item(a)->label), "wand");
    Item sent = {0};
    assert_true(tw_read_type(world, TW_TYPE(Item), &sent));
    assert_int_equal(digits_of(sent.charges), 1);
}

static void what_an_assignment_shares_is_parted_when_the_step_ends(void **state) {
    Bag bag = bag_with_a_wand();
    tw_entity a = tw_spawn(world, TW_FROM(Bag, &bag));
    tw_entity b = tw_spawn(world, TW(Bag));
    tw_get(world, b, Bag)->items = tw_get(world, a, Bag)->items;
    end_step();
    Numbers_push(&first_item(b)->charges, 2);
    assert_int_equal(digits_of(first_item(a)->charges), 1);
    assert_int_equal(digits_of(first_item(b)->charges), 12);
}

static void containers_go_with_whatever_held_them(void **state) {
    Bag bag = bag_with_a_wand();
    tw_entity entities[3];
    for (int i = 0; i < 3; i++)
        entities[i] = tw_spawn(world, TW_FROM(Bag, &bag));
    end_step();
    assert_int_equal(live_blocks(), 9);
    assert_int_equal(Items_count(bag.items), 0);

    tw_remove(world, entities[0]);
    tw_drop(world, entities[1], Bag);
    Items_pop(&tw_get(world, entities[2], Bag)->items);
    end_step();
    assert_int_equal(live_blocks(), 0);
}

static void an_any_holds_one_value_of_any_type(void **state) {
    Bag bag = bag_with_a_wand();
    tw_entity entity = tw_spawn(world, TW(Bag, .extra = tw_any_make(TW_FROM(Bag, &bag))));
    end_step();
    tw_any extra = tw_get(world, entity, Bag)->extra;
    assert_null(tw_any_as(extra, Item));
    assert_int_equal(Items_count(tw_any_as(extra, Bag)->items), 1);
    assert_string_equal(tw_any_value(tw_any_make(TW(Frozen))).type->name, "Frozen");
    assert_int_equal(tw_any_as(tw_any_make(TW(Health)), Health)->points, 100);
    assert_null(tw_any_value((tw_any){0}).type);

    tw_any_as(extra, Bag)->extra = extra;
    end_step();
    assert_contains(logged.text, "containers are nested over 32 deep");
}

static void the_hash_follows_the_contents_and_not_where_they_are_kept(void **state) {
    Bag *bag = tw_get(world, tw_spawn(world, TW(Bag)), Bag);
    end_system();
    uint64_t seen[8] = {hash_of(store, TW_HASH_RULES)};
    Items_push(&bag->items, (Item){0});
    Items_pop(&bag->items);
    assert_int_equal(hash_of(store, TW_HASH_RULES), seen[0]);

    for (int change = 1; change < TW_COUNT(seen); change++) {
        switch (change) {
        case 1: bag->items = bag_with_a_wand().items; break;
        case 2: tw_string_set(&Items_at(bag->items, 0)->label, "wane"); break;
        case 3: Cells_resize(&bag->cells, 2, 3); break;
        case 4: Cells_resize(&bag->cells, 3, 2); break;
        case 5: Tally_put(&bag->tally, 0, 0); break;
        case 6: bag->extra = tw_any_make(TW(Frozen)); break;
        default: bag->extra = tw_any_make(TW(tw_incomplete));
        }
        seen[change] = hash_of(store, TW_HASH_RULES);
        for (int earlier = 0; earlier < change; earlier++)
            assert_int_not_equal(seen[change], seen[earlier]);
    }
    bag->items = Items_copy(bag->items);
    assert_int_equal(hash_of(store, TW_HASH_RULES), seen[7]);
}

static void a_snapshot_holds_the_contents_and_is_read_only_until_the_next_step(void **state) {
    Bag bag = bag_with_a_wand();
    tw_entity entity = tw_spawn(world, TW_FROM(Bag, &bag));
    end_system();
    tw_store_keep_containers(store);
    tw_buffer saved = {0};
    tw_store_save(store, &saved);
    tw_heap_sweep(&store->heap);
    for (int i = 0; i < 100; i++)
        Numbers_push(&first_item(entity)->charges, 0);
    tw_string_set(&first_item(entity)->label, "a much longer name than it had before");
    end_step();

    tw_store_load(store, &(tw_reader){saved.bytes});
    tw_buffer_free(&saved);
    Numbers_push(&first_item(entity)->charges, 5);
    assert_contains(logged.text, "a Numbers of the game's state can only be changed in a step");
    assert_int_equal(digits_of(first_item(entity)->charges), 1);
    assert_string_equal(tw_string_text(first_item(entity)->label), "wand");
}

static void steady_use_stops_allocating(void **state) {
    uint64_t allocations = 0;
    for (int step = 0; step < 20; step++) {
        allocations = step == 10 ? tw_allocation_count() : allocations;
        Bag bag = bag_with_a_wand();
        Cells_resize(&bag.cells, 40, 40);
        tw_remove(world, tw_spawn(world, TW_FROM(Bag, &bag)));
        end_step();
    }
    assert_int_equal(tw_allocation_count(), allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_list_grows_shrinks_and_keeps_its_order),
        WORLD_TEST(a_place_out_of_range_is_logged_and_harmless),
        WORLD_TEST(sorting_keeps_equals_in_their_order),
        WORLD_TEST(a_resized_grid_keeps_the_cells_that_remain),
        WORLD_TEST(a_map_agrees_with_an_array_and_iterates_by_key),
        WORLD_TEST(keys_may_be_strings_or_structs),
        WORLD_TEST(a_string_may_be_built_from_itself),
        WORLD_TEST(spawning_cloning_and_emitting_copy_nested_containers),
        WORLD_TEST(what_an_assignment_shares_is_parted_when_the_step_ends),
        WORLD_TEST(containers_go_with_whatever_held_them),
        WORLD_TEST(an_any_holds_one_value_of_any_type),
        WORLD_TEST(the_hash_follows_the_contents_and_not_where_they_are_kept),
        WORLD_TEST(a_snapshot_holds_the_contents_and_is_read_only_until_the_next_step),
        WORLD_TEST(steady_use_stops_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
