/// Lists, grids, maps and strings, for state that grows. Each is a small handle that a component,
/// an event or another container holds as a field. All zeros is empty, and none is ever freed by
/// hand: what nothing holds is gone after the step.
///
///     TW_LIST(Items, Item);
///     typedef struct { Items items; tw_string owner; } Bag;
///     TW_COMPONENT(Bag, (Items, items), owner);
///
///     Items_push(&bag->items, (Item){.weight = 3});
///     TW_EACH_IN(Items, item, bag->items)
///         total += item->weight;
///
/// They are values: `tw_spawn`, `tw_add`, `tw_emit` and putting one in another container all copy
/// it. Only `=` does not, so the two sides share their contents until the step ends and parts them;
/// assign `Items_copy(items)` to part them at once.
///
/// A pointer to an element is good until that container's size changes or the step ends. A place
/// that is out of range is logged once, and gives a stand-in. Outside a step, the state's
/// containers can only be read; between steps, see `tw_game_select`.
#pragma once

#include <tickwork/ecs/describe.h>

TW_BEGIN_C

/// Runs the next statement with `name` pointing at each element of a list, each cell of a grid by
/// rows, or each `{key, value}` of a map in order. The body must not change the container's size.
#define TW_EACH_IN(Name, name, container)                                                          \
    for (Name##Item *name = Name##_data(container), *name##_end_ = name + Name##_count(container); \
         name < name##_end_; name++)

/// Defines and describes `Name`, a list of the described type `T`, with these functions:
///
///     int  Name_count(list)                 T *Name_at(list, index)      T *Name_data(list)
///     T   *Name_push(&list, value)          T *Name_insert(&list, index, value)
///     T    Name_pop(&list)                  Name_remove(&list, index)    keeps the order
///     Name Name_copy(list)                  Name_clear(&list)
///     Name_resize(&list, count)             new elements have T's defaults
///     Name_sort(&list, compare)             stable; int compare(const T *, const T *)
#define TW_LIST(Name, T)                                                                \
    TW_CONTAINER_(Name, T, TW_KIND_LIST);                                               \
    TW_INLINE_ T *Name##_at(Name list, int index) {                                     \
        return (T *)tw_list_at_(TW_TYPE(Name), list.block_, index);                     \
    }                                                                                   \
    TW_INLINE_ T *Name##_insert(Name *list, int index, T value) {                       \
        return (T *)tw_list_insert_(TW_TYPE(Name), &list->block_, index, &value);       \
    }                                                                                   \
    TW_INLINE_ T *Name##_push(Name *list, T value) {                                    \
        return Name##_insert(list, Name##_count(*list), value);                         \
    }                                                                                   \
    TW_INLINE_ void Name##_remove(Name *list, int index) {                              \
        tw_list_remove_(TW_TYPE(Name), list->block_, index);                            \
    }                                                                                   \
    TW_INLINE_ T Name##_pop(Name *list) {                                               \
        T last = *Name##_at(*list, Name##_count(*list) - 1);                            \
        Name##_remove(list, Name##_count(*list) - 1);                                   \
        return last;                                                                    \
    }                                                                                   \
    TW_INLINE_ void Name##_resize(Name *list, int count) {                              \
        tw_list_resize_(TW_TYPE(Name), &list->block_, count);                           \
    }                                                                                   \
    typedef int (*Name##Order)(const T *a, const T *b);                                 \
    TW_INLINE_ int Name##_compare_(const void *a, const void *b, const void *compare) { \
        return (*(const Name##Order *)compare)((const T *)a, (const T *)b);             \
    }                                                                                   \
    TW_INLINE_ void Name##_sort(Name *list, Name##Order compare) {                      \
        tw_list_sort_(TW_TYPE(Name), list->block_, Name##_compare_, &compare);          \
    }                                                                                   \
    struct tw_semicolon_

/// The same for a grid of `T`. It also has `_count`, `_data`, `_copy` and `_clear`.
///
///     int Name_width(grid)                  int  Name_height(grid)
///     T  *Name_at(grid, x, y)               bool Name_contains(grid, x, y)
///     T  *Name_cell(grid, cell)             tw_cell_rect Name_bounds(grid)
///     Name_fill(&grid, value)
///     Name_resize(&grid, width, height)     keeps what remains; new cells have T's defaults
#define TW_GRID(Name, T)                                                              \
    TW_CONTAINER_(Name, T, TW_KIND_GRID);                                             \
    TW_INLINE_ int Name##_width(Name grid) {                                          \
        return tw_grid_width_(TW_TYPE(Name), grid.block_);                            \
    }                                                                                 \
    TW_INLINE_ int Name##_height(Name grid) {                                         \
        return Name##_width(grid) > 0 ? Name##_count(grid) / Name##_width(grid) : 0;  \
    }                                                                                 \
    TW_INLINE_ bool Name##_contains(Name grid, int x, int y) {                        \
        return x >= 0 && y >= 0 && x < Name##_width(grid) && y < Name##_height(grid); \
    }                                                                                 \
    TW_INLINE_ T *Name##_at(Name grid, int x, int y) {                                \
        return (T *)tw_grid_at_(TW_TYPE(Name), grid.block_, x, y);                    \
    }                                                                                 \
    TW_INLINE_ T *Name##_cell(Name grid, tw_cell cell) {                              \
        return Name##_at(grid, cell.x, cell.y);                                       \
    }                                                                                 \
    TW_INLINE_ tw_cell_rect Name##_bounds(Name grid) {                                \
        tw_cell_rect bounds = {0, 0, Name##_width(grid), Name##_height(grid)};        \
        return bounds;                                                                \
    }                                                                                 \
    TW_INLINE_ void Name##_resize(Name *grid, int width, int height) {                \
        tw_grid_resize_(TW_TYPE(Name), &grid->block_, width, height);                 \
    }                                                                                 \
    TW_INLINE_ void Name##_fill(Name *grid, T value) {                                \
        tw_grid_fill_(TW_TYPE(Name), grid->block_, &value);                           \
    }                                                                                 \
    struct tw_semicolon_

