// What becomes of layers and objects, and of the game's changes to them, when their map changes.
#define SAVES "layer_updates_test.saves"
#include "dug_level.h"
#include "host/os/files/files.h"
#include "updates.h"

#define ROW(attributes, cells) LAYER(attributes, 3, 1, "", cells)
#define EMPTY(attributes) ROW(attributes, "0,0,0")
#define GROUP(attributes, inside) "<group " attributes ">" inside "</group>"
#define OF(layers) MAP(3, 1, DUG_TILES layers)

static float floor_at(float x) {
    return tw_cast_ray(now(), tw_xy(x, -50), tw_xy(x, 200)).position.y;
}

static const tw_layer_look *look_of(const char *name) {
    return tw_get(now(), layer_named(name), tw_layer_look);
}

// ---- Which layer is which ----------------------------------------------------------------------

static int marked_index;

static void mark(tw_world *world) {
    const tw_map_data *map = tw_map_data_of(tw_get(world, rig.map, tw_placed_map)->map);
    TW_EACH(world, (tw_entity, layer), TW_WITH(tw_map_layer))
        if (tw_layer_data_of(world, layer) == &map->layers[marked_index])
            tw_set_cell(world, layer, (tw_cell){2, 0}, 9);
}

/// The index of the layer that has the mark, or -1.
static int find_mark(void) {
    const tw_map_data *map = tw_map_data_of(tw_get(now(), rig.map, tw_placed_map)->map);
    assert_int_equal(tw_count(now(), tw_map_layer), map->layer_count);
    TW_EACH(now(), (tw_entity, layer), TW_WITH(tw_map_layer)) {
        const tw_layer_data *data = tw_layer_data_of(now(), layer);
        tw_entity parent = tw_parent_of(now(), layer);
        assert_ptr_equal(tw_layer_data_of(now(), parent),
                         data->group < 0 ? NULL : &map->layers[data->group]);
        assert_string_equal(tw_get(now(), layer, tw_name)->text, data->name);
    }
    TW_EACH(now(), (tw_entity, layer), TW_WITH(tw_map_layer)) {
        const tw_layer_data *data = tw_layer_data_of(now(), layer);
        if (data->kind == TW_LAYER_TILE && tw_get_cell(now(), layer, (tw_cell){2, 0}) == 9)
            return (int)(data - map->layers);
    }
    return -1;
}

static int carried(const char *before, int index, const char *after) {
    marked_index = index;
    start(before, NULL);
    steps(1, mark);
    update(after);
    return find_mark();
}

static void assert_carried(const char *before, int index, const char *after, int expected) {
    assert_int_equal(carried(before, index, after), expected);
    assert_int_equal(rig.log.warnings + rig.log.errors, 0);
}

static void a_layer_with_an_id_is_found_whatever_its_name_or_group(void **state) {
    const char *before = OF(ROW("id='1' name='A'", "2,0,0") EMPTY("id='2' name='B'"));
    assert_carried(before, 1, OF(EMPTY("id='2' name='C'") EMPTY("id='1' name='A'")), 0);
    assert_carried(before, 0, OF(EMPTY("id='3' name='A'") ROW("id='1' name='Old'", "2,0,0")), 1);
    assert_carried(before, 1, OF(GROUP("id='3' name='G'", EMPTY("id='2' name='B'"))), 1);
    assert_carried(OF(GROUP("id='3' name='G'", EMPTY("id='2' name='B'"))), 1,
                   OF(EMPTY("id='2' name='B'")), 0);
    assert_carried(OF(EMPTY("id='1' name='A'") EMPTY("id='2' name='A'")), 0,
                   OF(EMPTY("id='2' name='A'") EMPTY("id='1' name='A'")), 1);
}

static void a_layer_with_no_id_or_a_new_one_is_found_by_name_group_or_cells(void **state) {
    assert_carried(OF(EMPTY("name='A'") EMPTY("name='B'")), 0,
                   OF(EMPTY("name='New'") EMPTY("name='B'") EMPTY("name='A'")), 2);
    assert_carried(OF(EMPTY("id='1' name='A'") EMPTY("id='2' name='B'")), 0,
                   OF(EMPTY("id='1' name='B'") EMPTY("id='2' name='A'")), 1);
    assert_carried(OF(GROUP("name='G'", EMPTY("name='A'")) GROUP("name='H'", EMPTY("name='A'"))), 1,
                   OF(GROUP("name='H'", EMPTY("name='A'")) GROUP("name='G'", EMPTY("name='A'"))),
                   3);
    assert_carried(OF(ROW("name='A'", "2,0,0") ROW("name='A'", "3,0,0")), 0,
                   OF(ROW("name='A'", "3,0,0") ROW("name='A'", "2,0,0")), 1);
    assert_carried(OF(ROW("name='A'", "2,0,0")), 0,
                   OF(EMPTY("name='New'") ROW("name='B'", "2,0,0")), 1);
}

