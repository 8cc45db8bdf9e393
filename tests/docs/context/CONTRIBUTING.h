#pragma once
#include "sim/components/common.h"
