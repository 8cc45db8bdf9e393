// A field that is left off its description would be neither hashed nor saved, wherever it hides.
#include "sim/reflect/registry.h"
#include "support/game.h"

typedef struct {
    int64_t id;
    bool is_set;
} Entry;
TW_STRUCT(Entry, id, is_set);

typedef struct {
    float kept, forgotten, also_kept;
} Between;
TW_STRUCT(Between, kept, also_kept);

typedef struct {
    bool forgotten;
    int kept;
} First;
TW_EVENT(First, kept);

typedef struct {
    int items[20];
    bool is_alive, forgotten;
} AfterArray;
TW_COMPONENT(AfterArray, items, is_alive);

typedef struct {
    bool is_open, forgotten;
    Entry entries[9600];
} BeforeArray;
TW_COMPONENT(BeforeArray, (Entry, entries), is_open);

typedef struct {
    Entry entries[96];
    char name[3];
    unsigned forgotten : 1;
} Bits;
TW_COMPONENT(Bits, name, (Entry, entries));

typedef struct {
    struct {
        int x, y;
    };
    bool kept, forgotten;
} Unnamed;
TW_COMPONENT(Unnamed, x, y, kept);

typedef struct {
    char grade;
    Entry entries[96];
    bool is_open;
    _Alignas(16) int aligned;
    union {
        int whole;
        float real;
    };
    Entry last;
    char name[3];
} Padded;
TW_COMPONENT(Padded, name, aligned, grade, (Entry, entries), is_open, whole, (Entry, last));

static void expect_left_out(const tw_type *type, const char *where) {
    tw_failure failure;
    assert_false(tw_check_all_listed(type, &failure));
    assert_contains(failure.text, type->name);
    assert_contains(failure.text, where);
}

static void a_field_is_found_even_where_padding_could_be(void **state) {
    expect_left_out(TW_TYPE(Between), "leaves out a field after kept");
    expect_left_out(TW_TYPE(First), "at its start");
    expect_left_out(TW_TYPE(AfterArray), "after is_alive");
    expect_left_out(TW_TYPE(BeforeArray), "after is_open");
    expect_left_out(TW_TYPE(Bits), "after name");
    expect_left_out(TW_TYPE(Unnamed), "after kept");
}

static void padding_is_no_field(void **state) {
    assert_true(tw_check_all_listed(TW_TYPE(Entry), NULL));
    assert_true(tw_check_all_listed(TW_TYPE(Padded), NULL));
}

static void no_game_starts_with_such_a_description(void **state) {
    static const tw_scene_desc scene;
    tw_failure failure;
    assert_null(tw_game_create(&(tw_game_desc){.scene = &scene}, NULL, &failure));
    assert_contains(failure.text, "unlisted_test.c");
    assert_contains(failure.text, "leaves out a field");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_found_even_where_padding_could_be),
        cmocka_unit_test(padding_is_no_field),
        cmocka_unit_test(no_game_starts_with_such_a_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
