// The public calls that make and edit a tile grid, and the shape of each of its cells.
#include "sim/physics/tiles/tiles.h"
#include "base/context.h"
#include "sim/physics/sync.h"
#include "sim/reflect/engine_types.h"
#include <math.h>
#include <string.h>

TW_STRUCT(tw_tile_piece, count, points, is_one_way);

TW_ENGINE_GRID(static, tw_tile_cells_, uint8_t);
TW_ENGINE_LIST(static, tw_tile_shapes_, tw_tile_piece);
TW_ENGINE_COMPONENT(tw_tile_grid, cell_size, friction, restitution, layers, mask,
                    (tw_tile_cells_, cells_), (tw_tile_shapes_, shapes_));
TW_ENGINE_COMPONENT(tw_tile_source, reader);
#define CELLS TW_TYPE(tw_tile_cells_)
#define SHAPES TW_TYPE(tw_tile_shapes_)

static const tw_tile_piece stock_kinds[TW_TILE_FIRST_OWN] = {
    [TW_TILE_SOLID] = {4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, false},
    [TW_TILE_ONE_WAY] = {4, {{0, 0}, {1, 0}, {1, 0.25f}, {0, 0.25f}}, true},
    [TW_TILE_UP] = {3, {{0, 1}, {1, 0}, {1, 1}}, false},
    [TW_TILE_DOWN] = {3, {{0, 0}, {1, 1}, {0, 1}}, false},
    [TW_TILE_UP_LOW] = {3, {{0, 1}, {1, 0.5f}, {1, 1}}, false},
    [TW_TILE_UP_HIGH] = {4, {{0, 0.5f}, {1, 0}, {1, 1}, {0, 1}}, false},
    [TW_TILE_DOWN_HIGH] = {4, {{0, 0}, {1, 0.5f}, {1, 1}, {0, 1}}, false},
    [TW_TILE_DOWN_LOW] = {3, {{0, 0.5f}, {1, 1}, {0, 1}}, false},
    [TW_TILE_HALF] = {4, {{0, 0.5f}, {1, 0.5f}, {1, 1}, {0, 1}}, false},
};

static const tw_tile_piece *kind_of(const tw_tile_grid *grid, tw_tile tile) {
    if ((unsigned)tile < TW_TILE_FIRST_OWN)
        return &stock_kinds[tile];
    unsigned own = (unsigned)tile - TW_TILE_FIRST_OWN;
    return own < (unsigned)tw_block_count_(SHAPES, grid->shapes_.block_)
               ? tw_list_at_(SHAPES, grid->shapes_.block_, (int)own)
               : &stock_kinds[TW_TILE_EMPTY];
}

tw_tile_grid tw_tile_grid_make(float cell_size, int width, int height) {
    tw_tile_grid grid = TW_MAKE(tw_tile_grid, .cell_size = {cell_size, cell_size});
    tw_grid_resize_(CELLS, &grid.cells_.block_, width, height);
    return grid;
}

tw_tile_grid tw_tile_grid_from(float cell_size, const char *const *rows, int count) {
    static const char letters[] = " #-/\\uUDd_";
    size_t width = 0;
    for (int y = 0; y < count; y++)
        width = strlen(rows[y]) > width ? strlen(rows[y]) : width;
    tw_tile_grid grid = tw_tile_grid_make(cell_size, (int)width, count);
    for (int y = 0; y < count; y++)
        for (int x = 0; rows[y][x]; x++) {
            const char *letter = strchr(letters, rows[y][x] == '`' ? '\\' : rows[y][x]);
            tw_set_tile(&grid, x, y, letter ? (tw_tile)(letter - letters) : TW_TILE_EMPTY);
        }
    return grid;
}

int tw_tile_grid_width(const tw_tile_grid *grid) {
    return tw_grid_width_(CELLS, grid->cells_.block_);
}

int tw_tile_grid_height(const tw_tile_grid *grid) {
    int width = tw_tile_grid_width(grid);
    return width > 0 ? tw_block_count_(CELLS, grid->cells_.block_) / width : 0;
}

static tw_tile_view view_of(const tw_tile_grid *grid) {
    return (tw_tile_view){
        .grid = grid,
        .filled.high = {tw_tile_grid_width(grid) - 1, tw_tile_grid_height(grid) - 1},
        .cells = tw_block_data_(CELLS, grid->cells_.block_),
    };
}

tw_tile tw_tile_at(const tw_tile_grid *grid, int x, int y) {
    tw_tile_view view = view_of(grid);
    return tw_tile_in(&view, x, y);
}

void tw_set_tile(tw_tile_grid *grid, int x, int y, tw_tile tile) {
    if (x < 0 || y < 0 || x >= tw_tile_grid_width(grid) || y >= tw_tile_grid_height(grid))
        tw_mistake("physics", "tw_set_tile was given a cell outside its grid");
    else if (tile != TW_TILE_EMPTY && kind_of(grid, tile)->count == 0)
        tw_mistake("physics", "tw_set_tile was given the tile %d, which its grid does not have",
                   (int)tile);
    else
        *(uint8_t *)tw_grid_at_(CELLS, grid->cells_.block_, x, y) = (uint8_t)tile;
}

static bool make_kind(const tw_shape *polygon, tw_vec2 cell_size, tw_tile_piece *kind,
                      tw_failure *failure) {
    if (!tw_shape_check(polygon, failure))
        return false;
    if (polygon->kind != TW_SHAPE_POLYGON || polygon->radius > 0)
        return tw_fail(failure, "is not a polygon with sharp corners");
    tw_convex part = tw_shape_part(polygon, 0, tw_pose_at(tw_xy(0, 0)));
    kind->count = part.count;
    for (int i = 0; i < part.count; i++) {
        tw_vec2 point = {part.points[i].x / cell_size.x, part.points[i].y / cell_size.y};
        if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
            return tw_fail(failure, "reaches outside its cell");
        kind->points[i] = point;
    }
    return true;
}

