// Cosmetic components keep their values like any others, and change nothing that rules can see.
#include "fixture.h"
#include "sim/ecs/store.h"
#include "sim/reflect/heap.h"

typedef struct {
    int level;
} Glow;
TW_COSMETIC(Glow, level);

TW_LIST(Points, int);
typedef struct {
    Points points;
} Trail;
TW_COSMETIC(Trail, (Points, points));

enum {
    MAX_SLOTS = 4096,
    STEPS = 40,
    SYSTEMS = 3,
};

/// What an entity has: 0 for none, and otherwise the value.
typedef struct looks {
    int glow, trail;
} looks;

static struct {
    tw_random rules, art; ///< Nothing that `art` chooses may change what `seen` sums up.
    bool has_cosmetics;
    uint64_t seen;
    int trail_balance; ///< Added hooks less removing hooks.
    looks now[MAX_SLOTS], listed[MAX_SLOTS];
} play;

static void see(uint64_t number) {
    play.seen = tw_hash_bytes(&number, sizeof number, play.seen);
}

static void see_entity(tw_world *in, tw_entity entity) {
    see((uint64_t)entity.generation << 32 | entity.index);
}
TW_HOOKS(Health, .added = see_entity, .removing = see_entity);

static void count_added(tw_world *in, tw_entity entity) {
    play.trail_balance += tw_has(in, entity, Trail);
}

static void count_removing(tw_world *in, tw_entity entity) {
    play.trail_balance -= tw_has(in, entity, Trail);
}
TW_HOOKS(Trail, .added = count_added, .removing = count_removing, .needs = {TW_TYPE(Glow)});

// ---- Random play -------------------------------------------------------------------------------

static int roll(tw_random *random, int sides) {
    return tw_random_int(random, 0, sides - 1);
}

static tw_world *world_at(int index) {
    return store->worlds.items[index];
}

/// Any live entity but a world's own, or none.
static tw_entity pick(tw_random *random, tw_world **in) {
    uint32_t index = (uint32_t)roll(random, (int)store->slots.count);
    if (index <= 2 || store->slots.items[index].table == TW_SLOT_FREE)
        return (tw_entity){0};
    *in = tw_slot_world(store, index);
    return tw_slot_entity(store, index);
}

static Trail trail_of(int point) {
    Trail trail = {0};
    Points_push(&trail.points, point);
    return trail;
}

static tw_value rule_value(void) {
    const tw_value values[] = {TW(Health), TW(Velocity), TW(Frozen), TW(tw_transform)};
    return values[roll(&play.rules, TW_COUNT(values))];
}

static void spawn(int count) {
    looks given = {0};
    if (play.has_cosmetics)
        given = (looks){roll(&play.art, 4), roll(&play.art, 2) * roll(&play.art, 99)};
    Glow glow = {given.glow};
    Trail trail = trail_of(given.trail);
    tw_value values[5] = {rule_value()};
    tw_value *next = values + 1;
    if (given.trail)
        *next++ = TW_FROM(Trail, &trail);
    *next++ = rule_value();
    if (given.glow)
        *next = TW_FROM(Glow, &glow);

    tw_world *in = world_at(roll(&play.rules, 8) == 0);
    if (count == 1) {
        play.now[tw_spawn_values(in, values).index] = given;
        return;
    }
    tw_spawned crowd = tw_spawn_many_values(in, count, values);
    assert_int_equal(tw_get_all(crowd, Glow) != NULL, given.glow != 0);
    for (int i = 0; i < count; i++) {
        play.now[crowd.entities[i].index] = given;
        if (given.glow)
            tw_get_all(crowd, Glow)[i].level = play.now[crowd.entities[i].index].glow = 1 + i;
    }
}

static void change_all(void) {
    tw_selection frozen = TW_SELECT(world, TW_WITH(Frozen));
    int count = 0;
    for (int i = 0; i < frozen.count; i++)
        if (tw_is_alive(world, frozen.entities[i])) // It may be on its way to the other world.
            frozen.entities[count++] = frozen.entities[i];
    frozen.count = count;
    if (roll(&play.rules, 2))
        tw_add_all(world, frozen, TW(Velocity));
    else
        tw_drop_all(world, frozen, Velocity);
}

static void follow_a_rule(void) {
    tw_world *in = NULL;
    tw_entity entity = pick(&play.rules, &in);
    int choice = roll(&play.rules, 100);
    if (choice < 2 && store->slots.count < MAX_SLOTS / 4)
        spawn(2 + roll(&play.rules, 150));
    else if (choice < 15 || tw_is_none(entity))
        spawn(1);
    else if (choice < 18)
        change_all();
    else if (choice < 23)
        play.now[tw_clone(in, entity).index] = play.now[entity.index];
    else if (choice < 28)
        tw_move_to_world(in, entity, world_at(in == world));
    else if (choice < 55)
        tw_remove(in, entity);
    else if (choice < 80)
        tw_add(in, entity, rule_value());
    else
        tw_drop_type(in, entity, rule_value().type);
}

