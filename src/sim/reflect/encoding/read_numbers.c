// Reading a document's numbers, chars and enums into whichever of those a field is today. What does
// not fit becomes the nearest that does, and is noted.
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/values.h"
#include <float.h>
#include <math.h>

/// Holds any integer, with a sign or without.
typedef struct integer {
    bool is_negative;
    uint64_t magnitude;
} integer;

static integer integer_of(int64_t number) {
    return (integer){number < 0, number < 0 ? 0 - (uint64_t)number : (uint64_t)number};
}

// ---- Storing: each returns whether the number is exactly as it was -----------------------------

static bool store_float(tw_destination to, double number) {
    if (to.type->size == sizeof(double)) {
        memcpy(to.data, &number, sizeof number);
        return true;
    }
    bool is_too_large = isfinite(number) && fabs(number) > (double)FLT_MAX;
    float narrow = !is_too_large ? (float)number : number < 0 ? -FLT_MAX : FLT_MAX;
    memcpy(to.data, &narrow, sizeof narrow);
    return (double)narrow == number || isnan(number);
}

static uint64_t largest_magnitude(const tw_type *type, bool is_negative) {
    uint64_t all_bits = UINT64_MAX >> (64 - 8 * type->size);
    switch (type->kind) {
    case TW_KIND_BOOL: return 1;
    case TW_KIND_UNSIGNED: return is_negative ? 0 : all_bits;
    case TW_KIND_INT: return all_bits / 2 + is_negative;
    // The compiler chooses whether a char or an enum has a sign, so either range will do.
    default: return is_negative ? all_bits / 2 + 1 : all_bits;
    }
}

static bool store_integer(tw_destination to, integer number) {
    if (to.type->kind == TW_KIND_FLOAT) {
        double size = (double)number.magnitude;
        return store_float(to, number.is_negative ? -size : size) && size < 0x1p64 &&
               (uint64_t)size == number.magnitude;
    }
    uint64_t most = largest_magnitude(to.type, number.is_negative);
    uint64_t size = number.magnitude < most ? number.magnitude : most;
    bool is_bool = to.type->kind == TW_KIND_BOOL;
    tw_write_bits(to.data, to.type->size, number.is_negative && !is_bool ? 0 - size : size);
    return size == number.magnitude && !(is_bool && number.is_negative);
}

static bool store_real(tw_destination to, uint64_t bits, uint32_t size) {
    if (to.type->kind == TW_KIND_FLOAT && to.type->size == size) {
        tw_write_bits(to.data, size, bits);
        return true;
    }
    float narrow;
    double number;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&number, &bits, sizeof number);
    number = size == sizeof narrow ? (double)narrow : number;
    if (to.type->kind == TW_KIND_FLOAT)
        return store_float(to, number);
    if (isnan(number))
        return false;
    double rounded = round(fabs(number));
    bool is_in_range = rounded < 0x1p64;
    return store_integer(to, (integer){number < 0, is_in_range ? (uint64_t)rounded : UINT64_MAX}) &&
           is_in_range && rounded == fabs(number);
}

// ---- Enums -------------------------------------------------------------------------------------

/// Whether at most one bit is set.
static bool is_flag(int value) {
    return ((uint32_t)value & ((uint32_t)value - 1)) == 0;
}

static void match_values(tw_saved_type *saved, const tw_type *type) {
    saved->matched_to = type;
    for (uint32_t i = 0; i < saved->value_count; i++) {
        tw_saved_value *value = &saved->values[i];
        value->target = NULL;
        for (int j = 0; j < type->value_count && !value->target; j++)
            if (strcmp(type->values[j].name, value->name) == 0)
                value->target = &type->values[j];
    }
}

