// A map's objects as entities: their classes, properties, references and shapes.
#include "sim/tiles/rig.h"

#define OBJECTS(inside) MAP(9, 9, TILESET("") "<objectgroup>" inside "</objectgroup>")
#define OBJECT(attributes, properties) "<object " attributes ">" PROPERTIES(properties) "</object>"
#define of(name, T) tw_get(now(), named(name), T)

typedef enum Mood {
    MOOD_CALM,
    MOOD_ANGRY,
    MOOD_SLY
} Mood;
TW_ENUM(Mood, MOOD_CALM, MOOD_ANGRY, MOOD_SLY);
TW_LIST(Posts, tw_vec2);

typedef struct {
    int most, left;
} Health;
#define Health_DEFAULTS (.most = 1)
TW_COMPONENT(Health, most, left);

static void fill_health(tw_world *world, tw_entity entity) {
    tw_get(world, entity, Health)->left = tw_get(world, entity, Health)->most;
}
TW_HOOKS(Health, .added = fill_health);

typedef struct {
    float speed, reach;
    uint8_t layer, left;
    Mood mood;
    tw_entity friend;
    tw_image_id portrait;
    tw_prefab_id drops;
    tw_color cloak;
    tw_vec2 gaze;
    char motto[8];
    tw_string text;
    int dice[3];
    Posts posts;
} Guard;
TW_COMPONENT(Guard, speed, reach, layer, left, (Mood, mood), friend, portrait, drops, cloak, gaze,
             motto, text, dice, (Posts, posts));

typedef struct {
    bool is_elite;
} Rank;
TW_STRUCT(Rank, is_elite);
TW_TAG(Exit);

static tw_entity guard(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(Guard, .speed = 5, .reach = 7), TW(Health, .most = 2),
                          TW(tw_sprite, .layer = 1, .flip_y = tw_given(given, Rank)->is_elite));
}
TW_PREFAB(Sentry, guard);

typedef struct {
    tw_entity path;
    float length;
} Lift;
TW_COMPONENT(Lift, path, length);

static tw_entity lift(tw_world *world, const tw_value *given) {
    const tw_map_object *path = tw_get(world, tw_given(given, Lift)->path, tw_map_object);
    return tw_spawn_given(world, given, TW(Lift, .length = tw_object_length(path)));
}
TW_PREFAB(Platform, lift);

static tw_entity trigger(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given,
                          TW(tw_collider, .is_sensor = true,
                             .shape = tw_object_outline(tw_given(given, tw_map_object))));
}
TW_PREFAB(Trigger, trigger);

// clang-format off

static void properties_fill_fields_of_every_kind_and_leave_the_rest(void **state) {
    start(OBJECTS(
        OBJECT("id='1' name='ann' type='Sentry' x='10' y='20' width='8' height='4'",
               PROPERTY("speed", "int", "30") PROPERTY("Guard.layer", "float", "3")
               PROPERTY("mood", "string", "Angry") PROPERTY("friend", "object", "2")
               PROPERTY("portrait", "file", "art/../ann.png") PROPERTY("drops", "string", "Trigger")
               PROPERTY("cloak", "color", "#ffff0000") PROPERTY("motto", "string", "Halt")
               PROPERTY("text", "string", "100%s") PROPERTY("dice[2]", "int", "6")
               PROPERTY("tw_sprite.flip_x", "bool", "true") PROPERTY("_note", "string", "mine")
               "<property name='gaze' type='class' propertytype='Vector'>"
                   PROPERTIES(PROPERTY("y", "float", "-1.5")) "</property>"
               "<property name='posts' type='list'><item type='object' value='3'/></property>")
        OBJECT("id='2' name='bob' type='Sentry'", PROPERTY("friend", "object", "1"))
        "<object id='3' x='70' y='80'><point/></object>"), NULL);
    steps(2, NULL);
    const Guard *ann = of("ann", Guard);
    assert_vec2_near(place_of("ann"), 14, 22, 0);
    assert_true(ann->speed == 30 && ann->reach == 7 && ann->layer == 3 && ann->mood == MOOD_ANGRY);
    assert_true(tw_same(ann->friend, named("bob")) && tw_same(of("bob", Guard)->friend, named("ann")));
    assert_string_equal(tw_name_of(ann->portrait), "ann.png");
    assert_true(tw_is(ann->drops, "Trigger") && ann->cloak.r == 1 && ann->cloak.g == 0);
    assert_string_equal(ann->motto, "Halt");
    assert_string_equal(tw_string_text(ann->text), "100%s");
    assert_true(ann->dice[1] == 0 && ann->dice[2] == 6 && ann->gaze.y == -1.5f);
    assert_int_equal(Posts_count(ann->posts), 1);
    assert_vec2_near(*Posts_at(ann->posts, 0), 70, 80, 0);
    assert_true(of("ann", tw_sprite)->flip_x && of("ann", tw_sprite)->layer == 1);
    assert_string_equal(
        tw_property_text(tw_object_data_of(of("ann", tw_map_object))->properties, "_note", ""), "mine");
}

