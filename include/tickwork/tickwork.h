/// All of Tickwork. A program that links only `tickwork::core` may include this too, but cannot
/// call what app.h, audio.h, formats.h and gpu.h declare.
#pragma once

#include <tickwork/app.h>
#include <tickwork/assets.h>
#include <tickwork/audio.h>
#include <tickwork/base.h>
#include <tickwork/components.h>
#include <tickwork/draw.h>
#include <tickwork/ecs.h>
#include <tickwork/formats.h>
#include <tickwork/game.h>
#include <tickwork/gpu.h>
#include <tickwork/input.h>
#include <tickwork/online.h>
#include <tickwork/physics.h>
#include <tickwork/record.h>
#include <tickwork/sound.h>
#include <tickwork/tiles.h>
#include <tickwork/time.h>
#include <tickwork/ui.h>
