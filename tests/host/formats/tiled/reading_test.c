#include "reading.h"
#include <tickwork/formats.h>
#include <tickwork/tiles/maps.h>

static tw_gid cell(const tw_layer_data *layer, int x, int y) {
    return tw_map_cells_get(layer->cells, (tw_cell){x, y});
}

static void assert_six_cells(const tw_layer_data *layer) {
    static const tw_gid gids[] = {1, 2, 0, 3 | TW_FLIP_X, 0, 4};
    for (int i = 0; i < 6; i++)
        assert_int_equal(cell(layer, i % 3, i / 3), gids[i]);
}

static void assert_color(tw_color color, int r, int g, int b, int a) {
    assert_near(color.r * 255, r, 0.01);
    assert_near(color.g * 255, g, 0.01);
    assert_near(color.b * 255, b, 0.01);
    assert_near(color.a * 255, a, 0.01);
}

static const tw_property *property(tw_properties properties, const char *name,
                                   tw_property_kind kind) {
    const tw_property *found = tw_property_find(properties, name);
    assert_non_null(found);
    assert_int_equal(found->kind, kind);
    return found;
}

// ---- One map, as TMX and as Tiled exports it to JSON -------------------------------------------

static void in_both_syntaxes(void (*check)(const tw_map_data *map)) {
    tw_host *host =
        tw_file_host_create(&(tw_file_host_desc){.folders = (const char *[]){MAPS, NULL}});
    for (int i = 0; i < 2; i++) {
        const tw_map_data *map = read_from(host, i ? "objects.tmj" : "objects.tmx");
        assert_string_equal(failure.text, "");
        check(map);
    }
    tw_file_host_destroy(host);
}

static void check_layers(const tw_map_data *map) {
    assert_int_equal(map->layout.render_order, TW_LEFT_UP);
    assert_vec2_near(map->parallax_origin, 12, -4, 0);
    assert_color(map->background, 0x33, 0x66, 0x99, 0x80);
    assert_int_equal(map->layer_count, 4);

    const tw_layer_data *group = map->layers, *sky = group + 1, *ground = group + 2;
    assert_int_equal(group->kind, TW_LAYER_GROUP);
    assert_near(group->opacity, 0.5, 0);
    assert_color(group->tint, 255, 128, 0, 255);
    assert_vec2_near(group->offset, 1.5, -2, 0);
    assert_vec2_near(group->parallax, 0.5, 0.25, 0);
    assert_true(sky->kind == TW_LAYER_IMAGE && sky->group == 0 && sky->hidden);
    assert_true(sky->repeat_x && !sky->repeat_y && sky->image.has_key);
    assert_string_equal(sky->image.name, "art/wide.png");
    assert_true(ground->id == 3 && ground->group == 0 && !ground->hidden);
    assert_vec2_near(ground->parallax, 1, 1, 0);
    assert_six_cells(ground);
    assert_true(map->layers[3].group == -1 && map->layers[3].keeps_order);
}

static void layers_keep_their_order_groups_and_attributes(void **state) {
    in_both_syntaxes(check_layers);
}

static void check_properties(const tw_map_data *map) {
    tw_properties all = map->properties;
    assert_int_equal(property(all, "boss", TW_PROPERTY_OBJECT)->integer, 7);
    assert_int_equal(property(all, "dark", TW_PROPERTY_BOOL)->integer, 1);
    assert_int_equal(property(all, "lives", TW_PROPERTY_INT)->integer, -3);
    assert_near(property(all, "gravity", TW_PROPERTY_FLOAT)->number, 9.81, 0);
    assert_color(property(all, "fog", TW_PROPERTY_COLOR)->color, 0x10, 0x20, 0x30, 255);
    assert_string_equal(property(all, "music", TW_PROPERTY_FILE)->text, "music/höhle.ogg");
    assert_string_equal(property(all, "sign", TW_PROPERTY_STRING)->text,
                        "Keep <out>\n\"data\": [1, 2]");
    tw_properties door = property(all, "door", TW_PROPERTY_CLASS)->members;
    assert_int_equal(property(door, "keys", TW_PROPERTY_INT)->integer, 2);
}

static void properties_keep_their_types(void **state) {
    in_both_syntaxes(check_properties);
}

