// A host whose state names files outside the assets, and whose list of assets leaves them out.
#include "host/formats/scratch.h"

#include "host/formats/file_host.h"
#include "host/formats/sound/sound_file.h"
#include "play/match/rig.h"
#include "play/match/rogue.h"
#include <tickwork/game/maps.h>

static const tw_host *files;
static int images_read, maps_read, sounds_read, fonts_read;

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    bool is_read = files->load_image(user, name, pixels, failure);
    images_read += is_read;
    return is_read;
}

static bool read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    bool is_read = files->read_file(user, name, file, failure);
    maps_read += is_read && strstr(name, ".tmj");
    sounds_read += is_read && strstr(name, ".wav");
    return is_read;
}

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    tw_face *face = files->open_font(user, name, metrics, failure);
    fonts_read += face != NULL;
    return face;
}

// A state can name only a font that the game declares.
TW_FONT(Far, .file = EXAMPLES "/shooter/assets/orbit.ttf");

typedef struct Names {
    tw_image_id image;
    tw_tilemap_id map;
    tw_sound_id sound;
    tw_font_id font;
} Names;
TW_COMPONENT(Names, image, map, sound, font);

static void enter_outside(tw_world *world) {
    tw_add(world, tw_game_entity(),
           TW(Names, tw_image("../secret.png"), tw_tilemap("maps/../../secret.tmj"),
              tw_sound("..\\secret.wav"), tw_font("Far")));
}

static void use_names(tw_world *world) {
    const Names *names = tw_shared(Names);
    (void)tw_image_size(names->image);
    tw_spawn_map(world, names->map);
    (void)tw_sound_data_of(names->sound);
    (void)tw_measure_text(&(tw_text_style){.font = names->font, .size = 12}, "a");
}
TW_SCENE(Outside, .systems = TW_SYSTEMS(use_names));
TW_STATE(Prying, .scene = "Outside");

static void join_and_step(bool is_confined) {
    assert_int_equal(mkdir("assets", 0700), 0);
    write_png("secret.png", 1);
    write_text("secret.tmj", "{}");
    write_text("secret.wav", "RIFF");
    tw_host *real = tw_file_host_create(&(tw_file_host_desc){0});
    tw_file_host_confine(real, is_confined);
    files = real;
    tw_host spy = *real;
    spy.load_image = load_image, spy.read_file = read_file, spy.open_font = open_font;
    images_read = maps_read = sounds_read = fonts_read = 0;

    rig *match = make_rig(1, false);
    match->desc.enter = enter_outside;
    match->desc.state = "Prying";
    rogue host = make_rogue(add_machine_with(match, (tw_machine_desc){0}));
    match->desc = tally_game();
    tw_simulated_machine *guest = add_machine_with(
        match, (tw_machine_desc){.game = make_rig_game(match, (tw_run_desc){.host = &spy})});
    rogue_run(&host, 200 * MS);
    rogue_welcome(&host, guest);
    assert_int_equal(seat_of(guest), 1);
    tw_game_step(guest->game);
    tw_game_draw(guest->game, 64, 36, 1);
    free_rogue(&host);
    free_rig(match);
    tw_file_host_destroy(real);
}

static void a_guest_that_is_not_confined_would_read_each(void **state) {
    join_and_step(false);
    assert_true(images_read > 0);
    assert_true(maps_read > 0);
    assert_true(sounds_read > 0);
    assert_true(fonts_read > 0);
}

static void a_confined_guest_reads_no_image_map_sound_or_font(void **state) {
    join_and_step(true);
    assert_int_equal(images_read + maps_read + sounds_read + fonts_read, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_guest_that_is_not_confined_would_read_each),
        TEST(a_confined_guest_reads_no_image_map_sound_or_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