static void a_layer_that_is_gone_or_is_guessed_at_is_named(void **state) {
    assert_int_equal(carried(OF(EMPTY("name='A'") EMPTY("name='B'")), 0,
                             OF(EMPTY("name='B'") EMPTY("name='C'"))),
                     -1);
    assert_contains(rig.log.text, "the cell (2, 0) went with the layer \"A\"");
    assert_int_equal(carried(OF(EMPTY("id='1' name='A'")), 0, OF("<objectgroup id='1' name='A'/>")),
                     -1);
    assert_contains(rig.log.text, "went with the layer \"A\"");
    assert_int_equal(carried(OF(EMPTY("name='A'") EMPTY("name='B'")), 1,
                             OF(EMPTY("name='New'") EMPTY("name='A'") EMPTY("name='C'"))),
                     2);
    assert_contains(rig.log.text, "its layer \"B\" is taken to be layer 3, \"C\"");
}

// A map in code cannot change within one program, but for what its `build` reads.
static bool is_updated;

static void build_cave(tw_map_data *map) {
    if (!is_updated)
        return;
    tw_layer_data *layers = tw_map_data_alloc(map, 3, sizeof *layers);
    layers[0] = TW_MAKE(tw_layer_data, .name = "Sky");
    layers[1] = map->layers[1];
    layers[2] = map->layers[0];
    map->layers = layers;
    map->layer_count = 3;
    tw_tile_data *tiles = tw_map_data_alloc(map, 2, sizeof *tiles);
    tiles[0] = (tw_tile_data){.id = 0, .class_name = "Lava"};
    tiles[1] = (tw_tile_data){.id = 4, .class_name = "Rock"};
    tw_tileset_data set = map->tilesets[0];
    set.name = set.image.name = "renamed.png";
    set.tiles = tiles;
    set.described_count = 2;
    map->tilesets = tw_map_data_copy(map, &set, 1, sizeof set);
}
TW_TILEMAP(Cave, .image = "rock.png", .layers = {"Back", "Walls"},
           .tiles = {{1, .class_name = "Rock"}}, .build = build_cave);

static void dig_cave(tw_world *world) {
    rig.map = tw_spawn_map(world, tw_tilemap("Cave"));
    tw_set_cell(world, tw_find_layer(world, rig.map, "Back"), (tw_cell){-5, 3}, 1);
    tw_set_cell(world, tw_find_layer(world, rig.map, "Walls"), (tw_cell){-5, 3}, 3);
}

static void a_map_in_code_may_change_its_layers_and_tiles(void **state) {
    is_updated = false;
    start(NULL, dig_cave);
    steps(1, NULL);
    is_updated = true;
    update(NULL);
    assert_int_equal(gid_at("Sky", -5, 3), 0);
    assert_int_equal(gid_at("Back", -5, 3), 5);
    assert_int_equal(gid_at("Walls", -5, 3), 3);
}

// ---- What the game has changed -----------------------------------------------------------------

static void assert_level_is_dug(tw_gid block) {
    assert_int_equal(gid_at("Ground", 0, 0), 0);
    assert_int_equal(gid_at("Ground", 2, 0), block | TW_FLIP_X);
    assert_near(floor_at(8), 200, 0);
    assert_near(floor_at(40), 0, 1e-3);
    assert_near(tw_cell_tint(now(), layer_named("Ground"), (tw_cell){1, 0}).g, 0.5, 0);
    assert_true(look_of("Roof")->hidden);
    assert_near(place_of("Roof").x, 5, 0);
    assert_string_equal(tw_object_data_of(tw_get(now(), named("sign"), tw_map_object))->name,
                        "sign");
}