static void check_tilesets(const tw_map_data *map) {
    assert_int_equal(map->tileset_count, 2);
    const tw_tileset_data *sheet = map->tilesets, *things = sheet + 1;
    assert_string_equal(sheet->image.name, "art/sheet.png");
    assert_true(sheet->image.has_key && sheet->image.key == 0xff00ff);
    assert_true(sheet->margin == 1 && sheet->spacing == 2 && sheet->has_alignment);
    assert_vec2_near(sheet->alignment, 1, 0.5, 0);
    assert_vec2_near(things->offset, -2, 3, 0);
    assert_string_equal(tw_map_tile(map, 10)->image.name, "art/small.png");

    const tw_tile_data *wall = tw_map_tile(map, 2), *water = tw_map_tile(map, 5);
    assert_string_equal(wall->class_name, "Wall");
    assert_near(tw_property_number(wall->properties, "friction", 0), 0.25, 0);
    assert_int_equal(wall->shape_count, 2);
    assert_vec2_near(wall->shapes[0].size, 8, 4, 0);
    assert_true(wall->shapes[1].shape == TW_OBJECT_POLYGON && wall->shapes[1].point_count == 3);
    assert_vec2_near(wall->shapes[1].points[1], 6.5, -2, 0);
    assert_int_equal(water->frame_count, 2);
    assert_true(water->frames[0].id == 2 && water->frames[1].duration_ms == 250);
}

static void tilesets_keep_images_shapes_and_animations(void **state) {
    in_both_syntaxes(check_tilesets);
}

static void check_objects(const tw_map_data *map) {
    static const tw_object_shape shapes[] = {TW_OBJECT_RECTANGLE, TW_OBJECT_ELLIPSE,
                                             TW_OBJECT_POINT,     TW_OBJECT_POLYLINE,
                                             TW_OBJECT_TEXT,      TW_OBJECT_TILE};
    const tw_object_data *objects = map->layers[3].objects;
    for (int i = 0; i < TW_COUNT(shapes); i++)
        assert_int_equal(objects[i].shape, shapes[i]);
    assert_string_equal(objects[0].class_name, "Trigger");
    assert_vec2_near(objects[0].position, 1.5, 2, 0);
    assert_near(objects[0].angle, TW_PI, 1e-6);
    assert_true(objects[0].hidden && !objects[1].hidden && objects[1].opacity == 1);
    assert_vec2_near(objects[3].points[1], -3.5, 8, 0);
    const tw_object_text *text = objects[4].text;
    assert_string_equal(text->text, "Grüße");
    assert_true(text->wraps && text->is_bold && !text->is_italic && text->pixel_size == 9);
    assert_vec2_near(text->align, 1, 0.5, 0);
    assert_int_equal(objects[5].gid, 2 | TW_FLIP_Y);
}

static void objects_keep_their_shapes(void **state) {
    in_both_syntaxes(check_objects);
}

static void check_templates(const tw_map_data *map) {
    const tw_object_data *tree = tw_map_find_object(map, 7), *oak = tw_map_find_object(map, 8);
    assert_string_equal(tree->name, "tree");
    assert_int_equal(tree->gid, 10 | TW_FLIP_X);
    assert_vec2_near(tree->size, 7, 5, 0);
    assert_near(tree->angle, TW_PI / 2, 1e-6);
    assert_near(tw_property_number(tree->properties, "age", 0), 40, 0);

    assert_string_equal(oak->name, "oak");
    assert_string_equal(oak->class_name, "Tree");
    assert_vec2_near(oak->size, 14, 10, 0);
    assert_near(oak->angle, 0, 0);
    assert_int_equal(oak->properties.count, 3);
    assert_near(tw_property_number(oak->properties, "age", 0), 300, 0);
    assert_string_equal(tw_property_text(oak->properties, "rustle", ""), "sounds/leaves.wav");
}

static void an_object_overrides_its_template(void **state) {
    in_both_syntaxes(check_templates);
}

// ---- Cells -------------------------------------------------------------------------------------

#define PLAIN "AQAAAAIAAAAAAAAAAwAAgAAAAAAEAAAA"
#define ZLIB "eJxjZGBgYGKAAGYGhgYQzQLEAAUMAIs="
#define GZIP "H4sIAAAAAAACA2NkYGBgYoAAZgaGBhDNAsQAY5yDdhgAAAA="
#define ZSTD "KLUv/SAYwQAAAQAAAAIAAAAAAAAAAwAAgAAAAAAEAAAA"

