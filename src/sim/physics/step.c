// One step of physics.
#include "base/context.h"
#include "sim/physics/sync.h"

void tw_physics_step(tw_world *world) {
    tw_sim sim;
    tw_sim_open(world, &sim);
    sim.state->step++;

    tw_notice_all(&sim);
    tw_follow_stirred(&sim);
    tw_joint_jobs joints = tw_notice_joints(&sim);
    tw_find_pairs(&sim);
    tw_impacts impacts = tw_update_contacts(&sim);
    tw_wake_joints(&sim, &joints);

    tw_slots awake;
    tw_solver solver = tw_solve(&sim, &awake, &joints, impacts);
    tw_break_joints(&sim, &joints);
    tw_slots fast = tw_move_bodies(&sim, &solver, awake);
    tw_stop_at_tiles(&sim, awake);
    tw_slots shoved = tw_settle_encounters(&sim, fast);
    tw_count_turns(&sim, &solver, &joints);

    tw_trace_movers(&sim);
    tw_find_pairs(&sim);
    tw_update_sensors(&sim);
    tw_lull_islands(&sim, awake, &joints);
    // Islands are found by places in the solver, which these have not had.
    for (uint32_t i = 0; i < shoved.count; i++)
        tw_wake(&sim, shoved.items[i]);
    tw_publish_bodies(&sim, shoved);
    tw_publish_bodies(&sim, awake);
    tw_forget_writes(&sim);
}

void tw_physics_refresh(tw_world *world) {
    if (!tw_context_for(__func__, TW_IN_STEP))
        return;
    tw_sim sim;
    tw_sim_open(world, &sim);
    tw_notice_now(&sim);
    TW_EACH_SLOT(sim.stirred, body)
        tw_fit_leaves(&sim, body);
}
