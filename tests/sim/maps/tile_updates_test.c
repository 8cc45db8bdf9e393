// Which tile a cell holds after its map's tilesets have changed.
#define SAVES "tile_updates_test.saves"
#include "updates.h"

#define WITH(tilesets) MAP(2, 1, tilesets LAYER("id='1' name='Ground'", 2, 1, "", "0,0"))

static tw_gid chosen;

static void place(tw_world *world) {
    tw_set_cell(world, tw_find_layer(world, rig.map, "Ground"), (tw_cell){1, 0}, chosen);
}

/// What a cell that was given `gid` in one version holds in the next.
static tw_gid carried(const char *before, tw_gid gid, const char *after) {
    chosen = gid;
    start(before, place);
    update(after);
    return gid_at("Ground", 1, 0);
}

static void assert_carried(const char *before, tw_gid gid, const char *after, tw_gid expected) {
    assert_int_equal(carried(before, gid, after), expected);
    assert_int_equal(rig.log.warnings + rig.log.errors, 0);
}

static void a_tile_follows_its_tileset_with_its_flips(void **state) {
    const char *before = WITH(SHEET(1, "a", 2, 1, "") SHEET(3, "b", 2, 2, ""));
    const tw_gid flips = TW_FLIP_X | TW_FLIP_DIAGONAL;
    assert_carried(before, 4 | flips, WITH(SHEET(1, "a", 2, 2, "") SHEET(5, "b", 2, 2, "")),
                   6 | flips);
    assert_carried(before, 4, WITH(SHEET(1, "b", 2, 2, "")), 2);
    assert_carried(before, 2, WITH(SHEET(1, "b", 2, 2, "") SHEET(5, "a", 2, 1, "")), 6);
}

static void a_tileset_is_known_by_its_name_or_by_its_image(void **state) {
#define SET(first, name, file)                                                            \
    "<tileset firstgid='" #first "' name='" name "' tilewidth='1' tileheight='1'><image " \
    "source='" file "' width='2' height='1'/></tileset>"
    const char *before = WITH(SET(1, "a", "a.png") SET(3, "b", "b.png"));
    assert_carried(before, 4, WITH(SET(1, "renamed", "b.png") SET(3, "b", "new.png")), 2);
    assert_carried(before, 4, WITH(SET(1, "b", "redrawn.png") SET(3, "a", "a.png")), 2);
    assert_carried(WITH(SET(1, "same", "a.png") SET(3, "same", "b.png")), 1,
                   WITH(SET(1, "same", "b.png") SET(3, "same", "a.png")), 3);
    assert_carried(WITH(SET(1, "twin", "a.png") SET(3, "twin", "a.png")), 3,
                   WITH(SET(1, "b", "b.png") SET(3, "twin", "a.png") SET(5, "twin", "a.png")), 5);
}

static void a_tile_keeps_its_column_and_row_in_a_wider_sheet(void **state) {
    assert_carried(WITH(SHEET(1, "a", 2, 2, "")), 4, WITH(SHEET(1, "a", 5, 2, "")), 7);
}

static void a_tile_follows_its_class_within_a_sheet(void **state) {
    assert_carried(WITH(SHEET(1, "a", 4, 1, CLASS(0, "Chest") CLASS(1, "Lava"))), 1,
                   WITH(SHEET(1, "a", 4, 1, CLASS(0, "Lava") CLASS(3, "Chest"))), 4);
    assert_carried(WITH(SHEET(1, "a", 4, 1, CLASS(0, "Wall") CLASS(1, "Wall"))), 2,
                   WITH(SHEET(1, "a", 4, 1, CLASS(1, "Wall") CLASS(2, "Wall"))), 3);
    assert_carried(WITH(SHEET(1, "a", 4, 1, CLASS(1, "Wall") CLASS(2, "Wall"))), 3,
                   WITH(SHEET(1, "a", 4, 1, CLASS(0, "Wall") CLASS(1, "Wall") CLASS(2, "Wall"))),
                   3);
}

static void a_tile_of_a_collection_follows_its_picture(void **state) {
    const char *before = WITH(COLLECTION(1, "c", PICTURE(0, "", "x.png") PICTURE(1, "", "y.png")));
    assert_carried(before, 1,
                   WITH(COLLECTION(1, "c", PICTURE(0, "", "y.png") PICTURE(5, "", "x.png"))), 6);
    assert_carried(before, 2,
                   WITH(COLLECTION(1, "c", PICTURE(0, "", "x.png"))
                            COLLECTION(2, "d", PICTURE(3, "", "y.png"))),
                   5);
}