static void every_encoding_gives_the_same_cells(void **state) {
    static const char *const texts[] = {
        DATA("", "<tile gid='1'/> <tile gid='2'/><tile/><tile gid='2147483651'></tile>\n"
                 "<tile gid='0'/><tile gid='4'/>"),
        DATA("encoding='csv'", "\r\n1, 2,0,\r\n2147483651,0,4,\r\n"),
        DATA("encoding='base64'", "\n AQAAAAIAAAAA\n AAAAAwAAgAAAAAAEAAAA\n"),
        DATA("encoding='base64' compression='zlib'", ZLIB),
        DATA("encoding='base64' compression='gzip'", GZIP),
        DATA("encoding='base64' compression='zstd'", ZSTD),
        JSON("{'type': 'tilelayer', 'data': [\n1,\n2, 0,2147483651,0,4\n]}"),
        JSON("{'type': 'tilelayer', 'data': [1.0, '2', 0, 2147483651, 0, 4]}"),
        JSON("{'type': 'tilelayer', 'compression': '', 'data': '" PLAIN "'}"),
        JSON("{'type': 'tilelayer', 'compression': 'zstd', 'data': '" ZSTD "'}"),
    };
    for (int i = 0; i < TW_COUNT(texts); i++)
        assert_six_cells(read_text(texts[i])->layers);
}

static void the_top_four_bits_of_a_gid_are_flags(void **state) {
    const tw_map_data *map =
        read_text(MAP("<layer><data encoding='csv'>2147483987,268435461,0,0,0,0</data></layer>"
                      "<objectgroup><object id='1' gid='2147483987'/></objectgroup>"));
    assert_int_equal(cell(map->layers, 0, 0), 339 | TW_FLIP_X);
    assert_int_equal(tw_map_find_object(map, 1)->gid, 339 | TW_FLIP_X);
    assert_int_equal(tw_unflipped(cell(map->layers, 1, 0)), 5);
}

static void a_chunk_can_be_left_of_and_above_the_origin(void **state) {
    static const char *const around[][2] = {
        {"<map infinite='1' tilewidth='8' tileheight='8'>" SHEET "<layer><data encoding='csv'>"
         "<chunk x='-16' y='-16' width='16' height='16'>",
         "</chunk></data></layer><layer width='9' height='9'><data encoding='csv'/></layer></map>"},
        {"{'infinite': true, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'firstgid': 1, "
         "'tiles': [{'id': 6}]}], 'layers': [{'type': 'tilelayer', 'startx': -16, 'starty': -16, "
         "'chunks': [{'x': -16, 'y': -16, 'width': 16, 'height': 16, 'data': [",
         "]}]}, {'type': 'tilelayer', 'width': 9, 'height': 9, 'chunks': []}]}"},
    };
    for (int i = 0; i < 2; i++) {
        tw_buffer text = {0};
        tw_buffer_print(&text, "%s", around[i][0]);
        for (int zeros = 0; zeros < 255; zeros++)
            tw_buffer_print(&text, "0,");
        tw_buffer_print(&text, "7%s", around[i][1]);
        const tw_layer_data *layer = read_text((const char *)text.bytes)->layers;
        assert_int_equal(cell(layer, -1, -1), 7);
        assert_int_equal(tw_map_cells_extent(layer->cells).width, 1);
        tw_buffer_free(&text);
    }
}

static void the_last_column_of_a_sheet_needs_no_spacing(void **state) {
    const tw_tileset_data *tileset =
        read_text(MAP_OF("", "<tileset firstgid='1' tilewidth='16' tileheight='16' spacing='1'>"
                             "<image source='a.png' width='203' height='33'/></tileset>"))
            ->tilesets;
    assert_vec2_near(tw_tileset_region(tileset, 11, tileset->image.size), 187, 0, 0);
    assert_vec2_near(tw_tileset_region(tileset, 12, tileset->image.size), 0, 17, 0);
}

// ---- Other versions, and other editors ---------------------------------------------------------

