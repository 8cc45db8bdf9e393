/// A game: its description, and the calls that step it. Most programs only fill the descriptions
/// and call `tw_run`; tests, servers and tools make a game and step it themselves.
#pragma once

#include <tickwork/assets.h>
#include <tickwork/draw.h>
#include <tickwork/ecs.h>
#include <tickwork/game/actions.h>
#include <tickwork/game/machines.h>
#include <tickwork/game/maps.h>
#include <tickwork/game/prefabs.h>
#include <tickwork/game/reloading.h>
#include <tickwork/game/saves.h>
#include <tickwork/game/states.h>
#include <tickwork/game/storage.h>
#include <tickwork/input.h>
#include <tickwork/time.h>
#include <tickwork/ui.h>

TW_BEGIN_C

typedef struct tw_game tw_game;

// ---- The description ---------------------------------------------------------------------------

/// How the game is run and shown. None of these changes what a step computes.
typedef struct tw_settings {
    double time_scale;      ///< Steps run this many times as often. Default: 1.
    int frame_cap;          ///< Most frames a second. Default: no cap.
    bool no_vsync;          ///< Show frames without waiting for the display.
    bool fullscreen;        ///< Fill the display.
    bool runs_while_hidden; ///< Keep time while the window cannot be seen, instead of freezing.
} tw_settings;

/// For a game that is built with `ONLINE`. See online.h.
typedef struct tw_online_desc {
    /// The broker through which it hosts rooms, as `--rooms` takes it. Default: it hosts directly,
    /// which a browser cannot.
    const char *rooms;
    /// The address of the game's web build. A room's invitation is then a link to that page.
    const char *page;
    const struct tw_transport *transport; ///< The game's own, in place of the engine's.
    /// How far this machine may run ahead of the agreed steps, up to 60. More shortens the delay on
    /// a slow link, and makes corrections larger and dearer. Default: 8.
    int prediction_steps;
    bool no_overlay; ///< For a game that has screens of its own.
} tw_online_desc;

/// Give `state` or `scene`; every other field may be left out. What it points at must outlive the
/// game.
typedef struct tw_game_desc {
    const char *title;
    const char *state;             ///< The first state; see `TW_STATE`.
    const tw_scene_desc *scene;    ///< The first scene, if there is no state or it names none.
    tw_screen_desc screen;         ///< The logical resolution, and how it fills a window.
    const tw_action_desc *actions; ///< See `TW_ACTIONS`.
    const tw_theme *theme;         ///< How the interface looks.
    int steps_per_second;          ///< From 1 to 10,000. Default: 60.
    double max_frame_time;         ///< The most seconds that one frame counts for. Default: 0.25.
    tw_settings settings;          ///< As they are at the start.
    tw_saves_desc saves;           ///< The profile, and how to open saves of older versions.
    tw_log_desc log;

    // These get the game's own world, which outlives scenes.
    void (*enter)(tw_world *world); ///< Runs before the first state and scene enter.
    void (*exit)(tw_world *world);  ///< Runs after the last ones exit.
    const tw_system *systems;       ///< In each phase, they run before the scene's.

    /// Runs before each frame's steps. It may read the game, post input and change settings.
    void (*begin_frame)(const tw_game *game);
    /// Receives each `tw_request`, outside the step.
    void (*serve)(const tw_game *game, tw_value request);

    /// Declines the stick and buttons that a browser shows on a touch screen, for the actions that
    /// the game reads.
    bool no_touch_controls;

    tw_online_desc online;
} tw_game_desc;

// ---- From systems and frame hooks --------------------------------------------------------------

/// Each is a request: it takes effect after the step or hook, and a rewind does not undo it.
void tw_set_time_scale(double scale);         ///< Above zero, and at most 1,000.
void tw_set_frame_cap(int frames_per_second); ///< 0 for none.
void tw_set_vsync(bool on);
void tw_set_fullscreen(bool on);
void tw_set_runs_while_hidden(bool on);

