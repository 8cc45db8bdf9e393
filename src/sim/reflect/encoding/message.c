#include "sim/reflect/encoding/message.h"

#include "base/context.h"
#include "base/wire.h"
#include "sim/reflect/heap.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"

/// Both directions count memory and depth alike, so whatever is encoded can be decoded.
typedef struct coder {
    tw_heap *heap;
    uint64_t memory;
    int depth;
    bool has_failed;
    tw_buffer *out;
    const uint8_t *next;
    size_t left;
} coder;

static bool require(coder *c, bool condition) {
    c->has_failed |= !condition;
    return !c->has_failed;
}

static bool charge(coder *c, const tw_type *type, uint64_t count) {
    const uint64_t block_overhead = 64;
    c->memory += block_overhead + count * (type->size > 0 ? type->size : 1);
    return require(c, c->memory <= TW_MAX_DECODED_BYTES && c->depth <= TW_MAX_NESTING);
}

static bool is_text(const tw_field *field) {
    return field->is_array && field->type->kind == TW_KIND_CHAR;
}

static uint32_t count_of(const tw_field *field) {
    return field->is_array && field->type->size > 0 ? field->size / field->type->size : 1;
}

// ---- Encoding ----------------------------------------------------------------------------------

static void put_values(coder *c, const tw_type *type, const uint8_t *data, uint32_t count);

static void put_struct(coder *c, const tw_type *type, const uint8_t *data) {
    if (type->field_count == 0)
        tw_wire_put(c->out, 0);
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        uint32_t count = count_of(field);
        if (is_text(field)) {
            count = tw_chars_used((const char *)data + field->offset, count);
            tw_wire_put(c->out, count);
        }
        put_values(c, field->type, data + field->offset, count);
    }
}

static void put_container(coder *c, const tw_type *type, const uint8_t *data) {
    tw_contents contents = tw_heap_contents(c->heap, type, data);
    tw_wire_put(c->out, contents.count);
    if (contents.count == 0)
        return;
    if (type->kind == TW_KIND_GRID)
        tw_wire_put(c->out, contents.width);
    if (type->kind == TW_KIND_ANY)
        tw_wire_put_fixed(c->out, tw_registry_at(contents.type->index_)->id, 8);
    c->depth++;
    if (charge(c, contents.type, contents.count))
        put_values(c, contents.type, contents.data, contents.count);
    c->depth--;
}

static void put_values(coder *c, const tw_type *type, const uint8_t *data, uint32_t count) {
    for (uint32_t i = 0; i < count && !c->has_failed; i++, data += type->size) {
        switch (type->kind) {
        case TW_KIND_BOOL:
        case TW_KIND_UNSIGNED: tw_wire_put(c->out, tw_read_unsigned(data, type->size)); break;
        case TW_KIND_INT:
        case TW_KIND_ENUM: {
            uint64_t bits = (uint64_t)tw_read_int(data, type->size);
            tw_wire_put(c->out, bits >> 63 ? ~(bits << 1) : bits << 1);
            break;
        }
        case TW_KIND_FLOAT:
        case TW_KIND_CHAR:
        case TW_KIND_ID:
            tw_wire_put_fixed(c->out, tw_read_unsigned(data, type->size), type->size);
            break;
        case TW_KIND_ENTITY:
            tw_wire_put(c->out, ((const tw_entity *)data)->index);
            tw_wire_put(c->out, ((const tw_entity *)data)->generation);
            break;
        case TW_KIND_STRUCT: put_struct(c, type, data); break;
        default: put_container(c, type, data);
        }
    }
}

bool tw_encode(tw_value value, tw_buffer *out) {
    coder c = {.heap = tw_thread_heap, .out = out};
    if (!value.type || value.type->index_ == 0 || !charge(&c, value.type, 1))
        return false;
    const void *data = value.data ? value.data : value.type->defaults;
    size_t start = out->size;
    tw_wire_put_fixed(c.out, tw_registry_at(value.type->index_)->id, 8);
    put_values(&c, value.type, data ? data : tw_scratch_bytes(1, value.type->size + 1), 1);
    if (c.has_failed)
        out->size = start;
    return !c.has_failed;
}

// ---- Decoding ----------------------------------------------------------------------------------
//
// After a failure every read gives zero. Values are decoded into zeroed memory.

static uint64_t take_fixed(coder *c, uint32_t size) {
    if (!require(c, c->left >= size))
        return 0;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; i++)
        bits |= (uint64_t)*c->next++ << 8 * i;
    c->left -= size;
    return bits;
}