static void json_from_before_tiled_1_2_is_read(void **state) {
    const tw_map_data *map = read_text(JSON_OF(
        "'version': 1, 'layers': [{'type': 'imagelayer', 'image': 'b.png', 'x': 5, 'y': 6}],"
        "'properties': {'fog': '#ff102030', 'n': 3.0}, 'propertytypes': {'fog': 'color'},"
        "'tilesets': [{'firstgid': 1, 'tiles': {'2': {'image': 'a.png', 'type': 'Wall'}},"
        "  'tileproperties': {'2': {'hp': 5}, '4': {'hp': '6'}},"
        "  'tilepropertytypes': {'4': {'hp': 'int'}}}]"));
    assert_color(property(map->properties, "fog", TW_PROPERTY_COLOR)->color, 16, 32, 48, 255);
    assert_int_equal(property(map->properties, "n", TW_PROPERTY_INT)->integer, 3);
    assert_vec2_near(map->layers[0].offset, 5, 6, 0);
    assert_string_equal(tw_map_tile(map, 3)->class_name, "Wall");
    assert_near(tw_property_number(tw_map_tile(map, 3)->properties, "hp", 0), 5, 0);
    assert_near(tw_property_number(tw_map_tile(map, 5)->properties, "hp", 0), 6, 0);
}

static void what_tiled_added_after_1_8_is_read(void **state) {
    static const char *const texts[] = {
        MAP_OF("class='Cave'",
               "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
               "<tile id='0' x='1' y='2' width='3' height='4'><image source='a.png'/></tile>"
               "</tileset><objectgroup mode='add'><object class='Bat' opacity='0.5'><capsule/>"
               "<properties><property name='path' type='list'><item type='object' value='4'/>"
               "<item type='list'><item value='in' propertytype='Way'/></item></property>"
               "</properties></object></objectgroup>"),
        JSON_OF("'class': 'Cave', 'tilesets': [{'firstgid': 1, 'tilerendersize': 'grid',"
                "'fillmode': 'preserve-aspect-fit', 'tiles': [{'id': 0, 'x': 1, 'y': 2,"
                "'width': 3, 'height': 4, 'image': 'a.png'}]}], 'layers': [{'type': 'objectgroup',"
                "'mode': 'add', 'objects': [{'class': 'Bat', 'opacity': 0.5, 'capsule': true,"
                "'properties': [{'name': 'path', 'type': 'list', 'value': [{'type': 'object',"
                "'value': 4}, {'type': 'list', 'value': [{'type': 'string', 'value': 'in',"
                "'propertytype': 'Way'}]}]}]}]}]"),
    };
    for (int i = 0; i < 2; i++) {
        const tw_map_data *map = read_text(texts[i]);
        assert_string_equal(map->class_name, "Cave");
        assert_true(map->tilesets->fills_cell && map->tilesets->keeps_aspect);
        assert_vec2_near(tw_map_tile(map, 1)->region, 1, 2, 0);
        assert_int_equal(map->layers->blend, TW_BLEND_ADD);
        const tw_object_data *bat = map->layers->objects;
        assert_string_equal(bat->class_name, "Bat");
        assert_true(bat->shape == TW_OBJECT_CAPSULE && bat->opacity == 0.5f);
        const tw_property *items =
            property(bat->properties, "path", TW_PROPERTY_LIST)->members.items;
        assert_true(items[0].kind == TW_PROPERTY_OBJECT && items[0].integer == 4);
        assert_string_equal(items[1].members.items->text, "in");
        assert_string_equal(items[1].members.items->type_name, "Way");
    }
}

static void a_template_brings_a_tileset_that_the_map_lacks(void **state) {
    const tw_map_data *map =
        read_texts(OBJECTS("<object template='b'/><object template='./b'/>"),
                   "{'type': 'template', 'tileset': {'firstgid': 5, 'source': '..\\\\parts\\\\c'},"
                   "'object': {'gid': 7}}",
                   "<tileset><tile id='2'><image source='rock.png'/></tile></tileset>");
    assert_int_equal(map->tileset_count, 2);
    assert_string_equal(tw_map_tile(map, map->layers->objects[1].gid)->image.name,
                        "parts/rock.png");
}

