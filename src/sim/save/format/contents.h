// The documents inside save files: the whole game for a slot, and one component for the profile.
// Reading one also brings it up to this version of the game. All of these need the game to be
// entered.
#pragma once

#include "sim/game/layers.h"
#include "sim/reflect/encoding/encoding.h"
#include "sim/reflect/losses.h"
#include "sim/save/format/envelope.h"

// ---- A slot: slot.c ----------------------------------------------------------------------------

/// Appends the document, and returns false if it would be too large to read.
bool tw_put_game(tw_game *game, tw_state_id resume_in, tw_buffer *out);

/// Puts the saved game in place of this one, or leaves this one as it was. `input` is that of the
/// loading step. The failure is worded to follow the file's name; after a success it is "", or says
/// what was dropped or changed. A loaded game's containers are not yet marked as kept.
tw_loading tw_take_game(tw_game *game, const tw_save_contents *saved, const tw_step_input *input,
                        tw_failure *failure);

/// The same two for a match, with nothing left out: the volumes, the profile and the devices are
/// the document's. After a failure to take one, the game is fit only to be restored from a
/// snapshot.
bool tw_put_exact_game(tw_game *game, tw_buffer *out);
tw_loading tw_take_exact_game(tw_game *game, const tw_save_contents *saved, tw_failure *message);

/// The component of this type on the game's entity. NULL if it has none, or `type` is NULL.
void *tw_own_component(const tw_game *game, const tw_type *type);

/// Runs the game's `migrate` hook in each world, if the version differs. Returns whether it did.
bool tw_migrate(tw_game *game, int saved_version);

// ---- The profile: profile.c --------------------------------------------------------------------

typedef struct tw_profile_outcome {
    const char *fault;  ///< Why the file cannot be used; or NULL, and then the rest is set.
    const char *losses; ///< From `tw_describe_losses`.
    bool is_carried;    ///< What was lost is all in `carried`, so the file need not be kept.
} tw_profile_outcome;

/// Reads the document into the game's profile. Appends to `carried` what this build cannot hold,
/// and must therefore write back after the document of each new value.
tw_profile_outcome tw_take_profile(tw_game *game, const tw_save_contents *saved,
                                   tw_buffer *carried);

uint64_t tw_profile_hash(const tw_game *game);

/// Appends a document of one value. False if it would be too large to read.
bool tw_put_single_value(tw_value value, tw_buffer *out);

/// Opens such a document and reads it into scratch memory. NULL after a fault.
void *tw_take_single_value(tw_document_reader *reader, const tw_type *type);

// ---- Checking a game that has just been read: check.c ------------------------------------------

/// Whether it holds together; see `tw_hooks.check_loaded`. If not, the slot is damaged.
bool tw_check_loaded_game(tw_game *game, tw_failure *failure);

/// Whether this game has the scenes and the states that it is in, on its way to, or to resume in.
bool tw_check_loaded_places(const tw_game *game, tw_state_id resume_in, tw_failure *failure);

/// Whether this game has each definition that its state holds the id of. A definition that is gone
/// reads as zeros, which a game that keeps functions in it would call. The keys of `undefined` are
/// let through: they named nothing when they were saved either. The ids of assets and the engine's
/// own are safe, as what they fail to name is logged and skipped.
bool tw_check_loaded_definitions(tw_game *game, const tw_map *undefined, tw_failure *failure);

// ---- Every value in a game: leaves.c -----------------------------------------------------------

/// A value that has no parts: a number, an id or a handle.
typedef struct tw_leaf {
    const tw_type *type;
    void *data;
    const tw_type *owner;  ///< The struct that it is in, directly or in a container; or NULL.
    const tw_field *field; ///< Of `owner`.
} tw_leaf;

/// Visits those of the game's progress, scenes, events and components, but not of flagged entities.
void tw_visit_leaves(tw_game *game, void (*visit)(tw_leaf leaf, void *user), void *user);
