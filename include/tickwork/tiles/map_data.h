/// A loaded map, as plain data with Tiled's meanings: what a reader fills and a game can read.
/// It is constant, and no part of the state. Strings are UTF-8, and NULL while it is being filled
/// means "". Files are named from the root of the game's assets, and templates are resolved.
#pragma once

#include <tickwork/base.h>

TW_BEGIN_C

// ---- Cells -------------------------------------------------------------------------------------

/// What is in a cell: 0 for nothing, or a tileset's `first_gid` plus a tile's id in it, with any of
/// the flags below. The diagonal flip comes first. A hexagonal map reads that one as a turn by 60
/// degrees clockwise, after the flips.
typedef uint32_t tw_gid;

#define TW_FLIP_X 0x80000000u
#define TW_FLIP_Y 0x40000000u
#define TW_FLIP_DIAGONAL 0x20000000u
#define TW_TURN_60 TW_FLIP_DIAGONAL
#define TW_TURN_120 0x10000000u ///< Only on a hexagonal map.

static inline tw_gid tw_unflipped(tw_gid gid) {
    return gid & 0x0fffffffu;
}

#define TW_MAX_CELL (1 << 20) ///< Columns and rows are from minus this to below it.

/// A layer's cells. Only the chunks of 16x16 that hold something take memory.
typedef struct tw_map_cells tw_map_cells;

/// 0 where there is nothing, and if `cells` is NULL.
tw_gid tw_map_cells_get(const tw_map_cells *cells, tw_cell cell);

/// The smallest block around all that has been put in; all zeros if nothing has.
tw_cell_rect tw_map_cells_extent(const tw_map_cells *cells);

// ---- Properties --------------------------------------------------------------------------------

typedef enum tw_property_kind {
    TW_PROPERTY_STRING, ///< In `text`.
    TW_PROPERTY_INT,    ///< In `integer` and `number`; and in `text`, an enum's names.
    TW_PROPERTY_FLOAT,  ///< In `number`.
    TW_PROPERTY_BOOL,   ///< In `integer` and in `number`, as 0 or 1.
    TW_PROPERTY_COLOR,  ///< In `color`.
    TW_PROPERTY_FILE,   ///< In `text`.
    TW_PROPERTY_OBJECT, ///< An object's id in `integer`, or 0 for none.
    TW_PROPERTY_CLASS,  ///< In `members`.
    TW_PROPERTY_LIST,   ///< In `members`, which have no names.
} tw_property_kind;

typedef struct tw_properties {
    const struct tw_property *items;
    int count;
} tw_properties;

typedef struct tw_property {
    const char *name;
    tw_property_kind kind;
    const char *type_name; ///< Of its class or enum, if it has one.
    const char *text;
    int64_t integer;
    double number;
    tw_color color;
    tw_properties members;
    bool is_inherited; ///< Its owner has it from a class or a tile, and does not set it.
    /// JSON gives a class's members no types. With no project to say, a string may also be a
    /// colour, in `color`, or a file, in `file`; and an int may be an object. Otherwise this is 0.
    tw_property_kind other_kind;
    const char *file; ///< NULL unless it may be one.
} tw_property;

/// NULL if there is none of that name.
const tw_property *tw_property_find(tw_properties properties, const char *name);

/// An int, float or bool, and a string or file; `otherwise` if there is no such property.
float tw_property_number(tw_properties properties, const char *name, float otherwise);
const char *tw_property_text(tw_properties properties, const char *name, const char *otherwise);

// ---- Objects -----------------------------------------------------------------------------------

typedef enum tw_object_shape {
    TW_OBJECT_RECTANGLE,
    TW_OBJECT_ELLIPSE,
    TW_OBJECT_CAPSULE,
    TW_OBJECT_POINT,
    TW_OBJECT_POLYGON,
    TW_OBJECT_POLYLINE,
    TW_OBJECT_TILE,
    TW_OBJECT_TEXT,
} tw_object_shape;

