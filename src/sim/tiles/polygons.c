// Cutting a tile's collision polygons into the convex pieces that physics takes, and clipping those
// to a cell.
#include "sim/tiles/map_store.h"

#include <string.h>

/// In square pixels. Less than this is a rounding error.
static const float min_area = 1e-3f;

static void drop_corner(tw_vec2 *corners, int *count, int index) {
    --*count;
    memmove(&corners[index], &corners[index + 1], (size_t)(*count - index) * sizeof *corners);
}

// Repeated corners, and those on a straight line, would give sides with no direction of their own.
static int without_flat_corners(tw_vec2 *corners, int count) {
    for (int i = 0; i < count && count >= 3;) {
        float turn =
            tw_winding(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]);
        if (tw_abs(turn) > min_area) {
            i++;
        } else {
            drop_corner(corners, &count, i);
            i -= i > 0;
        }
    }
    return count < 3 ? 0 : count;
}

// ---- Splitting: ear clipping, with Hertel and Mehlhorn's merging of what stays convex ----------

static bool is_ear(const tw_vec2 *corners, int count, const tw_vec2 ear[3]) {
    if (tw_winding(ear[0], ear[1], ear[2]) < 0)
        return false;
    for (int i = 0; i < count; i++) {
        tw_vec2 p = corners[i];
        if (!tw_same_point(p, ear[0]) && !tw_same_point(p, ear[1]) && !tw_same_point(p, ear[2]) &&
            tw_winding(ear[0], ear[1], p) >= 0 && tw_winding(ear[1], ear[2], p) >= 0 &&
            tw_winding(ear[2], ear[0], p) >= 0)
            return false;
    }
    return true;
}

/// Joins the triangle to the piece if they share a side and the result is convex.
static bool merge_triangle(tw_tile_piece *piece, const tw_vec2 triangle[3]) {
    int count = piece->count;
    tw_vec2 *points = piece->points;
    for (int i = 0; i < count && count < TW_MAX_CORNERS; i++)
        for (int side = 0; side < 3; side++) {
            tw_vec2 from = points[i], to = points[(i + 1) % count], tip = triangle[(side + 2) % 3];
            if (!tw_same_point(from, triangle[(side + 1) % 3]) ||
                !tw_same_point(to, triangle[side]) ||
                tw_winding(points[(i + count - 1) % count], from, tip) < 0 ||
                tw_winding(tip, to, points[(i + 2) % count]) < 0)
                continue;
            memmove(&points[i + 2], &points[i + 1], (size_t)(count - i - 1) * sizeof *points);
            points[i + 1] = tip;
            piece->count++;
            return true;
        }
    return false;
}

static void add_triangle(tw_piece_list *pieces, uint32_t first, const tw_vec2 triangle[3],
                         bool is_one_way) {
    if (!(tw_winding(triangle[0], triangle[1], triangle[2]) > min_area))
        return;
    for (uint32_t i = pieces->count; i > first; i--)
        if (merge_triangle(&pieces->items[i - 1], triangle))
            return;
    *TW_PUSH(*pieces) = (tw_tile_piece){3, {triangle[0], triangle[1], triangle[2]}, is_one_way};
}

void tw_split_polygon(tw_vec2 *corners, int count, bool is_one_way, tw_piece_list *pieces) {
    count = without_flat_corners(corners, count);
    bool is_backwards = tw_polygon_area(corners, count) < 0;
    for (int i = 0; is_backwards && i < count / 2; i++) {
        tw_vec2 swapped = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = swapped;
    }
    uint32_t first = pieces->count;
    for (int tip = 0, misses = 0; count >= 3 && misses < count; tip %= count) {
        tw_vec2 ear[3] = {corners[(tip + count - 1) % count], corners[tip],
                          corners[(tip + 1) % count]};
        if (is_ear(corners, count, ear)) {
            add_triangle(pieces, first, ear, is_one_way);
            drop_corner(corners, &count, tip);
            misses = 0;
        } else {
            tip++;
            misses++;
        }
    }
}

// ---- Clipping, after Sutherland and Hodgman ----------------------------------------------------

enum {
    MAX_CLIPPED = 2 * TW_MAX_CORNERS
};

typedef struct ring {
    int count;
    tw_vec2 points[MAX_CLIPPED];
} ring;

// Keeps what is on the side of the line that `sign` points to.
static ring clipped(const ring *whole, bool along_y, float line, float sign) {
    ring kept = {0};
    for (int i = 0; i < whole->count && kept.count < MAX_CLIPPED - 1; i++) {
        tw_vec2 from = whole->points[i], to = whole->points[(i + 1) % whole->count];
        float before = ((along_y ? from.y : from.x) - line) * sign;
        float after = ((along_y ? to.y : to.x) - line) * sign;
        if (before >= 0)
            kept.points[kept.count++] = from;
        if (before * after < 0) {
            tw_vec2 crossing = tw_vec2_lerp(from, to, before / (before - after));
            kept.points[kept.count++] = along_y ? tw_xy(crossing.x, line) : tw_xy(line, crossing.y);
        }
    }
    return kept;
}

bool tw_clip_piece(const tw_tile_piece *piece, tw_vec2 size, tw_tile_pieces *pieces) {
    ring part = {.count = piece->count};
    bool is_inside = true;
    for (int i = 0; i < piece->count; i++) {
        tw_vec2 p = part.points[i] = piece->points[i];
        is_inside = is_inside && p.x >= 0 && p.x <= size.x && p.y >= 0 && p.y <= size.y;
    }
    for (int side = 0; !is_inside && side < 4; side++) {
        float lines[] = {0, 0, size.x, size.y};
        part = clipped(&part, side % 2, lines[side], side < 2 ? 1 : -1);
    }
    part.count = without_flat_corners(part.points, part.count);

    // Clipping may leave more corners than a piece can have. They then make a fan of pieces.
    for (int next = 1; next < part.count - 1; next--) {
        if (pieces->count == TW_MAX_CELL_PIECES)
            return false;
        tw_tile_piece *added = &pieces->items[pieces->count++];
        *added = (tw_tile_piece){1, {part.points[0]}, piece->is_one_way};
        while (added->count < TW_MAX_CORNERS && next < part.count)
            added->points[added->count++] = part.points[next++];
        for (int i = 0; i < added->count; i++)
            added->points[i] = tw_xy(added->points[i].x / size.x, added->points[i].y / size.y);
    }
    return true;
}
