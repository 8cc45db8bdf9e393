/// What a game keeps from one run to the next. Settings and bindings are kept with no code at all.
/// A *profile*, such as best times and unlocks, takes one line, and a *slot* holds the whole game:
///
///     .saves = {.profile = TW_TYPE(Profile)}          // in the game's description
///     tw_shared(Profile)->best = score;               // written by itself
///
///     tw_save("quick", .label = "Level 2");
///     tw_load("quick");
///
/// All that is read reaches a step as its input, so replays hold on any machine. Walks, replays and
/// headless runs have empty saves of their own, in memory. See docs/saves.md.
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

typedef struct tw_game tw_game;

// ---- The description ---------------------------------------------------------------------------

/// Saves from before `version` call something `from` that `version` calls `to`:
///
///     {2, "Player", "Hero"}            a type, definition, state, scene, system, file or the like
///     {3, "Hero.hp", "health"}         a field or an enum's value, after the name of its type
///     {3, "prefab:Orc", "Goblin"}      with the kind of name, where that is not plain
///
/// Lines stay as they were written when a later version renames the same thing again. A game with a
/// line that leads to nothing that it has does not start. See docs/updating.md.
typedef struct tw_rename {
    int version;
    const char *from, *to;
} tw_rename;
#define TW_RENAMES(...) ((const tw_rename[]){__VA_ARGS__, {0, NULL, NULL}})

/// Every field may be left out.
typedef struct tw_saves_desc {
    /// A component that the game's entity has before any hook runs, as the last run left it. It is
    /// written when it changes, at most once in a second of play, and when the game ends. Loading a
    /// slot leaves it alone.
    const tw_type *profile;
    const char *folder; ///< Its name in the platform's usual place. Default: the game's title.
    /// Runs once when a game that has stepped is about to end, other than by a crash, before any
    /// exit hook. Like a frame hook, it may read the game and call `tw_save`. A browser may
    /// discard a hidden tab with no warning, so there it also runs each time the tab is hidden
    /// or about to close.
    void (*closing)(const tw_game *game);
    /// By default thumbnails leave views out, or all would show the menu that saved them.
    bool thumbnails_show_views;

    /// Of the game's data, from 0. Raise it when old saves need `renames` or `migrate`, or when an
    /// older release must not open new ones. Adding, removing, reordering and widening need none.
    int version;
    const tw_rename *renames; ///< See `TW_RENAMES`.
    /// Runs after a save of an older version is read: once for each world of a slot, and for a
    /// profile with the game's world, which then holds nothing else.
    void (*migrate)(tw_world *world, int saved_version);
} tw_saves_desc;

// ---- Saving and loading ------------------------------------------------------------------------
//
// These are requests, from a system or a frame hook. They are served in order after the step, and
// never on a rewind. A slot's name is any text of 1 to 63 bytes, and letter case counts.

enum {
    TW_SLOT_NAME_SIZE = 64,
    TW_SLOT_LABEL_SIZE = 128,
    TW_MAX_SLOTS = 1000,
};

typedef struct tw_save_options {
    const char *slot;
    const char *label;     ///< For a load menu. What is past 127 bytes is cut off.
    const char *resume_in; ///< The state to change to once loaded. Default: no change.
} tw_save_options;

/// Saves the whole game as this step leaves it, with the changes of state, scene and subscene that
/// have been asked for so far, and without those asked for afterwards. After the name come any
/// other `tw_save_options`.
///
/// The next step lists the slot. The file is written while the game goes on, so the result may take
/// some steps; a failure puts the list right again. A load, and the game's end, wait for it.
#define tw_save(...) tw_save_with((tw_save_options){.slot = __VA_ARGS__})
void tw_save_with(tw_save_options options);

/// The next step puts the saved game in place of this one, and runs no system and no exit or enter
/// hook. If the slot cannot be loaded, the game goes on as it was.
void tw_load(const char *slot);

/// Deletes the slot and its backup. It is no failure if there is none. It fails if another running
/// copy of the game has saved there since this one listed or loaded it.
void tw_delete_slot(const char *slot);

typedef enum tw_slot_action {
    TW_SLOT_SAVE,
    TW_SLOT_LOAD,
    TW_SLOT_DELETE,
} tw_slot_action;

typedef struct tw_slot_result {
    tw_slot_action action;
    bool has_worked;
    char slot[TW_SLOT_NAME_SIZE]; ///< "" for the profile, which reports only trouble.
    char message[256]; ///< Why not; that the backup was loaded; what a load changed; or "".
} tw_slot_result;

/// How the requests went that have just been completed, in order. One step sees each. NULL past the
/// last.
const tw_slot_result *tw_slot_result_at(int index);

// ---- Listing -----------------------------------------------------------------------------------

typedef struct tw_slot_info {
    char name[TW_SLOT_NAME_SIZE];
    char label[TW_SLOT_LABEL_SIZE];
    char date[20];         ///< "2031-07-24 18:05", by the player's clock when it was saved.
    int64_t saved_at_ms;   ///< Since 1970, in UTC.
    uint64_t step;         ///< The step that it holds.
    tw_image_id thumbnail; ///< The scene, at most 160 pixels each way; grey if there was no GPU.
    bool is_newer;         ///< From a later version: it is neither loaded nor saved over.
    bool is_damaged;       ///< And so is its backup. With either of these, only the name is known.
} tw_slot_info;

/// The slots, newest first. A pointer lasts until the step ends, and is NULL if there is no such
/// slot.
int tw_slot_count(void);
const tw_slot_info *tw_slot_at(int index);
const tw_slot_info *tw_slot_named(const char *slot);

TW_END_C