static void dress(tw_world *in, tw_entity entity, int choice) {
    looks *its = &play.now[entity.index];
    int value = 1 + roll(&play.art, 99);
    if (choice == 0) {
        tw_add(in, entity, TW(Glow, its->glow = value));
    } else if (choice == 1) {
        Trail trail = trail_of(its->trail = value);
        tw_add(in, entity, TW_FROM(Trail, &trail));
    } else {
        tw_drop_type(in, entity, choice == 2 ? TW_TYPE(Glow) : TW_TYPE(Trail));
        *(choice == 2 ? &its->glow : &its->trail) = 0;
    }
}

static void change_a_cosmetic(void) {
    tw_world *in = NULL;
    tw_entity entity = pick(&play.art, &in);
    int choice = roll(&play.art, 4);
    if (roll(&play.art, 60) == 0) {
        TW_EACH(world, (tw_entity, each), TW_WITH(Frozen))
            if (tw_is_alive(world, each))
                dress(world, each, choice);
    } else if (!tw_is_none(entity)) {
        dress(in, entity, choice);
    }
}

// ---- Looking -----------------------------------------------------------------------------------

static void check_handles(void) {
    int trails = 0;
    bool has_glow = false;
    for (uint32_t index = 1; index < store->slots.count; index++) {
        if (store->slots.items[index].table == TW_SLOT_FREE)
            continue;
        tw_world *in = tw_slot_world(store, index);
        const Glow *glow = tw_get(in, tw_slot_entity(store, index), Glow);
        const Trail *trail = tw_get(in, tw_slot_entity(store, index), Trail);
        assert_int_equal(glow ? glow->level : 0, play.now[index].glow);
        assert_int_equal(trail ? *Points_at(trail->points, 0) : 0, play.now[index].trail);
        trails += trail != NULL;
        has_glow |= glow && in == world;
    }
    assert_int_equal(play.trail_balance, trails);
    assert_int_equal(tw_single(world, Glow) != NULL, has_glow);
}

/// Moves on to the next of `all` that queries see with a glow, or without, and returns it.
static tw_entity next_listed(tw_selection all, int *at, bool glows) {
    while (*at < all.count && (play.listed[all.entities[*at].index].glow != 0) != glows)
        ++*at;
    return *at < all.count ? all.entities[(*at)++] : (tw_entity){0};
}

static void check_queries(void) {
    tw_selection all = TW_SELECT(world, (tw_entity, entity));
    int at = 0;
    TW_EACH(world, (tw_entity, entity), TW_OPTIONAL(Glow, glow), TW_OPTIONAL(Trail, trail)) {
        looks its = play.listed[entity.index];
        assert_same(entity, all.entities[at++]);
        assert_int_equal(glow != NULL, its.glow != 0);
        assert_int_equal(trail != NULL, its.trail != 0 && its.glow != 0);
        if (glow && tw_has(world, entity, Glow))
            assert_ptr_equal(glow, tw_get(world, entity, Glow));
    }
    assert_int_equal(at, all.count);

    at = 0;
    TW_EACH(world, (tw_entity, entity), TW_WITH(Glow), TW_OPTIONAL(Trail, trail)) {
        assert_same(entity, next_listed(all, &at, true));
        assert_int_equal(trail != NULL, play.listed[entity.index].trail != 0);
    }
    assert_true(tw_is_none(next_listed(all, &at, true)));

    at = 0;
    TW_EACH(world, (tw_entity, entity), TW_WITHOUT(Glow))
        assert_same(entity, next_listed(all, &at, false));
    assert_true(tw_is_none(next_listed(all, &at, false)));
}

static void see_as_a_rule(void) {
    for (int i = 0; i < 2; i++) {
        uint32_t last_birth = 0;
        TW_EACH(world_at(i), (tw_entity, entity)) {
            see_entity(NULL, entity);
            see(tw_birth_of(world, entity) > last_birth);
            last_birth = tw_birth_of(world, entity);
        }
        see_entity(NULL, tw_first(world_at(i), Velocity));
    }
}

// ---- Twins -------------------------------------------------------------------------------------

static void use_store(tw_store *fresh) {
    store = fresh;
    tw_thread_heap = &store->heap;
}

static void pass_through_a_snapshot(void) {
    tw_buffer saved = {0};
    tw_store_keep_containers(store);
    tw_store_save(store, &saved);
    tw_heap_sweep(&store->heap);
    // So that the restore has something to undo.
    TW_EACH(world, (tw_entity, entity), TW_WITH(Health))
        tw_add(world, entity, TW(Glow, -1));
    end_system();
    tw_store_load(store, &(tw_reader){saved.bytes});
    tw_heap_sweep(&store->heap);
    tw_buffer_free(&saved);
}

static void pass_through_a_document(void) {
    tw_document_writer writer = {0};
    tw_buffer saved = {0};
    tw_put_store(&writer, store, (const tw_type *[]){NULL});
    assert_true(tw_document_finish(&writer, &saved));
    tw_store_destroy(store);
    use_store(tw_store_create(&context));
    tw_document_reader reader = {.in = {saved.bytes, saved.size, NULL}};
    tw_document_open(&reader);
    tw_take_store(&reader, store);
    assert_true(tw_document_close(&reader));
    world = world_at(0);
    tw_buffer_free(&saved);
}

