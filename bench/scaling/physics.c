// How the costs of physics grow: hierarchies, joints, compound bodies, sensors, movers and grids.
#include "harness.h"

enum {
    MOST = 40000,
    STEPS = 12,
};

#define AT(x, y) TW(tw_transform, .position = {(float)(x), (float)(y)})
#define BALL TW(tw_collider, .shape = tw_circle(4))

static tw_entity things[MOST], root;

static bool at_step(int step) {
    return tw_time()->step == (uint64_t)step;
}

/// Plays a scene, which must end with so many colliders, or with any number for -1.
static void play(void (*enter)(tw_world *), void (*update)(tw_world *), int colliders) {
    static tw_system systems[2];
    static tw_scene_desc scene;
    systems[0] = (tw_system){.name = "update", .run = update};
    scene = (tw_scene_desc){.enter = enter, .systems = update ? systems : NULL};
    tw_game *game = bench_game(&scene, NULL);
    for (int i = 0; i < STEPS; i++) {
        tw_game_step(game);
        bench_note_memory();
    }
    if (tw_game_error_count(game) > 0 ||
        (colliders >= 0 && tw_count(tw_game_scene(game), tw_collider) != colliders))
        bench_fail("a scene of physics did not end as it should");
    bench_finish(game);
}

static void remove_things(tw_world *world) {
    for (int i = 0; at_step(STEPS - 2) && i < bench_size; i++)
        tw_remove(world, things[i]);
}

// ---- Hierarchies -------------------------------------------------------------------------------

static tw_body_kind root_kind;
static bool links_are_bodies;

static void nest(tw_world *world) {
    tw_entity last = root = tw_spawn(world, AT(0, 0));
    if (root_kind != TW_STATIC)
        tw_add(world, root, TW(tw_body, .kind = root_kind));
    for (int i = 0; i < bench_size; i++)
        last = links_are_bodies ? tw_spawn(world, TW(tw_parent, last), AT(12, 0), TW(tw_body), BALL)
                                : tw_spawn(world, TW(tw_parent, last), AT(12, 0), BALL);
}

static void move_the_root(tw_world *world) {
    tw_get(world, root, tw_transform)->position.y += 1;
    if (at_step(5))
        tw_physics_refresh(world);
}

static void deep_colliders(int size) {
    links_are_bodies = false;
    for (root_kind = TW_DYNAMIC; root_kind <= TW_STATIC; root_kind++)
        play(nest, move_the_root, size);
}
BENCH_SCALING(physics_deep_colliders, deep_colliders, 400);

static void deep_bodies(int size) {
    root_kind = TW_STATIC;
    links_are_bodies = true;
    play(nest, move_the_root, size);
}
BENCH_SCALING(physics_deep_bodies, deep_bodies, 400);

static void build_a_compound(tw_world *world) {
    root = tw_spawn(world, AT(0, 0), TW(tw_body));
    for (int i = 0; i < bench_size; i++)
        things[i] = tw_spawn(world, TW(tw_parent, root), AT(12 * i, 0), BALL);
}

static void reshape_the_compound(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_transform, at), TW_WITH(tw_parent))
        at->position.y += (float)(1 + tw_contacts_of(world, entity).count);
    remove_things(world);
}

static void compound(int size) {
    (void)size;
    play(build_a_compound, reshape_the_compound, 0);
}
BENCH_SCALING(physics_compound, compound, 500);

// ---- Joints ------------------------------------------------------------------------------------

/// It is asleep link by link, and joined against the way that waking will travel.
static void string_a_chain(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        things[i] = tw_spawn(world, AT(12 * i, 0), TW(tw_body, .is_asleep = true), BALL);
    for (int i = bench_size - 1; i > 0; i--)
        tw_join_revolute(world, things[i - 1], things[i], tw_xy((float)(12 * i - 6), 0));
}

static void tug_the_chain(tw_world *world) {
    TW_EACH(world, (tw_body, body))
        body->is_asleep = body->is_asleep || at_step(3);
    if (at_step(5))
        tw_apply_impulse(world, things[0], tw_xy(1, 0));
    remove_things(world);
}

static void chain(int size) {
    (void)size;
    play(string_a_chain, tug_the_chain, 0);
}
BENCH_SCALING(physics_chain, chain, 1000);

static void hang_from_a_hub(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        things[i] = tw_spawn(world, AT(12 * i, 0), TW(tw_body), BALL);
    root = tw_spawn(world, AT(0, 0), TW(tw_body, .kind = TW_STATIC));
    for (int i = 0; i < bench_size; i++) {
        tw_spawn(world, TW(tw_parent, root), AT(12 * i, 0), BALL);
        tw_join_revolute(world, root, things[i], tw_xy((float)(12 * i), 0));
    }
}

static void hub(int size) {
    play(hang_from_a_hub, remove_things, size);
}
BENCH_SCALING(physics_hub, hub, 500);

// ---- Contacts, sensors and queries -------------------------------------------------------------

static void lay_a_floor(tw_world *world) {
    tw_spawn(world, AT(6 * bench_size, 8),
             TW(tw_collider, .shape = tw_box(12 * (float)bench_size + 99, 8)));
}

static void line_up_sleepers(tw_world *world) {
    lay_a_floor(world);
    for (int i = 0; i < bench_size; i++)
        things[i] = tw_spawn(world, AT(8 * i, 0), TW(tw_body, .is_asleep = true), BALL);
}

static void thin_them_out(tw_world *world) {
    for (int i = 0; at_step(4) && i < bench_size; i += 2)
        tw_remove(world, things[i]);
}

static void islands(int size) {
    play(line_up_sleepers, thin_them_out, size / 2 + 1);
}
BENCH_SCALING(physics_islands, islands, 500);

