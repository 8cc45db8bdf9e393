// Random types with every kind of field are saved, changed as an update would change them, and
// loaded. The model is a tree of plain values, and the table in docs/updating.md written as code.
#include "base/context.h"
#include "sim/reflect/heap.h"
#include "sim/reflect/values.h"
#include "sim/save/updates/builds.h"
#include "sim/save/updates/shapes.h"
#include <math.h>

enum {
    SEED_COUNT = 160,
    MAX_ITEMS = 8,
};

/// All zeros is the default of every shape.
typedef struct value {
    double number; ///< Also an enum's, an entity's index, an id, and what a `tw_any` holds.
    char text[MAX_ITEMS + 1];
    int count, width;
    struct value *items, *keys; ///< Of a struct, one for each field.
} value;

static value item_of(value whole, int index) {
    return index < whole.count ? whole.items[index] : (value){0};
}

static value with_items(int count) {
    return (value){
        .count = count, .items = NEW_ARRAY(value, MAX_ITEMS), .keys = NEW_ARRAY(value, MAX_ITEMS)};
}

static double nearest(const tw_type *type, double number) {
    if (type->kind == TW_KIND_FLOAT)
        return type->size == sizeof(float) ? (double)(float)number : number;
    if (type->kind == TW_KIND_BOOL)
        return round(number) != 0;
    double span = ldexp(1, 8 * (int)type->size), least = type->kind == TW_KIND_INT ? -span / 2 : 0;
    return fmin(fmax(round(number), least), least + span - 1) + 0.0;
}

static bool has_key(value map, double key) {
    for (int i = 0; i < map.count; i++)
        if (map.keys[i].number == key)
            return true;
    return false;
}

// ---- Making values -----------------------------------------------------------------------------

static value any_value(const shape *it);

static value any_map(const shape *it) {
    value map = with_items(0);
    for (int tries = below(6); tries > 0; tries--) {
        value key = any_value(it->key);
        if (map.count == 0 || key.number > map.keys[map.count - 1].number) {
            map.keys[map.count] = key;
            map.items[map.count++] = any_value(it->element);
        }
    }
    return map;
}

static value any_value(const shape *it) {
    value made = {0};
    switch (it->form) {
    case NUMBER:
        return (value){.number =
                           nearest(it->type, ldexp(below(201) - 50, below(3) ? 0 : below(34) - 2))};
    case ENUM: return (value){.number = below(it->part_count)};
    case ENTITY:
    case ID:
    case ANY: return (value){.number = below(50)};
    case STRING:
    case CHARS:
        for (int i = below(1 + (it->length ? it->length : MAX_ITEMS)); i-- > 0;)
            made.text[i] = (char)(it->form == CHARS && !below(4) ? 0 : 'a' + below(26));
        return made;
    case MAP: return any_map(it);
    case STRUCT: made = with_items(it->part_count); break;
    case ARRAY: made = with_items(below(it->length + 1)); break;
    case LIST: made = with_items(below(4)); break;
    case GRID: made = with_items(2 * below(4)); made.width = below(2) ? made.count / 2 : made.count;
    }
    for (int i = 0; i < made.count; i++)
        made.items[i] = any_value(it->form == STRUCT ? it->parts[i].shape : it->element);
    return made;
}