static void tilesets_may_be_empty_or_out_of_order(void **state) {
    const tw_map_data *map =
        read_text(MAP_OF("", "<tileset firstgid='9' name='late'><tile id='0'/></tileset>"
                             "<tileset firstgid='1' name='empty'/>" SHEET));
    assert_string_equal(tw_map_tileset(map, 1)->image.name, "maps/a.png");
    assert_string_equal(tw_map_tileset(map, 9)->name, "late");
}

static void marks_blank_lines_and_encodings_make_no_difference(void **state) {
    static const char *const texts[] = {
        "\xef\xbb\xbf\r\n<?xml version='1.0' encoding='utf-16'?>" MAP_OF("class='é'", ""),
        "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP_OF(
            "class='\xe9'", "<!-- note --><new><layer/></new>"),
        "\xef\xbb\xbf\r\n" JSON_OF("'layers': [], 'class': 'é'"),
    };
    for (int i = 0; i < TW_COUNT(texts); i++) {
        assert_string_equal(read_text(texts[i])->class_name, "é");

        tw_buffer text = with_quotes(i == 2 ? JSON("") : MAP("")), wide = {0};
        tw_buffer_write(&wide, i ? "\xff\xfe" : "\xfe\xff", 2);
        for (size_t at = 0; at < text.size; at++)
            tw_buffer_write(&wide, (uint8_t[]){0, text.bytes[at], 0} + (i > 0), 2);
        tw_host host = memory_host((memory_file[]){{"A.TMX", wide.bytes, wide.size}, {0}});
        assert_int_equal(read_from(&host, "A.TMX")->layout.width, 3);
        tw_buffer_free(&text);
        tw_buffer_free(&wide);
    }
}

// ---- Refusals ----------------------------------------------------------------------------------

static void an_error_names_the_file_the_place_and_the_cause(void **state) {
    assert_refused("", "maps/a: the file is empty");
    assert_refused("\x89PNG", "maps/a: this is not a Tiled file");
    assert_refused("\n<map>\n<layer></map>", "maps/a:3:10: cannot read this XML: mismatched tag");
    assert_refused("<map>\n<lay", "maps/a:2:1: cannot read this XML: the file ends too soon");
    assert_refused("{'data': [1,\n2, 3], x}", "maps/a:2:8: this is not valid JSON");
    assert_refused("<map width='3'/>", "maps/a:1: <map>: \"tilewidth\" is missing");
    assert_refused(OBJECTS("\n<object x='1,5'/>"), "maps/a:2: <object>: \"x\" must be a number");
    assert_refused(JSON("{'type': 'group'}, {'type': 'objectgroup', 'objects': [{}, {'y': []}]}"),
                   "maps/a: layers[1].objects[1]: \"y\" must be a number");
    assert_refused(JSON("{'type': 'group', 'layers': 3}"),
                   "layers[0]: \"layers\" cannot be a number");
    assert_refused(MAP("<group tintcolor='red'/>"), "\"tintcolor\" must be a colour");
    assert_refused(OBJECTS("<object><polygon points='0,0 1'/></object>"), "point 1 must be two");
    assert_refused(MAP("<properties><property name='hp' type='int' value='1.5'/></properties>"),
                   "the property \"hp\" must be a whole number, not \"1.5\"");
    assert_refused(MAP(SHEET), "another tileset has the \"firstgid\" 1");

    const char *user = MAP("\n<tileset firstgid='9' source='b'/>");
    assert_refused(user, "maps/a:2: <tileset>: cannot read the tileset \"maps/b\"");
    assert_refused_with(user, "\n\n<tileset margin='-1'/>", "maps/b:3: <tileset>: \"margin\" must");
    assert_refused_with(user, MAP(""), "this is a \"map\" file, where a tileset is needed");
}