static uint64_t take_number(coder *c, uint64_t most) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint64_t byte = take_fixed(c, 1);
        // A needless last byte is refused too, so that a value has only one encoding.
        if (!require(c, (shift < 63 || byte <= 1) && (shift == 0 || byte != 0)))
            return 0;
        number |= (byte & 127) << shift;
        if (byte < 128)
            return require(c, number <= most) ? number : 0;
    }
}

static const tw_type *take_type(coder *c) {
    uint64_t id = take_fixed(c, 8);
    for (uint32_t i = 1; i < tw_registry_count(); i++)
        if (tw_registry_at(i)->id == id)
            return tw_registry_at(i)->type;
    return NULL;
}

static uint64_t all_bits_of(const tw_type *type) {
    return type->size < 8 ? ((uint64_t)1 << 8 * type->size) - 1 : UINT64_MAX;
}

static void take_values(coder *c, const tw_type *type, uint8_t *data, uint32_t count);

static void take_struct(coder *c, const tw_type *type, uint8_t *data) {
    if (type->field_count == 0)
        take_number(c, 0);
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        uint8_t *place = data + field->offset;
        uint32_t count = is_text(field) ? (uint32_t)take_number(c, field->size) : count_of(field);
        take_values(c, field->type, place, count);
        require(c, !is_text(field) || tw_chars_used((const char *)place, count) == count);
    }
}

static bool keys_rise(const coder *c, const tw_type *entry, const uint8_t *data, uint32_t count) {
    for (uint32_t i = 1; i < count; i++, data += entry->size)
        if (tw_compare_values(c->heap, entry->fields[0].type, data, data + entry->size) >= 0)
            return false;
    return true;
}

static void take_container(coder *c, const tw_type *type, tw_block_ *handle) {
    uint32_t count = (uint32_t)take_number(c, type->kind == TW_KIND_ANY ? 1 : UINT32_MAX);
    if (count == 0)
        return;
    uint32_t width = type->kind == TW_KIND_GRID ? (uint32_t)take_number(c, count) : 0;
    require(c, type->kind != TW_KIND_GRID || (width > 0 && count % width == 0));
    const tw_type *element = type->kind == TW_KIND_ANY ? take_type(c) : type->element;
    c->depth++;
    // Every element takes a byte at least, so a false count is caught before it costs memory.
    if (!element || count > c->left || !charge(c, element, count)) {
        c->has_failed = true;
        return;
    }
    *handle = tw_heap_make(c->heap, element);
    tw_block *block = &c->heap->blocks.items[handle->index];
    tw_heap_reserve(c->heap, block, count);
    block->count = count;
    block->width = width;
    uint8_t *data = memset(block->data, 0, (size_t)count * element->size + 1);
    take_values(c, element, data, count);
    if (type->kind == TW_KIND_MAP && !c->has_failed)
        require(c, keys_rise(c, element, data, count));
    c->depth--;
}

static void take_values(coder *c, const tw_type *type, uint8_t *data, uint32_t count) {
    for (uint32_t i = 0; i < count && !c->has_failed; i++, data += type->size) {
        switch (type->kind) {
        case TW_KIND_BOOL: tw_write_bits(data, type->size, take_number(c, 1)); break;
        case TW_KIND_UNSIGNED:
            tw_write_bits(data, type->size, take_number(c, all_bits_of(type)));
            break;
        case TW_KIND_INT:
        case TW_KIND_ENUM: {
            uint64_t zigzag = take_number(c, all_bits_of(type));
            tw_write_bits(data, type->size, zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
            break;
        }
        case TW_KIND_FLOAT:
        case TW_KIND_CHAR:
        case TW_KIND_ID: tw_write_bits(data, type->size, take_fixed(c, type->size)); break;
        case TW_KIND_ENTITY:
            ((tw_entity *)data)->index = (uint32_t)take_number(c, UINT32_MAX);
            ((tw_entity *)data)->generation = (uint32_t)take_number(c, UINT32_MAX);
            break;
        case TW_KIND_STRUCT: take_struct(c, type, data); break;
        default: take_container(c, type, (tw_block_ *)data);
        }
    }
}

tw_value tw_decode(const uint8_t *bytes, size_t size) {
    coder c = {.heap = tw_thread_heap, .next = bytes, .left = size};
    const tw_type *type = take_type(&c);
    if (!type || !charge(&c, type, 1))
        return (tw_value){0};
    uint8_t *data = tw_scratch_bytes(1, type->size + 1);
    take_values(&c, type, data, 1);
    return require(&c, c.left == 0) ? (tw_value){type, data} : (tw_value){0};
}
