// Debug drawing of physics, for a tool that may not change the world.
#pragma once

#include <tickwork/ecs.h>

/// In a draw system, draws what `tw_show_physics` shows.
void tw_draw_physics(const tw_world *world);