static void face_off(tw_world *world) {
    for (int lane = 0; lane < bench_size / 2; lane++) {
        tw_spawn(world, AT(0, 20 * lane), TW(tw_body, .velocity.x = 2000, .is_bullet = true), BALL);
        tw_spawn(world, AT(200, 20 * lane), TW(tw_body, .velocity.x = -2000, .is_bullet = true),
                 BALL);
    }
}

static void bullets(int size) {
    play(face_off, NULL, size);
}
BENCH_SCALING(physics_bullets, bullets, 300);

static void set_sensors(tw_world *world) {
    static tw_vec2 points[MOST];
    for (int i = 0; i < bench_size; i++) {
        points[i] = tw_xy((float)(12 * i), 4);
        tw_spawn(world, AT(12 * i, 0), TW(tw_body), BALL);
        tw_spawn(world, AT(12 * i, 0), TW(tw_collider, .shape = tw_circle(5), .is_sensor = true));
    }
    tw_spawn(world, AT(0, 0), TW(tw_collider, .shape = tw_chain(points, bench_size)));
    root =
        tw_spawn(world, AT(0, 0),
                 TW(tw_collider, .shape = tw_box(24 * (float)bench_size, 20), .is_sensor = true));
}

static void blink_the_great_sensor(tw_world *world) {
    tw_get(world, root, tw_collider)->disabled = tw_time()->step % 4 == 0;
}

static void sensors(int size) {
    play(set_sensors, blink_the_great_sensor, 2 * size + 2);
}
BENCH_SCALING(physics_sensors, sensors, 400);

static void line_up_movers(tw_world *world) {
    lay_a_floor(world);
    for (int i = 0; i < bench_size; i++)
        tw_spawn(world, AT(12 * i, -1), TW(tw_mover, .velocity.x = 60), BALL);
}

static void movers(int size) {
    play(line_up_movers, NULL, size + 1);
}
BENCH_SCALING(physics_movers, movers, 200);

static void probe_each(tw_world *world) {
    for (int i = 0; i < bench_size; i++) {
        tw_vec2 at = {(float)(8 * i), 0};
        if (!tw_cast_ray(world, tw_xy(at.x, -20), at).is_hit || tw_at_point(world, at).count != 1)
            bench_fail("a query missed");
    }
}

static void queries(int size) {
    play(line_up_sleepers, probe_each, size + 1);
}
BENCH_SCALING(physics_queries, queries, 300);

// ---- Grids, crowds and worlds ------------------------------------------------------------------

static void lay_chunks(tw_world *world) {
    for (int i = 0; i < bench_size; i++) {
        tw_tile_grid grid = TW_TILE_ROWS(16, "########");
        tw_spawn(world, AT(256 * i, 4), TW_FROM(tw_tile_grid, &grid));
        tw_spawn(world, AT(256 * i + 32, 0), TW(tw_body), BALL);
        tw_spawn(world, AT(256 * i + 96, -1), TW(tw_mover), BALL);
    }
}

static void grids(int size) {
    play(lay_chunks, NULL, 3 * size);
}
BENCH_SCALING(physics_grids, grids, 50);

static void search_lines(tw_world *world) {
    (void)world;
    static tw_crowd_member members[MOST];
    tw_vec2 way = (tw_vec2[]){{1, 0}, {0, 1}, {1, 1}, {1, -1}}[tw_time()->step % 4];
    for (int i = 0; i < bench_size; i++)
        members[i].position = tw_vec2_scale(way, (float)(10 * i));
    tw_crowd crowd = tw_crowd_make(members, bench_size, 16);
    int found = 0;
    for (int i = 0; i < bench_size; i++)
        TW_EACH_NEAR(&crowd, members[i].position, 16, near)
            found++;
    if (found != 3 * bench_size - 2)
        bench_fail("a crowd lost a neighbour");
}

static void crowd(int size) {
    (void)size;
    play(NULL, search_lines, 0);
}
BENCH_SCALING(physics_crowd, crowd, 2000);

static void furnish_a_room(tw_world *world) {
    for (int i = 0; i < 10; i++)
        tw_spawn(world, AT(12 * i, 0), BALL);
}

static void leave_the_room(tw_world *world) {
    (void)world;
    tw_change_scene_with("PhysicsRoom", (tw_change){.keep = true, .key = (int)tw_time()->step});
}
TW_SCENE(PhysicsRoom, .enter = furnish_a_room, .systems = TW_SYSTEMS(leave_the_room));

static const tw_scene_desc hall = {.systems = TW_SYSTEMS(leave_the_room)};

static void kept_rooms(int size) {
    tw_game *game = bench_game(&hall, NULL);
    for (int i = 0; i < size; i++)
        tw_game_step(game);
    // What each room's physics keeps is in every hash.
    bench_start_clock();
    uint64_t hash = tw_game_hash(game);
    if (tw_game_hash(game) != hash)
        bench_fail("a hash changed by itself");
    bench_finish(game);
}
BENCH_SCALING(physics_kept_rooms, kept_rooms, 100);

// ---- Impacts ------------------------------------------------------------------------------------

static void line_up_a_cradle(tw_world *world) {
    tw_spawn(world, TW(tw_physics, .gravity = {0, 0}));
    for (int i = 0; i < bench_size; i++)
        tw_spawn(world, AT(8 * i, 0), TW(tw_body, .velocity.x = i == 0 ? 300 : 0),
                 TW(tw_collider, .shape = tw_circle(4), .restitution = 1));
}

static void cradle(int size) {
    play(line_up_a_cradle, NULL, size);
}
BENCH_SCALING(physics_cradle, cradle, 1000);
