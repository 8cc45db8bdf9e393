/// Running a game as a program: the window, the loop and the command line.
#pragma once

#include <tickwork/game.h>

TW_BEGIN_C

typedef enum tw_exit_status {
    TW_EXIT_OK,
    TW_EXIT_CHECK_FAILED, ///< Such as `--sync-test`.
    TW_EXIT_BAD_INPUT,    ///< A bad flag, description or output file, or no display or GPU.
} tw_exit_status;

/// Runs the game until it quits, its window is closed, its display or GPU is lost, or a signal such
/// as SIGINT, SIGTERM or SIGHUP arrives, and returns a `tw_exit_status` for `main` to return. Call
/// it on the main thread. For the flags that it reads from `argv`, see `--help` or docs/flags.md.
///
/// While a game runs hidden, its steps run on a second thread, though never on two at once. If it
/// ends while the window system has the main thread blocked, or with its X server, it saves, runs
/// the exit hooks, writes the outputs and ends the process: `tw_run` does not return, and `atexit`
/// functions do not run. So what must happen at the end belongs in the scene's `exit` hook.
///
/// In a browser it returns only from a headless run. Otherwise the program exits when the run ends,
/// and until then its callers' variables stay valid.
int tw_run(const tw_game_desc *desc, int argc, char **argv);

/// Saves in the folder at `path`, for a game that is stepped by hand. The folder is made when the
/// first file is written. Never NULL. It must outlive its games.
tw_storage *tw_folder_storage_create(const char *path);

/// Takes what `tw_folder_storage_create` returned, or NULL.
void tw_folder_storage_destroy(tw_storage *storage);

/// Makes this a development build: F1 opens the inspector, and assets and shaders reload while a
/// person plays. Call it before `tw_run`; `tickwork_add_game` does, unless the game is built or
/// packaged for shipping. A program that does not call it holds none of the inspector's code.
void tw_enable_development(void);

/// Where the inspector saves walks. Call it before `tw_run`, and keep `path` until that returns;
/// `tickwork_add_game` gives its `CHECKS`. Default: `checks` in the working directory.
void tw_set_checks_folder(const char *path);

TW_END_C
