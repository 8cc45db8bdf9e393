// What Tiled shows for an object is what its entity gets: from classes, tiles and templates, in XML
// and JSON alike, and in the game's own fields only.
#include "host/formats/scratch.h"
#include "support/game.h"
#include <tickwork/tickwork.h>

typedef enum Mood {
    MOOD_ANGRY = 4,
    MOOD_VERY_ANGRY = 8,
    MoodHalfAsleep = 16,
} Mood;
TW_ENUM(Mood, MOOD_ANGRY, MOOD_VERY_ANGRY, MoodHalfAsleep);

typedef struct {
    float range, flicker;
    tw_color color;
    tw_entity target;
    tw_image_id icon;
    tw_string script;
    Mood mood;
} Lamp;
#define Lamp_DEFAULTS (.color = {0, 0, 1, 1})
TW_COMPONENT(Lamp, range, flicker, color, target, icon, script, (Mood, mood));

typedef struct {
    int speed, health, reach;
    Lamp torch;
} Guard;
TW_COMPONENT(Guard, speed, health, reach, (Lamp, torch));

static struct {
    tw_host *host;
    tw_game *game;
    kept_log log;
    tw_entity map;
} rig;

static void enter(tw_world *world) {
    rig.map = tw_spawn_map(world, tw_tilemap("maps/level"));
}

static void stop(void) {
    tw_game_destroy(rig.game);
    tw_file_host_destroy(rig.host);
    memset(&rig, 0, sizeof rig);
}

static int stop_and_leave(void **state) {
    stop();
    return leave_scratch(state);
}

/// JSON is written here with single quotes.
static void write_file(const char *name, const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\'')) != NULL;)
        *at = '"';
    (void)mkdir("maps", 0777);
    write_text(name, copy);
    free(copy);
}

static void start(const char *map) {
    static const tw_scene_desc scene = {.enter = enter};
    stop();
    write_file("maps/level", map);
    rig.host = tw_file_host_create(&(tw_file_host_desc){.folders = (const char *[]){".", NULL}});
    rig.game = tw_game_create(&(tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)},
                              &(tw_run_desc){.host = rig.host}, NULL);
    tw_game_select(rig.game);
}

static void start_quietly(const char *map) {
    start(map);
    assert_string_equal(rig.log.text, "");
}

#define WORLD tw_game_scene(rig.game)
#define of(name, T) tw_get(WORLD, tw_find(WORLD, name), T)

// clang-format off
#define XML(tiles, layers) \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>" \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='t.png'/>" tiles \
    "</tileset>" layers "</map>"
#define OBJECTS(inside) "<objectgroup>" inside "</objectgroup>"
#define SET(inside) "<properties>" inside "</properties>"
#define OBJECT(attributes, properties) "<object " attributes ">" SET(properties) "</object>"
#define IS(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define JSON(objects) \
    "{'type':'map','orientation':'orthogonal','width':1,'height':1,'tilewidth':16,'tileheight':16," \
    "'layers':[{'type':'objectgroup','objects':[" objects "]}]}"
#define MEMBER(name, type, value) "{'name':'" name "','type':'" type "','value':" value "}"
#define TYPED(name, type, of, value) \
    "{'name':'" name "','type':'" type "','propertyType':'" of "','value':" value "}"
#define CLASS(name, uses, members) "{'type':'class','name':'" name "'," uses "'members':[" members "]}"

static const char project[] = "{'folders':['.'],'propertyTypes':["
    CLASS("Guard", "'useAs':['object','tile'],",
          MEMBER("speed", "int", "40") "," MEMBER("health", "int", "3") "," MEMBER("reach", "int", "2") ","
          MEMBER("note", "string", "''") "," TYPED("torch", "class", "Lamp", "{'flicker':0.5}")) ","
    CLASS("Lamp", "",
          MEMBER("range", "float", "9") "," MEMBER("flicker", "float", "0") ","
          MEMBER("color", "color", "''") "," MEMBER("target", "object", "0") ","
          MEMBER("icon", "file", "'art/lamp.png'") "," MEMBER("script", "file", "''") ","
          MEMBER("unread", "bool", "true") "," TYPED("mood", "int", "Mood", "0")) ","
    CLASS("Ice", "'useAs':['layer'],",
          MEMBER("friction", "float", "0.125") "," MEMBER("solid", "bool", "true")) ","
    "{'type':'enum','name':'Mood','storageType':'int','values':['Half asleep','Angry']},"
    "{'type':'enum','name':'Moods','storageType':'int','valuesAsFlags':true,"
     "'values':['Angry','Bored','HalfAsleep']}]}";

