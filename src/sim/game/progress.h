// The state that no module below holds: the game's state, its scenes, and the changes on the way.
#pragma once

#include <tickwork/game.h>

TW_LIST(tw_any_list, tw_any);

typedef enum tw_role {
    TW_ROLE_NONE, ///< The world is closed.
    TW_ROLE_GAME, ///< The game's own world, which lasts as long as the game.
    TW_ROLE_CURRENT,
    TW_ROLE_LEAVING, ///< Still shown, during a transition.
    TW_ROLE_DORMANT, ///< Kept, to be resumed.
    TW_ROLE_SUBSCENE,
} tw_role;

/// Names a world, and no later world that takes its place.
typedef struct tw_world_ref {
    uint32_t index;
    tw_entity entity;
} tw_world_ref;

/// What the game knows of one world. The game's own has index 0, which otherwise means none.
typedef struct tw_scene {
    tw_role role;
    tw_scene_id id; ///< None for the game's world, and for `tw_game_desc.scene`.
    int key;
    tw_world_ref self, presenter;
    uint32_t beneath, above; ///< Indices of its neighbours in a stack of subscenes.
    tw_any_list arguments;
    uint64_t steps;     ///< In which its time has passed.
    unsigned paused_by; ///< `tw_pause` flags.
    bool is_paused_by_request;
    bool is_running; ///< Its time passed in the latest step.
} tw_scene;

/// A pending change of state or of scene. A later request in the same step replaces it.
typedef struct tw_change_request {
    bool is_made; ///< False if none is pending.
    bool is_restart;
    tw_state_id state;
    tw_scene_id scene;
    tw_any_list arguments;
    tw_transition transition;
    bool keep;
    int key;
} tw_change_request;

typedef enum tw_queued_kind {
    TW_QUEUED_PRESENT, ///< `scene` with `values`, for `world`.
    TW_QUEUED_DISMISS, ///< `world`, with the result in `values`.
    TW_QUEUED_DISCARD, ///< `world`.
} tw_queued_kind;

/// A queued change: a subscene to present or dismiss, or a kept scene to discard.
typedef struct {
    tw_queued_kind kind;
    tw_scene_id scene;
    tw_world_ref world;
    tw_any_list values;
} tw_queued_change, tw_errand;

// `tw_errand` and `tw_errands` are the names that hashes and saves hold, so they must stay.
TW_DECLARE_(tw_errand);
TW_LIST(tw_errands, tw_errand);

/// What steps have asked of the clock, for a load to ask again.
typedef struct tw_pace {
    double time_scale; ///< 0 if it was never asked.
    bool has_hidden_choice, runs_while_hidden;
} tw_pace;

typedef struct tw_progress {
    uint64_t step;
    tw_state_id state, previous_state;
    int state_depth; ///< How many of the scene and its subscenes lie beneath the state's view.
    uint32_t current, leaving; ///< Indices of scenes.
    bool is_host_paused;

    // While a scene is leaving.
    tw_transition transition;
    int transition_step;
    bool keeps_leaving;

    tw_change_request state_request, scene_request;
    tw_errands queued;
    tw_pace pace;
} tw_progress;

TW_DECLARE_(tw_scene);
TW_DECLARE_(tw_progress);
