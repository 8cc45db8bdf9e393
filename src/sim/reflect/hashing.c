// Hashing values through their descriptions, for the game's hash. It goes through an array of
// structs one field at a time, so that it looks at each field's kind only once. Each number becomes
// the same 32-bit words on every machine. Replays store these hashes, so the words and their order
// are fixed.
#include "sim/reflect/engine_types.h"
#include "sim/reflect/values.h"

enum {
    SHORT_ARRAY_BYTES = 256
};

/// The same field of many values.
typedef struct strip {
    const uint8_t *first;
    uint32_t stride, count;
} strip;

static const void *item(strip items, uint32_t index) {
    return items.first + (size_t)index * items.stride;
}

// ---- Numbers -----------------------------------------------------------------------------------

static uint32_t word_at(const void *data) {
    uint32_t word;
    memcpy(&word, data, sizeof word);
    return word;
}

/// A float whose bits, without its sign, are above these is a NaN.
#define INFINITY_BITS (0xff << 23)

/// All NaNs hash alike, since processors differ in which they produce.
static uint32_t canonical_float(uint32_t bits) {
    return (bits & INT32_MAX) > INFINITY_BITS ? UINT32_MAX : bits;
}

/// Most of the state goes through here, so it takes four words at a time.
static void read_whole_words(uint32_t *restrict words, bool are_floats, strip items) {
    typedef int32_t four __attribute__((vector_size(16)));
    const int32_t most = are_floats ? INFINITY_BITS : INT32_MAX;
    const size_t stride = items.stride;
    size_t i = 0;
    for (; i + 4 <= items.count; i += 4) {
        const uint8_t *at = items.first + i * stride;
        four bits = {(int32_t)word_at(at), (int32_t)word_at(at + stride),
                     (int32_t)word_at(at + 2 * stride), (int32_t)word_at(at + 3 * stride)};
        bits |= (bits & INT32_MAX) > most;
        memcpy(words + i, &bits, sizeof bits);
    }
    for (size_t left = items.count % 4; left > 0; left--, i++) {
        uint32_t bits = word_at(items.first + i * stride);
        words[i] = are_floats ? canonical_float(bits) : bits;
    }
}

/// A number of up to 32 bits makes one word.
static void read_words(uint32_t *restrict words, const tw_type *type, strip items) {
#define READ_EACH(T)                           \
    for (uint32_t i = 0; i < items.count; i++) \
    words[i] = (uint32_t) * (const T *)item(items, i)

    // The size in bytes, which is negated for an integer with a sign.
    switch (type->kind == TW_KIND_INT ? -(int)type->size : (int)type->size) {
    case -1: READ_EACH(int8_t); break;
    case 1: READ_EACH(uint8_t); break;
    case -2: READ_EACH(int16_t); break;
    case 2: READ_EACH(uint16_t); break;
    default: read_whole_words(words, type->kind == TW_KIND_FLOAT, items);
    }
}

static void hash_words(tw_hasher *hasher, const tw_type *type, strip items) {
    while (items.count > 0) {
        if (hasher->count == TW_COUNT(hasher->words))
            tw_hasher_flush(hasher);
        uint32_t room = (uint32_t)TW_COUNT(hasher->words) - hasher->count;
        uint32_t count = items.count < room ? items.count : room;
        read_words(hasher->words + hasher->count, type, (strip){items.first, items.stride, count});
        hasher->count += count;
        items.count -= count;
        if (items.count > 0)
            items.first += (size_t)count * items.stride;
    }
}

/// A number that fits in 32 bits hashes as if it had only those, since `long` differs in width.
static void hash_wide_integers(tw_hasher *hasher, bool is_signed, strip items) {
    for (uint32_t i = 0; i < items.count; i++) {
        uint64_t bits;
        memcpy(&bits, item(items, i), sizeof bits);
        tw_hasher_add32(hasher, (uint32_t)bits);
        if ((bits + (is_signed ? 1U << 31 : 0)) >> 32 != 0)
            tw_hasher_add64(hasher, (bits >> 32) | (uint64_t)i << 32);
    }
}

static void hash_added_ints(tw_hasher *hasher, strip items) {
    for (uint32_t i = 0; i < items.count; i++)
        if (word_at(item(items, i)) != 0)
            tw_hasher_add64(hasher, word_at(item(items, i)) | (uint64_t)i << 32);
}

static void hash_doubles(tw_hasher *hasher, strip items) {
    for (uint32_t i = 0; i < items.count; i++) {
        uint64_t bits;
        memcpy(&bits, item(items, i), sizeof bits);
        tw_hasher_add64(hasher, bits << 1 > (uint64_t)0x7ff << 53 ? UINT64_MAX : bits);
    }
}

