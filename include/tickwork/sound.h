/// Sound effects and music, from WAV and Ogg Vorbis files. A short sound is a request; one that
/// lasts is a component. Nothing that is heard comes back into the game. See docs/sound.md.
///
///     tw_play_sound(tw_sound("laser.wav"), .volume = 0.5f);
///     tw_add(world, tw_scene_entity(world), TW(tw_music, .sound = tw_sound("cavern.ogg")));
///     tw_add(world, torch, TW(tw_sound_source, .sound = tw_sound("crackle.wav"), .range = 120));
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

/// The id of the sound `name`, a path in the game's assets. The file is read when it is first
/// played. One that is missing or broken logs an error, once, and is silent. No name is logged
/// once, and gives the zero id, which is silent everywhere.
tw_sound_id tw_sound(const char *name);

// ---- Buses -------------------------------------------------------------------------------------

/// Every sound goes through one bus. A game numbers its own: `enum { SPEECH = TW_BUS_OWN, WIND };`
enum {
    TW_BUS_EFFECTS,
    TW_BUS_MUSIC,
    TW_BUS_OWN,
    TW_MAX_BUSES = 8,
};

/// Volumes from 0 to 1, as sliders show them: the amplitude is the square. On the game's entity
/// they are the player's settings. On a scene's or subscene's entity they lower those for as long
/// as it is shown. With none, all is at full volume.
///
///     tw_slider("Music", &tw_shared(tw_volumes)->buses[TW_BUS_MUSIC]);
typedef struct tw_volumes {
    float master;              ///< Default: 1.
    float buses[TW_MAX_BUSES]; ///< Default: 1.
} tw_volumes;
#define tw_volumes_DEFAULTS (.master = 1, .buses = {1, 1, 1, 1, 1, 1, 1, 1})
TW_DECLARE_(tw_volumes);

// ---- Sounds that play once ---------------------------------------------------------------------

typedef struct tw_sound_request {
    tw_sound_id sound;
    float volume; ///< Multiplies the amplitude, by up to 16. Default: 1.
    float pitch;  ///< Multiplies the speed, so 2 is an octave up; from 1/16 to 16. Default: 1.
    float pan;    ///< From -1, left, to 1, right. A position adds to it.
    int bus;      ///< Default: `TW_BUS_EFFECTS`.
    int priority; ///< When voices run out, the lowest gives way; then short and quiet ones.
    bool has_position;
    tw_vec2 position; ///< In the scene's world.
    float range;      ///< It is silent this far from the listener. Default: the listener's.
} tw_sound_request;
#define tw_sound_request_DEFAULTS (.volume = 1, .pitch = 1)
TW_DECLARE_(tw_sound_request);

/// Requests a sound, once, however often the step is run. It plays to its end, whatever becomes of
/// the scene. After the id come any other fields of `tw_sound_request`.
#define tw_play_sound(...) tw_play_sound_with(TW_MAKE(tw_sound_request, .sound = __VA_ARGS__))

/// The same from a point of the scene's world, which pans it and makes it quieter with distance.
#define tw_play_sound_at(point, ...) \
    tw_play_sound(__VA_ARGS__, .has_position = true, .position = point)

void tw_play_sound_with(tw_sound_request request);

// ---- Sounds that last --------------------------------------------------------------------------
//
// These are cosmetic. They end with their entity and pause with their scene, and any field may be
// set or tweened while they play. Another `sound` starts from its beginning.

/// A sound that belongs to an entity. If that has a `tw_transform`, the sound comes from there.
typedef struct tw_sound_source {
    tw_sound_id sound;
    float volume, pitch, pan; ///< As in a request, like the next three.
    int bus, priority;
    float range;
    float fade_seconds; ///< How long it takes to come and go. Default: just enough not to click.
    bool once;          ///< Do not loop.
    bool paused;
    bool while_paused; ///< Play on while the scene is paused.
    double seconds;    ///< How much has played, loops included. Set it to seek.
    tw_sound_id timed_;
} tw_sound_source;
#define tw_sound_source_DEFAULTS (.volume = 1, .pitch = 1)
TW_DECLARE_(tw_sound_source);

/// Music, which loops with no gap. When it gives way to other music the two cross-fade; when the
/// next scene has the same music, it plays on. Several different ones play together, as layers.
typedef struct tw_music {
    tw_sound_id sound;
    float volume, pitch; ///< As in a request.
    int bus;             ///< Default: `TW_BUS_MUSIC`.
    float fade_seconds;  ///< To fade out, and to fade in over other music. Default: 1.
    /// The part that repeats, in seconds. Default: the file's own loop points, or all of it.
    double loop_start, loop_end;
    bool once; ///< Do not loop.
    bool paused;
    bool while_paused; ///< Play on while the scene is paused, as under a dialogue or a menu.
    double seconds;    ///< How much has played, loops included. Set it to seek.
    tw_sound_id timed_;
} tw_music;
#define tw_music_DEFAULTS (.volume = 1, .pitch = 1, .bus = TW_BUS_MUSIC, .fade_seconds = 1)
TW_DECLARE_(tw_music);

/// Makes its entity the place from which its world is heard. With none, that is the middle of what
/// the camera sees. With a `tw_owner`, it counts only on that player's machine.
typedef struct tw_listener {
    /// For sounds with no range of their own. A sound is at full volume within a quarter of its
    /// range. Default: the width that the camera sees.
    float range;
} tw_listener;
TW_DECLARE_(tw_listener);

TW_END_C