/// The same for a map from `K` to `V`, which is kept sorted by key: numbers by size, strings by
/// their bytes, structs field by field, ids by their hash. Finding a key takes log n, and adding or
/// removing one moves those after it. It also has `_count`, `_data`, `_copy` and `_clear`.
///
///     V *Name_get(map, key)                 NULL if it is not there
///     V *Name_put(&map, key, value)         bool Name_remove(&map, key)
///     V *Name_ensure(&map, key)             adds it, with V's defaults, if it is not there
#define TW_MAP(Name, K, V)                                                     \
    typedef struct {                                                           \
        K key;                                                                 \
        V value;                                                               \
    } Name##Entry;                                                             \
    TW_STRUCT(Name##Entry, (K, key), (V, value));                              \
    TW_CONTAINER_(Name, Name##Entry, TW_KIND_MAP);                             \
    TW_INLINE_ V *Name##_get(Name map, K key) {                                \
        return (V *)tw_map_find_(TW_TYPE(Name), map.block_, &key);             \
    }                                                                          \
    TW_INLINE_ V *Name##_put(Name *map, K key, V value) {                      \
        return (V *)tw_map_insert_(TW_TYPE(Name), &map->block_, &key, &value); \
    }                                                                          \
    TW_INLINE_ V *Name##_ensure(Name *map, K key) {                            \
        return (V *)tw_map_insert_(TW_TYPE(Name), &map->block_, &key, NULL);   \
    }                                                                          \
    TW_INLINE_ bool Name##_remove(Name *map, K key) {                          \
        return tw_map_remove_(TW_TYPE(Name), map->block_, &key);               \
    }                                                                          \
    struct tw_semicolon_

// ---- Strings -----------------------------------------------------------------------------------

/// Each formats as printf does, and its arguments may include the string's own text.
tw_string tw_string_make(const char *format, ...) TW_PRINTF_(1, 2);
void tw_string_set(tw_string *string, const char *format, ...) TW_PRINTF_(2, 3);
void tw_string_append(tw_string *string, const char *format, ...) TW_PRINTF_(2, 3);

/// Never NULL. It lasts until the string changes or the step ends.
const char *tw_string_text(tw_string string);
int tw_string_length(tw_string string); ///< In bytes.

// ---- Values of any type ------------------------------------------------------------------------

/// A `tw_any` holds one value of any described type, or none. They nest up to 32 deep.
tw_any tw_any_make(tw_value value);

/// What it holds, with a NULL type if nothing; and the `T *` in it, or NULL if it holds no `T`.
tw_value tw_any_value(tw_any any);
#define tw_any_as(any, T) ((T *)tw_any_data_(any, TW_TYPE(T)))

// ---- Plumbing ----------------------------------------------------------------------------------

#define TW_CONTAINER_(Name, T, its_kind)                                                          \
    typedef struct Name {                                                                         \
        tw_block_ block_;                                                                         \
    } Name;                                                                                       \
    typedef T Name##Item;                                                                         \
    TW_DEFINE_(static, Name, .kind = its_kind, .size = sizeof(Name), .alignment = _Alignof(Name), \
               .element = TW_TYPE(T));                                                            \
    TW_INLINE_ int Name##_count(Name container) {                                                 \
        return tw_block_count_(TW_TYPE(Name), container.block_);                                  \
    }                                                                                             \
    TW_INLINE_ T *Name##_data(Name container) {                                                   \
        return (T *)tw_block_data_(TW_TYPE(Name), container.block_);                              \
    }                                                                                             \
    TW_INLINE_ Name Name##_copy(Name container) {                                                 \
        tw_block_clone_(TW_TYPE(Name), &container.block_);                                        \
        return container;                                                                         \
    }                                                                                             \
    TW_INLINE_ void Name##_clear(Name *container) {                                               \
        tw_list_resize_(TW_TYPE(Name), &container->block_, 0);                                    \
    }                                                                                             \
    struct tw_semicolon_

int tw_block_count_(const tw_type *type, tw_block_ handle);
void *tw_block_data_(const tw_type *type, tw_block_ handle);
void tw_block_clone_(const tw_type *type, tw_block_ *handle);
void *tw_list_at_(const tw_type *type, tw_block_ handle, int index);
void *tw_list_insert_(const tw_type *type, tw_block_ *handle, int index, const void *value);
void tw_list_remove_(const tw_type *type, tw_block_ handle, int index);
void tw_list_resize_(const tw_type *type, tw_block_ *handle, int count);
void tw_list_sort_(const tw_type *type, tw_block_ handle,
                   int (*compare)(const void *a, const void *b, const void *user),
                   const void *user);
int tw_grid_width_(const tw_type *type, tw_block_ handle);
void *tw_grid_at_(const tw_type *type, tw_block_ handle, int x, int y);
void tw_grid_resize_(const tw_type *type, tw_block_ *handle, int width, int height);
void tw_grid_fill_(const tw_type *type, tw_block_ handle, const void *value);
void *tw_map_find_(const tw_type *type, tw_block_ handle, const void *key);
void *tw_map_insert_(const tw_type *type, tw_block_ *handle, const void *key, const void *value);
bool tw_map_remove_(const tw_type *type, tw_block_ handle, const void *key);
void *tw_any_data_(tw_any any, const tw_type *type);

// A hash table that some of the engine's components hold.
typedef struct tw_sparse_ {
    tw_block_ keys, slots, values;
} tw_sparse_;

TW_END_C
