/// Describing a type lists its fields, which is all that the engine needs to snapshot, hash,
/// compare and dump it. Descriptions stand at file scope, and may stand in a header.
///
///     typedef struct { float speed; int lives; Stats stats; } Player;
///     #define Player_DEFAULTS (.speed = 120, .lives = 3)
///     TW_COMPONENT(Player, speed, lives, (Stats, stats));
///
/// A field is a bool, char, number, tw_vec2, tw_rect, tw_cell, tw_cell_rect, tw_color, tw_random,
/// tw_noise, tw_entity, tw_string, tw_any or engine id, or an array of one of those. Any other
/// described type, such as an enum, is written `(Type, field)`. A pointer does not compile. A type
/// has at most 32 fields, and if one is left off the list no game starts.
///
/// A char array is shown as text, but all of its bytes are state, even those after a zero.
///
/// Defaults are optional: define `T_DEFAULTS`, in parentheses, before the description.
#pragma once

#include <tickwork/ecs/type.h>

TW_BEGIN_C

/// Data that an entity can have.
#define TW_COMPONENT(T, ...) TW_DESCRIBE_(static, T, (.is_component = true), __VA_ARGS__)

/// A component for looks alone. It rewinds, but stays out of the hash that replays verify, so
/// retouching it breaks no recording. Rules must not read it.
#define TW_COSMETIC(T, ...) \
    TW_DESCRIBE_(static, T, (.is_component = true, .is_cosmetic = true), __VA_ARGS__)

/// A component with no data. This also defines the type `T`.
#define TW_TAG(T)    \
    TW_TAG_TYPE_(T); \
    TW_DEFINE_(static, T, .kind = TW_KIND_STRUCT, .alignment = 1, .is_component = true)

/// A struct to nest in others, and one to send with `tw_emit`.
#define TW_STRUCT(T, ...) TW_DESCRIBE_(static, T, (.is_component = false), __VA_ARGS__)
#define TW_EVENT(T, ...) TW_STRUCT(T, __VA_ARGS__)

/// An enum and up to 32 values, which saves and dumps hold by name: `TW_ENUM(Mood, CALM, ANGRY);`
/// A field of an enum whose numbers never change needs none, if it is listed as `(unsigned,
/// field)`, or with a value below zero as `(int, field)`.
#define TW_ENUM(T, ...) TW_DESCRIBE_ENUM_(static, T, __VA_ARGS__)