tw_tile tw_add_tile_shape(tw_tile_grid *grid, tw_shape polygon, bool is_one_way) {
    int count = tw_block_count_(SHAPES, grid->shapes_.block_);
    tw_tile_piece kind = {.is_one_way = is_one_way};
    tw_failure failure = {"is one more than a grid can have"};
    if (TW_TILE_FIRST_OWN + count > TW_TILE_LAST_OWN ||
        !make_kind(&polygon, grid->cell_size, &kind, &failure)) {
        tw_mistake("physics", "a tile is refused: its shape %s", failure.text);
        return TW_TILE_EMPTY;
    }
    tw_list_insert_(SHAPES, &grid->shapes_.block_, count, &kind);
    return (tw_tile)(TW_TILE_FIRST_OWN + count);
}

tw_shape tw_tile_shape(const tw_tile_grid *grid, tw_tile tile) {
    const tw_tile_piece *kind = kind_of(grid, tile);
    tw_shape shape = {.kind = kind->count ? TW_SHAPE_POLYGON : TW_SHAPE_NONE, .count = kind->count};
    for (int i = 0; i < kind->count; i++)
        shape.points[i] = tw_vec2_mul(kind->points[i], grid->cell_size);
    return shape;
}

// ---- For collision -----------------------------------------------------------------------------

tw_tile_view tw_tile_view_of(const tw_world *world, tw_entity entity, const tw_tile_grid *grid) {
    tw_tile_view view = view_of(grid);
    tw_transform at = tw_world_transform(world, entity);
    view.pose = tw_pose_from(at);
    tw_vec2 size = grid->cell_size;
    bool has_size = size.x >= 1e-3f && size.y >= 1e-3f && size.x + size.y < 1e6f;
    tw_is_faulty(world, entity, "tile grid", has_size ? NULL : "its cell_size is not a size");
    const tw_body *body = tw_get(world, entity, tw_body);
    const tw_tile_source *source = tw_get(world, entity, tw_tile_source);
    view.reader = source ? tw_definition_find("tile reader", source->reader) : NULL;
    view.opened = view.reader ? view.reader->open(world, entity, &view.filled) : NULL;
    if (!has_size || !isfinite(at.position.x + at.position.y + at.angle) ||
        (body && body->disabled) || (source && !view.opened))
        view = (tw_tile_view){grid, {.high = {-1, -1}}, view.pose, .cells = view.cells};
    return view;
}

tw_bounds tw_tile_bounds(const tw_tile_view *view, tw_bounds bounds) {
    tw_convex box = {4, .points = {bounds.low,
                                   {bounds.high.x, bounds.low.y},
                                   bounds.high,
                                   {bounds.low.x, bounds.high.y}}};
    return tw_convex_bounds(&box, tw_pose_between(view->pose, tw_pose_at(tw_xy(0, 0))));
}

/// The cell that `place` is in, clamped. A NaN gives `low`.
static int cell_within(float place, int low, int high) {
    return (int)tw_floor(tw_min(tw_max((float)low, place), (float)high));
}

tw_cell_range tw_tiles_under(const tw_tile_view *view, tw_bounds own_bounds) {
    // The extra takes in cells that are only touched.
    const float extra = 0.01f;
    tw_vec2 size = view->grid->cell_size;
    tw_cell low = view->filled.low, high = view->filled.high;
    return (tw_cell_range){{cell_within(own_bounds.low.x / size.x - extra, low.x, high.x + 1),
                            cell_within(own_bounds.low.y / size.y - extra, low.y, high.y + 1)},
                           {cell_within(own_bounds.high.x / size.x + extra, low.x - 1, high.x),
                            cell_within(own_bounds.high.y / size.y + extra, low.y - 1, high.y)}};
}

void tw_read_tile(const tw_tile_view *view, int x, int y, tw_tile_pieces *pieces) {
    pieces->count = 0;
    if (view->reader) {
        view->reader->read(view->opened, x, y, pieces);
        return;
    }
    const tw_tile_piece *kind = kind_of(view->grid, tw_tile_in(view, x, y));
    if (kind->count > 0 && kind->count <= TW_MAX_CORNERS) // A save may hold any count.
        pieces->items[pieces->count++] = *kind;
}

tw_convex tw_tile_part(const tw_tile_view *view, int x, int y, const tw_tile_piece *piece) {
    tw_vec2 size = view->grid->cell_size;
    tw_convex part = {.count = piece->count};
    for (int i = 0; i < piece->count; i++) {
        tw_vec2 point = piece->points[i];
        tw_vec2 side = tw_vec2_mul(tw_vec2_sub(piece->points[(i + 1) % piece->count], point), size);
        part.points[i] = tw_vec2_mul(tw_vec2_add(tw_xy((float)x, (float)y), point), size);
        part.normals[i] = tw_normalize(tw_xy(side.y, -side.x));
    }
    return part;
}

tw_collider tw_tile_collider(const tw_tile_grid *grid, bool is_one_way) {
    return TW_MAKE(tw_collider, .friction = grid->friction, .restitution = grid->restitution,
                   .layers = grid->layers, .mask = grid->mask, .is_one_way = is_one_way);
}

TW_HOOKS(tw_tile_grid, .added = tw_give_grid_a_body, .removing = tw_remove_patches,
         .update = tw_patch_grids, .order = TW_ORDER_PHYSICS - 1, .needs = {TW_TYPE(tw_transform)});