static void cells_must_be_whole_and_as_many_as_stated(void **state) {
    assert_refused(DATA("encoding='csv'", "1,2,3,4,5"),
                   "maps/a:3: <data>: there are 5 cells, where 3 by 2 needs 6");
    assert_refused(DATA("encoding='csv'", "1,2,3,4,5,6,7"), "more cells than the 6 of 3 by 2");
    assert_refused(DATA("encoding='csv'", "1,2,3,4,-5,6"),
                   "column 1, row 1 must be a whole number");
    assert_refused(DATA("encoding='csv'", "4294967296"), "not \"4294967296\"");
    assert_refused(DATA("encoding='csv'", "1,2,3\n4,5,6"), "column 2, row 0 needs a comma");
    assert_refused(DATA("", "<tile gid='1,2'/>"), "must be one whole number");
    assert_refused(DATA("encoding='base64'", "AQ*A"), "byte 3 of the data is not base64");
    assert_refused(DATA("encoding='base64'", PLAIN "AA=="), "6 cells and part of another");
    assert_refused(DATA("encoding='base64' compression='zlib'", "eJxjZGBgYGKAAGYGhgYQzQLEAAUM"),
                   "the zlib data is damaged: it ends too soon");
    assert_refused(DATA("encoding='base64' compression='zlib'", "eJxjZGBgYGKAAGYGhgYQzQLEAAUMAAA="),
                   "incorrect data check");
    assert_refused(DATA("encoding='base64' compression='zstd'", "KLUv/SAYwQAAAQAAAAIA"),
                   "the zstd data: it ends too soon");
    assert_refused(MAP_OF("", "<layer><data encoding='csv'>0,0,0,0,0,9</data></layer>"),
                   "in no tileset");
}

static void what_is_not_supported_is_named(void **state) {
    assert_refused(MAP_OF("orientation='oblique'", ""), "the orientation \"oblique\" is not supp");
    assert_refused(MAP("<layer mode='overlay'/>"), "the mode \"overlay\" is not supported");
    assert_refused(DATA("encoding='base64' compression='lzma'", ""), "compression \"lzma\" is not");
    assert_refused(JSON("{'type': 'meshlayer'}"), "layers of the type \"meshlayer\" are not");
    assert_refused("{'maps': []}", "worlds are not supported");
    assert_refused("{'frames': {}}", "this JSON is not a Tiled map");
    assert_refused(MAP("<imagelayer><image source='sky.JPG'/></imagelayer>"),
                   ".JPG images are not");
    assert_refused(MAP("<imagelayer><image format='png'><data>AA</data></image></imagelayer>"),
                   "embedded image data is not supported");
}

static void files_cannot_form_a_cycle(void **state) {
    assert_refused_with(OBJECTS("<object template='b'/>"),
                        "<template><object template='b'/></template>", "could make a cycle");
    assert_refused_with(MAP_OF("", "<tileset firstgid='1' source='b'/>"), "<tileset source='b'/>",
                        "could make a cycle");
    assert_null(try_texts(
        OBJECTS("<object template='b'/>"),
        "<template><tileset firstgid='1' source='../parts/c'/><object gid='1'/></template>",
        "<tileset><tile id='0'><objectgroup><object template='../maps/b'/></objectgroup></tile>"
        "</tileset>"));
    assert_contains(failure.text,
                    "parts/c:1: <object>: a tile object cannot be a tile's collision");
}

static void assert_repeats_refused(const char *start, const char *part, int count,
                                   const char *message) {
    tw_buffer text = {0};
    tw_buffer_write(&text, start, strlen(start));
    for (int i = 0; i < count; i++)
        tw_buffer_write(&text, part, strlen(part));
    tw_buffer_write(&text, "", 1);
    assert_refused((const char *)text.bytes, message);
    tw_buffer_free(&text);
}

static void a_file_past_a_limit_is_refused(void **state) {
    assert_refused(MAP("<layer width='8192' height='8192'><data>1</data></layer>"
                       "<group><layer><data>1</data></layer></group>"),
                   "at most 67108864 cells in all its layers");
    assert_refused(DATA("", "<chunk x='1048575' y='0' width='2' height='1'>1,1</chunk>"),
                   "at most 1048576 from the origin");
    // 200,000 bytes, in a layer that says it has 24.
    assert_refused(
        DATA("encoding='base64' compression='zstd'", "KLUv/aBADQMAVAAAEAAAAQD7/znAAgNqCAA="),
        "more cells than the 6");
    assert_refused("<!DOCTYPE map [<!ENTITY a 'aaaa'>]>" MAP("&a;"), "declares entities");
    assert_repeats_refused("<map>", "<group>", 64, "nested at most 64 deep");
    assert_repeats_refused("{'a': ", "[", 200, "nested at most 200 deep");
    assert_repeats_refused("{'a': [", "{},", 250000, "at most 1000000 values");
    assert_repeats_refused("<map>", "<a/>", 1000000, "at most 1000000 elements");
}

