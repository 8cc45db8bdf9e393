// Defines `tw_has_assets`, and nothing else, as a shipped game with assets has its own.
#include "host/app/testing.h"

const bool tw_has_assets = false;