/// Whether `number` adds up single bits that have names, and that are still single bits.
static bool is_sum_of_flags(const tw_saved_type *saved, int64_t number) {
    uint32_t named_bits = 0, used_bits = (uint32_t)number;
    for (uint32_t i = 0; i < saved->value_count; i++) {
        const tw_saved_value *value = &saved->values[i];
        bool is_one_bit = is_flag(value->value);
        // A name for a sum, such as ALL, is fine; but 0, 1, 2, 3 is more likely a plain count.
        if ((i >= 3 && value->value == (int)i) ||
            (is_one_bit && value->target && !is_flag(value->target->value)))
            return false;
        named_bits |= is_one_bit ? (uint32_t)value->value : 0;
        used_bits |= (uint32_t)value->value;
    }
    return used_bits == named_bits;
}

/// The sum of the same flags today.
static int follow_flags(tw_document_reader *reader, const tw_saved_type *saved, uint32_t bits) {
    int sum = 0;
    for (uint32_t i = 0; i < saved->value_count; i++) {
        const tw_saved_value *value = &saved->values[i];
        if (!is_flag(value->value) || !((uint32_t)value->value & bits))
            continue;
        if (value->target)
            sum |= value->target->value;
        else
            tw_note_gone(reader, saved, value->name);
    }
    return sum;
}

/// For a number that had no name: whether the enum's values have changed, or it has a name today.
static bool may_mean_another_thing(const tw_saved_type *saved, int64_t number) {
    for (uint32_t i = 0; i < saved->value_count; i++)
        if (!saved->values[i].target || saved->values[i].target->value != saved->values[i].value)
            return true;
    return tw_enum_name(saved->matched_to, number) != NULL;
}

/// Changes `number` to that of its name in `type`. False if there is no such name.
static bool follow_name(tw_document_reader *reader, tw_saved_type *saved, const tw_type *type,
                        int64_t *number) {
    if (saved->matched_to != type)
        match_values(saved, type);
    const char *name = NULL;
    for (uint32_t i = 0; i < saved->value_count; i++) {
        const tw_saved_value *value = &saved->values[i];
        if (value->value == *number && value->target) {
            *number = value->target->value;
            return true;
        }
        name = value->value == *number ? value->name : name;
    }
    if (name) {
        tw_note_gone(reader, saved, name);
        return false;
    }
    if (!may_mean_another_thing(saved, *number))
        return true;
    if (is_sum_of_flags(saved, *number))
        *number = follow_flags(reader, saved, (uint32_t)*number);
    else
        tw_note_mismatch(reader, "keeps a number that had no name, and may mean another thing");
    return true;
}

// ---- Any number --------------------------------------------------------------------------------

bool tw_take_number(tw_document_reader *reader, tw_saved_type *saved, tw_destination to) {
    tw_wire *in = &reader->in;
    bool is_exact = true;
    if (saved->kind == TW_KIND_FLOAT) {
        uint64_t bits = tw_wire_take_fixed(in, saved->size);
        is_exact = !to.type || store_real(to, bits, saved->size);
    } else if (saved->kind == TW_KIND_CHAR) {
        int64_t byte = (int64_t)tw_wire_take_fixed(in, 1);
        bool has_sign = to.type && (to.type->kind == TW_KIND_INT || to.type->kind == TW_KIND_FLOAT);
        is_exact =
            !to.type || store_integer(to, integer_of(has_sign && byte > 127 ? byte - 256 : byte));
    } else if (saved->kind == TW_KIND_BOOL || saved->kind == TW_KIND_UNSIGNED) {
        uint64_t number = tw_wire_take(in, UINT64_MAX);
        is_exact = !to.type || store_integer(to, (integer){false, number});
    } else {
        int64_t number = tw_wire_take_signed(in);
        if (saved->kind == TW_KIND_ENUM && to.type && to.type->kind == TW_KIND_ENUM &&
            !follow_name(reader, saved, to.type, &number))
            return false;
        is_exact = !to.type || store_integer(to, integer_of(number));
    }
    if (!is_exact)
        tw_note_mismatch(reader, "is changed to the nearest number that fits");
    return true;
}
