// Defines `tw_linked_inspector`, apart from development.c, so that reading it links no inspector.
#include "host/dev/development.h"

const tw_inspector_calls *tw_linked_inspector;
