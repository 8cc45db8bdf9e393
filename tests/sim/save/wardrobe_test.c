// A slot of version 0.1.0 has a table for each mix of cosmetic components, which share one today.
#define _XOPEN_SOURCE 700
#include "sim/ecs/store.h"
#include "sim/save/disk.h"
#include "sim/save/wardrobe.h"

static void check_dummies(const tw_world *world) {
    int place = 0;
    uint32_t last_birth = 0;
    TW_EACH(world, (tw_entity, entity), (const Dummy, dummy), TW_OPTIONAL(const Hat, hat),
            TW_OPTIONAL(const Sash, sash)) {
        int number = dummy->number;
        assert_int_equal(dummy->place, place++);
        assert_int_equal(tw_has(world, entity, Tall), number & 1);
        assert_int_equal(hat ? hat->size : 0, number & 2 ? 50 + number : 0);
        assert_int_equal(tw_has(world, entity, Proud), number >> 2 & 1);
        assert_string_equal(sash ? tw_string_text(sash->motto) : "",
                            number & 8 ? tw_format("number %d", number) : "");
        // It drew ties in query order, and they go by age.
        assert_true(tw_birth_of(world, entity) > last_birth);
        last_birth = tw_birth_of(world, entity);
    }
    assert_int_equal(place, DUMMY_COUNT);
}

static void it_loads_whole_and_in_its_order_and_saves_again(void **state) {
    copy_file(FIXTURES "/format1/slot-wardrobe.save", "saves/slot-wardrobe.save");
    tw_game *game = start((tw_game_desc){.scene = &wardrobe});
    load(game, "wardrobe");
    check_dummies(tw_game_scene(game));

    assert_true(tw_game_save(game, "again", NULL));
    load(game, "again");
    check_dummies(tw_game_scene(game));
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_loads_whole_and_in_its_order_and_saves_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
