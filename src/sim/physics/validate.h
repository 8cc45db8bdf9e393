// Checks that physics' records hold together, for tests, fuzzers and loading.
#pragma once

#include <tickwork/ecs.h>

/// Checks every record of the world's physics against the others, in time linear in their number,
/// and names the first that is wrong. It holds between steps and in any system, and for a world
/// with no physics. The world's game must be this thread's, as it uses scratch memory.
bool tw_physics_validate(const tw_world *world, tw_failure *failure);

/// The `check_loaded` hook of `tw_physics_state`. Records that fail the validation are thrown away,
/// and the next step builds them anew from the components. So it accepts every save.
bool tw_physics_check_loaded(tw_world *world, tw_entity holder);