// ---- Arrays ------------------------------------------------------------------------------------

static inline bool is_all_zeros(const uint8_t *bytes, size_t size) {
    static const uint8_t zeros[256];
    if (size <= 32 && size % 4 == 0) {
        uint32_t any = 0;
        for (size_t at = 0; at < size; at += 4)
            any |= word_at(bytes + at);
        return any == 0;
    }
    for (; size > sizeof zeros; size -= sizeof zeros, bytes += sizeof zeros)
        if (memcmp(bytes, zeros, sizeof zeros) != 0)
            return false;
    return memcmp(bytes, zeros, size) == 0;
}

static uint32_t count_used(const tw_hasher *hasher, const tw_field *field, const uint8_t *array);

/// Whether all that the hash sees of a value is zero, whatever its padding holds.
static bool is_blank(const tw_hasher *hasher, const tw_type *type, const uint8_t *value) {
    if (type->is_cosmetic && hasher->scope != TW_HASH_ALL)
        return true;
    if (type->kind >= TW_KIND_LIST)
        return tw_heap_contents(hasher->heap, type, value).count == 0;
    if (type->kind != TW_KIND_STRUCT)
        return is_all_zeros(value, type->size);
    for (int i = 0; i < type->field_count; i++)
        if (count_used(hasher, &type->fields[i], value + type->fields[i].offset) > 0)
            return false;
    return true;
}

/// How many items come before the blank ones that end a field. Most fixed arrays are nearly empty.
static uint32_t count_used(const tw_hasher *hasher, const tw_field *field, const uint8_t *array) {
    if (field->is_array && field->type->kind == TW_KIND_CHAR)
        return tw_chars_used((const char *)array, field->size);
    if (!field->is_array)
        return !is_blank(hasher, field->type, array);
    size_t size = field->type->size;
    uint32_t count = tw_array_length(field);
    while (count > 0 && is_all_zeros(array + count / 2 * size, (count - count / 2) * size))
        count /= 2;
    while (count > 0 && is_blank(hasher, field->type, array + (count - 1) * size))
        count--;
    return count;
}

static void hash_array(tw_hasher *hasher, const tw_field *field, const uint8_t *array) {
    uint32_t count = count_used(hasher, field, array);
    tw_hasher_add32(hasher, count);
    if (count > 0 && field->type->kind == TW_KIND_CHAR)
        tw_hasher_add64(hasher, tw_hash_bytes(array, count, 0));
    else
        tw_hash_values(hasher, field->type, array, count);
}

/// Whether a type is a struct of floats alone, which are described in their order, as a vector is.
static bool is_tuple(const tw_type *type) {
    if (type->kind != TW_KIND_STRUCT || type->is_cosmetic || type->size == 0 ||
        type->size != (uint32_t)type->field_count * sizeof(float))
        return false;
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        if (field->type->kind != TW_KIND_FLOAT || field->is_array ||
            field->offset != (uint32_t)i * sizeof(float))
            return false;
    }
    return true;
}

static bool is_word(const tw_type *type) {
    return type->size == 4 && type->kind < TW_KIND_STRUCT && type != TW_TYPE(tw_added_int);
}

/// Gives the words of `hash_array`, for short arrays of words or tuples. Physics has many.
static void hash_short_arrays(tw_hasher *hasher, const tw_field *field, strip arrays) {
    const uint32_t size = field->type->size;
    const bool are_floats =
        field->type->kind == TW_KIND_FLOAT || field->type->kind == TW_KIND_STRUCT;
    for (uint32_t i = 0; i < arrays.count; i++) {
        const uint8_t *array = item(arrays, i);
        uint32_t end = field->size;
        while (end >= 32 && is_all_zeros(array + end - 32, 32))
            end -= 32;
        while (end > 0 && word_at(array + end - 4) == 0)
            end -= 4;
        uint32_t count = size == 4 || end == 0 ? end / 4 : (end - 1) / size + 1;
        tw_hasher_add32(hasher, count);
        for (uint32_t first = 0; count > 0 && first < size; first += 4) {
            for (uint32_t at = first; at < count * size; at += size) {
                uint32_t bits = word_at(array + at);
                tw_hasher_add32(hasher, are_floats ? canonical_float(bits) : bits);
            }
        }
    }
}