typedef struct tw_object_text {
    const char *text, *font_family;
    float pixel_size;
    tw_color color;
    tw_vec2 align; ///< 0 for left or top, 0.5 for the middle, 1 for right or bottom.
    bool wraps, is_bold, is_italic, is_underlined, is_struck_out;
} tw_object_text;

/// In Tiled's own units, which on an isometric map run along the two axes of its grid.
typedef struct tw_object_data {
    uint32_t id;
    const char *name, *class_name; ///< Its own: a tile object with no class has its tile's.
    tw_object_shape shape;
    tw_vec2 position, size; ///< A tile object with no size has its tile's.
    float angle;            ///< Radians, about `position`.
    float opacity;
    bool hidden;
    tw_gid gid;            ///< Of a tile object.
    const tw_vec2 *points; ///< Of a polygon or polyline, from `position`.
    int point_count;
    const tw_object_text *text; ///< NULL unless it is text.
    tw_properties properties;
} tw_object_data;

// ---- Tilesets ----------------------------------------------------------------------------------

typedef struct tw_map_image {
    const char *name; ///< "" for none.
    tw_vec2 size;     ///< As the map's file states it, or zero.
    bool has_key;
    uint32_t key; ///< 0xRRGGBB. Opaque pixels of this colour are transparent.
} tw_map_image;

typedef struct tw_tile_frame {
    uint32_t id; ///< In the same tileset.
    int duration_ms;
} tw_tile_frame;

/// A tile that has something to say. Most tiles of a sheet have none of these.
typedef struct tw_tile_data {
    uint32_t id;
    const char *class_name;
    tw_map_image image; ///< In a collection.
    tw_rect region;     ///< Of `image`. Zero for all of it.
    const tw_tile_frame *frames;
    const tw_object_data *shapes; ///< For collision, from the top left corner of its picture.
    int frame_count, shape_count;
    tw_properties properties;
} tw_tile_data;

typedef struct tw_tileset_data {
    const char *name, *class_name;
    tw_gid first_gid;
    tw_map_image image; ///< The sheet. A collection has none, and each of its tiles has an image.
    int tile_width, tile_height, margin, spacing;
    int columns, tile_count; ///< As the file states them. Drawing goes by the image itself.
    tw_vec2 offset;          ///< Moves its tiles' pictures.
    bool has_alignment;      ///< If not, it is bottom left, or bottom centre on an isometric map.
    tw_vec2 alignment;       ///< A tile object's position in its picture, from {0, 0} to {1, 1}.
    bool fills_cell;         ///< Layers draw its tiles at the size of the map's cells.
    bool keeps_aspect;       ///< A tile that is drawn at another size fits, and is not stretched.
    /// If not zero, its tiles' shapes are in the units of an isometric map with one cell of this
    /// size, which stands at the bottom left of the picture.
    tw_vec2 isometric_grid;
    const tw_tile_data *tiles; ///< In any order.
    int described_count;       ///< Of `tiles`.
    tw_properties properties;
} tw_tileset_data;

/// Where tile `id` is in a sheet of that size, or all zeros if the sheet has no such tile.
tw_rect tw_tileset_region(const tw_tileset_data *tileset, uint32_t id, tw_vec2 sheet_size);

// ---- Layers ------------------------------------------------------------------------------------

typedef enum tw_layer_kind {
    TW_LAYER_TILE,
    TW_LAYER_IMAGE,
    TW_LAYER_OBJECT,
    TW_LAYER_GROUP,
} tw_layer_kind;

/// Its offset, parallax, opacity, tint and `hidden` are its own, without its groups'.
typedef struct tw_layer_data {
    uint32_t id;
    const char *name, *class_name;
    tw_layer_kind kind;
    int group; ///< The index of the group that it is in, which comes before it, or -1.
    tw_vec2 offset, parallax;
    float opacity;
    tw_color tint;
    tw_blend blend;
    bool hidden;
    tw_properties properties;

    const tw_map_cells *cells; ///< Of a tile layer. It may be NULL.

    tw_map_image image; ///< Of an image layer.
    bool repeat_x, repeat_y;

    const tw_object_data *objects; ///< Of an object layer.
    int object_count;
    bool keeps_order; ///< Objects are drawn as they are listed, and not from the top down.
} tw_layer_data;
#define tw_layer_data_DEFAULTS (.group = -1, .parallax = {1, 1}, .opacity = 1, .tint = {1, 1, 1, 1})

