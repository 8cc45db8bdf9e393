// A game whose systems, hooks and views make random calls of the public API, mistakes included.
// Whatever a call returns goes into the state, so two runs that hash alike have also seen alike.
#pragma once

#include <tickwork/tickwork.h>

/// On each entity that calls may pick.
TW_TAG(Thing);

typedef struct Note {
    int number;
    tw_string text;
} Note;
TW_EVENT(Note, number, text);

/// Drawn before the call is chosen, so that a call which is left out changes no later one.
typedef struct Arguments {
    tw_entity a, b; ///< Things of the world; or, now and then, stale or none.
    tw_vec2 p, q;   ///< On the screen.
    float x;        ///< From 0 to 1.
    int m, n;       ///< From 0 to 999.
} Arguments;

typedef enum Effect {
    ON_RULES,
    ON_LOOKS,   ///< Only what is cosmetic. A game with the argument "plain" leaves it out.
    ON_STORAGE, ///< Slots and settings, which a twin lacks. Only with the argument "stores".
} Effect;

typedef struct Call {
    void (*run)(tw_world *world, Arguments with);
    int weight;
    Effect effect;
} Call;

#define CALL(function, ...) \
    { .run = function, .weight = __VA_ARGS__ }

/// Each ends with `{0}`.
extern const Call entity_calls[], behaviour_calls[], physics_calls[], map_calls[],
    structure_calls[], cosmetic_calls[];

extern const tw_game_desc monkey;

/// Posts what restless players and the host do before one step.
void play(tw_game *game, tw_random *random);

/// Each mixes a result into the state.
void see(uint64_t value);
void see_number(double value);
void see_point(tw_vec2 point);
void see_entity(tw_entity entity);
void see_all(tw_selection selection);

// The systems and the view that read what the calls bring about.
void read_events(tw_world *world);
void read_input(tw_world *world);
void menu(tw_world *world);

#define ONE_OF(array, number) (array)[(number) % TW_COUNT(array)]
#define SCREEN tw_xywh(0, 0, 320, 180)
