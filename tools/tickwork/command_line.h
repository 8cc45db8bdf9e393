// The tool's commands, and what they share: reading a command's operands, its options, and after
// `--` the game's own arguments.
#pragma once

#include "host/os/flags.h"
#include <tickwork/app.h>

// Each gets the words from its own name on. main.c lists them, and each has a folder.
tw_exit_status tw_new_command(int argc, char **argv);
tw_exit_status tw_check_command(int argc, char **argv);
tw_exit_status tw_diverge_command(int argc, char **argv);
tw_exit_status tw_explore_command(int argc, char **argv);
tw_exit_status tw_preview_command(int argc, char **argv);
tw_exit_status tw_ship_command(int argc, char **argv);
tw_exit_status tw_serve_command(int argc, char **argv);
tw_exit_status tw_rooms_command(int argc, char **argv);

typedef struct tw_command_desc {
    const char
        *operands[4];     ///< Their names. Those in [brackets] may be left out, and are then NULL.
    const char *about;    ///< For `--help`.
    bool runs_no_game;    ///< So nothing may follow `--`.
    const tw_flag *flags; ///< Up to one with no name. May be NULL.
} tw_command_desc;

typedef struct tw_command_line {
    const char *operands[4];
    char **game_arguments; ///< From the `--` on, up to a NULL. Just the NULL if there is none.
    tw_exit_status status;
} tw_command_line;

/// `argv` ends with a NULL. False if the command should end now with `status`, as help or an error
/// has been printed.
bool tw_command_parse(tw_command_line *line, const tw_command_desc *desc, int argc, char **argv);

/// Prints an error in the tool's name, and returns `TW_EXIT_BAD_INPUT`.
tw_exit_status tw_refuse(const char *format, ...) TW_PRINTF_(1, 2);
