// The same bits after a restore and from every kernel; and what must hold whatever a game does.
#include "base/memory.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/lab.h"

static void wreck_a_pyramid(tw_world *world) {
    add_ground(world);
    for (int row = 0; row < 14; row++)
        for (int i = 0; i < 14 - row; i++)
            it = add_body(world, (float)i + (float)row / 2, -0.5f - (float)row,
                          row > 9 ? tw_capsule(1, 0.9f) : tw_box(1, 1));
    other = tw_spawn(world, AT(-30, -3), TW(tw_body, .velocity = {40, -3}, .is_bullet = true),
                     TW(tw_collider, .shape = tw_circle(1), .density = 20, .restitution = 0.3f));
    tw_join_distance(world, other, add_body(world, -33, -3, tw_box(1, 1)), tw_xy(-30, -3),
                     tw_xy(-33, -3));
    // More contacts than there are colours.
    add_body(world, -100, -0.5f, tw_box(40, 1));
    for (int i = 0; i < 30; i++)
        add_body(world, (float)i * 1.1f - 116, -1.5f, tw_box(1, 1));
}

static void a_restore_in_mid_collapse_continues_bit_for_bit(void **state) {
    start(wreck_a_pyramid, NULL);
    run_steps(lab.game, 70);
    assert_true(tw_length(body_of(it)->velocity) > 0.5f);
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(lab.game, snapshot);
    uint64_t hashes[200];
    for (int i = 0; i < TW_COUNT(hashes); i++) {
        tw_game_step(lab.game);
        hashes[i] = tw_game_hash(lab.game);
    }

    // Into the same game, and into one with another past.
    for (int round = 0; round < 2; round++) {
        tw_game_restore(lab.game, snapshot);
        for (int i = 0; i < TW_COUNT(hashes); i++) {
            tw_game_step(lab.game);
            assert_int_equal(tw_game_hash(lab.game), hashes[i]);
        }
        start(add_ground, NULL);
    }
    tw_snapshot_destroy(snapshot);
}

static void drop_a_ball(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform), TW(tw_body), TW(tw_collider, .shape = tw_circle(1)));
}

static void a_replays_hash_sees_bodies_and_only_the_whole_hash_their_records(void **state) {
    start(drop_a_ball, NULL);
    steps(2);
    uint64_t whole = tw_game_hash(lab.game), replayed = tw_game_replay_hash(lab.game);
    tw_single((tw_world *)now(), tw_physics_state)->sensor_count++;
    assert_int_not_equal(tw_game_hash(lab.game), whole);
    assert_int_equal(tw_game_replay_hash(lab.game), replayed);
    tw_single((tw_world *)now(), tw_physics_state)->sensor_count--;
    tw_get((tw_world *)now(), it, tw_body)->spin = 1;
    assert_int_not_equal(tw_game_replay_hash(lab.game), replayed);
}

static uint64_t hash_with(const tw_kernel *kernel) {
    tw_kernel_force(kernel);
    assert_ptr_equal(tw_kernel_current(), kernel);
    start(wreck_a_pyramid, NULL);
    run_steps(lab.game, 300);
    tw_kernel_force(NULL);
    return tw_game_hash(lab.game);
}

static void every_kernel_gives_the_scalar_bits(void **state) {
    uint64_t expected = hash_with(tw_kernel_scalar());
    const tw_kernel *kernels[] = {tw_kernel_simd128(), tw_kernel_avx2()};
    for (int i = 0; i < TW_COUNT(kernels); i++) {
        if (!kernels[i])
            continue;
        print_message("%s\n", kernels[i]->name);
        assert_int_equal(hash_with(kernels[i]), expected);
    }
}

static void stay_awake(tw_world *world) {
    tw_get(world, settings, tw_physics)->never_sleeps = true;
    Notebook *book = tw_single(world, Notebook);
    Notes_clear(&book->begins);
    Notes_clear(&book->ends);
    Notes_clear(&book->hits);
}

static void a_steady_step_allocates_nothing(void **state) {
    start(wreck_a_pyramid, stay_awake);
    run_steps(lab.game, 300);
    uint64_t before = tw_allocation_count();
    run_steps(lab.game, 100);
    assert_int_equal(tw_allocation_count(), before);
}

// ---- Meddling ----------------------------------------------------------------------------------

static tw_shape any_shape(tw_random *random) {
    float size = tw_random_float(random, 0.4f, 1.5f);
    switch (tw_random_int(random, 0, 4)) {
    case 0: return tw_circle(size / 2);
    case 1: return tw_capsule(size * 2, 0.5f);
    case 2: return TW_CHAIN({-2, 0}, {0, size}, {2, 0});
    default: return tw_box(size, 1);
    }
}

static tw_entity anything(tw_world *world, tw_random *random) {
    tw_selection all = TW_SELECT(world, TW_WITH(tw_transform), TW_WITHOUT(tw_name), TW_UNFLAGGED);
    return all.count > 0 ? all.entities[tw_random_int(random, 0, all.count - 1) % all.count]
                         : (tw_entity){0};
}

