// A game's state, and single values, as JSON.
#include "play/inspect/inspect.h"
#include "support/game.h"
#include <math.h>
#include <tickwork/record.h>

typedef enum {
    CALM,
    ANGRY
} Mood;
TW_ENUM(Mood, CALM, ANGRY);

TW_LIST(Words, tw_string);
TW_GRID(Board, uint8_t);
TW_MAP(Grudges, int, Mood);

typedef struct {
    Words words;
    Board board;
    Grudges grudges;
    tw_any extra;
} Memory;
TW_COMPONENT(Memory, (Words, words), (Board, board), (Grudges, grudges), extra);

typedef struct {
    bool is_boss;
    int8_t level;
    float speed;
    tw_vec2 path[2];
    Mood moods[2];
    tw_entity friend, foe;
    tw_image_id face;
} Monster;
TW_COMPONENT(Monster, is_boss, level, speed, path, (Mood, moods), friend, foe, face);

TW_TAG(Roared);

static void enter(tw_world *world) {
    tw_entity imp = tw_spawn(world, TW(tw_name, "\"imp\""), TW(Roared));
    tw_add(world, imp,
           TW(Monster, .is_boss = true, .level = -3, .speed = 0.1f, .path = {{1, 2}, {3.5f, 1e20f}},
              .moods = {ANGRY, 9}, .friend = imp, .face = tw_image("imp.png")));
    tw_emit(world, TW(Roared));

    Memory memory = {.extra = tw_any_make(TW(tw_vec2, 1, 2))};
    Words_push(&memory.words, tw_string_make("hi"));
    Board_resize(&memory.board, 3, 2);
    *Board_at(memory.board, 2, 1) = 7;
    Grudges_put(&memory.grudges, 5, ANGRY);
    tw_spawn(world, TW_FROM(Memory, &memory));
}

static void a_dump_lists_entities_components_and_fields(void **state) {
    const tw_scene_desc scene = {.enter = enter};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 7);
    FILE *file = tmpfile();
    assert_true(tw_game_dump(game, file));
    static char text[16384];
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    size_t size = fread(text, 1, sizeof text - 1, file);
    assert_int_equal(fclose(file), 0);
    tw_game_destroy(game);

    assert_contains(text, "{\n  \"seed\": 7,\n  \"step\": 0,\n");
    assert_contains(text,

                    "        {\n"
                    "          \"id\": \"#3v1\",\n"
                    "          \"name\": \"\\\"imp\\\"\",\n"
                    "          \"components\": {\n"
                    "            \"Monster\": {\n"
                    "              \"is_boss\": true,\n"
                    "              \"level\": -3,\n"
                    "              \"speed\": 0.1,\n"
                    "              \"path\": [{\"x\": 1, \"y\": 2}, {\"x\": 3.5, \"y\": 1e+20}],\n"
                    "              \"moods\": [\"ANGRY\", 9],\n"
                    "              \"friend\": \"#3v1\",\n"
                    "              \"foe\": null,\n"
                    "              \"face\": \"imp.png\"\n"
                    "            },\n"
                    "            \"Roared\": {},\n");
    assert_contains(text, "\"words\": [\"hi\"],\n");
    assert_contains(text, "\"board\": [[0, 0, 0], [0, 0, 7]],\n");
    assert_contains(text, "\"grudges\": [{\"key\": 5, \"value\": \"ANGRY\"}],\n");
    assert_contains(text, "\"extra\": {\"tw_vec2\": {\"x\": 1, \"y\": 2}}\n");
    assert_contains(text, "\"Roared\": {\n          \"sent\": 1,\n");
    assert_string_equal(text + size - 7, "\n  }\n}\n");
}

static void assert_json(tw_buffer *json, const char *expected) {
    assert_string_equal((const char *)json->bytes, expected);
    tw_buffer_free(json);
}

static void any_text_stays_text(void **state) {
    tw_buffer json = {0};
    const char text[] = "a\\\"\n\x01 \xc3\xa9 \xff \xe2\x82\xac";
    tw_json_string(&json, text, sizeof text - 2);
    assert_json(&json, "\"a\\\\\\\"\\u000a\\u0001 \xc3\xa9 \\ufffd \\ufffd\"");
}

static void numbers_read_back_exactly_and_stay_valid_json(void **state) {
    const struct {
        double number;
        bool is_float;
        const char *json;
    } cases[] = {
        {1.0f / 3, true, "0.33333334"},      {1.0 / 3, false, "0.3333333333333333"},
        {16777216, true, "16777216"},        {-0.0, true, "-0"},
        {-1.5e-7, false, "-1.5e-07"},        {NAN, true, "\"NaN\""},
        {-INFINITY, false, "\"-Infinity\""},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_buffer json = {0};
        tw_json_number(&json, cases[i].number, cases[i].is_float);
        assert_json(&json, cases[i].json);
    }
}

static void a_failed_write_is_reported(void **state) {
    const tw_scene_desc scene = {0};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    FILE *read_only = fopen(ANY_FILE, "r");
    assert_non_null(read_only);
    assert_false(tw_game_dump(game, read_only));
    (void)fclose(read_only);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_lists_entities_components_and_fields),
        cmocka_unit_test(any_text_stays_text),
        cmocka_unit_test(numbers_read_back_exactly_and_stay_valid_json),
        cmocka_unit_test(a_failed_write_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