// clang-format off
#define RENUMBERED_LEVEL MAP(3, 1, SHEET(1, "new", 2, 1, "") \
    "<tileset firstgid='3' name='set' tilewidth='16' tileheight='16'>" \
    "<image source='sheet.png' width='48' height='48'/>" \
    "<tile id='0'>" SHAPES("<object width='16' height='16'/>") "</tile></tileset>" \
    ROW("id='3' name='Fog'", "5,5,5") \
    ROW("id='2' name='Roof' offsety='7' opacity='0.5'", "4,4,4") \
    ROW("id='1' name='Ground'", "3,3,0") \
    "<objectgroup id='4' name='Things'><object id='8' gid='1' x='0' y='16'/>" \
    "<object id='7' name='sign' gid='7' x='0' y='16'/></objectgroup>")
// clang-format on

static void assert_level_is_renumbered(void) {
    assert_level_is_dug(3);
    assert_true(tw_is_none(tw_find(now(), "Fog")));
    assert_near(look_of("Roof")->tint.a, 0.5, 0);
    assert_near(place_of("Roof").y, 7, 0);
    assert_true(look_of("Roof")->layer < look_of("Ground")->layer);
    assert_int_equal(tw_get(now(), named("sign"), tw_map_object)->gid, 7);
    assert_int_equal(tw_get(now(), named("sign"), tw_tile_sprite)->gid, 7);
    assert_int_equal(tw_get(now(), named("sign"), tw_tile_sprite)->order_, 1);
}

static void what_the_game_changed_stays_and_the_rest_follows_the_file(void **state) {
    start(DUG_LEVEL, NULL);
    steps(1, dig_level);
    update(RENUMBERED_LEVEL);
    assert_level_is_renumbered();
}

static void load_released_slot(const char *tmx) {
    tw_blob file;
    assert_true(tw_file_read(FIXTURES "/slot-dug.save", &file, NULL));
    assert_true(rig.storage->write(rig.storage->user, "slot-dug.save", file.data, file.size, NULL));
    tw_blob_free(&file);
    start(NULL, NULL);
    rig.files[0].data = tmx;
    assert_true(tw_game_load(rig.game, "dug", NULL));
    steps(1, NULL);
    rig.map = tw_first(now(), tw_placed_map);
}

static void a_slot_of_the_first_release_loads_whole_and_then_follows_updates(void **state) {
    load_released_slot(DUG_LEVEL);
    assert_level_is_dug(1);
    assert_true(tw_is_none(tw_find(now(), "Fog")));
    assert_int_equal(rig.log.warnings + rig.log.errors, 0);
    update(RENUMBERED_LEVEL);
    assert_level_is_renumbered();
}

static void a_slot_of_the_first_release_says_that_its_numbers_may_be_stale(void **state) {
    load_released_slot(MAP(3, 1, DUG_TILES EMPTY("id='9' name='New'") DUG_LAYERS));
    assert_level_is_dug(1);
    assert_true(look_of("New")->layer < look_of("Ground")->layer);
    assert_contains(rig.log.text, "of the layer \"Ground\" had only a number for a tile");
}

static void thaw(tw_world *world) {
    tw_get(world, tw_find_layer(world, rig.map, "Ice"), tw_tile_grid)->friction = 0.75f;
    tw_drop(world, tw_find_layer(world, rig.map, "Gate"), tw_tile_grid);
    tw_set_cell(world, tw_find_layer(world, rig.map, "Mud"), (tw_cell){2, 0}, 1);
}

static void a_layers_properties_are_given_again_only_if_they_change(void **state) {
#define SLOPE(bounce)                                                                       \
    OF(LAYER("id='1' name='Ice'", 3, 1,                                                     \
             PROPERTIES(PROPERTY("friction", "float", "0.125")                              \
                            PROPERTY("restitution", "float", bounce)),                      \
             "1,0,0") ROW("id='2' name='Gate'", "0,1,0")                                    \
           LAYER("id='3' name='Mud'", 3, 1, PROPERTIES(PROPERTY("friction", "float", "2")), \
                 "0,0,0"))
    start(SLOPE("0.25"), NULL);
    steps(1, thaw);
    assert_near(tw_get(now(), layer_named("Mud"), tw_tile_grid)->friction, 2, 0);
    update(SLOPE("0.5"));
    assert_near(tw_get(now(), layer_named("Ice"), tw_tile_grid)->friction, 0.75, 0);
    assert_near(tw_get(now(), layer_named("Ice"), tw_tile_grid)->restitution, 0.5, 0);
    assert_false(tw_has(now(), layer_named("Gate"), tw_tile_grid));
}

