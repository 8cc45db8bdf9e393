// A game's list of renames, worked out: which kind of name each line is for, and where the name has
// ended up after all the later lines. docs/updating.md gives the rules.
//
// All of these need the game to be entered, and use its scratch memory.
#pragma once

#include "sim/reflect/encoding/encoding.h"
#include <tickwork/game.h>

/// One line of the list, for one kind of name.
typedef struct tw_known_rename {
    const tw_rename *line;
    const char *kind;  ///< "type", "system", "asset", a kind of definition, and so on.
    const char *owner; ///< Today's name of the type or machine that it is a part of; or "".
    const char *from;  ///< Without its kind or its owner.
    const char *today;
} tw_known_rename;

typedef struct tw_renames {
    const tw_game_desc *desc;
    tw_known_rename *items;
    int count;
    int saved_version; ///< Only the lines of later versions apply.
} tw_renames;

/// Fails if a line is out of range, is there twice, could be meant for several kinds of name, or
/// leads to nothing that the game has.
bool tw_check_renames(const tw_game_desc *desc, tw_failure *failure);

/// `desc` must have passed that check.
tw_renames tw_renames_since(const tw_game_desc *desc, int saved_version);

/// `name` itself if it is unchanged. `owner` is as in `tw_known_rename`.
const char *tw_name_today(const tw_renames *renames, const char *kind, const char *owner,
                          const char *name);

// ---- In a save: save_names.c -------------------------------------------------------------------

/// A reader that finds types, fields, values and ids under today's names. `renames` must outlast
/// it.
tw_document_reader tw_renaming_reader(const tw_renames *renames, tw_wire document);

/// Gives each renamed system of a loaded game its place among the events.
void tw_rename_event_readers(tw_game *game, const tw_renames *renames);
