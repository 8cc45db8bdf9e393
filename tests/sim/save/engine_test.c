// The engine's own part of a slot: after a later release has changed it, and with any values in it.
#define _XOPEN_SOURCE 700
#include "sim/reflect/encoding/encoding.h"
#include "sim/save/disk.h"
#include "sim/save/format/contents.h"
#include "sim/save/format/envelope.h"
#include "sim/save/zoo.h"
#include <float.h>
#include <math.h>

static void mark(const tw_document_reader *reader, const tw_saved_type *type, bool *marks) {
    if (!type || marks[type - reader->types])
        return;
    marks[type - reader->types] = true;
    mark(reader, type->element, marks);
    for (uint32_t i = 0; i < type->field_count; i++)
        mark(reader, type->fields[i].type, marks);
}

static void expect_same_names(const tw_saved_type *saved) {
    const tw_type *today = saved->today;
    if (!today) {
        fail_msg("old slots lose their %s", saved->name);
        return;
    }
    for (uint32_t i = 0; i < saved->field_count + saved->value_count; i++) {
        const char *name = saved->fields ? saved->fields[i].name : saved->values[i].name;
        bool is_found = false;
        for (int j = 0; j < today->field_count + today->value_count; j++)
            is_found |=
                !strcmp(name, saved->fields ? today->fields[j].name : today->values[j].name);
        if (!is_found)
            fail_msg("old slots lose their %s.%s", saved->name, name);
    }
}

/// A renamed field would load as its default, with no word. If this fails, teach renames/apply.c
/// the old name; or, for something that is gone for good, excuse it here.
static void the_engine_still_has_each_name_that_its_first_release_saved(void **state) {
    tw_game *game = start(zoo());
    const tw_blob *file = file_at(FIXTURES "/format1/slot-zoo.save");
    tw_save_contents saved;
    assert_int_equal(tw_save_unseal((tw_wire){file->data, file->size, NULL}, true, 1, &saved, NULL),
                     TW_SAVE_GOOD);
    tw_document_reader reader = {.in = saved.document};
    tw_document_open(&reader);
    assert_true(reader.type_count > 100);
    bool *is_built_anew = tw_scratch(bool, (int)reader.type_count);
    for (uint32_t i = 0; i < reader.type_count; i++)
        if (strcmp(reader.types[i].name, "tw_physics_state") == 0)
            mark(&reader, &reader.types[i], is_built_anew);
    for (uint32_t i = 0; i < reader.type_count; i++) {
        const tw_saved_type *type = &reader.types[i];
        bool is_public =
            type->today && type->today->is_component && strcmp(type->name, "tw_physics_state") != 0;
        if ((type->fields || type->values) && (!is_built_anew[i] || is_public))
            expect_same_names(type);
    }
    tw_document_close(&reader);
    tw_game_destroy(game);
}

static void a_slot_of_the_first_release_loads_with_no_loss(void **state) {
    copy_file(FIXTURES "/format1/slot-zoo.save", "saves/slot-zoo.save");
    tw_game *game = start(zoo());
    load(game, "zoo");
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void physics_records_of_another_release_are_built_anew(void **state) {
    copy_file(FIXTURES "/format1/slot-zoo.save", "saves/slot-zoo.save");
    tw_game_desc desc = zoo();
    desc.saves.version = 2;
    // To this game, the field is new; taken as zero, it would leave each body without gravity.
    desc.saves.renames = TW_RENAMES({2, "tw_body_record.inverse_mass", "reach"});
    tw_game *game = start(desc);
    load(game, "zoo");
    tw_world *world = tw_scene_world();
    tw_entity ball = tw_find(world, "ball"), bob = tw_find(world, "bob");
    tw_get(world, ball, tw_body)->velocity.y = -100;
    run_steps(game, 90);
    assert_near(tw_get(world, ball, tw_transform)->position.y, 124, 0.5); // On its tile again.
    assert_vec2_near(tw_get(world, bob, tw_transform)->position, 260, 60, 0.5);
    assert_true(tw_single(world, tw_mover)->is_grounded);
    assert_null(strstr(logged.text, "contacts"));
    tw_game_destroy(game);
}

typedef struct change {
    const char *owner, *field;
    double value;
} change;

static void apply(tw_leaf leaf, void *user) {
    const change *wanted = user;
    if (!leaf.owner || strcmp(leaf.owner->name, wanted->owner) != 0 ||
        strcmp(leaf.field->name, wanted->field) != 0)
        return;
    if (leaf.type->kind == TW_KIND_FLOAT)
        *(float *)leaf.data = (float)wanted->value;
    else
        *(int *)leaf.data = (int)wanted->value;
}

/// Most of these fail only under the sanitizers.
static void values_that_no_game_would_reach_do_no_harm(void **state) {
    change changes[] = {
        {"tw_animation", "steps_", FLT_MAX},   {"tw_animation", "steps_", NAN},
        {"tw_animation", "steps_", -FLT_MAX},  {"tw_spawner", "spawned", INT32_MAX},
        {"tw_tile_patch", "x", INT32_MAX},     {"tw_emitter", "cloud_", INT32_MIN},
        {"tw_cloud", "owed", FLT_MAX},         {"tw_joint", "impulses_", NAN},
        {"tw_tile_piece", "count", INT32_MAX},
    };
    for (int i = 0; i < TW_COUNT(changes); i++) {
        tw_game *game = make_game(zoo(), 1);
        run_steps(game, 4);
        tw_visit_leaves(game, apply, &changes[i]);
        tw_visit_leaves(game, apply, &(change){"tw_tile_patch", "digest", 0}); // Trace them again.
        int beats = 0;
        for (int step = 0; step < 20; step++) {
            tw_game_step(game);
            const tw_animation *animation = tw_single(tw_game_scene(game), tw_animation);
            assert_true(animation->steps_ >= 0 && animation->steps_ < 2);
            beats += animation->frame == 1;
        }
        assert_true(beats >= 5);
        tw_game_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_engine_still_has_each_name_that_its_first_release_saved),
        TEST(a_slot_of_the_first_release_loads_with_no_loss),
        TEST(physics_records_of_another_release_are_built_anew),
        TEST(values_that_no_game_would_reach_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
