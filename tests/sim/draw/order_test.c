// The order of things whose layer and height are equal, and of families.
#include "lists.h"
#include <tickwork/components.h>

TW_TAG(Stunned);

enum {
    MOST = 300
};

// The red of a quad's colour is the number of the entity that it shows.
static tw_entity entities[MOST];
static int count;
static bool sorts_by_y;

static tw_color numbered(void) {
    return tw_rgba((float)count, 0, 0, 1);
}

static tw_entity add(tw_world *world, float y, tw_sprite sprite, tw_entity parent) {
    sprite.tint = numbered();
    tw_entity entity =
        tw_spawn(world, TW(tw_transform, .position = {0, y}), TW_FROM(tw_sprite, &sprite));
    if (!tw_is_none(parent))
        tw_add(world, entity, TW(tw_parent, parent));
    return entities[count++] = entity;
}

#define PLAIN TW_MAKE(tw_sprite, .y_sort = false)
#define SORTED TW_MAKE(tw_sprite, .y_sort = true)
#define NOBODY ((tw_entity){0})

static void assert_order(const char *expected) {
    const tw_draw_list *list = draw_at(1);
    char drawn[MOST + 1] = "";
    for (uint32_t i = 0; i < list->quad_count; i++)
        drawn[i] = (char)('0' + (int)quad_at(list, i).color.r);
    assert_string_equal(drawn, expected);
}

static void begin(change_fn *enter) {
    count = 0;
    start(enter, NULL);
}

static void churn(tw_world *world) {
    tw_random *random = tw_stream("churn");
    for (int i = 0; i < 3; i++)
        add(world, 50, sorts_by_y ? SORTED : PLAIN, NOBODY);
    tw_entity entity = entities[tw_random_int(random, 0, count - 1)];
    tw_remove(world, entities[tw_random_int(random, 0, count - 1)]);
    if (!tw_is_alive(world, entity))
        return;
    tw_sprite same = *tw_get(world, entity, tw_sprite);
    switch (tw_random_int(random, 0, 4)) {
    case 0: tw_add(world, entity, TW(Stunned)); break;
    case 1: tw_drop(world, entity, Stunned); break;
    case 2: tw_add(world, entity, TW(tw_velocity)); break;
    case 3: tw_add(world, entity, TW(tw_material)); break;
    default: tw_add(world, entity, TW_FROM(tw_sprite, &same));
    }
}

static void assert_oldest_first(void) {
    const tw_draw_list *list = draw_at(0.5f);
    assert_int_equal(list->quad_count, tw_count(tw_game_scene(scene.game), tw_sprite));
    for (uint32_t i = 1; i < list->quad_count; i++)
        assert_true(quad_at(list, i - 1).color.r < quad_at(list, i).color.r);
}

static void save(tw_world *world) {
    tw_save("order");
}

static void load(tw_world *world) {
    tw_load("order");
}

static void ties_stay_oldest_first_whatever_else_changes(void **state) {
    for (int i = 0; i < 2; i++) {
        sorts_by_y = i;
        begin(NULL);
        while (count < MOST) {
            step(churn);
            assert_oldest_first();
        }
    }
}

static void enter_hero_and_trees(tw_world *world) {
    tw_entity hero = add(world, 50, SORTED, NOBODY);
    add(world, 45, SORTED, NOBODY);
    add(world, 50, SORTED, NOBODY);
    tw_entity hat = add(world, -20, SORTED, hero);
    add(world, 20, PLAIN, hero);
    tw_entity hinge = tw_spawn(world, TW(tw_parent, hat));
    add(world, 0, PLAIN, hinge);
    add(world, 55, SORTED, NOBODY);
    add(world, 0, TW_MAKE(tw_sprite, .layer = -1), hero);
}

static void hide_hero(tw_world *world) {
    tw_get(world, entities[0], tw_sprite)->hidden = true;
}

static void descendants_follow_their_parent_unless_their_layer_differs(void **state) {
    begin(enter_hero_and_trees);
    assert_order("71035426");
    step(hide_hero);
    assert_order("7135426");
}

