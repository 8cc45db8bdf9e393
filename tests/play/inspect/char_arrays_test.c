// A dump shows every byte of a char array, so that the sync test can say where two runs differ.
#include "base/buffer.h"
#include "play/inspect/inspect.h"
#include "support/game.h"

typedef struct {
    char name[8], board[4], bytes[2];
} Slate;
TW_COMPONENT(Slate, name, board, bytes);

static void hang_slate(tw_world *world) {
    tw_spawn(world, TW(tw_name, "slate"), TW(Slate, "Zoë", "x\0\0o", {0, (char)200}));
}

static void list_value(const tw_node *node, void *listing) {
    if (node->json)
        tw_buffer_print(listing, "%s = %s\n", node->path, node->json);
}

static void text_is_a_string_with_any_zeros_and_other_bytes_are_numbers(void **state) {
    static const tw_scene_desc scene = {.enter = hang_slate};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_buffer listing = {0};
    tw_outline(game, NULL, list_value, &listing);
    assert_contains((const char *)listing.bytes, "Slate.name = \"Zoë\"\n");
    assert_contains((const char *)listing.bytes, "Slate.board = \"x\\u0000\\u0000o\"\n");
    assert_contains((const char *)listing.bytes, "Slate.bytes[1] = 200\n");
    tw_buffer_free(&listing);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_a_string_with_any_zeros_and_other_bytes_are_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