// ---- Maps --------------------------------------------------------------------------------------

typedef enum tw_orientation {
    TW_ORTHOGONAL,
    TW_ISOMETRIC,
    TW_STAGGERED,
    TW_HEXAGONAL,
} tw_orientation;

/// Of an orthogonal map's cells, which matters where tiles are larger than they are.
typedef enum tw_render_order {
    TW_RIGHT_DOWN,
    TW_RIGHT_UP,
    TW_LEFT_DOWN,
    TW_LEFT_UP,
} tw_render_order;

/// Where a map's cells are.
typedef struct tw_map_layout {
    tw_orientation orientation;
    int width, height;           ///< In cells.
    int cell_width, cell_height; ///< In pixels.
    tw_render_order render_order;
    bool staggers_x;    ///< Every other column is shifted, in place of every other row.
    bool staggers_even; ///< The even ones are, in place of the odd.
    int hex_side;       ///< In pixels.
    /// Hexagons' sizes are rounded down to even numbers, as before Tiled 1.10.1.
    bool has_even_hexagons;
    bool is_infinite; ///< Its cells are not bound by `width` and `height`.
} tw_map_layout;

typedef struct tw_map_data {
    const char *class_name;
    tw_map_layout layout;
    tw_vec2 parallax_origin;
    tw_color background;
    const tw_tileset_data *tilesets; ///< By rising `first_gid`.
    const tw_layer_data *layers;     ///< From the back to the front; a group, then what is in it.
    int tileset_count, layer_count;
    tw_properties properties;
    struct tw_map_store *store_;
} tw_map_data;

/// The tileset that `gid` would be in, and what that says of it. Either may be NULL.
const tw_tileset_data *tw_map_tileset(const tw_map_data *map, tw_gid gid);
const tw_tile_data *tw_map_tile(const tw_map_data *map, tw_gid gid);

/// The first of that name, or of that id; or NULL.
const tw_layer_data *tw_map_find_layer(const tw_map_data *map, const char *name);
const tw_object_data *tw_map_find_object(const tw_map_data *map, uint32_t id);

// ---- Filling one, for those who write a reader -------------------------------------------------

/// An empty map. All that it points to must come from the functions below, or outlive it. A struct
/// in which a string is left NULL must not be in constant memory.
tw_map_data *tw_map_data_create(void);
void tw_map_data_destroy(tw_map_data *map);

/// Memory that lasts as long as the map: zeroed, or a copy of `items`, or a copy of `length` bytes
/// with a zero after them.
void *tw_map_data_alloc(tw_map_data *map, size_t count, size_t item_size);
void *tw_map_data_copy(tw_map_data *map, const void *items, size_t count, size_t item_size);
const char *tw_map_data_text(tw_map_data *map, const char *text, size_t length);

/// How much the map holds so far, cells included, for a reader to check against its limit.
size_t tw_map_data_bytes(const tw_map_data *map);

/// Empty cells that last as long as the map.
tw_map_cells *tw_map_data_cells(tw_map_data *map);

/// Puts `count` gids in a row, going right from `first`; zeros are skipped. False, with nothing
/// put, if any would be past `TW_MAX_CELL`.
bool tw_map_cells_put(tw_map_cells *cells, tw_cell first, const tw_gid *gids, int count);

/// Call it once, when all is filled, before anything reads the map. It turns NULL strings into ""
/// and indexes tiles and objects. False if the map cannot be used: a size, an order or an index is
/// wrong, or a cell or object has a gid that is in no tileset. `failure` does not name the file.
bool tw_map_data_finish(tw_map_data *map, tw_failure *failure);

TW_END_C
