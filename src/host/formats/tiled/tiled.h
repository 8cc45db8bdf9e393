// The reader of maps is declared with the others.
#pragma once

#include "host/formats/readers.h"