static void hash_container(tw_hasher *hasher, const tw_type *type, const void *container) {
    tw_contents contents = tw_heap_contents(hasher->heap, type, container);
    tw_hasher_add32(hasher, contents.count);
    if (contents.count == 0 || hasher->depth == TW_MAX_NESTING)
        return;
    tw_hasher_add32(hasher, contents.width);
    if (type->kind == TW_KIND_ANY)
        tw_hasher_add64(hasher, tw_registry_at(contents.type->index_)->id);

    hasher->depth++;
    // Bytes are the same in any byte order, and grids of them can be large.
    if (contents.type->size == 1 && contents.type->kind != TW_KIND_STRUCT)
        tw_hasher_add64(hasher, tw_hash_bytes(contents.data, contents.count, 0));
    else
        tw_hash_values(hasher, contents.type, contents.data, contents.count);
    hasher->depth--;
}

// ---- Any type ----------------------------------------------------------------------------------

static void hash_strip(tw_hasher *hasher, const tw_type *type, strip items);

static void hash_field(tw_hasher *hasher, const tw_field *field, strip owners) {
    strip items = {owners.first + field->offset, owners.stride, owners.count};
    if (!field->is_array)
        hash_strip(hasher, field->type, items);
    else if (field->size <= SHORT_ARRAY_BYTES && (is_word(field->type) || is_tuple(field->type)))
        hash_short_arrays(hasher, field, items);
    else if (!field->type->is_cosmetic || hasher->scope == TW_HASH_ALL)
        for (uint32_t i = 0; i < items.count; i++)
            hash_array(hasher, field, item(items, i));
}

/// Gives the words of a strip of one, without setting up a loop for each number.
static void hash_one_struct(tw_hasher *hasher, const tw_type *type, const uint8_t *value) {
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        const tw_type *inner = field->type;
        bool is_one_word = is_word(inner) && !field->is_array;
        if (is_one_word && inner->kind == TW_KIND_FLOAT)
            tw_hasher_add32(hasher, canonical_float(word_at(value + field->offset)));
        else if (is_one_word)
            tw_hasher_add32(hasher, word_at(value + field->offset));
        else if (inner->kind == TW_KIND_STRUCT && !field->is_array && !inner->is_cosmetic)
            hash_one_struct(hasher, inner, value + field->offset);
        else
            hash_field(hasher, field, (strip){value, 0, 1});
    }
}

/// Gives the words of a longer strip, with a short cut for fields of one word.
static void hash_structs(tw_hasher *hasher, const tw_type *type, strip owners) {
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        const tw_type *inner = field->type;
        strip items = {owners.first + field->offset, owners.stride, owners.count};
        if (inner->kind == TW_KIND_STRUCT && !field->is_array && !inner->is_cosmetic) {
            hash_structs(hasher, inner, items);
        } else if (is_word(inner) && !field->is_array &&
                   items.count <= TW_COUNT(hasher->words) - hasher->count) {
            read_whole_words(hasher->words + hasher->count, inner->kind == TW_KIND_FLOAT, items);
            hasher->count += items.count;
        } else {
            hash_field(hasher, field, owners);
        }
    }
}

static void hash_strip(tw_hasher *hasher, const tw_type *type, strip items) {
    if (type->is_cosmetic && hasher->scope != TW_HASH_ALL)
        return;
    if (type->kind >= TW_KIND_LIST) {
        for (uint32_t i = 0; i < items.count; i++)
            hash_container(hasher, type, item(items, i));
    } else if (type->kind == TW_KIND_STRUCT && items.count == 1) {
        hash_one_struct(hasher, type, items.first);
    } else if (type->kind == TW_KIND_STRUCT) {
        hash_structs(hasher, type, items);
    } else if (type->kind == TW_KIND_ENTITY) {
        hash_words(hasher, TW_TYPE(uint32_t), items);
        items.first += offsetof(tw_entity, generation);
        hash_words(hasher, TW_TYPE(uint32_t), items);
    } else if (type == TW_TYPE(tw_added_int)) {
        hash_added_ints(hasher, items);
    } else if (type->size <= 4) {
        hash_words(hasher, type, items);
    } else if (type->kind == TW_KIND_ID) {
        for (uint32_t i = 0; i < items.count; i++)
            tw_hasher_add64(hasher, *(const uint64_t *)item(items, i));
    } else if (type->kind == TW_KIND_FLOAT) {
        hash_doubles(hasher, items);
    } else {
        hash_wide_integers(hasher, type->kind == TW_KIND_INT, items);
    }
}

void tw_hash_values(tw_hasher *hasher, const tw_type *type, const void *values, uint32_t count) {
    if (count > 0)
        hash_strip(hasher, type, (strip){values, type->size, count});
}

uint64_t tw_hasher_flush(tw_hasher *hasher) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (uint32_t i = 0; i < hasher->count; i++)
        hasher->words[i] = __builtin_bswap32(hasher->words[i]);
#endif
    hasher->hash = tw_hash_bytes(hasher->words, hasher->count * sizeof(uint32_t), hasher->hash);
    hasher->count = 0;
    return hasher->hash;
}