static void hang_lamp(tw_world *world) {
    tw_spawn(world, TW(tw_name, "lamp"), TW(tw_transform, .position = {1, 2}),
             TW(tw_parent, tw_find_layer(world, rig.map, "A")));
}

static void what_is_attached_to_a_lost_layer_stays_where_it_is(void **state) {
    start(OF(GROUP("id='1' offsety='20'", EMPTY("id='2' name='A' offsetx='10'"))), hang_lamp);
    update(OF(EMPTY("id='3' name='B'")));
    assert_vec2_near(place_of("lamp"), 11, 22, 0);
    assert_true(tw_same(tw_parent_of(now(), named("lamp")), rig.map));
}

static void clone_and_mark(tw_world *world) {
    tw_entity copy = tw_clone(world, rig.map);
    tw_set_name(world, copy, "copy");
    tw_set_cell(world, tw_find_layer(world, copy, "A"), (tw_cell){2, 0}, 9);
}

static void a_clone_of_a_map_keeps_layers_of_its_own(void **state) {
    start(OF(EMPTY("name='A'")), clone_and_mark);
    update(OF(EMPTY("name='New'") EMPTY("name='A'")));
    assert_int_equal(tw_count(now(), tw_map_layer), 4);
    assert_int_equal(gid_at("A", 2, 0), 0);
    rig.map = named("copy");
    assert_int_equal(gid_at("A", 2, 0), 9);
}

static void drop_crate_on_new_block(tw_world *world) {
    tw_set_cell(world, tw_find_layer(world, rig.map, "Ground"), (tw_cell){2, 0}, 1);
    tw_spawn(world, TW(tw_name, "crate"), TW(tw_transform, .position = {40, -5}), TW(tw_body),
             TW(tw_collider, .shape = tw_box(8, 8)));
}

static void a_body_stays_on_a_block_that_is_renumbered(void **state) {
    start(DUG_LEVEL, drop_crate_on_new_block);
    steps(20, NULL);
    update(RENUMBERED_LEVEL);
    steps(30, NULL);
    assert_near(place_of("crate").y, -4, 0.3);
}

// ---- Resizing ----------------------------------------------------------------------------------

#define SIZED(width, height, cells) \
    MAP(width, height, DUG_TILES LAYER("id='1' name='Ground'", width, height, "", cells))

static void mark_corner(tw_world *world) {
    tw_entity ground = tw_find_layer(world, rig.map, "Ground");
    tw_set_cell(world, ground, (tw_cell){2, 1}, 9);
    tw_tint_cell(world, ground, (tw_cell){2, 1}, TW_BLACK);
}

static void cells_stay_with_their_neighbours_when_the_map_is_resized(void **state) {
    start(SIZED(3, 2, "2,3,0, 0,4,0"), mark_corner);
    update(SIZED(4, 3, "2,3,0,5, 0,4,0,5, 5,5,5,5"));
    assert_int_equal(gid_at("Ground", 2, 1), 9);

    update(SIZED(6, 4, "5,5,5,5,5,5, 5,5,2,3,0,5, 5,5,0,4,0,5, 5,5,5,5,5,5"));
    assert_int_equal(gid_at("Ground", 2, 1), 2);
    assert_int_equal(gid_at("Ground", 4, 2), 9);
    assert_near(tw_cell_tint(now(), layer_named("Ground"), (tw_cell){4, 2}).r, 0, 0);
    assert_int_equal(tw_tile_under(now(), rig.map, tw_xy(40, 24)).gid, 9);

    update(SIZED(2, 2, "3,0, 4,0"));
    assert_int_equal(gid_at("Ground", 1, 1), 9);
    assert_int_equal(tw_tile_under(now(), rig.map, tw_xy(40, 24)).gid, 9);
}

static void a_resize_that_leaves_nothing_to_go_by_is_named(void **state) {
    start(SIZED(3, 2, "2,3,0, 0,4,0"), mark_corner);
    update(SIZED(3, 2, "5,5,5, 5,5,5"));
    assert_null(strstr(rig.log.text, "has changed"));
    update(SIZED(4, 2, "6,6,6,6, 6,6,6,6"));
    assert_int_equal(gid_at("Ground", 2, 1), 9);
    assert_contains(rig.log.text, "its old cells are taken to start at (0, 0)");
}

