// Catches a game that keeps a pointer to a component after its system has ended.
//
// In a development build, a column that has moved is not freed for a while. A write through an old
// pointer then harms nothing, and is reported. None of this is part of the state.
#pragma once

#include "base/memory.h"
#include "sim/ecs/world.h"

void tw_watch_old_columns(void);

enum {
    TW_STEPS_WATCHED = 60
};

typedef struct tw_old_column {
    const tw_type *type;
    uint8_t *data;
    size_t size;
    uint64_t hash;
    int age_steps;
    bool is_in_use; ///< It has been written to, so it is kept for good.
} tw_old_column;

typedef TW_ARRAY(tw_old_column) tw_old_columns;

/// As `tw_realloc` and `tw_free`, for a column that has room for `rows`.
uint8_t *tw_column_resize(tw_old_columns *old, const tw_type *type, uint8_t *data, uint32_t rows,
                          uint32_t new_rows);
void tw_column_free(tw_old_columns *old, const tw_type *type, uint8_t *data, uint32_t rows);

/// For the end of each step.
void tw_old_columns_check(tw_old_columns *old);

void tw_old_columns_free(tw_old_columns *old);