/// Gives a component its `tw_hooks`, in any one file:
///
///     TW_HOOKS(Enemy, .removing = explode, .needs = {TW_TYPE(tw_transform)});
#define TW_HOOKS(T, ...)                                     \
    TW_BEFORE_MAIN_(tw_hook_##T) {                           \
        static const tw_hooks hooks = {__VA_ARGS__};         \
        tw_hooks_register_(&tw_type_##T, &hooks, TW_PLACE_); \
    }                                                        \
    struct tw_semicolon_

/// A `tw_value` of type `T`: its defaults, then the fields given. It lasts until the end of the
/// enclosing block. `TW(tw_transform, .position = {160, 90})`, or just `TW(Enemy)`. Fields may go
/// unnamed, as in `TW(tw_name, "hero")`, for a type with no defaults; for others that is an error.
#define TW(...) TW_JOIN_(TW_VALUE_, TW_IS_ALONE_(__VA_ARGS__))(__VA_ARGS__)

/// Several of those, as a `const tw_value *` that ends with a NULL type.
#define TW_VALUES(...) ((const tw_value[]){__VA_ARGS__, {NULL, NULL}})

/// A `TW` value as a plain `T`, for a variable or a nested field. Give at least one field.
#define TW_MAKE(T, ...) TW_JOIN_(TW_MAKE_, TW_IS_WRAPPED_(T##_DEFAULTS))(T, __VA_ARGS__)

/// A `tw_value` that points at an existing `T`.
#define TW_FROM(T, pointer) ((tw_value){TW_TYPE(T), 1 ? (pointer) : (const T *)0})

/// The description of `T`, as a `const tw_type *`.
#define TW_TYPE(T) ((const TW_TYPE_NAME_(T) *)&tw_type_##T) // T needs a TW_COMPONENT or the like.

// ---- Plumbing ----------------------------------------------------------------------------------

/// Declares a type that one of the engine's source files describes.
#define TW_DECLARE_(T) TW_NOTE_DEFAULTS_1(T) extern tw_type tw_type_##T

// Once `T_DEFAULTS` is defined, `TW_TYPE` needs a name that only a description which saw it
// declares.
#define TW_TYPE_NAME_(T) TW_JOIN_(TW_TYPE_NAME_, TW_IS_WRAPPED_(T##_DEFAULTS))(T)
#define TW_TYPE_NAME_0(T) tw_type
#define TW_TYPE_NAME_1(T) T##_DEFAULTS_must_be_above_its_description
#define TW_NOTE_DEFAULTS_(T) TW_JOIN_(TW_NOTE_DEFAULTS_, TW_IS_WRAPPED_(T##_DEFAULTS))(T)
#define TW_NOTE_DEFAULTS_0(T)
#define TW_NOTE_DEFAULTS_1(T) typedef tw_type TW_TYPE_NAME_1(T);

#define TW_PLACE_ __FILE__ ":" TW_STRING_(__LINE__)
#define TW_VALUE_1(T) ((tw_value){TW_TYPE(T), NULL})
#define TW_VALUE_0(T, ...) ((tw_value){TW_TYPE(T), &TW_MAKE(T, __VA_ARGS__)})
#define TW_TAG_TYPE_(T) \
    typedef struct T {  \
        char unused_;   \
    } T

#define TW_DEFAULTS_(T) TW_JOIN_(TW_DEFAULTS_, TW_IS_WRAPPED_(T##_DEFAULTS))(T##_DEFAULTS)
#define TW_DEFAULTS_0(none)
#define TW_DEFAULTS_1(fields) TW_UNWRAP_ fields,
#define TW_DEFAULT_VALUE_0(T) NULL
#define TW_DEFAULT_VALUE_1(T) (&(const T){TW_DEFAULTS_(T)})

// C would give an unnamed value to whichever field follows the last default. The preprocessor
// cannot see a full stop, but both compilers can read one in a string; `__extension__` lets them.
// clang-format off
#define TW_MAKE_0(T, ...) ((T){__VA_ARGS__})
#define TW_MAKE_1(T, ...) \
    _Generic(__extension__ sizeof(struct { TW_CHECK_NAMED_(T, __VA_ARGS__); char unused; }), \
             default: (T){TW_DEFAULTS_(T) __VA_ARGS__})
#define TW_CHECK_NAMED_(T, ...) \
    _Static_assert(!__builtin_strncmp(TW_STRING_(TW_FIRST_(__VA_ARGS__)) ".", ".", 1), \
                   #T " has defaults, so its fields must be named, as in .field = value")
#define TW_CHECK_DEFAULTS_(T) \
    _Static_assert(TW_IS_WRAPPED_(T##_DEFAULTS) || \
                   sizeof(TW_STRING_(T##_DEFAULTS)) == sizeof(#T "_DEFAULTS"), \
                   #T "_DEFAULTS must be in parentheses: (.field = value, .other = value)");
// clang-format on

// Defines `tw_type.show_fields_`, which tells a field that is left off the list from padding.
// clang-format off
#if defined(__clang__)
// A value with no designator goes to whichever field comes next. So a 1 is put after each listed
// field, and then those are cleared again.
#define TW_MARK_NEXT_(T, n, field) .value.TW_FIELD_NAME_(field) = {0}, 1,
#define TW_UNMARK_(T, n, field) .value.TW_FIELD_NAME_(field) = {0},
#define TW_FIELD_SHOWER_(T, ...) \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Weverything\"") \
    static const void *tw_show_fields_##T(void *ones) { \
        static struct { T value; char next; } marked = { \
            TW_MAP_(TW_MARK_NEXT_, T, __VA_ARGS__) TW_MAP_(TW_UNMARK_, T, __VA_ARGS__) .next = 0}; \
        return (void)ones, &marked; \
    } \
    _Pragma("clang diagnostic pop")
#elif __GNUC__ >= 11
// Outside a union, GCC 12 clears the wrong bytes around a long array. Inside one it spends an
// instruction on each element's padding, unless another member covers the array.
#define TW_IF_LONG_(T, field, size) (sizeof TW_MEMBER_(T, field) > 64 ? (size) : 0)
#define TW_COVER_(T, n, field) TW_CALL_(TW_COVER_NAMED_, T, n, TW_FIELD_NAME_(field))
#define TW_COVER_NAMED_(T, n, field) \
    struct { \
        struct { char : 8; } padding[TW_IF_LONG_(T, field, offsetof(T, field))]; \
        char bytes[TW_IF_LONG_(T, field, sizeof TW_MEMBER_(T, field))]; \
    } cover_##n;
#define TW_FIELD_SHOWER_(T, ...) \
    static const void *tw_show_fields_##T(void *ones) { \
        __extension__ union { T value; TW_MAP_(TW_COVER_, T, __VA_ARGS__) } *covered = ones; \
        __builtin_clear_padding(covered); \
        return ones; \
    }
#else
#define TW_FIELD_SHOWER_(T, ...) \
    static const void *tw_show_fields_##T(void *ones) { return (void)ones, NULL; }
#endif
// clang-format on

#define TW_DEFINE_(linkage, T, ...)                                              \
    TW_NOTE_DEFAULTS_(T)                                                         \
    linkage tw_type tw_type_##T = {.name = #T, .place = TW_PLACE_, __VA_ARGS__}; \
    TW_BEFORE_MAIN_(tw_register_##T) {                                           \
        tw_type_register(&tw_type_##T);                                          \
    }                                                                            \
    struct tw_semicolon_

#define TW_DESCRIBE_(linkage, T, options, ...)                                                  \
    TW_CHECK_DEFAULTS_(T)                                                                       \
    TW_MAP_(TW_CHECK_FIELD_, T, __VA_ARGS__)                                                    \
    TW_FIELD_SHOWER_(T, __VA_ARGS__)                                                            \
    static const tw_field tw_fields_##T[] = {TW_MAP_(TW_FIELD_, T, __VA_ARGS__)};               \
    TW_DEFINE_(linkage, T, .kind = TW_KIND_STRUCT, .size = sizeof(T), .alignment = _Alignof(T), \
               .defaults = TW_JOIN_(TW_DEFAULT_VALUE_, TW_IS_WRAPPED_(T##_DEFAULTS))(T),        \
               .fields = tw_fields_##T, .field_count = TW_COUNT(tw_fields_##T),                 \
               .show_fields_ = tw_show_fields_##T, TW_UNWRAP_ options)

#define TW_ENUM_VALUE_(T, n, value) {#value, value},
#define TW_DESCRIBE_ENUM_(linkage, T, ...)                                                    \
    static const tw_enum_value tw_values_##T[] = {TW_MAP_(TW_ENUM_VALUE_, T, __VA_ARGS__)};   \
    TW_DEFINE_(linkage, T, .kind = TW_KIND_ENUM, .size = sizeof(T), .alignment = _Alignof(T), \
               .values = tw_values_##T, .value_count = TW_COUNT(tw_values_##T))

// The types that a field need not name: each C type, and the suffix of its description.
// clang-format off
#define TW_PLAIN_TYPES_(X) \
    X(bool, boolean) X(char, char) X(signed char, int8_t) X(unsigned char, uint8_t) \
    X(short, int16_t) X(unsigned short, uint16_t) X(int, int) X(unsigned, uint32_t) \
    X(long, long) X(unsigned long, unsigned_long) X(long long, int64_t) \
    X(unsigned long long, uint64_t) X(float, float) X(double, double) X(tw_vec2, tw_vec2) \
    X(tw_rect, tw_rect) X(tw_color, tw_color) X(tw_random, tw_random) X(tw_entity, tw_entity) \
    X(tw_cell, tw_cell) X(tw_cell_rect, tw_cell_rect) X(tw_noise, tw_noise) \
    X(tw_string, tw_string) X(tw_any, tw_any) TW_ID_TYPES_(X)
#define TW_ID_TYPES_(X) \
    X(tw_image_id, tw_image_id) X(tw_shader_id, tw_shader_id) X(tw_font_id, tw_font_id) \
    X(tw_sound_id, tw_sound_id) X(tw_state_id, tw_state_id) X(tw_scene_id, tw_scene_id) \
    X(tw_prefab_id, tw_prefab_id) X(tw_callback_id, tw_callback_id) \
    X(tw_sheet_id, tw_sheet_id) X(tw_tilemap_id, tw_tilemap_id)
#define tw_type_bool tw_type_boolean
#define tw_type__Bool tw_type_boolean
#define tw_type_int32_t tw_type_int
#define tw_type_unsigned tw_type_uint32_t
#define TW_DECLARE_PLAIN_(C, suffix) TW_DECLARE_(suffix);
TW_PLAIN_TYPES_(TW_DECLARE_PLAIN_)

// A field is told by the type of its address, where an array has not yet decayed to a pointer.
#define TW_CASE_TYPE_(C, suffix) C *: &tw_type_##suffix, C (*)[]: &tw_type_##suffix,
#define TW_CASE_SHAPE_(C, suffix) C *: 1, C (*)[]: 2,
#define TW_MEMBER_(T, field) (((T *)0)->field)
#define TW_PLAIN_TYPE_(T, field) \
    _Generic(&TW_MEMBER_(T, field), TW_PLAIN_TYPES_(TW_CASE_TYPE_) default: NULL)
#define TW_PLAIN_SHAPE_(T, field) \
    _Generic(&TW_MEMBER_(T, field), TW_PLAIN_TYPES_(TW_CASE_SHAPE_) default: 0)
#define TW_SHAPE_AS_(T, F, field, otherwise) \
    _Generic(&TW_MEMBER_(T, field), TW_CASE_SHAPE_(F, ~) default: otherwise)
#ifdef _MSC_VER
// clang-cl makes every enum an int, and `(unsigned, field)` must still take one.
#define TW_TYPED_SHAPE_(T, F, field) TW_SHAPE_AS_(T, F, field, \
    __builtin_types_compatible_p(F, unsigned) * TW_SHAPE_AS_(T, int, field, 0))
#else
#define TW_TYPED_SHAPE_(T, F, field) TW_SHAPE_AS_(T, F, field, 0)
#endif

// An enum is compatible with the integer that holds it, but with no other enum that this holds.
enum __attribute__((packed)) tw_as_uint8_ { TW_AS_UINT8_ = UINT8_MAX };
enum __attribute__((packed)) tw_as_int8_ { TW_AS_INT8_ = INT8_MIN };
enum __attribute__((packed)) tw_as_uint16_ { TW_AS_UINT16_ = UINT16_MAX };
enum __attribute__((packed)) tw_as_int16_ { TW_AS_INT16_ = INT16_MIN };
enum tw_as_unsigned_ { TW_AS_UNSIGNED_ = INT32_MAX };
enum tw_as_int_ { TW_AS_INT_ = INT32_MIN };
#define TW_IS_ENUM_AS_(T, field, C, other) \
    (__builtin_types_compatible_p(C, enum other) && \
     TW_TYPED_SHAPE_(T, C, field) > TW_TYPED_SHAPE_(T, enum other, field))
#define TW_IS_ENUM_(T, field) \
    (TW_IS_ENUM_AS_(T, field, uint8_t, tw_as_uint8_) || \
     TW_IS_ENUM_AS_(T, field, int8_t, tw_as_int8_) || \
     TW_IS_ENUM_AS_(T, field, uint16_t, tw_as_uint16_) || \
     TW_IS_ENUM_AS_(T, field, int16_t, tw_as_int16_) || \
     TW_IS_ENUM_AS_(T, field, unsigned, tw_as_unsigned_) || \
     TW_IS_ENUM_AS_(T, field, int, tw_as_int_))
// clang-format on

#define TW_FIELD_NAME_(field) TW_JOIN_(TW_FIELD_NAME_, TW_IS_WRAPPED_(field))(field)
#define TW_FIELD_NAME_0(field) field
#define TW_FIELD_NAME_1(pair) TW_SECOND_ pair

#define TW_FIELD_(T, n, field) TW_JOIN_(TW_FIELD_, TW_IS_WRAPPED_(field))(T, field)
#define TW_FIELD_0(T, field) \
    TW_FIELD_OF_(T, field, TW_PLAIN_TYPE_(T, field), TW_PLAIN_SHAPE_(T, field))
#define TW_FIELD_1(T, pair) TW_CALL_(TW_TYPED_FIELD_, T, TW_UNWRAP_ pair)
#define TW_TYPED_FIELD_(T, F, field) \
    TW_FIELD_OF_(T, field, TW_TYPE(F), TW_TYPED_SHAPE_(T, F, field)) // F needs a TW_STRUCT.
#define TW_FIELD_OF_(T, field, type, shape) \
    {#field, type, offsetof(T, field), sizeof TW_MEMBER_(T, field), (shape) == 2},

#define TW_CHECK_FIELD_(T, n, field) TW_JOIN_(TW_CHECK_FIELD_, TW_IS_WRAPPED_(field))(T, field)
#define TW_CHECK_FIELD_0(T, field)                                                             \
    _Static_assert(TW_PLAIN_SHAPE_(T, field),                                                  \
                   #T "." #field " is a pointer, which state cannot hold, or a struct, which " \
                      "must be listed as (Type, " #field ")");                                 \
    _Static_assert(!TW_IS_ENUM_(T, field),                                                     \
                   #T "." #field " is an enum: write TW_ENUM(Type, EACH, VALUE); "             \
                      "above, and list it as (Type, " #field                                   \
                      "). If its numbers never change, (unsigned, " #field ") will do");
#define TW_CHECK_FIELD_1(T, pair) TW_CALL_(TW_CHECK_TYPED_FIELD_, T, TW_UNWRAP_ pair)
#define TW_CHECK_TYPED_FIELD_(T, F, field)       \
    _Static_assert(TW_TYPED_SHAPE_(T, F, field), \
                   #T "." #field " is not a " #F " or an array of them");

TW_END_C
