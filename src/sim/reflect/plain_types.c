// The descriptions that all others are built from: numbers, ids, text and the small maths structs.
#include "sim/reflect/engine_types.h"

#define DESCRIBE(C, suffix, its_kind) \
    TW_DEFINE_(, suffix, .kind = (its_kind), .size = sizeof(C), .alignment = _Alignof(C))

DESCRIBE(bool, boolean, TW_KIND_BOOL);
DESCRIBE(char, char, TW_KIND_CHAR);
DESCRIBE(int8_t, int8_t, TW_KIND_INT);
DESCRIBE(int16_t, int16_t, TW_KIND_INT);
DESCRIBE(int, int, TW_KIND_INT);
DESCRIBE(int, tw_added_int, TW_KIND_INT);
DESCRIBE(long, long, TW_KIND_INT);
DESCRIBE(int64_t, int64_t, TW_KIND_INT);
DESCRIBE(uint8_t, uint8_t, TW_KIND_UNSIGNED);
DESCRIBE(uint16_t, uint16_t, TW_KIND_UNSIGNED);
DESCRIBE(uint32_t, uint32_t, TW_KIND_UNSIGNED);
DESCRIBE(unsigned long, unsigned_long, TW_KIND_UNSIGNED);
DESCRIBE(uint64_t, uint64_t, TW_KIND_UNSIGNED);
DESCRIBE(float, float, TW_KIND_FLOAT);
DESCRIBE(double, double, TW_KIND_FLOAT);
DESCRIBE(tw_entity, tw_entity, TW_KIND_ENTITY);
DESCRIBE(tw_any, tw_any, TW_KIND_ANY);
TW_DEFINE_(, tw_string, .kind = TW_KIND_STRING, .size = sizeof(tw_string),
           .alignment = _Alignof(tw_string), .element = &tw_type_char);

#define DESCRIBE_ID(C, suffix) DESCRIBE(C, suffix, TW_KIND_ID);
TW_ID_TYPES_(DESCRIBE_ID)

TW_ENGINE_STRUCT(tw_vec2, x, y);
TW_ENGINE_STRUCT(tw_rect, x, y, width, height);
TW_ENGINE_STRUCT(tw_color, r, g, b, a);
TW_ENGINE_STRUCT(tw_random, state);
TW_ENGINE_STRUCT(tw_cell, x, y);
TW_ENGINE_STRUCT(tw_cell_rect, x, y, width, height);
TW_ENGINE_STRUCT(tw_noise, seed, size, octaves, roughness);