static void a_tile_that_is_gone_is_named_and_becomes_no_other(void **state) {
    const char *before =
        WITH(SHEET(1, "a", 2, 2, CLASS(0, "Chest") CLASS(1, "Lava")) SHEET(5, "b", 1, 1, ""));
    assert_int_equal(carried(before, 1, WITH(SHEET(1, "a", 2, 2, CLASS(0, "Lava")))), 0);
    assert_contains(rig.log.text,
                    "the cell (1, 0) of the layer \"Ground\" held tile 0 \"Chest\" of "
                    "the tileset \"a\", which the map does not have");
    assert_int_equal(carried(before, 5, WITH(SHEET(1, "a", 2, 2, "") SHEET(5, "c", 1, 1, ""))), 0);
    assert_contains(rig.log.text, "tile 0 of the tileset \"b\"");
    assert_int_equal(carried(before, 4, WITH(SHEET(1, "a", 1, 4, ""))), 0);
    assert_contains(rig.log.text, "tile 3 of the tileset \"a\"");
    assert_int_equal(carried(before, 3, WITH(SHEET(1, "a", 2, 1, ""))), 0);
    assert_int_equal(
        carried(before, 3, WITH(SHEET(1, "a", 2, 2, CLASS(2, "Chest") CLASS(1, "Lava")))), 0);
}

static tw_slot_result result;

static void note_result(tw_world *world) {
    result = *tw_slot_result_at(0);
}

static void a_slot_that_loses_a_tile_says_so_in_its_result(void **state) {
    carried(WITH(SHEET(1, "a", 2, 1, "")), 2, WITH(SHEET(1, "a", 1, 1, "")));
    steps(1, note_result);
    assert_contains(result.message, "tile 1 of the tileset \"a\"");
    assert_true(result.has_worked);
}

static void a_tile_whose_class_has_changed_stays_and_is_named(void **state) {
    assert_int_equal(carried(WITH(SHEET(1, "a", 2, 1, CLASS(1, "Chest"))), 2,
                             WITH(SHEET(1, "a", 2, 1, CLASS(1, "Box")))),
                     2);
    assert_contains(rig.log.text,
                    "\"Chest\" of the tileset \"a\", which is taken to be tile 1 \"Box\"");
}

typedef struct {
    tw_tile_ref tile;
} Hand;
TW_COMPONENT(Hand, (tw_tile_ref, tile));

static void hold_tiles(tw_world *world) {
    tw_tilemap_id map = tw_tilemap("level.tmx");
    tw_spawn(world, TW(tw_name, "cursor"), TW(tw_transform),
             TW(tw_tile_sprite, .map = map, .gid = 1),
             TW(Hand, tw_tile_ref_of(map, 2 | TW_FLIP_Y)));
}

static void choose_another(tw_world *world) {
    tw_single(world, tw_tile_sprite)->gid = 3 | TW_FLIP_X;
}

static void tile_sprites_and_references_follow_their_tiles(void **state) {
    start(WITH(SHEET(1, "b", 3, 1, "")), hold_tiles);
    steps(1, choose_another);
    update(WITH(SHEET(1, "a", 4, 1, "") SHEET(5, "b", 3, 1, "")));
    assert_int_equal(tw_single(now(), tw_tile_sprite)->gid, 7 | TW_FLIP_X);
    assert_int_equal(tw_gid_of_ref(tw_single(now(), Hand)->tile), 6 | TW_FLIP_Y);
    assert_int_equal(rig.log.warnings, 0);

    update(WITH(SHEET(1, "a", 9, 1, "")));
    assert_int_equal(tw_single(now(), tw_tile_sprite)->gid, 0);
    assert_contains(rig.log.text, "a tw_tile_sprite held tile 2 of the tileset \"b\"");
    assert_int_equal(tw_gid_of_ref(tw_single(now(), Hand)->tile), 0);
    assert_contains(rig.log.text, "a tw_tile_ref holds tile 1 of the tileset \"b\"");
}

// ---- Against a model ---------------------------------------------------------------------------

enum {
    SETS = 5,
    SIDE = 12
};

typedef struct model_set {
    int name, columns, rows; ///< No rows if it has been removed.
    tw_gid first;
} model_set;

typedef struct model_cell {
    int set, column, row; ///< Sets are named from 1.
    tw_gid flips;
} model_cell;

static struct {
    tw_random random;
    model_set sets[SETS];
    int next_name;
    model_cell cells[SIDE][SIDE];
} model;

static int below(int count) {
    return (int)(tw_random_bits(&model.random) % (unsigned)count);
}

