// What describing a type records of it, and hashing its values through that.
#include "sim/ecs/fixture.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <math.h>

typedef enum {
    CALM,
    ANGRY = 7
} Mood;
TW_ENUM(Mood, CALM, ANGRY);

typedef struct {
    int8_t level;
    double weight;
} Stats;
TW_STRUCT(Stats, level, weight);

typedef struct {
    bool is_boss;
    float speed;
    char title[12];
    tw_vec2 path[3];
    Stats stats[2];
    Mood mood;
    tw_entity target;
    tw_image_id face;
} Monster;
#define Monster_DEFAULTS (.speed = 120, .title = "grunt")
TW_COMPONENT(Monster, is_boss, speed, title, path, (Stats, stats), (Mood, mood), target, face);

static uint64_t hash_monster(const Monster *monster) {
    tw_hasher hasher = {0};
    tw_hash_values(&hasher, TW_TYPE(Monster), monster, 1);
    return tw_hasher_flush(&hasher);
}

static void a_description_knows_each_field(void **state) {
    const tw_type *type = tw_type_find("Monster");
    assert_int_equal(type->field_count, 8);
    assert_int_equal(type->fields[0].type->kind, TW_KIND_BOOL);
    assert_false(type->fields[1].is_array);
    assert_int_equal(type->fields[2].type->kind, TW_KIND_CHAR);
    assert_true(type->fields[3].is_array);
    assert_string_equal(type->fields[3].name, "path");
    assert_string_equal(type->fields[3].type->name, "tw_vec2");
    assert_int_equal(type->fields[4].offset, offsetof(Monster, stats));
    assert_int_equal(type->fields[4].size, 2 * sizeof(Stats));
    assert_int_equal(type->fields[5].type->values[1].value, 7);
    assert_int_equal(type->fields[6].type->kind, TW_KIND_ENTITY);
    assert_int_equal(type->fields[7].type->kind, TW_KIND_ID);
    assert_null(tw_type_find("Nothing"));
}

static void defaults_fill_what_is_left_out_and_a_zero_stays_zero(void **state) {
    tw_entity plain = tw_spawn(world, TW(Monster), TW(tw_transform, .position = {1, 2}));
    tw_entity still = tw_spawn(world, TW(Monster, .speed = 0), TW(tw_transform, .scale.x = 3));
    assert_near(tw_get(world, plain, Monster)->speed, 120, 0);
    assert_near(tw_get(world, still, Monster)->speed, 0, 0);
    assert_string_equal(tw_get(world, still, Monster)->title, "grunt");
    assert_vec2_near(tw_get(world, plain, tw_transform)->scale, 1, 1, 0);
    assert_vec2_near(tw_get(world, still, tw_transform)->scale, 3, 1, 0);
}

static void the_hash_skips_padding_and_the_bits_of_a_nan(void **state) {
    Monster monsters[2];
    for (int i = 0; i < 2; i++) {
        Monster *monster = memset(&monsters[i], i ? 0xab : 0, sizeof(Monster));
        monster->is_boss = true;
        monster->speed = i ? NAN : -NAN;
        memcpy(monster->title, (char[12]){"imp"}, 12);
        memset(monster->path, 0, sizeof monster->path);
        monster->stats[0].level = monster->stats[1].level = -3;
        monster->stats[0].weight = monster->stats[1].weight = i ? -NAN : NAN;
        monster->mood = ANGRY;
        monster->target = (tw_entity){0};
        monster->face = (tw_image_id){5};
    }
    assert_int_equal(hash_monster(&monsters[0]), hash_monster(&monsters[1]));
}

static void the_hash_sees_every_field(void **state) {
    const Monster changed[] = {
        {.is_boss = true},
        {.speed = 1},
        {.speed = -0.0f},
        {.speed = INFINITY},
        {.speed = NAN},
        {.title = "a"},
        {.title = "twelve chars"},
        {.path[2].y = 1},
        {.stats[1].level = 1},
        {.stats[1].weight = 1},
        {.mood = ANGRY},
        {.target.generation = 1},
        {.target.index = 1},
        {.title = "a\0b"},
        {.title[11] = 1},
        {.face = {1ULL << 40}},
        {0},
    };
    for (int i = 0; i < TW_COUNT(changed); i++)
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hash_monster(&changed[i]), hash_monster(&changed[j]));
}

