// One step of physics, as a list of its stages.
#include "base/context.h"
#include "sim/physics/character/character.h"
#include "sim/physics/solver/stages.h"
#include "sim/physics/sync.h"

void tw_physics_step(tw_world *world) {
    tw_sim sim = tw_sim_open(world);
    sim.state->step++;

    // Take in what the game has done.
    tw_sync_all(&sim);
    tw_update_dirty_bodies(&sim);
    tw_joint_jobs joints = tw_sync_joints(&sim);

    // Collide.
    tw_find_pairs(&sim);
    tw_impacts impacts = tw_update_contacts(&sim);
    tw_wake_joints(&sim, &joints);

    // Solve.
    tw_slots awake;
    tw_solver solver = tw_solve(&sim, &awake, &joints, impacts);
    tw_break_joints(&sim, &joints);

    // Move, with continuous collision.
    tw_slots fast = tw_move_bodies(&sim, &solver, awake);
    tw_stop_at_tiles(&sim, awake);
    tw_slots pushed = tw_stop_at_bodies(&sim, fast);
    tw_count_turns(&sim, &solver, &joints);

    // Sense along the paths.
    tw_trace_movers(&sim);
    tw_find_pairs(&sim);
    tw_update_sensors(&sim);

    // Sleep. Islands are found by places in the solver, so the pushed, which have none, wake after.
    tw_sleep_islands(&sim, awake, &joints);
    for (uint32_t i = 0; i < pushed.count; i++)
        tw_wake_body(&sim, pushed.items[i]);

    // Show the game.
    tw_write_back_bodies(&sim, pushed);
    tw_write_back_bodies(&sim, awake);
    tw_mark_synced(&sim);
}

void tw_physics_refresh(tw_world *world) {
    if (!tw_context_for(__func__, TW_IN_STEP))
        return;
    tw_sim sim = tw_sim_open(world);
    tw_sync_mid_system(&sim);
    TW_EACH_SLOT(sim.dirty, body)
        tw_fit_leaves(&sim, body);
}
