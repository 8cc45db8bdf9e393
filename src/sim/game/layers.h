// What passes between a game and the layers of sim above it: behaviour, paths, maps and saves. The
// game calls them only through the table here, which sim/create.c fills in.
#pragma once

#include "sim/game/game.h"
#include "sim/game/progress.h"
#include <tickwork/sound.h>

// ---- A step's finish, which a save may have to run again ---------------------------------------

/// Each may run hooks, and a later one may make the changes that those ask for.
typedef enum tw_finish_stage {
    TW_FINISH_TRANSITION,
    TW_FINISH_CHANGES, ///< Of state and of scene.
    TW_FINISH_SUBSCENES_AND_VIEWS,
    TW_FINISH_CONTAINERS,
    TW_FINISHED,
} tw_finish_stage;

typedef struct tw_heard_track {
    tw_entity entity;
    tw_sound_id sound;
    double seconds;
    bool is_paused;
} tw_heard_track;

/// A track for each file of looping music.
typedef struct tw_heard_music {
    tw_heard_track tracks[16];
    int count;
} tw_heard_music;

/// A finish that is under way.
typedef struct tw_finish {
    tw_finish_stage stage; ///< The next to run.
    tw_heard_music music;  ///< From before the changes.
} tw_finish;

/// The changes of state, scene and subscene that a step has asked for so far.
typedef struct tw_asked_changes {
    tw_change_request state, scene;
    int queued_count;
} tw_asked_changes;

tw_asked_changes tw_changes_asked(const tw_game *game);

/// Whether the step has asked for other changes since it had asked for `earlier`.
bool tw_changes_differ(const tw_game *game, const tw_asked_changes *earlier);

/// Runs the rest of a finish with only the `kept` changes, on the unfinished snapshot that has just
/// been put back. Nothing of it is logged, requested, observed or recorded. The game must be
/// entered, between steps.
void tw_finish_again(tw_game *game, tw_finish finish, const tw_asked_changes *kept);

/// The last stage of a finish. It leaves the state as a value: whole, and with nothing shared.
void tw_keep_containers(tw_game *game);

// ---- The table ---------------------------------------------------------------------------------

/// What the table's `saves` functions keep for one game. The game holds it and never looks inside.
typedef struct tw_saves tw_saves;

typedef enum tw_loading {
    TW_NOT_LOADED,
    TW_NOT_LOADED_DAMAGED, ///< Only within sim/save; a step is told `TW_NOT_LOADED`.
    TW_LOADED_AS_SAVED,
    TW_LOADED_WITH_CHANGES, ///< By a migration, or a state to resume in; they need a step's finish.
} tw_loading;

typedef struct tw_save_hooks {
    /// Before and after the game's own enter hook.
    void (*before_enter)(tw_game *game);
    void (*after_enter)(tw_game *game);

    /// Before and after each live step, with the game not entered: does what it has asked for.
    void (*serve)(tw_game *game);
    /// Adds what the storage has answered to the live step's input.
    void (*send)(tw_game *game);
    /// Starts any step by taking those answers in, which may load a slot over the state.
    tw_loading (*receive)(tw_game *game, const tw_step_input *input);
    /// Before each stage of a step's finish.
    void (*before_finish_stage)(tw_game *game, const tw_finish *finish);
    /// After each live step, and after the last exit hook: writes the profile and the settings.
    void (*autosave)(tw_game *game, bool is_ending);

    /// Their part of a snapshot.
    void (*snapshot)(const tw_saves *saves, tw_buffer *buffer);
    void (*restore)(tw_saves *saves, tw_reader *reader);
} tw_save_hooks;

/// None may be NULL. The game is entered when they are called, unless one says otherwise.
typedef struct tw_game_layers {
    /// Before the game starts: fails if what those layers declare contradicts itself.
    bool (*check)(const tw_game_desc *desc, tw_failure *failure);

    /// Makes the edit `PATH VALUE`, from a step's input.
    void (*apply_edit)(tw_game *game, const char *text);
    /// After a step's input has brought reloaded assets. This and the next tell of any change.
    bool (*reconcile_maps)(tw_game *game);
    /// At the very end of a step, for each world that is awake.
    bool (*reconcile_tile_sprites)(tw_world *world);

    tw_save_hooks saves;
} tw_game_layers;

// ---- A game's life -----------------------------------------------------------------------------

/// A game that has run no hook yet, or NULL with a reason. `layers` and `saves` must outlive it.
tw_game *tw_game_make(const tw_game_desc *desc, const tw_run_desc *run,
                      const tw_game_layers *layers, tw_saves *saves, tw_failure *failure);

/// Runs the first enter hooks, which get their measurements from `opening`, or with NULL from the
/// host. This and the next need the game to be entered.
void tw_game_start(tw_game *game, const tw_step_input *opening);

/// Runs the last exit hooks, and serves what they ask for.
void tw_game_end(tw_game *game);

/// Runs no hook. Observers are told first.
void tw_game_free(tw_game *game);

/// NULL for a copy.
tw_saves *tw_game_saves(const tw_game *game);
