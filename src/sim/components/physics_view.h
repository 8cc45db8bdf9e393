// Debug drawing of physics for the inspector, which may not change the world to turn it on.
#pragma once

#include <tickwork/ecs.h>

/// In a draw system, draws what `tw_show_physics` shows.
void tw_draw_physics(const tw_world *world);