static void a_bare_name_fills_no_field_of_the_engines_but_the_few_that_are_listed(void **state) {
    start_quietly(XML("", "<objectgroup name='o'>"
        SET(IS("parallax", "string", "0.5") IS("hidden", "bool", "true") IS("layer", "int", "7"))
        OBJECT("name='door' type='exit' gid='1'", IS("map", "string", "b.tmx") IS("size", "int", "3")
               IS("angle", "float", "1") IS("solid", "bool", "true") IS("friction", "float", "0.25")
               IS("tw_tile_sprite.hidden", "bool", "true")) "</objectgroup>"));
    assert_true(!of("o", tw_layer_look)->hidden && of("o", tw_layer_look)->layer == 7);
    assert_true(tw_is(of("door", tw_tile_sprite)->map, "maps/level"));
    assert_true(of("door", tw_tile_sprite)->hidden && of("door", tw_transform)->angle == 0);
    assert_near(of("door", tw_collider)->friction, 0.25, 0);

    start(XML("", OBJECTS(OBJECT("name='ann' type='Guard'", IS("angle", "float", "1")))));
    assert_near(of("ann", tw_transform)->angle, 0, 0);
    assert_contains(rig.log.text, "call it \"tw_transform.angle\"");
}

static void an_object_has_its_own_then_its_templates_its_tiles_and_its_classes(void **state) {
    write_file("game.tiled-project", project);
    write_file("._game.tiled-project", "junk");
    write_file(".#game.tiled-project", "junk");
    write_file("maps/fast.tx", "<template>" OBJECT("type='Guard'", IS("speed", "int", "70")) "</template>");
    start_quietly(XML("<tile id='0' type='Guard'>" SET(IS("health", "int", "5") IS("reach", "int", "6")) "</tile>",
        OBJECTS("<object id='1' name='plain' type='Guard'/><object name='fast' template='fast.tx'/>"
                OBJECT("id='3' name='tiled' gid='1'", IS("reach", "int", "7"))
                "<object id='4' name='other' gid='1' type='Bush'/>")));
    const Guard *plain = of("plain", Guard), *fast = of("fast", Guard), *tiled = of("tiled", Guard);
    assert_true(plain->speed == 40 && plain->health == 3 && fast->speed == 70 && fast->health == 3);
    assert_true(tiled->speed == 40 && tiled->health == 5 && tiled->reach == 7);
    assert_true(plain->torch.range == 9 && plain->torch.flicker == 0.5f);
    assert_true(plain->torch.mood == MoodHalfAsleep && tw_is(plain->torch.icon, "art/lamp.png"));

    tw_properties other = tw_object_data_of(of("other", tw_map_object))->properties;
    assert_true(tw_property_number(other, "health", 0) == 5 && !tw_property_find(other, "speed"));
    const tw_tile_data *tile = tw_map_tile(tw_map_data_of(tw_tilemap("maps/level")), 1);
    assert_near(tw_property_number(tile->properties, "speed", 0), 40, 0);
}

static void a_class_gives_its_defaults_only_to_what_it_is_for(void **state) {
    write_file("maps/game.tiled-project", project);
    write_file("a.tiled-project", "{}");
    start_quietly(XML("", "<layer name='pond' class='Ice' width='1' height='1'><data encoding='csv'>1</data></layer>"
                          OBJECTS("<object name='cube' type='Ice' width='4' height='4'/>")));
    assert_near(of("pond", tw_tile_grid)->friction, 0.125, 0);
    assert_null(of("cube", tw_collider));
}

static void members_are_alike_in_xml_and_json_with_a_project_or_without(void **state) {
    const char *maps[] = {
        XML("", OBJECTS("<object id='1' name='door'/>" OBJECT("id='2' name='lit'",
            "<property name='light' type='class' propertytype='Lamp'>"
            SET(IS("color", "color", "#ffff0000") IS("target", "object", "1") IS("range", "float", "5")
                IS("icon", "file", "../art/red.png") IS("script", "file", "lit.txt")) "</property>")
            OBJECT("id='3' name='dim'", "<property name='light' type='class' propertytype='Lamp'/>"))),
        JSON("{'id':1,'name':'door'},{'id':2,'name':'lit','properties':[{'name':'light','type':'class',"
             "'propertytype':'Lamp','value':{'color':'#ffff0000','target':1,'range':5,"
             "'icon':'../art/red.png','script':'lit.txt'}}]},{'id':3,'name':'dim','properties':["
             "{'name':'light','type':'class','propertytype':'Lamp','value':{}}]}"),
    };
    for (int i = 0; i < 4; i++) {
        bool has_project = i >= 2;
        if (has_project)
            write_file("game.tiled-project", project);
        start_quietly(maps[i % 2]);
        const Lamp *lit = of("lit", Lamp), *dim = of("dim", Lamp);
        assert_true(lit->color.r == 1 && lit->color.b == 0 && lit->range == 5);
        assert_true(tw_same(lit->target, tw_find(WORLD, "door")) && tw_is(lit->icon, "art/red.png"));
        assert_string_equal(tw_string_text(lit->script), i == 1 ? "lit.txt" : "maps/lit.txt");
        assert_true(dim->color.b == 1 && dim->range == (has_project ? 9 : 0));
    }
}