/// Into zeroed memory, in a step.
static void put_value(const shape *it, value from, void *to) {
    const tw_type *type = it->type;
    uint8_t *bytes = to;
    switch (it->form) {
    case NUMBER:
    case ENUM:
    case ID:
        if (type->kind != TW_KIND_FLOAT)
            tw_write_bits(to, type->size, (uint64_t)(int64_t)from.number);
        else if (type->size == sizeof(float))
            *(float *)to = (float)from.number;
        else
            *(double *)to = from.number;
        return;
    case ENTITY:
        *(tw_entity *)to = (tw_entity){(uint32_t)from.number, (uint32_t)from.number};
        return;
    case ANY:
        if (from.number != 0)
            *(tw_any *)to = tw_any_make(TW(tw_vec2, 1, (float)from.number));
        return;
    case STRING: *(tw_string *)to = tw_string_make("%s", from.text); return;
    case CHARS: memcpy(to, from.text, (size_t)it->length); return;
    case LIST: tw_list_resize_(type, to, from.count); break;
    case GRID:
        tw_grid_resize_(type, to, from.width, from.width ? from.count / from.width : 0);
        break;
    default: break;
    }
    for (int i = 0; i < from.count; i++) {
        if (it->form == STRUCT) {
            put_value(it->parts[i].shape, from.items[i], bytes + type->fields[i].offset);
        } else if (it->form == ARRAY) {
            put_value(it->element, from.items[i], bytes + (size_t)i * type->size);
        } else if (it->form == MAP) {
            void *key = tw_scratch(uint64_t, 1);
            put_value(it->key, from.keys[i], key);
            put_value(it->element, from.items[i], tw_map_insert_(type, to, key, NULL));
        } else {
            put_value(it->element, from.items[i], tw_list_at_(type, *(tw_block_ *)to, i));
        }
    }
}

// ---- The model ---------------------------------------------------------------------------------

static bool has_lost;

static bool is_blank(const shape *it, value held) {
    for (int i = 0; i < held.count; i++)
        if ((it->form != STRUCT && it->form != ARRAY) ||
            !is_blank(it->form == STRUCT ? it->parts[i].shape : it->element, held.items[i]))
            return false;
    return held.number == 0 && tw_chars_used(held.text, MAX_ITEMS) == 0;
}

/// NULL if it is gone.
static const part *heir_of(const shape *today, int origin) {
    for (int i = 0; i < today->part_count; i++)
        if (today->parts[i].origin == origin)
            return &today->parts[i];
    has_lost = true;
    return NULL;
}

static value fitted_text(const shape *old, const shape *today, value saved) {
    size_t room = (size_t)today->length;
    if (today->form == STRING)
        room = strlen(saved.text);
    else if (today->length != old->length && strlen(saved.text) >= room)
        room--; // For a final zero.
    value result = {0};
    memcpy(result.text, saved.text, room);
    has_lost |= memcmp(result.text, saved.text, MAX_ITEMS) != 0;
    return result;
}

static value fitted(const shape *old, const shape *today, value saved);

static value fitted_map(const shape *old, const shape *today, value saved) {
    value map = with_items(0);
    for (int i = 0; i < saved.count; i++) {
        value key = fitted(old->key, today->key, saved.keys[i]);
        value item = fitted(old->element, today->element, saved.items[i]);
        if (old->key->form == ENUM && !heir_of(today->key, (int)saved.keys[i].number))
            continue;
        has_lost |= has_key(map, key.number);
        if (!has_key(map, key.number)) {
            map.keys[map.count] = key;
            map.items[map.count++] = item;
        }
    }
    return map;
}

static value fitted_run(const shape *old, const shape *today, value saved) {
    int count = old->form == ARRAY ? old->length : saved.count;
    value result =
        with_items(today->form == ARRAY && today->length < count ? today->length : count);
    result.width = saved.width;
    for (int i = 0; i < count; i++)
        if (i < result.count)
            result.items[i] = fitted(old->element, today->element, item_of(saved, i));
        else
            has_lost |= old->form != ARRAY || !is_blank(old->element, item_of(saved, i));
    return result;
}

static value fitted(const shape *old, const shape *today, value saved) {
    value result = {0};
    switch (old->form) {
    case NUMBER:
    case ENTITY:
    case ID:
    case ANY:
        if (today->form == old->form)
            result.number = old->form == NUMBER ? nearest(today->type, saved.number) : saved.number;
        has_lost |= today->form != old->form || result.number != saved.number;
        return result;
    case ENUM:
        if (heir_of(today, (int)saved.number))
            result.number = heir_of(today, (int)saved.number)->number;
        return result;
    case STRING:
    case CHARS: return fitted_text(old, today, saved);
    case MAP: return fitted_map(old, today, saved);
    case STRUCT:
        result = with_items(today->part_count);
        for (int i = 0; i < old->part_count; i++) {
            const part *heir = heir_of(today, i);
            if (heir)
                result.items[heir->number] =
                    fitted(old->parts[i].shape, heir->shape, item_of(saved, i));
        }
        return result;
    default: return fitted_run(old, today, saved);
    }
}

