// Lets whoever spawns a prefab change single fields, where a given value would replace a whole
// component. Maps fill in their objects' properties this way.
#pragma once

#include <tickwork/game/prefabs.h>

/// A copy that may be changed.
typedef struct tw_editable {
    const tw_type *type;
    void *data;
} tw_editable;

/// Among a prefab's `given`, it edits what `tw_given` returns and what `tw_spawn_given` spawns.
typedef struct tw_given_editor {
    void (*edit)(void *user, const tw_editable *values, int count, bool is_spawning);
    void *user;
} tw_given_editor;

/// The type of a `tw_value` that points at one. It is not registered.
extern const tw_type tw_given_editor_type;