static void an_enums_value_matches_however_its_words_are_joined(void **state) {
#define MOOD(name, type, of, value) \
    OBJECT("name='" name "' type='Lamp'", "<property name='mood' type='" type "' propertytype='" of "' value='" value "'/>")
    write_file("game.tiled-project", project);
    start_quietly(XML("", OBJECTS(
        MOOD("a", "string", "", "VeryAngry") MOOD("b", "string", "", "very angry") MOOD("c", "string", "", "Angry")
        MOOD("d", "string", "", "half-asleep") MOOD("e", "int", "Mood", "1") MOOD("f", "int", "Moods", "5"))));
    assert_true(of("a", Lamp)->mood == MOOD_VERY_ANGRY && of("b", Lamp)->mood == MOOD_VERY_ANGRY);
    assert_true(of("c", Lamp)->mood == MOOD_ANGRY && of("d", Lamp)->mood == MoodHalfAsleep);
    assert_int_equal(of("e", Lamp)->mood, MOOD_ANGRY);
    assert_int_equal(of("f", Lamp)->mood, MOOD_ANGRY | MoodHalfAsleep);
}

static float floor_at(float x) {
    return tw_cast_ray(WORLD, tw_xy(x, -50), tw_xy(x, 200)).position.y;
}

static void a_tile_object_is_solid_by_its_tile_and_has_its_shapes(void **state) {
    start_quietly(XML(
        "<tile id='0'>" SET(IS("solid", "bool", "true")) OBJECTS("<object x='0' y='8' width='4' height='8'/>"
                                                                 "<object x='8' y='12' width='8' height='4'/>") "</tile>"
        "<tile id='1'>" OBJECTS("<object x='4' y='4' width='8' height='8'/>") "</tile>",
        OBJECTS("<object gid='1' x='0' y='16'/><object gid='2147483649' x='100' y='32' width='32' height='32'/>"
                "<object name='coin' gid='2' x='200' y='16'/>"
                OBJECT("name='ghost' gid='1' x='300' y='16'", IS("solid", "bool", "false")))));
    tw_game_step(rig.game);
    tw_game_select(rig.game);
    const float floors[][2] = {{2, 8}, {6, 200}, {12, 12}, {130, 16}, {120, 200}, {102, 24}, {208, 200}, {302, 200}};
    for (int i = 0; i < TW_COUNT(floors); i++)
        assert_near(floor_at(floors[i][0]), floors[i][1], 1e-3);

    tw_shape coin = tw_object_outline(of("coin", tw_map_object));
    assert_true(coin.count == 4 && tw_abs(coin.points[0].x) == 4 && tw_abs(coin.points[0].y) == 4);
    assert_int_equal(tw_object_outline(of("ghost", tw_map_object)).count, 5);
}
// clang-format on

/// Each of `count` classes holds the next `width` times, and the last holds the first.
static void write_chain_of_classes(int count, int width) {
    FILE *file = fopen("game.tiled-project", "w");
    assert_non_null(file);
    (void)fputs("{\"propertyTypes\":[", file);
    for (int i = 0; i < count; i++) {
        (void)fprintf(file, "%s{\"type\":\"class\",\"name\":\"C%d\",\"members\":[", i ? "," : "",
                      i);
        for (int m = 0; m < width; m++)
            (void)fprintf(file,
                          "%s{\"name\":\"m%d\",\"type\":\"class\",\"propertyType\":\"C%d\","
                          "\"value\":{}}",
                          m ? "," : "", m, (i + 1) % count);
        (void)fputs("]}", file);
    }
    (void)fputs("]}", file);
    assert_int_equal(fclose(file), 0);
}

static void a_project_that_is_broken_or_endless_is_named(void **state) {
    const char *map = XML("", OBJECTS("<object type='C0'/>"));
    write_chain_of_classes(3, 2);
    start_quietly(map);
    write_chain_of_classes(1000, 1);
    start(map);
    assert_contains(rig.log.text, "classes can be nested at most 64 deep");
    write_chain_of_classes(60, 2);
    start(map);
    assert_contains(rig.log.text, "at most 200 MiB");
    write_file("game.tiled-project", "{'propertyTypes': 3}");
    start(map);
    assert_contains(rig.log.text, "game.tiled-project: at the top: \"propertyTypes\" cannot be");
}

#define project_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, stop_and_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        project_test(a_bare_name_fills_no_field_of_the_engines_but_the_few_that_are_listed),
        project_test(an_object_has_its_own_then_its_templates_its_tiles_and_its_classes),
        project_test(a_class_gives_its_defaults_only_to_what_it_is_for),
        project_test(members_are_alike_in_xml_and_json_with_a_project_or_without),
        project_test(an_enums_value_matches_however_its_words_are_joined),
        project_test(a_tile_object_is_solid_by_its_tile_and_has_its_shapes),
        project_test(a_project_that_is_broken_or_endless_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