// ---- Playing -----------------------------------------------------------------------------------

/// A build's component has the random shape, and a count of the times that it has run.
typedef struct build {
    const shape *shape;
    const tw_type *component;
} build;

static build running;
static value held;
static int seed;

static build build_of(const shape *it) {
    const shape *count = finished((shape){.form = NUMBER, .type = TW_TYPE(int)});
    tw_type *type =
        struct_of((part[]){{.name = "runs", .shape = count}, {.name = "data", .shape = it}}, 2);
    type->is_component = true;
    return (build){it, registered(type)};
}

static uint8_t *own_component(void) {
    return tw_get_type(tw_game_world(), tw_game_entity(), running.component);
}

static void give_held(tw_world *world) {
    uint8_t *data = tw_scratch_bytes(1, running.component->size);
    *(int *)data = 1;
    put_value(running.shape, held, data + running.component->fields[1].offset);
    tw_add(world, tw_game_entity(), {running.component, data});
}

static void count_run(tw_world *world) {
    ++*(int *)tw_get_type(world, tw_game_entity(), running.component);
}

static void expect_held(int runs) {
    const uint8_t *actual = own_component();
    void *expected = tw_scratch_bytes(1, running.shape->type->size);
    put_value(running.shape, held, expected);
    if (*(const int *)actual != runs ||
        tw_compare_values(tw_thread_heap, running.shape->type,
                          actual + running.component->fields[1].offset, expected) != 0)
        fail_msg("seed %d gives another value than the model", seed);
}

typedef struct update {
    build before, after;
} update;

static update make_update(void) {
    dice = tw_random_make((uint64_t)seed);
    rename_count = 0;
    const shape *old = shape_of(STRUCT, 3);
    update made = {.before = build_of(old)};
    made.after = build_of(updated(old, false));
    add_rename("", made.before.component->name, made.after.component->name);
    running = made.before;
    held = any_value(old);
    wipe_files(NULL);
    return made;
}

static void a_slot_loads_as_the_model_says_and_tells_of_any_loss(void **state) {
    int losing_count = 0;
    for (seed = 1; seed <= SEED_COUNT; seed++) {
        update it = make_update();
        save_and_quit(start((tw_game_desc){0}, give_held));
        tw_game *game = load(start((tw_game_desc){0}, NULL));
        expect_held(1);
        assert_string_equal(logged.text, "");
        tw_game_destroy(game);

        has_lost = false;
        held = fitted(it.before.shape, it.after.shape, held);
        running = it.after;
        game = load(start((tw_game_desc){.saves = {.version = 3, .renames = renames}}, NULL));
        expect_held(1);
        tw_game_destroy(game);
        if ((last_load.message[0] != 0) != has_lost || (kept_original() != NULL) != has_lost)
            fail_msg("seed %d loses %s, and says \"%s\"", seed, has_lost ? "something" : "nothing",
                     last_load.message);
        losing_count += has_lost;
    }
    assert_in_range(losing_count, SEED_COUNT / 5, SEED_COUNT * 4 / 5);
}

static void a_profile_comes_back_whole_from_any_other_build(void **state) {
    for (seed = 1001; seed <= 1000 + SEED_COUNT / 2; seed++) {
        update it = make_update();
        tw_game_destroy(start((tw_game_desc){.saves.profile = running.component}, give_held));
        running = it.after;
        for (int i = 0; i < 2; i++)
            tw_game_destroy(start((tw_game_desc){.saves.profile = running.component}, count_run));
        running = it.before;
        tw_game *game = start((tw_game_desc){.saves.profile = running.component}, NULL);
        expect_held(3);
        tw_game_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_slot_loads_as_the_model_says_and_tells_of_any_loss),
        TEST(a_profile_comes_back_whole_from_any_other_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
