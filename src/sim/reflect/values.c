// Reading, writing and comparing single values through their descriptions.
#include "sim/reflect/values.h"

#include <assert.h>
#include <math.h>

const tw_field *tw_field_named(const tw_type *type, const char *name, size_t length) {
    for (int i = 0; type && i < type->field_count; i++)
        if (strlen(type->fields[i].name) == length &&
            memcmp(type->fields[i].name, name, length) == 0)
            return &type->fields[i];
    return NULL;
}

uint64_t tw_read_unsigned(const void *data, uint32_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } as;
    switch (size) {
    case 1: memcpy(&as, data, 1); return as.u8;
    case 2: memcpy(&as, data, 2); return as.u16;
    case 4: memcpy(&as, data, 4); return as.u32;
    default:
        assert(size == 8);
        memcpy(&as, data, 8);
        return as.u64;
    }
}

int64_t tw_read_int(const void *data, uint32_t size) {
    uint64_t sign = (uint64_t)1 << (size * 8 - 1);
    return (int64_t)((tw_read_unsigned(data, size) ^ sign) - sign);
}

int64_t tw_read_enum(const tw_type *type, const void *data) {
    bool has_sign = type->size >= sizeof(int);
    for (int i = 0; !has_sign && i < type->value_count; i++)
        has_sign = type->values[i].value < 0;
    return has_sign ? tw_read_int(data, type->size) : (int64_t)tw_read_unsigned(data, type->size);
}

const char *tw_enum_name(const tw_type *type, int64_t number) {
    for (int i = 0; i < type->value_count; i++)
        if (type->values[i].value == number)
            return type->values[i].name;
    return NULL;
}

void tw_write_bits(void *data, uint32_t size, uint64_t bits) {
    switch (size) {
    case 1: *(uint8_t *)data = (uint8_t)bits; break;
    case 2: memcpy(data, &(uint16_t){(uint16_t)bits}, 2); break;
    case 4: memcpy(data, &(uint32_t){(uint32_t)bits}, 4); break;
    default: assert(size == 8); memcpy(data, &bits, 8);
    }
}

uint32_t tw_chars_length(const char *text, uint32_t capacity) {
    const char *end = memchr(text, 0, capacity);
    return end ? (uint32_t)(end - text) : capacity;
}

uint32_t tw_chars_used(const char *chars, uint32_t capacity) {
    uint32_t used = capacity;
    while (used >= 8 && tw_read_unsigned(chars + used - 8, 8) == 0)
        used -= 8;
    while (used > 0 && chars[used - 1] == 0)
        used--;
    return used;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_arrays(const tw_heap *heap, tw_contents a, tw_contents b) {
    if (a.count > 0 && b.count > 0 && a.type->index_ != b.type->index_)
        return strcmp(a.type->name, b.type->name);
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        size_t offset = (size_t)i * a.type->size;
        int order = tw_compare_values(heap, a.type, a.data + offset, b.data + offset);
        if (order != 0)
            return order;
    }
    return a.count != b.count || a.count == 0 ? ORDER(a.count, b.count) : ORDER(a.width, b.width);
}

static tw_contents field_contents(const tw_field *field, const void *owner) {
    uint8_t *data = (uint8_t *)owner + field->offset;
    uint32_t count = field->is_array ? tw_array_length(field) : 1;
    if (field->is_array && field->type->kind == TW_KIND_CHAR)
        count = tw_chars_used((const char *)data, count);
    return (tw_contents){.type = field->type, .data = data, .count = count};
}

static int compare_floats(uint32_t size, const void *a, const void *b) {
    double x = size == sizeof(float) ? *(const float *)a : *(const double *)a;
    double y = size == sizeof(float) ? *(const float *)b : *(const double *)b;
    return isnan(x) || isnan(y) ? !isnan(y) - !isnan(x) : ORDER(x, y);
}

int tw_compare_values(const tw_heap *heap, const tw_type *type, const void *a, const void *b) {
    if (type->kind >= TW_KIND_LIST)
        return compare_arrays(heap, tw_heap_contents(heap, type, a),
                              tw_heap_contents(heap, type, b));
    int order = 0;
    switch (type->kind) {
    case TW_KIND_STRUCT:
        for (int i = 0; order == 0 && i < type->field_count; i++)
            order = compare_arrays(heap, field_contents(&type->fields[i], a),
                                   field_contents(&type->fields[i], b));
        return order;
    case TW_KIND_FLOAT: return compare_floats(type->size, a, b);
    case TW_KIND_ENTITY:
        order = ORDER(((const tw_entity *)a)->index, ((const tw_entity *)b)->index);
        return order
                   ? order
                   : ORDER(((const tw_entity *)a)->generation, ((const tw_entity *)b)->generation);
    case TW_KIND_INT:
    case TW_KIND_ENUM: return ORDER(tw_read_int(a, type->size), tw_read_int(b, type->size));
    default: return ORDER(tw_read_unsigned(a, type->size), tw_read_unsigned(b, type->size));
    }
}
