// Delve: fetch the Sunstone from the deepest floor, and carry it back to the daylight.
#pragma once

#include <tickwork/tickwork.h>

enum {
    DEEPEST = 3, // Depths count from 0.
    FLOOR_WIDTH = 40,
    FLOOR_HEIGHT = 28,
    TILE = 16,
    SIGHT = 6,
    PACK_SIZE = 8,
};

enum {
    LAYER_TILES = -1,
    LAYER_ITEMS,
    LAYER_CREATURES,
    LAYER_EFFECTS,
};

// clang-format off
/// A region of sprites.png.
#define ART(column, row) {(column) * 16.0f, (row) * 16.0f, 16, 16}
// clang-format on

// ---- Floors: floor.c, dig.c, picture.c ---------------------------------------------------------

typedef enum {
    ROCK,
    GROUND,
    MOSS,
    WATER,
    DOOR,
    OPEN_DOOR,
    STAIRS_UP,
    STAIRS_DOWN
} TileKind;
TW_ENUM(TileKind, ROCK, GROUND, MOSS, WATER, DOOR, OPEN_DOOR, STAIRS_UP, STAIRS_DOWN);

typedef struct {
    TileKind kind;
    bool is_known, is_in_sight;
} Tile;
TW_STRUCT(Tile, (TileKind, kind), is_known, is_in_sight);
TW_GRID(Tiles, Tile);

/// On the scene's entity. Each floor is a scene of its own, which lies dormant while it is left.
typedef struct {
    int depth;
    Tiles tiles;
    tw_cell up, down;
} Floor;
TW_COMPONENT(Floor, depth, (Tiles, tiles), up, down);

static inline Tile *tile_at(const Floor *floor, tw_cell cell) {
    return Tiles_cell(floor->tiles, cell);
}

static inline tw_vec2 middle_of(tw_cell cell) {
    return tw_cell_to_point(cell, TILE);
}

static inline int cost_on_foot(const Tile *tile) {
    return tile->kind == ROCK ? TW_WALL : tile->kind == WATER ? 2 : 1;
}
TW_TERRAIN(on_foot, Tiles, cost_on_foot);

void dig(Floor *floor, tw_random *random);
void look_around(tw_world *world);
void draw_tiles(const tw_world *world);
void draw_marks(const tw_world *world);
void draw_map(const tw_world *world);

// ---- Items: items.c, pack.c --------------------------------------------------------------------

typedef struct {
    const char *name, *about;
    tw_rect art;
    float commonness; ///< Its weight among what is found at `depth` and below.
    int depth;
    int damage, armour;           ///< With either, it is worn.
    void (*use)(tw_world *world); ///< With this, it is used up.
} Item;
TW_DEFINITION(Item);
TW_LIST(Items, ItemId);

/// An item that lies on the floor.
typedef struct {
    ItemId item;
    tw_cell cell;
} Loot;
TW_COMPONENT(Loot, (ItemId, item), cell);

ItemId random_item(tw_random *random, int depth);
void spawn_loot(tw_world *world, ItemId item, tw_cell cell);
void pick_up(tw_world *world, tw_cell cell);

/// These return what they cost in time, as all that a creature does in its turn does.
int use_item(tw_world *world, int index);
int drop_item(tw_world *world, int index);

// ---- Creatures: creatures.c, monsters.c --------------------------------------------------------

typedef struct {
    const char *name;
    tw_rect art;
    int health, damage, speed;
    float commonness;
    int depth;
    float flightiness; ///< How often it flutters about, in place of hunting.
} Species;
#define Species_DEFAULTS (.speed = 100)
TW_DEFINITION(Species);

typedef struct {
    SpeciesId species;
    tw_cell cell;
    int health, max_health;
} Creature;
TW_COMPONENT(Creature, (SpeciesId, species), cell, health, max_health);

typedef struct {
    bool is_hunting;
    tw_cell quarry; ///< Where it last saw the hero.
} Monster;
TW_COMPONENT(Monster, is_hunting, quarry);

tw_entity spawn_creature(tw_world *world, SpeciesId id, tw_cell cell);
tw_entity creature_at(const tw_world *world, tw_cell cell);
void hurt(tw_world *world, tw_entity victim, int damage);

/// Moves to a neighbouring cell, opens the door there or strikes the foe there.
int advance(tw_world *world, tw_entity who, tw_cell to);

SpeciesId random_species(tw_random *random, int depth);
void spawn_monster(tw_world *world, SpeciesId species, tw_cell cell);
int monster_turn(tw_world *world, tw_entity who);

// ---- The hero: hero.c --------------------------------------------------------------------------

typedef enum {
    NO_ORDER,
    STEP,
    TRAVEL,
    WAIT,
    USE,
    DROP
} OrderKind;
TW_ENUM(OrderKind, NO_ORDER, STEP, TRAVEL, WAIT, USE, DROP);

/// What the player has asked for, which is kept until it is the hero's turn.
typedef struct {
    OrderKind kind;
    tw_cell cell; ///< A step's offset, or a journey's end.
    int index;    ///< In the pack.
} Order;
TW_EVENT(Order, (OrderKind, kind), cell, index);

typedef struct {
    Order order;
    Items pack;
    ItemId weapon, armour;
    int hasted_turns;
    bool uses_pointer;
    int climb; ///< 1 or -1 when about to take the stairs down or up.
} Hero;
TW_COMPONENT(Hero, (Order, order), (Items, pack), (ItemId, weapon), (ItemId, armour), hasted_turns,
             uses_pointer, climb);

/// The hero's `Creature`, or NULL on a floor that is being left.
#define hero_body(world) tw_get(world, tw_first(world, Hero), Creature)

tw_entity spawn_hero(tw_world *world);
bool has_sunstone(const Hero *hero);
tw_route route_to(const tw_world *world, tw_cell goal);
void take_orders(tw_world *world);
int hero_turn(tw_world *world, tw_entity who);

// ---- The story so far: hud.c, menus.c ----------------------------------------------------------

typedef struct {
    tw_string text;
    int turn;
} Message;
TW_STRUCT(Message, text, turn);
TW_LIST(Messages, Message);

/// On the game's entity, which outlives floors.
typedef struct {
    Messages messages;
    int turns, kills;
} Journal;
TW_COMPONENT(Journal, (Messages, messages), turns, kills);

/// Adds markup to the message log, formatted as by `tw_markup`.
#define tell(...) tell_text(tw_markup(__VA_ARGS__))
void tell_text(const char *text);

void hud(tw_world *world);
void save_as(const char *slot);
void report_saves(tw_world *world);
