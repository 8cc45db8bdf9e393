// The descriptions of the types in progress.h. Their names and those of their fields are in hashes
// and saved games, so none may change. A description takes its names from the C, so those that are
// stored under another word have it in this file, which has no code.
#define tw_change_request tw_wish
#define state_request state_wish
#define scene_request scene_wish
#define queued errands
#define tw_queued_kind tw_errand_kind
#define TW_QUEUED_PRESENT TW_ERRAND_PRESENT
#define TW_QUEUED_DISMISS TW_ERRAND_DISMISS
#define TW_QUEUED_DISCARD TW_ERRAND_DISCARD

#include "sim/game/progress.h"
#include "sim/reflect/engine_types.h"

TW_ENUM(tw_role, TW_ROLE_NONE, TW_ROLE_GAME, TW_ROLE_CURRENT, TW_ROLE_LEAVING, TW_ROLE_DORMANT,
        TW_ROLE_SUBSCENE);
TW_ENUM(tw_transition_kind, TW_TRANSITION_DEFAULT, TW_CUT, TW_FADE, TW_CROSS_FADE, TW_SLIDE_LEFT,
        TW_SLIDE_RIGHT, TW_SLIDE_UP, TW_SLIDE_DOWN);
TW_ENUM(tw_queued_kind, TW_QUEUED_PRESENT, TW_QUEUED_DISMISS, TW_QUEUED_DISCARD);

TW_STRUCT(tw_world_ref, index, entity);
TW_STRUCT(tw_transition, (tw_transition_kind, kind), seconds, color, old_scene_runs);
TW_STRUCT(tw_change_request, is_made, is_restart, state, scene, (tw_any_list, arguments),
          (tw_transition, transition), keep, key);
TW_STRUCT(tw_pace, time_scale, has_hidden_choice, runs_while_hidden);
TW_ENGINE_STRUCT(tw_errand, (tw_queued_kind, kind), scene, (tw_world_ref, world),
                 (tw_any_list, values));
TW_ENGINE_STRUCT(tw_scene, (tw_role, role), id, key, (tw_world_ref, self),
                 (tw_world_ref, presenter), beneath, above, (tw_any_list, arguments), steps,
                 paused_by, is_paused_by_request, is_running);
TW_ENGINE_STRUCT(tw_progress, step, state, previous_state, state_depth, current, leaving,
                 is_host_paused, (tw_transition, transition), transition_step, keeps_leaving,
                 (tw_change_request, state_request), (tw_change_request, scene_request),
                 (tw_errands, queued), (tw_pace, pace));
TW_ENGINE_STRUCT(tw_system_pause, is_paused);