static uint64_t size_of_a_vast_tileset(void *user, const char *name) {
    return strcmp(name, "b") == 0 ? TW_MAX_TILED_BYTES : 0;
}

static void a_file_that_would_pass_the_limit_is_not_read(void **state) {
    memory_file files[] = {{"a", MAP_OF("", "<tileset firstgid='1' source='b'/>"), 0}, {0}};
    tw_host host = memory_host(files);
    host.file_size = size_of_a_vast_tileset;
    assert_null(read_from(&host, "a"));
    assert_contains(failure.text, "the files of one map can have at most 64 MiB in all");
}

static void a_large_template_cannot_be_multiplied_without_limit(void **state) {
    tw_buffer map = {0}, template = {0};
    tw_buffer_print(&map, "<map width='3' height='2' tilewidth='8' tileheight='8'><objectgroup>");
    tw_buffer_print(&template, "<template><object><properties>");
    for (int i = 0; i < 6000; i++) {
        tw_buffer_print(&map, "<object template='b'/>");
        tw_buffer_print(&template, "<property name='p%d'/>", i);
    }
    tw_buffer_print(&map, "</objectgroup></map>");
    tw_buffer_print(&template, "</properties></object></template>");
    assert_refused_with((const char *)map.bytes, (const char *)template.bytes, "at most 200 MiB");
    tw_buffer_free(&map);
    tw_buffer_free(&template);
}

/// Tiled 1.8 rounds a height of 15 down to 14, and has rows 9 apart. Tiled 1.10.1 has them 10.
static void hexagons_have_the_grid_of_the_tiled_that_saved_them(void **state) {
#define HEXAGONS(version)                                                                       \
    "<map orientation='hexagonal' width='3' height='9' tilewidth='16' tileheight='15' " version \
    " hexsidelength='5'/>"
    const struct {
        const char *text;
        float row_height;
    } cases[] = {
        {HEXAGONS(""), 9},
        {HEXAGONS("tiledversion='1.8.2'"), 9},
        {HEXAGONS("tiledversion='1.10.0'"), 9},
        {HEXAGONS("tiledversion='2018.03.07'"), 9},
        {HEXAGONS("tiledversion='1.10.1'"), 10},
        {HEXAGONS("tiledversion='1.11'"), 10},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        const tw_map_layout *layout = &read_text(cases[i].text)->layout;
        assert_near(tw_layout_bounds(layout, (tw_cell_rect){0, 8, 1, 1}).y, 8 * cases[i].row_height,
                    0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_keep_their_order_groups_and_attributes),
        cmocka_unit_test(properties_keep_their_types),
        cmocka_unit_test(tilesets_keep_images_shapes_and_animations),
        cmocka_unit_test(objects_keep_their_shapes),
        cmocka_unit_test(an_object_overrides_its_template),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(the_top_four_bits_of_a_gid_are_flags),
        cmocka_unit_test(a_chunk_can_be_left_of_and_above_the_origin),
        cmocka_unit_test(the_last_column_of_a_sheet_needs_no_spacing),
        cmocka_unit_test(json_from_before_tiled_1_2_is_read),
        cmocka_unit_test(what_tiled_added_after_1_8_is_read),
        cmocka_unit_test(a_template_brings_a_tileset_that_the_map_lacks),
        cmocka_unit_test(tilesets_may_be_empty_or_out_of_order),
        cmocka_unit_test(marks_blank_lines_and_encodings_make_no_difference),
        cmocka_unit_test(an_error_names_the_file_the_place_and_the_cause),
        cmocka_unit_test(cells_must_be_whole_and_as_many_as_stated),
        cmocka_unit_test(what_is_not_supported_is_named),
        cmocka_unit_test(files_cannot_form_a_cycle),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(a_file_that_would_pass_the_limit_is_not_read),
        cmocka_unit_test(hexagons_have_the_grid_of_the_tiled_that_saved_them),
        cmocka_unit_test(a_large_template_cannot_be_multiplied_without_limit),
    };
    return cmocka_run_group_tests(tests, NULL, forget_map);
}
