// Messages: their bytes, and that no other bytes are taken for one.
#include "sim/reflect/encoding/encoding.h"
#include "sim/reflect/values.h"
#include "support/game.h"

typedef struct Plain {
    bool flag;
    int16_t small;
    uint64_t large;
    float real;
    char name[4];
} Plain;
TW_STRUCT(Plain, flag, small, large, real, name);

TW_TAG(Mark);
TW_LIST(Plains, Plain);
TW_GRID(Cells, int);
TW_MAP(Scores, int, tw_string);

typedef struct Rich {
    int64_t wide[2];
    double exact;
    tw_entity who;
    tw_image_id image;
    Plains plains;
    Cells cells;
    Scores scores;
    tw_any any;
} Rich;
TW_STRUCT(Rich, wide, exact, who, image, (Plains, plains), (Cells, cells), (Scores, scores), any);

typedef struct Page {
    char text[1 << 16];
} Page;
TW_STRUCT(Page, text);
TW_LIST(Book, Page);

typedef enum __attribute__((packed)) Height {
    LOW = 1,
    HIGH = 200
} Height;
TW_ENUM(Height, LOW, HIGH);

typedef struct Usual {
    int lives;
    char name[6];
    Height height;
} Usual;
#define Usual_DEFAULTS (.lives = 3, .name = "hero", .height = HIGH)
TW_STRUCT(Usual, lives, name, (Height, height));

typedef struct Marked {
    Mark one, several[3];
    float after;
} Marked;
TW_COMPONENT(Marked, (Mark, one), (Mark, several), after);

static tw_game *game;
static tw_buffer out;
static uint64_t seed;

static int start(void **state) {
    static const tw_scene_desc scene;
    game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_game_select(game);
    seed = 1;
    return 0;
}

static int end(void **state) {
    tw_game_destroy(game);
    tw_buffer_free(&out);
    out = (tw_buffer){0};
    return 0;
}

static void encode(tw_value value) {
    out.size = 0;
    assert_true(tw_encode(value, &out));
}

/// Of any magnitude.
static uint64_t any_bits(void) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return tw_hash_bytes(&seed, sizeof seed, 0) >> (seed >> 58);
}

static uint32_t below(size_t limit) {
    return (uint32_t)((any_bits() + (seed >> 24)) % limit);
}

static Rich any_rich(int depth) {
    Rich rich = {.wide = {(int64_t)any_bits(), (int64_t)~any_bits()},
                 .exact = (double)any_bits() / 7,
                 .who = {(uint32_t)any_bits(), (uint32_t)any_bits()},
                 .image = {any_bits()}};
    for (uint32_t left = below(4); left > 0; left--) {
        Plains_push(&rich.plains, (Plain){below(2),
                                          (int16_t)any_bits(),
                                          any_bits(),
                                          (float)any_bits(),
                                          {'a', (char)below(128), 'c', 'd'}});
        Scores_put(&rich.scores, (int)below(99) - 50, tw_string_make("%u", below(1000)));
    }
    Cells_resize(&rich.cells, (int)below(4), (int)below(4));
    Cells_fill(&rich.cells, (int)any_bits());
    if (depth > 0) {
        Rich inner = any_rich(depth - 1);
        rich.any = tw_any_make(below(3) ? TW_FROM(Rich, &inner) : TW(Mark));
    }
    return rich;
}

static void the_bytes_are_as_the_manual_says(void **state) {
    encode(TW(Plain, true, -3, 300, 1.0f, {'h', 'i', 0, 'x'}));
    static const uint8_t fields[] = {1, 5, 0xac, 0x02, 0, 0, 0x80, 0x3f, 4, 'h', 'i', 0, 'x'};
    assert_int_equal(out.size, 8 + sizeof fields);
    assert_memory_equal(out.bytes + 8, fields, sizeof fields);
    for (int i = 0; i < 8; i++)
        assert_int_equal(out.bytes[i], tw_name_hash("Plain") >> 8 * i & 255);
}

static void values_come_back_equal_and_no_part_of_one_is_accepted(void **state) {
    for (int round = 0; round < 100; round++) {
        Rich rich = any_rich(round % 3);
        encode(TW_FROM(Rich, &rich));
        const Rich *back = tw_value_as(tw_decode(out.bytes, out.size), Rich);
        assert_non_null(back);
        assert_int_equal(tw_compare_values(tw_thread_heap, TW_TYPE(Rich), &rich, back), 0);
        assert_int_equal(Cells_width(back->cells), Cells_width(rich.cells));
        for (size_t size = 0; size < out.size; size++)
            assert_null(tw_decode(out.bytes, size).type);
        tw_game_step(game);
    }
}

static void damaged_bytes_are_refused_or_are_some_values_own_encoding(void **state) {
    tw_buffer again = {0};
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
        Rich rich = any_rich(round % 3);
        encode(TW_FROM(Rich, &rich));
        for (int i = 0; i <= round % 4; i++)
            out.bytes[below(out.size)] = (uint8_t)below(256);
        tw_value value = tw_decode(out.bytes, out.size);
        again.size = 0;
        if (value.type) {
            accepted++;
            assert_true(tw_encode(value, &again));
            assert_int_equal(again.size, out.size);
            assert_memory_equal(again.bytes, out.bytes, out.size);
        }
        tw_game_step(game);
    }
    assert_in_range(accepted, 100, 4900);
    tw_buffer_free(&again);
}

