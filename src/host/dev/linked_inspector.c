// Every app reads this, so it cannot be in development.c, which would link the inspector.
#include "host/dev/development.h"

const tw_inspector_calls *tw_linked_inspector;
