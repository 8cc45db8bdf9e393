// Random operations on a world and on a naive model of one, which must always agree.
#include "fixture.h"

#define NUMBER(T)    \
    typedef struct { \
        int value;   \
    } T;             \
    TW_COMPONENT(T, value)
NUMBER(A);
NUMBER(B);
NUMBER(C);
NUMBER(Hooked);

enum {
    KINDS = 4,
    HOOKED = 3,
    MAX_THINGS = 2000,
};

static const tw_type *const kinds[KINDS] = {&tw_type_A, &tw_type_B, &tw_type_C, &tw_type_Hooked};

typedef struct thing {
    tw_entity handle;
    bool is_alive, is_flagged;
    bool is_listed;
    unsigned has, listed_as; ///< A bit for each kind: now, and as queries see it.
    int values[KINDS];
    int parent; ///< An index, or -1.
} thing;

/// Every entity there has ever been.
typedef struct model {
    thing things[MAX_THINGS];
    int count;
    int hook_balance; ///< Added hooks less removing hooks.
    tw_random random;
} model;

static model now;

static void count_added(tw_world *in, tw_entity entity) {
    now.hook_balance += tw_has(in, entity, Hooked);
}

static void count_removing(tw_world *in, tw_entity entity) {
    now.hook_balance -= tw_has(in, entity, Hooked);
}
TW_HOOKS(Hooked, .added = count_added, .removing = count_removing);

static int roll(int sides) {
    return tw_random_int(&now.random, 0, sides - 1);
}

/// Mostly a recent one, alive or not.
static int pick(void) {
    return now.count - 1 - roll(now.count < 60 || roll(10) == 0 ? now.count : 60);
}

static bool descends_from(int index, int ancestor) {
    while (index >= 0 && index != ancestor)
        index = now.things[index].parent;
    return index >= 0;
}

static void flag_in_model(int index) {
    for (int i = 0; i < now.count; i++)
        now.things[i].is_flagged |= now.things[i].is_alive && descends_from(i, index);
}

static void spawn(void) {
    thing *it = &now.things[now.count++];
    *it = (thing){.is_alive = true, .has = (unsigned)roll(1 << KINDS), .parent = -1};
    tw_value values[KINDS + 1] = {0};
    int count = 0;
    for (int k = 0, first = roll(KINDS); k < KINDS; k++) {
        int kind = (first + k) % KINDS;
        it->values[kind] = roll(1000);
        if (it->has >> kind & 1)
            values[count++] = (tw_value){kinds[kind], &it->values[kind]};
    }
    it->handle = tw_spawn_values(world, values);
}

static void adopt(int child, int parent) {
    thing *it = &now.things[child];
    tw_add(world, it->handle, TW(tw_parent, now.things[parent].handle));
    if (!it->is_alive || !now.things[parent].is_alive || descends_from(parent, child))
        return;
    it->parent = parent;
    if (now.things[parent].is_flagged)
        flag_in_model(child);
}

static void operate(void) {
    int index = pick();
    thing *it = &now.things[index];
    int kind = roll(KINDS);
    switch (roll(12)) {
    case 0:
    case 1:
    case 2: spawn(); break;
    case 3:
    case 4:
    case 5:
        it->values[kind] = roll(1000);
        it->has |= 1U << kind;
        tw_add(world, it->handle, (tw_value){kinds[kind], &it->values[kind]});
        break;
    case 6:
    case 7:
        it->has &= ~(1U << kind);
        tw_drop_type(world, it->handle, kinds[kind]);
        break;
    case 8: adopt(index, pick()); break;
    case 9:
        it->parent = -1;
        tw_drop(world, it->handle, tw_parent);
        break;
    case 10:
        assert_int_equal(tw_remove(world, it->handle), it->is_alive && !it->is_flagged);
        flag_in_model(index);
        break;
    default:
        if (it->is_alive && (it->has >> kind & 1))
            *(int *)tw_get_type(world, it->handle, kinds[kind]) = ++it->values[kind];
    }
}

