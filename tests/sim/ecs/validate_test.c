// The validation accepts a sound store, and names what is wrong with one that is corrupted.
#include "fixture.h"

typedef struct {
    int level;
} Glow;
TW_COSMETIC(Glow, level);

typedef struct {
    tw_string text;
} Note;
TW_COMPONENT(Note, text);

typedef struct {
    int damage;
} Hit;
TW_EVENT(Hit, damage);

static tw_entity parent, elder, younger, gone;

/// Leaves the store between steps, with something of each kind in it.
static int set_up_sample(void **state) {
    set_up(state);
    parent = tw_spawn(world, TW(Health), TW(Glow), TW(Note, tw_string_make("one")));
    tw_spawn(world, TW(Health), TW(Note, tw_string_make("two")));
    elder = tw_spawn(world, TW(tw_parent, parent));
    younger = tw_spawn(world, TW(tw_parent, parent));
    gone = tw_spawn(world, TW(Velocity));
    tw_remove(world, gone);
    tw_emit(world, TW(Hit, 1));
    end_step();
    tw_store_keep_containers(store);
    context.activity = TW_IN_HOST;
    return 0;
}

static tw_table *table_of(tw_entity entity) {
    return tw_slot_table(store, tw_slot_of(world, entity));
}

static void assert_invalid(const char *words) {
    tw_failure failure;
    assert_false(tw_store_validate(store, &failure));
    if (!strstr(failure.text, words))
        fail_msg("\"%s\" lacks \"%s\"", failure.text, words);
}

/// Sets `place` to `value`, expects a failure with these words, and puts it back.
#define assert_caught(place, value, words) \
    do {                                   \
        uint8_t before[sizeof(place)];     \
        void *at = &(place);               \
        memcpy(before, at, sizeof before); \
        (place) = (value);                 \
        assert_invalid(words);             \
        memcpy(at, before, sizeof before); \
        assert_store_valid();              \
    } while (0)

static void slots_must_agree_with_rows(void **state) {
    tw_entity_slot *slots = store->slots.items;
    assert_caught(slots[elder.index], slots[younger.index], "does not lead to");
    assert_caught(slots[elder.index], tw_slot_make(1, 999, 0), "does not lead to");
    assert_caught(slots[elder.index], tw_slot_make(1, TW_SLOT_CHANGING, 0), "does not lead to");
    assert_caught(slots[elder.index], tw_slot_make(1, TW_SLOT_FREE, 0), "a row has no slot");
    assert_caught(table_of(elder)->entities[0].generation, 2, "does not lead to");
    assert_caught(store->births[elder.index], 99, "birth");
}

static void the_free_and_the_flagged_must_be_so(void **state) {
    assert_caught(store->free_slots.items[0], elder.index, "free list");
    assert_caught(store->free_slots.items[0], 0, "free list");
    assert_caught(store->removals.items[elder.index], TW_REMOVAL_FLAGGED, "flagged");
    assert_caught(store->flagged.count, 1, "flagged");
}

static void tables_must_be_whole_and_in_order(void **state) {
    tw_table *table = table_of(parent);
    assert_caught(table->count, 999, "outside its room");
    assert_caught(table->newest, NULL, "no last part");
    assert_caught(table->visible_count, 3, "shows rows");
    assert_caught(table->key, 1, "by its key");
    assert_caught(table->columns[2], table->columns[1], "Health column of table 2 is out of order");
    assert_caught(table->columns[1].size, 1, "no cells of its size");
    assert_caught(table->is_written, false, "marked as written");
    assert_caught(world->tables.items[0], world->tables.items[1], "a list of world 0");
    assert_caught(world->tables.count, 1, "missing from a list");
}

static void cosmetic_bits_and_the_directory_must_agree_with_tables(void **state) {
    tw_table *table = table_of(parent);
    assert_caught(table->presences->words[0], 3, "presence bits");
    assert_caught(table->presences->words[0], 4, "presence bits");
    assert_caught(table->presences->visible_count, 0, "presence bits");
    assert_caught(tw_table_entry(table, TW_TYPE(Glow)->index_)->cached_for, 1, "cached");
    assert_caught(tw_table_entry(table, TW_TYPE(Velocity)->index_)->cells, (uint8_t *)table,
                  "column of no table");
}

static void families_must_be_trees(void **state) {
    tw_links *links = store->links.items;
    assert_caught(links[younger.index].next, elder.index, "mislinked");
    assert_caught(links[younger.index].previous, 0, "mislinked");
    assert_caught(links[parent.index].first_child, gone.index, "mislinked");
    assert_caught(links[parent.index].first_child, 0, "from any root");
    assert_caught(links[parent.index].parent, elder.index, "from any root");
}

static void worlds_and_their_events_must_be_in_order(void **state) {
    assert_caught(store->awake_worlds.count, 0, "not listed");
    assert_caught(world->quiet_steps, TW_STEPS_TO_SLEEP, "listed as awake");
    assert_caught(world->own, gone, "own entity");
    assert_caught(world->events.items[0].span.last_step, 5, "Hit events");
    assert_caught(world->events.items[0].data.size, 0, "Hit events");
}

static void the_heap_must_hold_each_container_once(void **state) {
    tw_heap *heap = &store->heap;
    Note *notes = tw_get(world, parent, Note);
    tw_block *block = &heap->blocks.items[notes->text.block_.index];
    assert_caught(block->count, 999, "does not fit");
    assert_caught(block->width, 2, "short row");
    assert_caught(block->is_shelved, true, "wrong list");
    assert_caught(heap->is_swept, true, "mark");
    assert_caught(heap->active_blocks.count, 1, "in no list");
    assert_caught(heap->active_blocks.items[0], heap->active_blocks.items[1], "twice");
    assert_caught(block->is_kept, false, "not kept");
    assert_caught(block->keeper, 0, "not kept");
    assert_caught(notes[1], notes[0], "shares");
}

#define SAMPLE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_sample, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(slots_must_agree_with_rows),
        SAMPLE_TEST(the_free_and_the_flagged_must_be_so),
        SAMPLE_TEST(tables_must_be_whole_and_in_order),
        SAMPLE_TEST(cosmetic_bits_and_the_directory_must_agree_with_tables),
        SAMPLE_TEST(families_must_be_trees),
        SAMPLE_TEST(worlds_and_their_events_must_be_in_order),
        SAMPLE_TEST(the_heap_must_hold_each_container_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