static void enter_ships(tw_world *world) {
    tw_entity level = tw_spawn(world, TW(tw_transform));
    tw_entity ship = add(world, 50, PLAIN, level);
    add(world, 0, PLAIN, NOBODY);
    add(world, 9, SORTED, ship);
    add(world, 1, SORTED, ship);
    add(world, 55, SORTED, level);
    add(world, 0, PLAIN, ship);
}

static void sorted_children_of_an_unsorted_parent_go_by_their_own_height(void **state) {
    begin(enter_ships);
    assert_order("051342");
}

static void enter_others(tw_world *world) {
    for (; count < 3; count++)
        entities[count] = tw_spawn(world, TW(tw_camera, .background = numbered()));
    for (; count < 6; count++)
        entities[count] = tw_spawn(world, TW(tw_parallax, .image = tw_image("grey"),
                                             .factor = {0, 0}, .tint = numbered()));
    for (; count < 9; count++)
        entities[count] = tw_spawn(world, TW(tw_transform), TW(tw_touchable));
}

static void remove_the_first_of_each(tw_world *world) {
    for (int i = 0; i < 9; i += 3)
        tw_remove(world, entities[i]);
}

static void check_hits(tw_world *world) {
    assert_true(tw_same(tw_camera_at(world, tw_xy(9, 9)), entities[2]));
    assert_true(tw_same(tw_touchable_at(world, tw_xy(160, 90)), entities[8]));
}

static void cameras_backdrops_and_touchables_keep_their_order_too(void **state) {
    begin(enter_others);
    assert_order("333444555012"); // Each camera has its own copy of a backdrop.
    step(remove_the_first_of_each);
    assert_order("445512");
    step(check_hits);
}

static void enter_chain(tw_world *world) {
    tw_random *random = tw_stream("chain");
    while (count < 12) {
        tw_entity link = add(world, 0, PLAIN, count > 0 ? entities[count - 1] : NOBODY);
        tw_transform *at = tw_get(world, link, tw_transform);
        at->position = count == 1 ? tw_xy(160, 90) : tw_random_in_circle(random, tw_xy(0, 0), 5);
        at->angle = tw_random_float(random, -3, 3);
        at->scale = tw_xy(count % 3 ? 1.2f : -0.7f, count % 5 ? 0.9f : -1.1f);
    }
}

static void a_chain_is_drawn_where_the_rules_have_it(void **state) {
    begin(enter_chain);
    const tw_draw_list *list = draw_at(1);
    for (uint32_t i = 0; i < 12; i++) {
        tw_transform at = tw_world_transform(tw_game_scene(scene.game), entities[i]);
        tw_vec2 corner = tw_transform_point(at, tw_xy(0.5f, -0.5f));
        assert_vec2_near(quad_at(list, i).b, corner.x, corner.y, 1e-3);
    }
}

static void remove_two_and_add_two(tw_world *world) {
    tw_remove(world, entities[count - 2]);
    tw_remove(world, entities[count - 4]);
    add(world, 50, SORTED, NOBODY);
    add(world, 50, SORTED, NOBODY);
}

static void enter_row(tw_world *world) {
    while (count < 4)
        add(world, 50, SORTED, NOBODY);
}

static void a_save_keeps_the_order(void **state) {
    begin(enter_row);
    step(remove_two_and_add_two);
    step(remove_two_and_add_two);
    assert_order("13567");
    step(save);
    step(remove_two_and_add_two);
    assert_order("135789");
    step(load);
    step(NULL);
    assert_order("13567");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(ties_stay_oldest_first_whatever_else_changes),
        scene_test(a_save_keeps_the_order),
        scene_test(descendants_follow_their_parent_unless_their_layer_differs),
        scene_test(sorted_children_of_an_unsorted_parent_go_by_their_own_height),
        scene_test(cameras_backdrops_and_touchables_keep_their_order_too),
        scene_test(a_chain_is_drawn_where_the_rules_have_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
