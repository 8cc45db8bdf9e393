// Superseded by renderer.h.
#pragma once

#include "host/render/renderer.h"
