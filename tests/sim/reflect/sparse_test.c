// A sparse table agrees with a plain array as it grows and shrinks, and survives being damaged.
#include "sim/ecs/fixture.h"
#include "sim/reflect/sparse.h"

enum {
    SIDE = 12,
    STRIDE = 2,
    BLANK = -1,
};

TW_SPARSE(Pairs, int, false);
static const tw_sparse_kind kind = {TW_TYPE(Pairsvalues_), STRIDE, &(const int){BLANK}};

static const tw_cell_rect all_keys = {-SIDE / 2, -SIDE / 2, SIDE, SIDE};

/// What the table should hold, plus one, so that all zeros is blank.
typedef struct model {
    int values[SIDE][SIDE][STRIDE];
} model;

static int *modelled(model *expected, tw_cell key) {
    return expected->values[key.y - all_keys.y][key.x - all_keys.x];
}

static tw_cell any_key(tw_random *random) {
    int x = tw_random_int(random, 0, SIDE - 1), y = tw_random_int(random, 0, SIDE - 1);
    return tw_cell_xy(all_keys.x + x, all_keys.y + y);
}

static void set(Pairs *table, tw_cell key, int index, int value) {
    int *values = tw_sparse_ensure(&kind, table, key);
    assert_non_null(values);
    values[index] = value;
    tw_sparse_prune(&kind, table, key);
}

static void assert_agrees(const Pairs *table, model *expected) {
    tw_sparse_view view = tw_sparse_view_of(&kind, table);
    int count = 0;
    TW_EACH_CELL(key, all_keys) {
        const int *wanted = modelled(expected, key), *found = tw_sparse_find(&view, key);
        assert_ptr_equal(tw_sparse_find_cached(&view, key), found);
        assert_int_equal(found != NULL, wanted[0] != 0 || wanted[1] != 0);
        for (int i = 0; found && i < STRIDE; i++)
            assert_int_equal(found[i] + 1, wanted[i]);
        count += found != NULL;
    }
    assert_int_equal(view.count, count);
    assert_in_range(view.slot_count, 2 * (unsigned)count, 8 * (unsigned)count);
}

static void a_table_agrees_with_an_array_as_it_grows_and_shrinks(void **state) {
    tw_random random = tw_random_make(1);
    Pairs table = {0};
    model expected = {0};
    const float chances_of_a_value[] = {0.9f, 0.02f, 0.5f};
    for (int phase = 0; phase < TW_COUNT(chances_of_a_value); phase++)
        for (int change = 0; change < 1000; change++) {
            tw_cell key = any_key(&random);
            int index = tw_random_int(&random, 0, STRIDE - 1);
            int value = tw_random_chance(&random, chances_of_a_value[phase]) ? change : BLANK;
            set(&table, key, index, value);
            modelled(&expected, key)[index] = value + 1;
            assert_agrees(&table, &expected);
        }

    TW_EACH_CELL(key, all_keys)
        for (int i = 0; i < STRIDE; i++)
            set(&table, key, i, BLANK);
    assert_memory_equal(&table, &(Pairs){0}, sizeof table);
}

static void a_table_whose_lists_disagree_reads_as_empty_and_starts_again(void **state) {
    Pairs table = {0};
    set(&table, tw_cell_xy(1, 2), 0, 7);
    tw_list_resize_(kind.list, &table.values, STRIDE + 1);
    model expected = {0};
    assert_agrees(&table, &expected);

    set(&table, tw_cell_xy(3, 4), 1, 8);
    modelled(&expected, tw_cell_xy(3, 4))[1] = 8 + 1;
    assert_agrees(&table, &expected);
}

static void damaged_slots_never_lead_outside_the_table(void **state) {
    tw_random random = tw_random_make(2);
    Pairs table = {0};
    for (int change = 0; change < 2000; change++) {
        set(&table, any_key(&random), 0, tw_random_chance(&random, 0.5f) ? change : BLANK);
        tw_sparse_view view = tw_sparse_view_of(&kind, &table);
        if (view.count == 0)
            continue;
        int slot = tw_random_int(&random, 0, (int)view.slot_count - 1);
        view.slots[slot] = (uint32_t)tw_random_int(&random, -2, view.count + 2);
        const uint8_t *found = tw_sparse_find(&view, any_key(&random));
        if (found)
            assert_in_range((size_t)(found - view.values) / view.key_size, 0,
                            (size_t)view.count - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_table_agrees_with_an_array_as_it_grows_and_shrinks),
        WORLD_TEST(a_table_whose_lists_disagree_reads_as_empty_and_starts_again),
        WORLD_TEST(damaged_slots_never_lead_outside_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
