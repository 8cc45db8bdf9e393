// Laying out one long text, of each kind that takes another path.
#include "harness.h"
#include <string.h>

static const char *phrase;
static float wrap_width;

static void measure(tw_world *world) {
    (void)world;
    size_t length = strlen(phrase);
    char *text = tw_scratch(char, bench_size *(int)length + 1);
    for (size_t i = 0; i < (size_t)bench_size; i++)
        memcpy(text + i * length, phrase, length + 1);
    tw_text_style style = TW_MAKE(tw_text_style, .wrap_width = wrap_width);
    tw_vec2 size = tw_measure_markup(&style, tw_markup("%s%s", tw_trusted_markup(text), text));
    if (size.x + size.y < (float)bench_size)
        bench_fail("the text is too small");
}

static void lay_out(const char *repeated, float width) {
    phrase = repeated;
    wrap_width = width;
    tw_scene_desc scene = {.systems = TW_SYSTEMS(measure)};
    tw_game *game = bench_game(&scene, NULL);
    for (int step = 0; step < 10; step++)
        tw_game_step(game);
    bench_finish(game);
}

static void wrap_markup(int size) {
    (void)size;
    lay_out("[color=red]Some[/] [words], ", 200);
}
BENCH_SCALING(text_markup, wrap_markup, 200);

static void break_one_word(int size) {
    (void)size;
    lay_out("unbroken", 40);
}
BENCH_SCALING(text_word, break_one_word, 500);

static void order_two_directions(int size) {
    (void)size;
    lay_out("abc (\xd7\x90\xd7\x91 12) ", 0);
}
BENCH_SCALING(text_directions, order_two_directions, 300);
