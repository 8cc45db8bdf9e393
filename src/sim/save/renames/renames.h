// A game's list of renames, and applying it to an old save. docs/updating.md gives the rules.
//
// A line of the list has only a version and two names. resolve.c works out which kind of name each
// line is for, and where that name has ended up after all the later lines. apply.c knows where a
// save holds each kind of name. Both use the scratch memory of this thread's game.
#pragma once

#include "sim/ecs/store.h"
#include "sim/reflect/encoding/encoding.h"
#include <tickwork/game.h>

/// One line of the list, for one kind of name.
typedef struct tw_resolved_rename {
    const tw_rename *line;
    const char *kind;  ///< "type", "system", "asset", a kind of definition, and so on.
    const char *owner; ///< Today's name of the type or machine that it is a part of; or "".
    const char *from;  ///< Without its kind or its owner.
    const char *today; ///< After this line and all later ones.
} tw_resolved_rename;

typedef struct tw_renames {
    const tw_game_desc *desc;
    tw_resolved_rename *items;
    int count;
    int saved_version; ///< Only the lines of later versions apply.
} tw_renames;

/// Fails if a line is out of range, is there twice, could be meant for several kinds of name, or
/// leads to nothing that the game has.
bool tw_check_renames(const tw_game_desc *desc, tw_failure *failure);

/// The renames for a save of this version. `desc` must have passed that check.
tw_renames tw_renames_since(const tw_game_desc *desc, int saved_version);

/// `name` itself if it is unchanged. `kind` and `owner` are as in `tw_resolved_rename`.
const char *tw_name_today(const tw_renames *renames, const char *kind, const char *owner,
                          const char *name);

/// A reader that finds types, fields, values and ids under today's names. `renames` must outlast
/// it.
tw_document_reader tw_renaming_reader(const tw_renames *renames, tw_wire document);

/// Lets each renamed system of a loaded game go on reading events from where it was.
void tw_rename_event_readers(const tw_store *store, const tw_renames *renames);
