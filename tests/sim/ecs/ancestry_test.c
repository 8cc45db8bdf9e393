// Random changes of parent in deep families, against a walk up a plain array.
#include "fixture.h"

static void loops_are_refused_and_nothing_else_however_deep_families_grow(void **state) {
    enum {
        COUNT = 400
    };
    tw_entity all[COUNT];
    int parents[COUNT];
    for (int i = 0; i < COUNT; i++) {
        parents[i] = i - 1;
        all[i] = tw_spawn(world, TW(tw_parent, i > 0 ? all[i - 1] : (tw_entity){0}));
    }
    tw_random random = tw_random_make(1);
    tw_buffer saved = {0};
    int deep_loops = 0;
    for (int round = 0; round < 20000; round++) {
        int child = tw_random_int(&random, 0, COUNT - 1);
        int parent = tw_random_int(&random, 0, COUNT - 1);
        // Mostly back onto the chain, which keeps it deep.
        if (round % 8 != 0)
            parent = child > 0 && parents[child] != child - 1 ? child - 1 : parent;
        int above = parent, depth = 0;
        for (; above >= 0 && above != child; above = parents[above])
            depth++;
        if (above != child && round % 8 != 0 && parent != child - 1)
            continue;
        deep_loops += above == child && depth > 32;
        parents[child] = above == child ? parents[child] : parent;
        tw_add(world, all[child], TW(tw_parent, all[parent]));
        assert_same(tw_parent_of(world, all[child]),
                    parents[child] >= 0 ? all[parents[child]] : (tw_entity){0});
        if (round % 1000 == 0) {
            assert_store_valid();
            end_step();
            saved.size = 0;
            tw_store_save(store, &saved);
            tw_drop(world, all[COUNT / 2], tw_parent);
            end_step();
            tw_store_load(store, &(tw_reader){saved.bytes});
        }
    }
    assert_true(deep_loops > 50);
    tw_buffer_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(loops_are_refused_and_nothing_else_however_deep_families_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
