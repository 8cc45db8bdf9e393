/// A game's constants, such as its weapons and enemies. They are declared by name, may hold
/// pointers and functions, and stay outside the state, which refers to them by id.
///
///     typedef struct { const char *label; int damage; } Weapon;
///     TW_DEFINITION(Weapon);
///     TW_DEFINE(Weapon, laser, .label = "Laser", .damage = 3);
///
///     typedef struct { WeaponId weapon; } Gun;
///     TW_COMPONENT(Gun, (WeaponId, weapon));
///
///     gun->weapon = Weapon_id("laser");
///     enemy->health -= Weapon_of(gun->weapon)->damage;
#pragma once

#include <tickwork/ecs/describe.h>

TW_BEGIN_C

/// Makes the struct `T` a kind of definition. This defines and describes the id type `TId`, and:
///
///     TId      T_id(name)     an unknown name is logged once, and gives the zero id
///     const T *T_of(id)       never NULL: an id that names no T is logged once, and gives zeros
///     int      T_count()
///     TId      T_at(index)    in the order of their names
#define TW_DEFINITION(T)                                                                   \
    typedef struct T##Id {                                                                 \
        uint64_t hash;                                                                     \
    } T##Id;                                                                               \
    TW_DEFINE_(static, T##Id, .kind = TW_KIND_ID, .size = 8, .alignment = _Alignof(T##Id), \
               .definition_kind_ = #T);                                                    \
    TW_INLINE_ T##Id T##_id(const char *name) {                                            \
        return (T##Id){tw_definition_id(#T, name)};                                        \
    }                                                                                      \
    TW_INLINE_ const T *T##_of(T##Id id) {                                                 \
        static const T none;                                                               \
        return (const T *)tw_definition_or(#T, id.hash, &none);                            \
    }                                                                                      \
    TW_INLINE_ int T##_count(void) {                                                       \
        return tw_definition_count(#T);                                                    \
    }                                                                                      \
    TW_INLINE_ T##Id T##_at(int index) {                                                   \
        return (T##Id){tw_definition_at(#T, index)};                                       \
    }                                                                                      \
    struct tw_semicolon_

/// Defines the `T` called `name`, in any file: `T_DEFAULTS`, then the fields given.
#define TW_DEFINE(T, name, ...) TW_NAME_(#T, T, name, TW_DEFAULTS_(T) __VA_ARGS__)

/// Whether any id is the one for `name`, and the name of any id; "" for none.
#define tw_is(id, name) ((id).hash == tw_name_hash(name))
#define tw_name_of(id) tw_hash_to_name((id).hash)

/// Whether two ids are the same, and whether one is none. Ids of different types do not compile.
#define tw_same_id(a, b) ((void)sizeof(1 ? (a) : (b)), (a).hash == (b).hash)
#define tw_is_no_id(id) ((id).hash == 0)

uint64_t tw_name_hash(const char *name);
const char *tw_hash_to_name(uint64_t hash);

// ---- The same, for kinds that are chosen at run time -------------------------------------------

uint64_t tw_definition_id(const char *kind, const char *name);
int tw_definition_count(const char *kind);
uint64_t tw_definition_at(const char *kind, int index);

/// The definition, or NULL. The second logs once if there is none, and returns `stand_in`.
const void *tw_definition_find(const char *kind, uint64_t id);
const void *tw_definition_or(const char *kind, uint64_t id, const void *stand_in);

/// Call it before making a game or starting a thread, and keep the arguments for good.
void tw_definition_register(const char *kind, const char *name, const void *data,
                            const char *place);

#define TW_NAME_(kind, T, name, ...)                                          \
    static const T tw_the_##T##_##name = {__VA_ARGS__};                       \
    TW_BEFORE_MAIN_(tw_name_##T##_##name) {                                   \
        tw_definition_register(kind, #name, &tw_the_##T##_##name, TW_PLACE_); \
    }                                                                         \
    struct tw_semicolon_

TW_END_C