static void check_thing(const thing *it) {
    assert_int_equal(tw_is_alive(world, it->handle), it->is_alive);
    assert_int_equal(tw_is_flagged(world, it->handle), it->is_flagged);
    tw_entity parent = it->parent >= 0 ? now.things[it->parent].handle : (tw_entity){0};
    assert_same(tw_parent_of(world, it->handle), parent);
    for (int kind = 0; kind < KINDS; kind++) {
        const int *value = tw_get_type(world, it->handle, kinds[kind]);
        assert_int_equal(value ? *value : -1,
                         it->is_alive && (it->has >> kind & 1) ? it->values[kind] : -1);
    }
}

static uint64_t mark(tw_entity entity, bool has_c) {
    tw_random mixer = tw_random_make((uint64_t)entity.index << 33 | entity.generation << 1 | has_c);
    return tw_random_bits(&mixer);
}

static void check(void) {
    assert_store_valid();
    int hooked = 0;
    int children = 0;
    uint32_t alive = 0;
    uint64_t marks = 0;
    for (int i = 0; i < now.count; i++) {
        const thing *it = &now.things[i];
        check_thing(it);
        hooked += it->is_alive && (it->has >> HOOKED & 1);
        alive += it->is_alive;
        children += it->parent >= 0;
        TW_EACH_CHILD(world, it->handle, child) {
            assert_same(tw_parent_of(world, child), it->handle);
            children--;
        }
        if (it->is_listed && !it->is_flagged && (it->listed_as & 3) == 1)
            marks += mark(it->handle, it->listed_as >> 2 & 1);
    }
    TW_EACH(world, (tw_entity, entity), TW_WITH(A), TW_WITHOUT(B), TW_OPTIONAL(C, c), TW_UNFLAGGED)
        marks -= mark(entity, c != NULL);
    assert_int_equal(marks, 0);
    assert_int_equal(children, 0);
    // No slot is lost. Slot 0 is never used.
    assert_int_equal(1 + alive + store->free_slots.count, store->slots.count);
    assert_int_equal(now.hook_balance, hooked);
}

static void play_step(void) {
    for (int systems = 1 + roll(3); systems > 0; systems--) {
        for (int operations = roll(40); operations > 0 && now.count < MAX_THINGS; operations--)
            operate();
        check();
        end_system();
        for (thing *it = now.things; it < now.things + now.count; it++) {
            it->is_listed = it->is_alive;
            it->listed_as = it->has;
        }
    }
    end_step();
    for (thing *it = now.things; it < now.things + now.count; it++)
        if (it->is_flagged)
            *it = (thing){.handle = it->handle, .parent = -1};
    check();
}

static void start(uint64_t seed) {
    tear_down(NULL);
    set_up(NULL);
    now = (model){.random = tw_random_make(seed)};
    spawn();
}

static void random_operations_agree_with_the_model(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        start(seed);
        for (int step = 0; step < 80; step++)
            play_step();
    }
}

static void a_restored_world_goes_on_alike_whatever_ran_before(void **state) {
    static model saved_model;
    tw_buffer saved = {0};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        start(seed);
        for (int step = 0; step < 20; step++)
            play_step();
        saved.size = 0;
        tw_store_save(store, &saved);
        saved_model = now;
        uint64_t hashes[20];
        for (int step = 0; step < 20; step++) {
            play_step();
            hashes[step] = hash_of(store, TW_HASH_ALL);
        }

        start(seed + 100);
        for (uint64_t step = 0; step < seed * 3; step++)
            play_step();
        tw_store_load(store, &(tw_reader){saved.bytes});
        now = saved_model;
        for (int step = 0; step < 20; step++) {
            play_step();
            assert_int_equal(hash_of(store, TW_HASH_ALL), hashes[step]);
        }
    }
    tw_buffer_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_operations_agree_with_the_model),
        WORLD_TEST(a_restored_world_goes_on_alike_whatever_ran_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