static void play_system(void) {
    for (int left = roll(&play.rules, 30); left > 0; left--) {
        follow_a_rule();
        for (int touches = play.has_cosmetics ? roll(&play.art, 3) : 0; touches > 0; touches--)
            change_a_cosmetic();
    }
    see_as_a_rule();
    check_handles();
    check_queries();
    assert_store_valid();
    end_system();
    memcpy(play.listed, play.now, sizeof play.listed);
}

typedef struct run_hashes {
    uint64_t rules[STEPS], all[STEPS];
} run_hashes;

/// `interrupt` may be NULL.
static run_hashes play_through(uint64_t seed, bool has_cosmetics, void (*interrupt)(void)) {
    tear_down(NULL);
    set_up(NULL);
    memset(&play, 0, sizeof play);
    play.rules = tw_random_make(seed);
    play.art = tw_random_make(~seed);
    play.has_cosmetics = has_cosmetics;
    tw_store_open_world(store);
    for (int i = 0; i < 2; i++)
        world_at(i)->own = tw_spawn(world_at(i));

    run_hashes told;
    for (int step = 0; step < STEPS; step++) {
        for (int system = 0; system < SYSTEMS; system++)
            play_system();
        end_step();
        if (interrupt && step % 3 == 0)
            interrupt();
        assert_store_valid();
        see(hash_of(store, TW_HASH_RULES));
        told.rules[step] = play.seen;
        told.all[step] = hash_of(store, TW_HASH_ALL);
    }
    assert_int_equal(logged.errors, 0);
    return told;
}

static void rules_see_the_same_with_any_cosmetic_components_as_with_none(void **state) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        run_hashes bare = play_through(seed, false, NULL);
        run_hashes cosmetic = play_through(seed, true, NULL);
        assert_memory_equal(cosmetic.rules, bare.rules, sizeof bare.rules);
        assert_int_not_equal(cosmetic.all[STEPS - 1], bare.all[STEPS - 1]);
    }
}

static void a_restored_or_loaded_store_goes_on_as_one_that_never_stopped(void **state) {
    for (uint64_t seed = 11; seed <= 14; seed++) {
        run_hashes unbroken = play_through(seed, true, NULL);
        run_hashes restored = play_through(seed, true, pass_through_a_snapshot);
        run_hashes loaded = play_through(seed, true, pass_through_a_document);
        assert_memory_equal(&restored, &unbroken, sizeof unbroken);
        assert_memory_equal(&loaded, &unbroken, sizeof unbroken);
    }
}

// ---- Single cases ------------------------------------------------------------------------------

static void a_pointer_to_a_cosmetic_component_lasts_while_its_table_grows(void **state) {
    tw_entity first = tw_spawn(world, TW(Velocity));
    end_system();
    tw_add(world, first, TW(Glow, 1));
    Glow *glow = tw_get(world, first, Glow);
    tw_entity last = tw_spawn_many(world, 5000, TW(Velocity)).entities[4999];
    tw_add(world, last, TW(Glow, 2), TW(Trail));
    tw_add(world, first, TW(Trail), TW(Frozen));
    glow->level = 7;
    end_system();
    assert_int_equal(tw_get(world, first, Glow)->level, 7);
    assert_int_equal(tw_get(world, last, Glow)->level, 2);
    assert_int_equal(tw_count(world, Glow), 2);
}

static void entities_that_all_have_one_come_in_a_single_batch(void **state) {
    tw_spawn_many(world, 1000, TW(Velocity), TW(Glow));
    tw_entity odd = tw_spawn(world, TW(Velocity));
    tw_spawn_many(world, 500, TW(Velocity), TW(Glow));
    const tw_term term = {TW_TYPE(Glow), TW_MATCH_REQUIRED, true};
    const int first_batches[] = {1000, 1501};
    for (int i = 0; i < 2; i++) {
        end_system();
        tw_query query = tw_query_make(world, &term, 1);
        assert_true(tw_query_next(&query));
        assert_int_equal(query.count, first_batches[i]);
        tw_add(world, odd, TW(Glow));
    }
}

static void the_warning_of_a_need_names_the_entity_that_lacks_it(void **state) {
    tw_spawn(world, TW(tw_name, "whole"), TW(Trail), TW(Glow));
    tw_spawn(world, TW(tw_name, "plain"));
    end_step();
    assert_int_equal(logged.warnings, 0);
    tw_spawn(world, TW(tw_name, "lacking"), TW(Trail));
    end_step();
    assert_int_equal(logged.warnings, 1);
    assert_contains(logged.text, "\"lacking\" is skipped: its Trail needs a Glow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(rules_see_the_same_with_any_cosmetic_components_as_with_none),
        WORLD_TEST(a_restored_or_loaded_store_goes_on_as_one_that_never_stopped),
        WORLD_TEST(a_pointer_to_a_cosmetic_component_lasts_while_its_table_grows),
        WORLD_TEST(entities_that_all_have_one_come_in_a_single_batch),
        WORLD_TEST(the_warning_of_a_need_names_the_entity_that_lacks_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