static void spawn_another_copy(tw_world *world) {
    tw_spawn_map(world, tw_tilemap("level.tmx"), .position = {500, 0});
}

static void a_name_means_an_object_of_the_same_copy_of_the_map(void **state) {
    start(OBJECTS(
        OBJECT("id='1' name='lift' type='Platform'", PROPERTY("path", "string", "rail"))
        "<object id='2' name='rail'><polyline points='0,0 30,0'/></object>"), spawn_another_copy);
    assert_int_equal(tw_count(now(), Lift), 2);
    TW_EACH(now(), (const Lift, it), (const tw_map_object, object)) {
        assert_true(tw_same(tw_get(now(), it->path, tw_map_object)->placed_map, object->placed_map));
        assert_near(it->length, 30, 0);
    }
}

static tw_entity kennel(tw_world *world, const tw_value *given) {
    tw_entity entity = tw_spawn_given(world, given, TW(Guard));
    tw_set_name(world, tw_spawn(world, TW(tw_parent, entity)), "dog %u",
                (unsigned)tw_given(given, tw_map_object)->id);
    return entity;
}
TW_PREFAB(Kennel, kennel);

static void a_name_may_mean_an_entity_that_a_prefab_makes_before_or_after(void **state) {
    static char tmx[8192];
    int used = sprintf(tmx, "<map orientation='orthogonal' tilewidth='1' tileheight='1' width='1' "
                            "height='1'><objectgroup>");
    for (int id = 1; id <= 50; id++)
        used += sprintf(tmx + used, OBJECT("id='%d' type='Kennel'",
                                           PROPERTY("friend", "string", "dog %d")), id, 51 - id);
    strcpy(tmx + used, "</objectgroup></map>");
    start(tmx, NULL);
    assert_int_equal(tw_count(now(), Guard), 50);
    TW_EACH(now(), (const Guard, it), (const tw_map_object, object))
        assert_true(tw_same(it->friend, named(tw_format("dog %u", 51 - (unsigned)object->id))));
}

static void a_prefab_and_its_hooks_already_see_the_properties(void **state) {
    start(OBJECTS(OBJECT("id='1' name='ann' type='Sentry'",
                         PROPERTY("most", "int", "9") PROPERTY("is_elite", "bool", "true"))), NULL);
    assert_int_equal(of("ann", Health)->left, 9);
    assert_true(of("ann", tw_sprite)->flip_y);
}

static void a_class_or_a_property_can_name_a_component(void **state) {
    start(OBJECTS(
        OBJECT("id='1' name='door' type='Exit'", PROPERTY("Health.most", "int", "4"))
        OBJECT("id='2' name='pot'", PROPERTY("Exit", "bool", "true") PROPERTY("any", "int", "1")
               "<property name='toughness' type='class' propertytype='Health'>"
                   PROPERTIES(PROPERTY("most", "int", "6")) "</property>")
        OBJECT("id='3' name='ghost' type='Sentry'", PROPERTY("Health", "bool", "false"))), NULL);
    assert_true(of("door", Exit) && of("pot", Exit) && !of("ghost", Health));
    assert_int_equal(of("door", Health)->left, 4);
    assert_int_equal(of("pot", Health)->left, 6);
}

