// Calls on entities, their components, parents, containers and events.
#include "monkey.h"

TW_TAG(Red);
TW_TAG(Large);

TW_LIST(Numbers, int);
TW_GRID(Heat, float);
TW_MAP(Pockets, tw_string, tw_any);

typedef struct Bag {
    Numbers numbers;
    Heat heat;
    Pockets pockets;
    tw_string label;
    tw_entity owner;
    char board[6];
} Bag;
TW_COMPONENT(Bag, (Numbers, numbers), (Heat, heat), (Pockets, pockets), label, owner, board);

/// Its hooks change the world, as a game's do.
typedef struct Egg {
    int size;
} Egg;
TW_COMPONENT(Egg, size);

static void lay(tw_world *world, tw_entity entity) {
    see_entity(entity);
    tw_add(world, entity, TW(Large));
}

static void hatch(tw_world *world, tw_entity entity) {
    see_entity(entity);
    tw_spawn(world, TW(Thing), TW(tw_transform), TW(tw_lifetime, .seconds = 0.1f));
}
TW_HOOKS(Egg, .added = lay, .removing = hatch, .needs = {TW_TYPE(Red)});

static void spawn(tw_world *world, Arguments with) {
    see_entity(tw_spawn_values(world, TW_VALUES(TW(Thing), TW(tw_transform, .position = with.p),
                                                with.n % 2 ? TW(Bag) : TW(Red))));
}

static void spawn_many(tw_world *world, Arguments with) {
    tw_spawned made = tw_spawn_many(world, with.n % 4, TW(Thing), TW(tw_transform), TW(Egg));
    for (int i = 0; i < made.count; i++)
        tw_get_all(made, tw_transform)[i].position = tw_vec2_scale(with.p, 1 / (float)(i + 1));
}

static void clone_one(tw_world *world, Arguments with) {
    see_entity(tw_clone(world, with.a));
}

static void remove_one(tw_world *world, Arguments with) {
    see(tw_remove(world, with.a));
    see(tw_is_flagged(world, with.b));
}

static void add_or_drop(tw_world *world, Arguments with) {
    const tw_value values[] = {TW(Red), TW(Large), TW(Bag), TW(Egg, with.m), TW(tw_incomplete)};
    tw_value value = ONE_OF(values, with.n);
    if (with.x < 0.6f)
        tw_add(world, with.a, value);
    else
        tw_drop_type(world, with.a, value.type);
}

static void change_all(tw_world *world, Arguments with) {
    if (with.n % 2)
        tw_add_all(world, TW_SELECT(world, TW_WITH(Large)), TW(Red), TW(Bag));
    else
        tw_drop_all(world, TW_SELECT(world, TW_WITH(Bag), TW_UNFLAGGED), Red);
}

static void adopt(tw_world *world, Arguments with) {
    tw_parent *parent = tw_get(world, with.a, tw_parent);
    if (!parent)
        tw_add(world, with.a, TW(tw_parent, with.b));
    else if (with.n % 3 == 0)
        parent->entity = with.b;
    else
        tw_drop(world, with.a, tw_parent);
    TW_EACH_CHILD(world, with.b, child)
        see_entity(child);
}

static void place(tw_world *world, Arguments with) {
    tw_transform *at = tw_get(world, with.a, tw_transform);
    if (at && with.n % 2)
        *at = (tw_transform){with.p, with.x, {with.m % 5 ? 1 : -1, 1}};
    else
        tw_teleport(world, with.a, with.p);
    see(tw_has_jumped(world, with.b));
    see_point(tw_world_transform(world, with.b).position);
}

static void name(tw_world *world, Arguments with) {
    tw_set_name(world, with.a, "thing %d", with.n % 3 * 50);
    see_entity(tw_find(world, tw_format("thing %d", with.m % 3 * 50)));
}

static void query(tw_world *world, Arguments with) {
    TW_EACH(world, (tw_entity, entity), TW_OPTIONAL(Bag, bag), TW_WITH(Red), TW_WITHOUT(Large)) {
        see_entity(entity);
        see(bag ? (uint64_t)Numbers_count(bag->numbers) : 0);
    }
    see_entity(tw_first(world, Bag));
    see_entity(tw_first(world, Large));
    see((uint64_t)tw_count(world, Egg));
    tw_selection all = TW_SELECT(world, TW_WITH(tw_transform));
    if (with.n % 2)
        tw_sort_by(world, all, tw_transform, position.y, TW_DESCENDING);
    see_all(all);
}

static int by_last_digit(const int *a, const int *b) {
    return *a % 10 - *b % 10;
}

static void pack(tw_world *world, Arguments with) {
    Bag *bag = tw_get(world, with.a, Bag);
    if (!bag)
        return;
    Numbers_push(&bag->numbers, with.n);
    Numbers_sort(&bag->numbers, by_last_digit);
    if (Numbers_count(bag->numbers) > 5)
        Numbers_remove(&bag->numbers, with.m % 5);
    Heat_resize(&bag->heat, with.m % 3, with.n % 3);
    Heat_fill(&bag->heat, with.x);
    Pockets_put(&bag->pockets, tw_string_make("%d", with.n % 4),
                tw_any_make(TW(Note, with.m, bag->label)));
    Pockets_remove(&bag->pockets, tw_string_make("%d", with.m % 4));
    tw_string_set(&bag->label, "é%d", with.m);
    bag->owner = with.b;
    ONE_OF(bag->board, with.n) = (char)(with.m % 3);
}

static void share(tw_world *world, Arguments with) {
    Bag *to = tw_get(world, with.a, Bag);
    const Bag *from = tw_get(world, with.b, Bag);
    if (to && from)
        *to = *from;
}

static void emit(tw_world *world, Arguments with) {
    tw_emit(with.n % 4 ? world : tw_game_world(), TW(Note, with.m, tw_string_make("%d", with.n)));
}

static void emigrate(tw_world *world, Arguments with) {
    tw_world *const worlds[] = {tw_game_world(), tw_beneath(world),
                                tw_dormant_world("Field", with.m % 2), tw_leaving_world()};
    tw_world *other = ONE_OF(worlds, with.n);
    if (other && with.x < 0.5f)
        tw_move_to_world(world, with.a, other);
    else if (other)
        tw_move_to_world(other, tw_first(other, Thing), world);
}

const Call entity_calls[] = {CALL(spawn, 30),      CALL(spawn_many, 10), CALL(clone_one, 10),
                             CALL(remove_one, 20), CALL(adopt, 20),      CALL(add_or_drop, 40),
                             CALL(change_all, 5),  CALL(place, 20),      CALL(name, 10),
                             CALL(query, 30),      CALL(pack, 30),       CALL(share, 15),
                             CALL(emit, 10),       CALL(emigrate, 15),   {0}};