static bool decodes_as(const tw_type *type, const uint8_t *bytes, size_t size) {
    encode((tw_value){type, NULL});
    out.size = 8;
    tw_buffer_write(&out, bytes, size);
    return tw_decode(out.bytes, out.size).type != NULL;
}

#define DECODES(T, ...) \
    decodes_as(TW_TYPE(T), (uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

static void containers_must_be_well_formed(void **state) {
    assert_true(DECODES(Scores, 2, 2, 0, 4, 0));
    assert_false(DECODES(Scores, 2, 4, 0, 2, 0));
    assert_false(DECODES(Scores, 2, 2, 0, 2, 0));
    assert_true(DECODES(Cells, 3, 3, 0, 0, 0));
    assert_false(DECODES(Cells, 3, 2, 0, 0, 0));
    assert_false(DECODES(Cells, 3, 0, 0, 0, 0));
}

static void a_value_has_only_one_encoding(void **state) {
    assert_true(DECODES(Plain, 1, 5, 0, 0, 0, 0, 0, 1, 'a'));
    assert_false(DECODES(Plain, 2, 5, 0, 0, 0, 0, 0, 1, 'a'));             // A bool of 2.
    assert_false(DECODES(Plain, 1, 0x85, 0, 0, 0, 0, 0, 0, 1, 'a'));       // A needless byte.
    assert_false(DECODES(Plain, 1, 0x80, 0x80, 4, 0, 0, 0, 0, 0, 1, 'a')); // Past 16 bits.
    assert_false(DECODES(Plain, 1, 5, 0, 0, 0, 0, 0, 2, 'a', 0));          // A text's final zero.
}

static void a_narrow_enum_is_its_bits_with_a_sign(void **state) {
    assert_true(DECODES(Height, 2 * (256 - HIGH) - 1));
    assert_int_equal(*tw_value_as(tw_decode(out.bytes, out.size), Height), HIGH);
    assert_true(DECODES(Height, 2 * 7));
    assert_int_equal(*tw_value_as(tw_decode(out.bytes, out.size), Height), 7);
}

static void no_default_shows_through_a_zero(void **state) {
    const Usual zeros = {0};
    encode(TW_FROM(Usual, &zeros));
    const Usual *back = tw_value_as(tw_decode(out.bytes, out.size), Usual);
    assert_int_equal(back->lives, 0);
    assert_memory_equal(back->name, zeros.name, sizeof zeros.name);
    assert_int_equal(back->height, 0);
}

static void a_tag_can_be_a_field(void **state) {
    const Marked marked = {.after = 2};
    encode(TW_FROM(Marked, &marked));
    const Marked *back = tw_value_as(tw_decode(out.bytes, out.size), Marked);
    assert_near(back->after, 2, 0);
    assert_int_equal(tw_compare_values(tw_thread_heap, TW_TYPE(Marked), &marked, back), 0);

    const Marked *values[] = {&marked, back, &(Marked){.after = 3}};
    uint64_t hashes[TW_COUNT(values)];
    for (int i = 0; i < TW_COUNT(values); i++) {
        tw_hasher hasher;
        tw_hasher_start(&hasher, TW_HASH_ALL, tw_thread_heap);
        tw_hash_values(&hasher, TW_TYPE(Marked), values[i], 1);
        hashes[i] = tw_hasher_flush(&hasher);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

static void too_much_is_refused_before_any_memory_is_taken(void **state) {
    static const uint8_t two_thousand_pages[2 + 2048] = {0x80, 0x10};
    uint32_t blocks = tw_thread_heap->blocks.count;
    assert_false(decodes_as(TW_TYPE(Book), two_thousand_pages, sizeof two_thousand_pages));
    assert_false(DECODES(Plains, 0x80, 0x80, 0x01, 0));
    assert_int_equal(tw_thread_heap->blocks.count, blocks);
    assert_true(DECODES(Book, 2, 0, 0));
}

static void nesting_stops_at_the_containers_own_limit(void **state) {
    for (int depth = 32; depth <= 33; depth++) {
        encode((tw_value){TW_TYPE(tw_any), NULL});
        uint8_t level[9];
        memcpy(level, out.bytes, 8);
        level[8] = 1;
        out.size = 0;
        for (int i = 0; i <= depth; i++)
            tw_buffer_write(&out, level, sizeof level);
        out.bytes[out.size - 1] = 0;
        assert_int_equal(tw_decode(out.bytes, out.size).type != NULL, depth == 32);
    }
}

#define game_test(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_bytes_are_as_the_manual_says),
        game_test(values_come_back_equal_and_no_part_of_one_is_accepted),
        game_test(damaged_bytes_are_refused_or_are_some_values_own_encoding),
        game_test(containers_must_be_well_formed),
        game_test(a_value_has_only_one_encoding),
        game_test(a_narrow_enum_is_its_bits_with_a_sign),
        game_test(no_default_shows_through_a_zero),
        game_test(a_tag_can_be_a_field),
        game_test(too_much_is_refused_before_any_memory_is_taken),
        game_test(nesting_stops_at_the_containers_own_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
