// Defines `tw_is_shipped`, and nothing else, as a shipped game has its own.
#include "host/app/testing.h"

const bool tw_is_shipped = false;