static void a_tile_object_has_its_tiles_class_and_properties_and_its_layers_number(void **state) {
    start(MAP(9, 9,
        TILESET("<tile id='0' type='Sentry'>" PROPERTIES(PROPERTY("speed", "int", "11")
                    PROPERTY("reach", "int", "12") PROPERTY("sound", "string", "clank")) "</tile>"
                "<tile id='1' type='Bush'/>")
        "<objectgroup><object id='2' name='bush' gid='2'/></objectgroup><objectgroup offsetx='100'>"
        OBJECT("id='1' name='ann' gid='1' x='0' y='16'", PROPERTY("reach", "int", "13"))
        "</objectgroup>"), NULL);
    assert_true(of("ann", Guard)->speed == 11 && of("ann", Guard)->reach == 13);
    assert_vec2_near(place_of("ann"), 108, 8, 0);
    assert_int_equal(of("ann", tw_sprite)->layer, 11);
    assert_true(!of("ann", tw_tile_sprite) && of("bush", tw_tile_sprite));
}

static void a_platform_reads_the_path_that_it_refers_to(void **state) {
    start(OBJECTS(OBJECT("id='1' name='lift' type='Platform'", PROPERTY("path", "object", "2"))
                  "<object id='2' name='way' x='10' y='10'><polyline points='0,0 30,40 30,90'/></object>"
                  "<object id='3' name='ring'><polygon points='0,0 30,0 30,40'/></object>"), NULL);
    assert_near(of("lift", Lift)->length, 100, 1e-4);
    const tw_map_object *way = of("way", tw_map_object);
    assert_vec2_near(tw_object_point_along(way, 25), 25, 30, 1e-4);
    assert_vec2_near(tw_object_point_along(way, 110), 40, 90, 1e-4);
    assert_vec2_near(tw_object_point_along(of("ring", tw_map_object), 95 + 120), 15, 20, 1e-4);
    assert_vec2_near(tw_object_point_along(NULL, 5), 0, 0, 0);
}

static void corners_are_in_the_world_and_a_box_has_none(void **state) {
    start(OBJECTS("<object id='1' name='way' x='10' y='20' rotation='90'>"
                  "<polyline points='0,0 30,0 30,40'/></object>"
                  "<object id='2' name='box' width='8' height='8'/>"), NULL);
    int count;
    const tw_vec2 *points = tw_object_points(of("way", tw_map_object), &count);
    assert_int_equal(count, 3);
    assert_vec2_near(points[0], 10, 20, 1e-4);
    assert_vec2_near(points[1], 10, 50, 1e-4);
    assert_vec2_near(points[2], -30, 50, 1e-4);
    (void)tw_object_points(of("box", tw_map_object), &count);
    assert_int_equal(count, 0);
}

static bool is_at(const char *name, float x, float y) {
    tw_selection found = tw_at_point(now(), tw_xy(x, y), .sees_sensors = true);
    return found.count == 1 && tw_same(found.entities[0], named(name));
}

static void shapes_become_triggers_and_on_a_solid_layer_walls(void **state) {
    start(MAP(9, 9,
        "<objectgroup><object id='1' name='t' type='Trigger' x='100' y='0' width='40' height='10' "
        "rotation='90'/></objectgroup><objectgroup>" PROPERTIES(PROPERTY("solid", "bool", "true"))
        "<object id='2' name='ball' x='0' y='0' width='20' height='20'><ellipse/></object>"
        "<object id='3' x='200' y='0'><polygon points='0,0 0,20 20,20 20,0 10,10'/></object>"
        "<object id='4' x='300' y='9'><polyline points='20,0 10,0 10,0 0,0'/></object>"
        "</objectgroup>"), NULL);
    steps(1, NULL);
    assert_true(is_at("t", 91, 39) && !is_at("t", 101, 5));
    assert_true(is_at("ball", 10, 1) && !is_at("ball", 1, 1));
    assert_near(tw_cast_ray(now(), tw_xy(205, -9), tw_xy(205, 99)).position.y, 5, 1e-3);
    assert_near(tw_cast_ray(now(), tw_xy(305, -9), tw_xy(305, 99)).position.y, 9, 1e-3);
}

static void an_isometric_object_is_where_tiled_shows_it(void **state) {
    start(MAP_OF("orientation='isometric' width='4' height='3' tilewidth='64' tileheight='32'",
                 "<objectgroup><object id='1' name='t' type='Trigger' x='64' y='32' width='32' "
                 "height='32'/></objectgroup>"), NULL);
    assert_vec2_near(place_of("t"), 128, 64, 1e-4);
    assert_vec2_near(tw_cell_center(now(), rig.map, (tw_cell){2, 1}), 128, 64, 0);
    assert_true(is_at("t", 128 + 30, 64) && !is_at("t", 128 + 20, 64 + 10));
}