static void char_arrays_compare_past_a_zero(void **state) {
    const Monster low = {.title = "a\0b"}, high = {.title = "a\0c"};
    assert_true(tw_compare_values(NULL, TW_TYPE(Monster), &low, &high) < 0);
    assert_true(tw_compare_values(NULL, TW_TYPE(Monster), &(Monster){.title = "a"}, &low) < 0);
}

static uint64_t hash_array(const tw_type *type, const void *values, uint32_t count) {
    tw_hasher hasher = {0};
    tw_hash_values(&hasher, type, values, count);
    return tw_hasher_flush(&hasher);
}

static void the_hash_skips_the_width_of_an_integer_but_none_of_its_bits(void **state) {
    uint64_t narrow = hash_array(TW_TYPE(int8_t), (int8_t[]){-3, 100}, 2);
    assert_int_equal(hash_array(TW_TYPE(int16_t), (int16_t[]){-3, 100}, 2), narrow);
    assert_int_equal(hash_array(TW_TYPE(int32_t), (int32_t[]){-3, 100}, 2), narrow);
    assert_int_equal(hash_array(TW_TYPE(int64_t), (int64_t[]){-3, 100}, 2), narrow);
    for (int bit = 0; bit < 63; bit++) {
        int64_t changed[] = {-3 ^ (int64_t)1 << bit, 100};
        assert_int_not_equal(hash_array(TW_TYPE(int64_t), changed, 2), narrow);
    }
    assert_int_equal(hash_array(TW_TYPE(uint32_t), (uint32_t[]){UINT32_MAX}, 1),
                     hash_array(TW_TYPE(uint64_t), (uint64_t[]){UINT32_MAX}, 1));
}

static void every_value_of_a_long_column_is_hashed_and_its_nans_alike(void **state) {
    enum {
        COUNT = 1027 // More than a hasher holds, and no multiple of a vector.
    };
    static tw_vec2 column[COUNT];
    uint64_t zeros = hash_array(TW_TYPE(tw_vec2), column, COUNT);
    for (int i = 0; i < COUNT; i += i < 8 || i > 1010 ? 1 : 67) {
        column[i].y = NAN;
        uint64_t with_nan = hash_array(TW_TYPE(tw_vec2), column, COUNT);
        assert_int_not_equal(with_nan, zeros);
        column[i].y = -NAN;
        assert_int_equal(hash_array(TW_TYPE(tw_vec2), column, COUNT), with_nan);
        column[i].y = INFINITY;
        assert_int_not_equal(hash_array(TW_TYPE(tw_vec2), column, COUNT), with_nan);
        column[i].y = 0;
    }
}

static void the_padding_of_an_unused_array_item_is_not_hashed(void **state) {
    Monster clean = {0}, dirty = {0};
    memset(dirty.stats, 0xab, sizeof dirty.stats);
    dirty.stats[0].level = dirty.stats[1].level = 0;
    dirty.stats[0].weight = dirty.stats[1].weight = 0;
    assert_int_equal(hash_monster(&clean), hash_monster(&dirty));
}

static void a_repeat_merges_and_another_layout_under_the_name_is_refused(void **state) {
    static tw_type repeat;
    repeat = *TW_TYPE(Health);
    repeat.index_ = 0;
    tw_type_register(&repeat);
    tw_entity entity = tw_spawn(world, TW(Health, .points = 5));
    assert_ptr_equal(tw_get_type(world, entity, &repeat), tw_get(world, entity, Health));
    assert_true(tw_registry_check(NULL));

    static tw_type impostor;
    impostor = *TW_TYPE(Velocity);
    impostor.name = "Health";
    impostor.place = "other.c:3";
    impostor.index_ = 0;
    tw_type_register(&impostor);
    tw_failure failure;
    assert_false(tw_registry_check(&failure));
    assert_contains(failure.text, "two different types are named Health");
    assert_contains(failure.text, "fixture.h");
    assert_contains(failure.text, "other.c:3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_description_knows_each_field),
        WORLD_TEST(defaults_fill_what_is_left_out_and_a_zero_stays_zero),
        WORLD_TEST(the_hash_skips_padding_and_the_bits_of_a_nan),
        WORLD_TEST(the_hash_sees_every_field),
        WORLD_TEST(char_arrays_compare_past_a_zero),
        WORLD_TEST(the_hash_skips_the_width_of_an_integer_but_none_of_its_bits),
        WORLD_TEST(every_value_of_a_long_column_is_hashed_and_its_nans_alike),
        WORLD_TEST(the_padding_of_an_unused_array_item_is_not_hashed),
        // Last, because the registry keeps the conflict.
        WORLD_TEST(a_repeat_merges_and_another_layout_under_the_name_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