static void change_sets(void) {
    for (int i = 0; i < SETS; i++) {
        model_set *set = &model.sets[i], other = model.sets[below(SETS)];
        if (set->name == 0 || below(8) == 0)
            set->name = ++model.next_name;
        if (set->rows == 0 || below(3) == 0)
            *set = (model_set){set->name, 1 + below(4), 1 + below(4), 0};
        for (int j = 0; j < SETS && below(2) == 0; j++)
            if (model.sets[j].name == other.name && j != i) {
                model.sets[j] = *set;
                *set = other;
                break;
            }
    }
}

static const char *write_map(void) {
    static char texts[2][2048];
    static int turn;
    char *text = texts[turn ^= 1];
    const size_t size = sizeof texts[0];
    int used = snprintf(text, size,
                        "<map orientation='orthogonal' tilewidth='1' tileheight='1' "
                        "infinite='1'>");
    tw_gid first = 1;
    for (model_set *set = model.sets; set < model.sets + SETS; set++) {
        set->first = first;
        first += (tw_gid)(set->columns * set->rows);
        used += snprintf(text + used, size - (size_t)used,
                         "<tileset firstgid='%u' name='%d' tilewidth='1' tileheight='1'><image "
                         "source='%d.png' width='%d' height='%d'/></tileset>",
                         set->first, set->name, set->name, set->columns, set->rows);
    }
    (void)snprintf(text + used, size - (size_t)used,
                   "<layer id='1' name='Ground'><data encoding='csv'/></layer></map>");
    return text;
}

/// Empties a cell whose tile is gone.
static tw_gid gid_of(model_cell *cell) {
    for (const model_set *set = model.sets; set < model.sets + SETS; set++)
        if (set->name == cell->set && cell->column < set->columns && cell->row < set->rows)
            return (set->first + (tw_gid)(cell->row * set->columns + cell->column)) | cell->flips;
    *cell = (model_cell){0};
    return 0;
}

static tw_cell place_of_cell(int x, int y) {
    return (tw_cell){(x - SIDE / 2) * 3, (y - SIDE / 2) * 3};
}

static void paint(tw_world *world) {
    tw_entity ground = tw_find_layer(world, rig.map, "Ground");
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (model.cells[y][x].set != 0 || tw_get_cell(world, ground, place_of_cell(x, y)) != 0)
                tw_set_cell(world, ground, place_of_cell(x, y), gid_of(&model.cells[y][x]));
}

static void cells_keep_their_tiles_through_random_changes_of_the_tilesets(void **state) {
    memset(&model, 0, sizeof model);
    model.random = tw_random_make(11);
    change_sets();
    start(write_map(), NULL);
    for (int round = 0; round < 25; round++) {
        bool erases = round % 5 == 4;
        for (int i = 0; i < (erases ? 400 : 60); i++) {
            const model_set *set = &model.sets[below(SETS)];
            model_cell *cell = &model.cells[0][0] + below(SIDE * SIDE);
            *cell = (model_cell){erases ? 0 : set->name, .column = below(set->columns)};
            cell->row = below(set->rows);
            cell->flips = (tw_gid)below(8) << 29;
        }
        steps(1, paint);
        change_sets();
        rig.log = (kept_log){0};
        update(write_map());
        int lost = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                bool was_set = model.cells[y][x].set != 0;
                tw_gid gid = gid_of(&model.cells[y][x]);
                tw_cell cell = place_of_cell(x, y);
                assert_int_equal(gid_at("Ground", cell.x, cell.y), gid);
                lost += was_set && gid == 0;
            }
        assert_true(lost == 0 || strstr(rig.log.text, "which the map does not have"));
        assert_true(lost > 0 || !strstr(rig.log.text, "has changed"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        update_test(a_tile_follows_its_tileset_with_its_flips),
        update_test(a_tileset_is_known_by_its_name_or_by_its_image),
        update_test(a_tile_keeps_its_column_and_row_in_a_wider_sheet),
        update_test(a_tile_follows_its_class_within_a_sheet),
        update_test(a_tile_of_a_collection_follows_its_picture),
        noisy_update_test(a_tile_that_is_gone_is_named_and_becomes_no_other),
        cmocka_unit_test_setup_teardown(a_slot_that_loses_a_tile_says_so_in_its_result, use_slots,
                                        end_rig),
        noisy_update_test(a_tile_whose_class_has_changed_stays_and_is_named),
        noisy_update_test(tile_sprites_and_references_follow_their_tiles),
        noisy_update_test(cells_keep_their_tiles_through_random_changes_of_the_tilesets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
