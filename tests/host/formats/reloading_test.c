// The engine's own types of asset, reloaded and preloaded from real files.
#include "host/formats/scratch.h"

#include "host/formats/sound/sound_file.h"
#include "support/game.h"
#include <tickwork/tickwork.h>

static struct {
    tw_host *host;
    tw_game *game;
    tw_sync_test *sync;
    kept_log log;
} rig;

static void start(void (*enter)(tw_world *world)) {
    static tw_scene_desc scene;
    scene.enter = enter;
    rig.host = tw_file_host_create(&(tw_file_host_desc){.folders = (const char *[]){".", NULL}});
    rig.game = tw_game_create(&(tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)},
                              &(tw_run_desc){.host = rig.host}, NULL);
    rig.sync = tw_sync_test_create(rig.game, 4);
    tw_game_select(rig.game);
}

static void stop(void) {
    tw_sync_test_destroy(rig.sync);
    tw_game_destroy(rig.game);
    tw_file_host_destroy(rig.host);
}

static void play(int steps) {
    for (tw_failure failure; steps > 0; steps--) {
        tw_game_check_files(rig.game, 100);
        if (!tw_sync_test_step(rig.sync, &failure))
            fail_msg("%s", failure.text);
    }
}

// Each version of a file has another length, as two writes may get the same time.

static void write_map(const char *cells) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<map orientation='orthogonal' width='1' height='4' tilewidth='16' "
                   "tileheight='16'><tileset firstgid='1' source='ROCK.tsx'/>"
                   "<layer id='1' name='Ground' width='1' height='4'>"
                   "<data encoding='csv'>%s</data></layer></map>",
                   cells);
    write_text("cave.tmx", text);
}

static void write_tileset(const char *top, int height) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<tileset name='rock' tilewidth='16' tileheight='16' tilecount='1' columns='1'>"
                   "<image source='rock.png' width='16' height='16'/><tile id='0'><objectgroup>"
                   "<object id='1' x='0' y='%s' width='16' height='%d'/></objectgroup></tile>"
                   "</tileset>",
                   top, height);
    write_text("rock.tsx", text);
}

static void enter_cave(tw_world *world) {
    tw_spawn_map(world, tw_tilemap("cave.tmx"));
    tw_spawn(world, TW(tw_name, "ball"), TW(tw_transform, .position = {8, 0}), TW(tw_body),
             TW(tw_collider, .shape = tw_circle(4)));
}

static float ball_bottom(void) {
    const tw_world *world = tw_game_scene(rig.game);
    return tw_get(world, tw_find(world, "ball"), tw_transform)->position.y + 4;
}

static void a_body_at_rest_follows_a_reloaded_map_and_its_tileset(void **state) {
    write_map("0,1,0,0");
    write_tileset("0", 16);
    start(enter_cave);
    play(90);
    assert_near(ball_bottom(), 16, 0.6);

    write_map("0,0,0,1\n");
    play(90);
    assert_near(ball_bottom(), 48, 0.6);

    write_text("rock.tsx", "<tileset name='ro");
    play(5);
    assert_int_equal(rig.log.warnings, 1);
    assert_contains(rig.log.text, "the map \"cave.tmx\" stays as it was: ROCK.tsx");

    write_tileset("10", 6);
    play(60);
    assert_near(ball_bottom(), 58, 0.6);
    assert_int_equal(rig.log.errors, 0);
    stop();
}

static void enter_garden(tw_world *world) {
    tw_spawn_map(world, tw_tilemap("garden.tmx"));
}

static float pond_width(void) {
    return tw_map_find_object(tw_map_data_of(tw_tilemap("garden.tmx")), 1)->size.x;
}

static void a_map_follows_its_templates(void **state) {
    write_text("garden.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                             "<object id='1' template='pond.tx'/></objectgroup></map>");
    write_text("pond.tx", "<template><object width='8' height='8'/></template>");
    start(enter_garden);
    write_text("pond.tx", "<template><object wid");
    play(4);
    assert_near(pond_width(), 8, 0);
    write_text("pond.tx", "<template><object width='24' height='8'/></template>");
    play(4);
    assert_near(pond_width(), 24, 0);
    assert_contains(rig.log.text, "stays as it was: pond.tx:1");
    assert_contains(rig.log.text, "reloaded the map \"garden.tmx\"");
    stop();
}

static void write_sheet(int width) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": 1}, "
                   "\"duration\": 100}], \"meta\": {\"image\": \"hero.png\"}}",
                   width);
    write_text("hero.json", text);
}

/// Of 8-bit mono at 8 kHz.
static void write_wav(uint8_t frames) {
    uint8_t bytes[44 + 255] = "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0"
                              "\x08\0data";
    bytes[4] = (uint8_t)(36 + frames);
    bytes[40] = frames;
    FILE *file = fopen("beep.wav", "wb");
    assert_true(file && fwrite(bytes, 44U + frames, 1, file) == 1 && fclose(file) == 0);
}

static void preload_all(tw_world *world) {
    tw_preload(world, "hero.json", "level.json", "beep.wav");
}

static void sheets_sounds_and_json_maps_preload_and_reload(void **state) {
    write_png("hero.png", 20);
    write_sheet(8);
    write_wav(10);
    write_text("level.json", "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, "
                             "\"height\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"layers\": [], "
                             "\"tilesets\": []}");
    start(preload_all);
    play(3);
    assert_string_equal(rig.log.text, "");

    write_png("hero.png", 900);
    write_sheet(12);
    write_wav(20);
    play(2);
    assert_string_equal(rig.log.text, "assets: reloaded the image \"hero.png\"\n"
                                      "assets: reloaded the sheet \"hero.json\"\n"
                                      "assets: reloaded the sound \"beep.wav\"\n");
    assert_near(tw_sheet_of(tw_sheet("hero.json"))->frames[0].region.width, 12, 0);
    assert_int_equal(tw_sound_data_of(tw_sound("beep.wav"))->frames, 20);
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_body_at_rest_follows_a_reloaded_map_and_its_tileset),
        TEST(a_map_follows_its_templates),
        TEST(sheets_sounds_and_json_maps_preload_and_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