static void change(tw_world *world, tw_random *random, tw_entity one, tw_entity two) {
    tw_vec2 point = tw_random_in_rect(random, tw_xywh(-6, -8, 12, 7));
    tw_body *body = tw_has(world, one, tw_body) ? tw_get(world, one, tw_body) : &(tw_body){0};
    tw_collider *collider =
        tw_has(world, one, tw_collider) ? tw_get(world, one, tw_collider) : &(tw_collider){0};
    bool is_root = tw_is_none(tw_parent_of(world, one));
    switch (tw_random_int(random, 0, 19)) {
    case 0: tw_remove(world, one); break;
    case 1: body->disabled = !body->disabled; break;
    case 2: body->kind = (tw_body_kind)((body->kind + 1) % 3); break;
    case 3: body->is_asleep = !body->is_asleep; break;
    case 4: collider->is_sensor = !collider->is_sensor; break;
    case 5: collider->disabled = !collider->disabled; break;
    case 6: collider->group = !collider->group; break;
    case 7: collider->shape = any_shape(random); break;
    case 8: tw_drop(world, one, tw_body); break;
    case 9: tw_drop(world, one, tw_collider); break;
    case 10: tw_add(world, one, TW(tw_body, .is_bullet = true)); break;
    case 11: tw_add(world, one, TW(tw_collider, .shape = any_shape(random))); break;
    case 12: tw_teleport(world, one, is_root ? point : tw_xy(0, 1)); break;
    case 13: tw_get(world, one, tw_transform)->position.x += 0.5f; break;
    case 14:
        tw_spawn(world, TW(tw_parent, one), AT(1, 0), TW(tw_collider, .shape = tw_circle(0.4f)));
        break;
    case 15: tw_drop(world, one, tw_parent); break;
    case 16: tw_physics_refresh(world); break;
    case 17: tw_apply_impulse_at(world, one, tw_xy(5, -5), point); break;
    default:
        if (tw_has(world, one, tw_body) && tw_has(world, two, tw_body) && !tw_same(one, two))
            tw_join_revolute(world, one, two, tw_world_transform(world, one).position);
    }
}

static void build_a_pit(tw_world *world) {
    tw_spawn(world, AT(0, 0), TW(tw_name, "pit"),
             TW(tw_collider, .shape = TW_LOOP({-9, -20}, {-9, 0}, {0, 1}, {9, 0}, {9, -20})));
}

enum {
    MEDDLING_STEPS = 1500
};

static void meddle(tw_world *world) {
    tw_random *random = tw_stream("meddling");
    if (tw_time()->step > MEDDLING_STEPS) {
        TW_EACH(world, (tw_entity, entity), TW_WITH(tw_transform))
            tw_remove(world, entity);
        return;
    }
    // The pauses let things fall asleep.
    if (tw_time()->step % 300 > 150)
        return;
    if (tw_count(world, tw_transform) < 50) {
        tw_vec2 point = tw_random_in_rect(random, tw_xywh(-6, -8, 12, 7));
        add_body(world, point.x, point.y, any_shape(random));
    }
    for (int i = 0; i < 2; i++) {
        tw_entity one = anything(world, random);
        tw_entity two = anything(world, random);
        if (!tw_is_none(one))
            change(world, random, one, two);
        assert_valid(world);
    }
}

static bool are_paired(const tw_sim *sim, uint32_t part, uint32_t partner) {
    TW_EACH_PAIR(sim, part, key)
        if (sim->links[key / 2].parts[1 - key % 2] == partner)
            return true;
    return false;
}

/// By brute force: parts that overlap and may meet have a pair, and each stays in its leaf.
static void check_the_broad_phase(tw_world *world) {
    tw_sim sim;
    assert_true(tw_sim_find(world, &sim));
    uint32_t count = (uint32_t)tw_part_list_count(sim.state->parts);
    for (uint32_t i = 1; i < count; i++) {
        const tw_part *a = &sim.parts[i];
        if (a->leaf == 0)
            continue;
        tw_bounds bounds = tw_convex_bounds(&a->convex, sim.bodies[a->body].pose);
        const tw_tree_node *nodes = a->is_static ? sim.static_nodes : sim.moving_nodes;
        assert_true(tw_bounds_contain(nodes[a->leaf].bounds, bounds));
        for (uint32_t j = 1; j < i; j++) {
            const tw_part *b = &sim.parts[j];
            if (b->leaf &&
                tw_bounds_overlap(bounds, tw_convex_bounds(&b->convex, sim.bodies[b->body].pose)))
                assert_int_equal(are_paired(&sim, i, j), tw_may_pair(&sim, i, j));
        }
    }
}

static void whatever_a_game_does_pairs_are_whole_and_every_begin_ends(void **state) {
    lab.react = check_the_broad_phase;
    start(build_a_pit, meddle);
    steps(MEDDLING_STEPS + 2);
    assert_all_has_ended(500);
    assert_int_equal(tw_count(now(), tw_joint), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_restore_in_mid_collapse_continues_bit_for_bit),
        lab_test(a_replays_hash_sees_bodies_and_only_the_whole_hash_their_records),
        lab_test(every_kernel_gives_the_scalar_bits),
        lab_test(a_steady_step_allocates_nothing),
        lab_test(whatever_a_game_does_pairs_are_whole_and_every_begin_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
