/// Walks from C. A walk is a script that plays a game and checks it; docs/walks.md is the language.
/// `--walk FILE` plays one in any game. A test that has only `tickwork::core` can do the same:
///
///     tw_failure failure;
///     if (tw_walk_play(&game, "hold right for 1s\n"
///                             "expect player.tw_transform.position.x > 100", &failure))
///         puts(failure.text);
#pragma once

#include <tickwork/game.h>

TW_BEGIN_C

enum {
    TW_WALK_VERSION = 1,          ///< Of the language.
    TW_MAX_WALK_BYTES = 64 << 20, ///< Of a file.
};

/// The first three are also exit statuses.
typedef enum tw_walk_status {
    TW_WALK_PASSED,
    TW_WALK_FAILED,  ///< The game did not do what the walk expects.
    TW_WALK_INVALID, ///< The walk has a mistake, or a file could not be used.
    TW_WALK_RUNNING, ///< It needs another step.
} tw_walk_status;

/// Makes a game, plays `text` to its end with no files and no pictures, and destroys the game.
tw_walk_status tw_walk_play(const tw_game_desc *desc, const char *text, tw_failure *failure);

// ---- Frames ------------------------------------------------------------------------------------

/// What a `frame` statement asks for.
typedef struct tw_frame_check {
    const char *name;  ///< Safe as a file's name on every system.
    int width, height; ///< Of the picture to draw, in pixels.
    tw_rect area;      ///< The part of that picture that counts, in whole pixels.
    int levels;        ///< A pixel differs if a channel is off by more than this.
    double percent;    ///< The check fails if more than this share of the area differs.
    bool is_repeat;    ///< An earlier statement has the same name.
} tw_frame_check;

/// Whether `actual` is within the check's tolerance of `expected`. If not, and the sizes agree,
/// `difference` shows the pixels that differ in red; free it with `tw_pixels_free`. It may be NULL.
bool tw_frame_matches(const tw_frame_check *check, const tw_pixels *expected,
                      const tw_pixels *actual, tw_pixels *difference, tw_failure *failure);

// ---- Step by step ------------------------------------------------------------------------------

typedef struct tw_walk tw_walk;

typedef struct tw_walk_desc {
    const char *name; ///< What failures call it, such as its path.
    const void *text; ///< UTF-8, or UTF-16.
    size_t size;      ///< In bytes.
    const tw_game_desc *game;

    /// Draws `game` and compares the picture. With none, `frame` statements are skipped.
    tw_walk_status (*check_frame)(void *user, tw_game *game, const tw_frame_check *check,
                                  tw_failure *failure);
    void *user;
} tw_walk_desc;

/// Reads a walk for one run, and keeps no pointer to its name or text. Returns NULL at the first
/// mistake that shows without running, with its line and the nearest valid name.
tw_walk *tw_walk_create(const tw_walk_desc *desc, tw_failure *failure);

/// NULL is ignored.
void tw_walk_destroy(tw_walk *walk);

/// Puts the walk's seed, which is 1 if it gives none, and any first state and arguments into `run`.
/// The walk must outlive a game that is made from it.
void tw_walk_prepare(const tw_walk *walk, tw_run_desc *run);

bool tw_walk_has_frames(const tw_walk *walk);

/// Carries out statements until one needs a step or the walk ends. Call it when the game is made,
/// and after each step for as long as it returns `TW_WALK_RUNNING`. A failure starts with the
/// name, the line and the step.
tw_walk_status tw_walk_advance(tw_walk *walk, tw_game *game, tw_failure *failure);

/// The line that it has reached, from 1.
int tw_walk_line(const tw_walk *walk);

TW_END_C