static void leave(tw_world *world) {
    tw_drop(world, tw_find(world, "hero"), tw_map_object);
}

static void remove_map(tw_world *world) {
    tw_remove(world, rig.map);
}

static void removing_a_map_removes_the_objects_that_are_still_its(void **state) {
    start(OBJECTS("<object id='1' name='hero' type='Sentry'/><object id='2' type='Sentry'/>"), NULL);
    steps(1, leave);
    steps(1, remove_map);
    assert_true(tw_count(now(), Guard) == 1 && of("hero", Guard));
    assert_int_equal(tw_count(now(), tw_map_layer), 0);
}

static void an_unknown_class_is_a_marker_and_a_near_miss_gets_one_warning(void **state) {
    start(OBJECTS(OBJECT("id='1' name='nest' type='SpawnPoint' x='5' y='6'", PROPERTY("wave", "int", "2"))), NULL);
    assert_string_equal(rig.log.text, "");
    assert_vec2_near(place_of("nest"), 5, 6, 0);
    assert_string_equal(tw_object_data_of(of("nest", tw_map_object))->class_name, "SpawnPoint");

    start(OBJECTS("<object id='7' type='Sentri'/><object id='8' type='Sentri'/>"), NULL);
    assert_contains(rig.log.text, "object 7: its class \"Sentri\" is no prefab or component; the nearest is \"Sentry\"");
    assert_int_equal(rig.log.warnings, 1);
    assert_int_equal(rig.log.errors, 0);
}

static void each_mistake_names_the_map_the_object_and_what_was_meant(void **state) {
#define WRONG(name, type, value) OBJECTS(OBJECT("id='7' name='ann' type='Sentry'", PROPERTY(name, type, value)))
    static const char *const cases[][2] = {
        {WRONG("sped", "int", "1"), "the nearest is \"speed\""},
        {WRONG("Guard.sped", "int", "1"), "Guard has no field \"sped\"; the nearest is \"speed\""},
        {WRONG("Helth.most", "int", "1"), "the nearest is \"Health\""},
        {WRONG("left", "int", "1"), "call it \"Guard.left\" or \"Health.left\""},
        {WRONG("Guard.layer", "int", "256"), "does not fit"},
        {WRONG("most", "float", "1.5"), "only whole numbers"},
        {WRONG("mood", "string", "Angri"), "the nearest is \"MOOD_ANGRY\""},
        {WRONG("drops", "string", "Triger"), "the nearest is \"Trigger\""},
        {WRONG("friend", "object", "99"), "object 99, which the map does not have"},
        {WRONG("friend", "string", "nobody"), "there is no entity \"nobody\""},
        {WRONG("motto", "string", "Who goes"), "too long for a field of 7 bytes"},
        {WRONG("dice[3]", "int", "1"), "has 3 elements"},
        {WRONG("dice[", "int", "1"), "a number between"},
        {WRONG("speed", "color", "#ff000000"), "a colour cannot fill a field of the type float"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        start(cases[i][0], NULL);
        assert_contains(rig.log.text, "the map \"level.tmx\", object 7 \"ann\": ");
        assert_contains(rig.log.text, cases[i][1]);
        assert_int_equal(rig.log.errors, 1);
        assert_true(of("ann", Guard)->speed == 5);
    }
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(properties_fill_fields_of_every_kind_and_leave_the_rest),
        map_test(a_name_means_an_object_of_the_same_copy_of_the_map),
        map_test(a_name_may_mean_an_entity_that_a_prefab_makes_before_or_after),
        map_test(a_prefab_and_its_hooks_already_see_the_properties),
        map_test(a_class_or_a_property_can_name_a_component),
        map_test(a_tile_object_has_its_tiles_class_and_properties_and_its_layers_number),
        map_test(a_platform_reads_the_path_that_it_refers_to),
        map_test(corners_are_in_the_world_and_a_box_has_none),
        map_test(shapes_become_triggers_and_on_a_solid_layer_walls),
        map_test(an_isometric_object_is_where_tiled_shows_it),
        map_test(removing_a_map_removes_the_objects_that_are_still_its),
        noisy_map_test(each_mistake_names_the_map_the_object_and_what_was_meant),
        noisy_map_test(an_unknown_class_is_a_marker_and_a_near_miss_gets_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