static void cells_that_a_smaller_map_cuts_off_are_named(void **state) {
    start(SIZED(3, 2, "2,3,0, 0,4,0"), mark_corner);
    update(SIZED(2, 2, "2,3, 0,4"));
    assert_int_equal(gid_at("Ground", 2, 1), 0);
    assert_contains(rig.log.text, "the cell (2, 1) of the layer \"Ground\" fell outside it");
    assert_contains(rig.log.text, "the tint of the cell (2, 1)");
}

// ---- Objects -----------------------------------------------------------------------------------

static tw_entity bat(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(tw_sprite, .layer = 1));
}
TW_PREFAB(Bat, bat);

#define OBJECTS(attributes, inside) "<objectgroup " attributes ">" inside "</objectgroup>"
#define CHEST(id, x, gold)                     \
    "<object id='" #id "' type='Chest' x='" #x \
    "' y='0'>" PROPERTIES(PROPERTY("gold", "int", gold)) "</object>"

static int gold_at(float x) {
    TW_EACH(now(), (const tw_map_object, object))
        if (object->start.x == x && tw_object_data_of(object))
            return (int)tw_property_number(tw_object_data_of(object)->properties, "gold", 0);
    return -1;
}

static void an_entity_finds_its_object_again_or_says_that_it_is_gone(void **state) {
    start(OF(OBJECTS("id='1'", CHEST(1, 10, "5") CHEST(2, 20, "50") CHEST(3, 30, "500"))), NULL);
    update(OF(OBJECTS("id='1'", CHEST(1, 20, "50") CHEST(2, 10, "5") CHEST(3, 35, "501"))));
    assert_true(gold_at(10) == 5 && gold_at(20) == 50 && gold_at(30) == 501);
    assert_int_equal(rig.log.warnings, 0);

    update(
        OF(OBJECTS("id='1'", CHEST(1, 20, "50") CHEST(2, 10, "5") "<object id='3' type='Sign'/>")));
    assert_int_equal(gold_at(30), -1);
    assert_int_equal(tw_count(now(), tw_map_object), 3);
    assert_contains(rig.log.text, "it does not have object 3, whose entity stays");
}

static void sprites_stay_in_their_object_layer_when_layers_come_between(void **state) {
#define GROUND_THINGS OBJECTS("id='1'", CHEST(1, 0, "5"))
#define AIR OBJECTS("id='2' name='Air'", "<object id='2' name='bat' type='Bat'/>")
    start(OF(GROUND_THINGS AIR), NULL);
    assert_int_equal(tw_get(now(), named("bat"), tw_sprite)->layer, 11);
    update(OF(GROUND_THINGS EMPTY("id='3' name='Trees'") AIR));
    assert_int_equal(tw_get(now(), named("bat"), tw_sprite)->layer, 21);
}

#define slot_test(test, teardown) cmocka_unit_test_setup_teardown(test, use_slots, teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        update_test(a_layer_with_an_id_is_found_whatever_its_name_or_group),
        update_test(a_layer_with_no_id_or_a_new_one_is_found_by_name_group_or_cells),
        noisy_update_test(a_layer_that_is_gone_or_is_guessed_at_is_named),
        slot_test(a_map_in_code_may_change_its_layers_and_tiles, end_quiet_rig),
        update_test(what_the_game_changed_stays_and_the_rest_follows_the_file),
        slot_test(a_slot_of_the_first_release_loads_whole_and_then_follows_updates, end_quiet_rig),
        slot_test(a_slot_of_the_first_release_says_that_its_numbers_may_be_stale, end_rig),
        update_test(a_layers_properties_are_given_again_only_if_they_change),
        update_test(what_is_attached_to_a_lost_layer_stays_where_it_is),
        update_test(a_clone_of_a_map_keeps_layers_of_its_own),
        update_test(a_body_stays_on_a_block_that_is_renumbered),
        update_test(cells_stay_with_their_neighbours_when_the_map_is_resized),
        noisy_update_test(a_resize_that_leaves_nothing_to_go_by_is_named),
        noisy_update_test(cells_that_a_smaller_map_cuts_off_are_named),
        noisy_update_test(an_entity_finds_its_object_again_or_says_that_it_is_gone),
        update_test(sprites_stay_in_their_object_layer_when_layers_come_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
