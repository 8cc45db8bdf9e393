// Defines the tables' pointers, apart from development.c, so that reading them links nothing more.
#include "host/dev/development.h"

const tw_inspector_calls *tw_linked_inspector;
const tw_hot_reload_calls *tw_linked_hot_reload;
