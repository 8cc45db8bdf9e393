// Definitions: declaring them, and finding them by name and by id.
#include "sim/ecs/fixture.h"
#include "sim/reflect/registry.h"

typedef struct {
    const char *label;
    int damage, range;
} Weapon;
#define Weapon_DEFAULTS (.range = 10)
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, sword, .label = "Sword", .damage = 5, .range = 1);
TW_DEFINE(Weapon, laser, .label = "Laser", .damage = 3);
TW_DEFINE(Weapon, axe, .label = "Axe", .damage = 7);

typedef struct {
    WeaponId weapon;
} Armed;
TW_COMPONENT(Armed, (WeaponId, weapon));

static void a_definition_is_held_by_the_hash_of_its_name(void **state) {
    tw_entity entity = tw_spawn(world, TW(Armed, Weapon_id("laser")));
    WeaponId id = tw_get(world, entity, Armed)->weapon;
    assert_string_equal(Weapon_of(id)->label, "Laser");
    assert_int_equal(Weapon_of(id)->range, 10);
    assert_int_equal(id.hash, tw_hash_name("laser"));
    assert_true(tw_is(id, "laser"));
    assert_false(tw_is(id, "axe"));
    assert_int_equal(logged.errors, 0);
}

static void definitions_are_listed_by_name_and_not_by_where_they_stand(void **state) {
    assert_int_equal(Weapon_count(), 3);
    assert_string_equal(tw_name_of(Weapon_at(0)), "axe");
    assert_string_equal(tw_name_of(Weapon_at(1)), "laser");
    assert_string_equal(tw_name_of(Weapon_at(2)), "sword");
    assert_string_equal(tw_name_of(Weapon_at(3)), "");
}

static void a_mistyped_name_is_logged_with_the_nearest_and_stays_safe(void **state) {
    assert_int_equal(Weapon_of(Weapon_id("lazer"))->damage, 0);
    assert_contains(logged.text, "there is no Weapon \"lazer\"; the nearest is \"laser\"");
}

static void one_name_declared_in_two_places_is_refused(void **state) {
    static const Weapon club = {0};
    tw_definition_register("Weapon", "club", &club, "game/weapons.h:4");
    tw_definition_register("Weapon", "club", &club, "../game/weapons.h:4");
    assert_true(tw_registry_check(NULL));
    tw_definition_register("Weapon", "club", &club, "game/more.c:9");
    tw_failure failure;
    assert_false(tw_registry_check(&failure));
    assert_string_equal(failure.text,
                        "the Weapon club is declared twice, at weapons.h:4 and at more.c:9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_definition_is_held_by_the_hash_of_its_name),
        WORLD_TEST(definitions_are_listed_by_name_and_not_by_where_they_stand),
        WORLD_TEST(a_mistyped_name_is_logged_with_the_nearest_and_stays_safe),
        // Last, because the registry keeps the conflict.
        WORLD_TEST(one_name_declared_in_two_places_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