/// For a settings screen. Each is input, so a change shows in the next step.
bool tw_vsync(void);
int tw_frame_cap(void);
float tw_stick_dead_zone(void); ///< See `tw_set_dead_zones`. To a thousandth.
float tw_trigger_dead_zone(void);

/// Ends the game after this step or hook.
void tw_quit(void);

/// From a frame hook: queues input for the next step, as a device would.
void tw_post(const tw_input_event *event);

/// From a frame or serve hook: copies a described struct or tag, containers included. It arrives
/// once, in order, as an event in the game's own world when the next step starts. See docs/host.md.
void tw_post_message(tw_value message);

/// The game's own command-line arguments, which follow `--`. NULL past the last one.
const char *tw_argument(int index);

// ---- Stepping a game yourself ------------------------------------------------------------------
//
// A game may move between threads, but only one may use it at a time. Games share nothing.

/// What differs from one run of a game to another.
typedef struct tw_run_desc {
    uint64_t seed;
    const char *state;            ///< Start in this state, in place of the description's.
    uint64_t first_step;          ///< Start as if this many steps had passed, to test long uptimes.
    const char *const *arguments; ///< Ends with NULL, and must outlive the game.
    const tw_host *host;          ///< Files and decoders. With none, every image is a placeholder.
    /// Where saves and settings are kept. It is copied. With none, they are in memory and start
    /// empty.
    const tw_storage *storage;
    /// For replays and walks: what the storage held when the recorded game started.
    const uint8_t *saved_;
    size_t saved_size_;
    bool is_only_guest_; ///< It starts to join a match, so only the storage's settings are read.
} tw_run_desc;

/// Makes a game and enters its scene. `run` may be NULL. Returns NULL if a description is wrong.
tw_game *tw_game_create(const tw_game_desc *desc, const tw_run_desc *run, tw_failure *failure);

/// Exits the scene and frees the game. NULL is ignored.
void tw_game_destroy(tw_game *game);

/// Queues input for the next step.
void tw_game_post(tw_game *game, const tw_input_event *event);

/// The same for a message; see `tw_post_message`. To make its containers, select the game first.
void tw_game_post_message(tw_game *game, tw_value message);

/// Runs one step on the queued input, and serves its requests.
void tw_game_step(tw_game *game);

/// Starts a frame at `now_ns` on any steady clock, runs the `begin_frame` hook, and returns how
/// many steps are due. The caller runs them.
int tw_game_begin_frame(tw_game *game, int64_t now_ns);

/// Makes `game`, or none, the one that this thread reads between steps: `tw_time()`, input,
/// containers and the like then work as they do in a frame hook. Destroying the game deselects it.
void tw_game_select(tw_game *game);

const tw_world *tw_game_scene(const tw_game *game); ///< Beneath any subscenes.
const char *tw_game_state(const tw_game *game);     ///< NULL if the game has no states.
const tw_step_time *tw_game_time(const tw_game *game);
const tw_frame_timing *tw_game_frame_time(const tw_game *game);
const tw_settings *tw_game_settings(const tw_game *game);
bool tw_game_has_quit(const tw_game *game);

/// How many errors the game has logged.
int tw_game_error_count(const tw_game *game);

// ---- The state as a value ----------------------------------------------------------------------

/// The hash of all state but the cosmetic. It is the same on every platform.
uint64_t tw_game_hash(const tw_game *game);

/// The hash that replays, `expect hash` and `--report` hold. It also leaves out derived components,
/// such as physics' own records: a difference in those that matters soon shows in the bodies.
uint64_t tw_game_replay_hash(const tw_game *game);

/// A copy of a game's state, in memory. It means nothing to another process.
typedef struct tw_snapshot tw_snapshot;

tw_snapshot *tw_snapshot_create(void);
void tw_snapshot_destroy(tw_snapshot *snapshot);

/// Copies the state into `snapshot`, reusing its memory. Call it between steps.
void tw_game_snapshot(const tw_game *game, tw_snapshot *snapshot);

/// Puts back a state taken from this game, or from another made from the same description. It runs
/// no hooks. Call it between steps.
void tw_game_restore(tw_game *game, const tw_snapshot *snapshot);

TW_END_C
