/// Visiting every entity that has certain components.
///
///     TW_EACH(world, (tw_transform, at), (const Velocity, velocity), TW_WITHOUT(Frozen))
///         at->position.x += velocity->x * delta;
///
/// The order depends on the state alone, and on nothing cosmetic. `break`, `continue`, `return` and
/// nesting work as in any loop. A body with no calls in it can vectorise, so read `tw_time()`
/// before the loop.
#pragma once

#include <tickwork/ecs/world.h>

TW_BEGIN_C

/// Runs the next statement for each entity that matches up to 16 terms:
///
///     (T, name)             has a T; `T *name` points at it
///     (const T, name)       the same, read-only, which a const world requires
///     (tw_entity, name)     `tw_entity name` is its handle
///     TW_OPTIONAL(T, name)  `T *name` is NULL if it has none
///     TW_WITH(T)            has a T
///     TW_WITHOUT(T)         has no T
///     TW_FLAGGED            is flagged for removal, as of this moment
///     TW_UNFLAGGED          is not; with neither, a query gives both kinds
#define TW_EACH(world, ...) TW_EACH_(TW_JOIN_(tw_each_, __LINE__), world, __VA_ARGS__)

#define TW_OPTIONAL(T, name) (T, name, OPTIONAL)
#define TW_WITH(T) (T, ~, WITH)
#define TW_WITHOUT(T) (T, ~, WITHOUT)
#define TW_FLAGGED (~, true, FLAG)
#define TW_UNFLAGGED (~, false, FLAG)

// ---- In another order --------------------------------------------------------------------------

/// The entities that `TW_EACH` would visit for these terms, to sort or to pick from.
///
///     tw_selection turns = TW_SELECT(world, TW_WITH(Actor), TW_UNFLAGGED);
///     tw_sort_by(world, turns, Actor, speed, TW_DESCENDING);
#define TW_SELECT(world, ...) \
    tw_select(world, TW_TERMS_(__VA_ARGS__), TW_COUNT(TW_TERMS_(__VA_ARGS__)))

typedef enum tw_order {
    TW_ASCENDING,
    TW_DESCENDING,
} tw_order;

/// Sorts by a field that needs no type in a description, such as `position.y`. Equals keep their
/// order, and entities with no `T` go last.
#define tw_sort_by(world, selection, T, field, order)                                            \
    tw_sort_by_field(world, selection, TW_TYPE(T), offsetof(T, field), TW_PLAIN_TYPE_(T, field), \
                     order)

/// The same by a function, which is below zero if `a` goes before `b`.
void tw_sort_selection(const tw_world *world, tw_selection selection,
                       int (*compare)(const tw_world *world, tw_entity a, tw_entity b));

// ---- The same, for types that are chosen at run time -------------------------------------------

enum {
    TW_MAX_TERMS = 16
};

typedef enum tw_match {
    TW_MATCH_REQUIRED,
    TW_MATCH_OPTIONAL,
    TW_MATCH_EXCLUDED,
    TW_MATCH_FLAGGED, ///< These two have no type, and only `tw_select` heeds them.
    TW_MATCH_UNFLAGGED,
} tw_match;

typedef struct tw_term {
    const tw_type *type; ///< A term with none matches everything.
    tw_match match;
    bool only_reads; ///< A promise not to write its column, which can save physics a look.
} tw_term;

/// Gives the matching entities in batches, each as parallel arrays. It needs no clean-up.
///
///     for (tw_query query = tw_query_make(world, terms, 2); tw_query_next(&query);)
typedef struct tw_query {
    int count;                   ///< Entities in this batch.
    const tw_entity *entities;   ///< Their handles.
    void *columns[TW_MAX_TERMS]; ///< An array for each term, or NULL where they lack the type.
    const tw_world *world_;
    const tw_term *terms_;
    int term_count_;
    uint32_t rarest_, next_;
    uint32_t bound_terms_, uneven_terms_, lacking_terms_, word_;
    const struct tw_table *uneven_table_;
    uint64_t matches_, edges_;
} tw_query;

/// `terms` must outlive the query.
tw_query tw_query_make(const tw_world *world, const tw_term *terms, int term_count);

/// Moves to the next batch; false when there is none.
bool tw_query_next(tw_query *query);

tw_selection tw_select(const tw_world *world, const tw_term *terms, int term_count);
void tw_sort_by_field(const tw_world *world, tw_selection selection, const tw_type *component,
                      size_t offset, const tw_type *field, tw_order order);

// ---- Plumbing ----------------------------------------------------------------------------------
//
// C can declare a variable in front of a statement only with `for`, so each variable gets a loop
// that runs once. `q_in` says how far inside we are: every such loop lowers it on its way out, and
// the innermost one does so only if the body did not `break`. The optimiser leaves two plain loops.

// clang-format off
#define TW_EACH_(q, world, ...) \
    for (int TW_ID_(q, in) = 0, TW_ID_(q, broke) = 0; !TW_ID_(q, in); TW_ID_(q, in) = 1) \
    for (tw_query q = tw_query_make(world, TW_TERMS_(__VA_ARGS__), \
                                    TW_COUNT(TW_TERMS_(__VA_ARGS__))); \
         !TW_ID_(q, broke) && tw_query_next(&q) && (TW_ID_(q, in) = 1);) \
    TW_MAP_(TW_PER_BATCH_, (q, world), __VA_ARGS__) \
    for (int TW_ID_(q, row) = 0, TW_ID_(q, count) = q.count; \
         (!TW_ID_(q, broke) && TW_ID_(q, row) < TW_ID_(q, count) && (TW_ID_(q, in) = 2)) || \
         (TW_ID_(q, in) = 0); TW_ID_(q, row)++) \
    TW_MAP_(TW_PER_ROW_, (q, world), __VA_ARGS__) \
    for (TW_ID_(q, broke) = 1; TW_ID_(q, broke); TW_ID_(q, broke) = 0)

#define TW_ID_(q, name) TW_PASTE_(q, _##name)
#define TW_ONCE_(q, depth, ...) for (__VA_ARGS__; TW_ID_(q, in) == depth; TW_ID_(q, in) = depth - 1)
#define TW_TERMS_(...) ((const tw_term[]){TW_MAP_(TW_TERM_, (~, ~), __VA_ARGS__)})

// Each term becomes STAGE_KIND_(q, world, n, T, name). Terms are numbered from the last.
#define TW_TERM_(context, n, term) TW_STAGE_(TW_TERM_, TW_UNWRAP_ context, n, TW_UNWRAP_ term)
#define TW_PER_BATCH_(context, n, term) TW_STAGE_(TW_BATCH_, TW_UNWRAP_ context, n, TW_UNWRAP_ term)
#define TW_PER_ROW_(context, n, term) TW_STAGE_(TW_ROW_, TW_UNWRAP_ context, n, TW_UNWRAP_ term)
#define TW_STAGE_(...) TW_STAGE_OF_(__VA_ARGS__, PLAIN, ~)
#define TW_STAGE_OF_(stage, q, world, n, T, name, kind, ...) \
    TW_JOIN_(stage##AS_, TW_KIND_##kind##_(T))(q, world, n, T, name) // A term is (T, name).

#define TW_KIND_PLAIN_(T) TW_SECOND_(TW_IF_##T, VALUE_)
#define TW_IF_tw_entity ~, HANDLE_
#define TW_KIND_OPTIONAL_(T) OPTIONAL_
#define TW_KIND_WITH_(T) WITH_
#define TW_KIND_WITHOUT_(T) WITHOUT_
#define TW_KIND_FLAG_(T) FLAG_

#define TW_SKIP_const ~,
#define TW_BARE_TYPE_(T) &TW_JOIN_(tw_type_, TW_SECOND_(TW_SKIP_##T, T)) // T needs a TW_COMPONENT.
#define TW_PROBE_const ~, 1,
#define TW_IS_CONST_(T) TW_PROBED_(TW_PROBE_##T)
#define TW_TERM_AS_VALUE_(q, world, n, T, name) \
    [n - 1] = {TW_BARE_TYPE_(T), TW_MATCH_REQUIRED, TW_IS_CONST_(T)},
#define TW_TERM_AS_OPTIONAL_(q, world, n, T, name) \
    [n - 1] = {TW_BARE_TYPE_(T), TW_MATCH_OPTIONAL, TW_IS_CONST_(T)},
#define TW_TERM_AS_WITH_(q, world, n, T, name) [n - 1] = {TW_BARE_TYPE_(T), TW_MATCH_REQUIRED, true},
#define TW_TERM_AS_WITHOUT_(q, world, n, T, name) \
    [n - 1] = {TW_BARE_TYPE_(T), TW_MATCH_EXCLUDED, true},
#define TW_TERM_AS_HANDLE_(q, world, n, T, name) [n - 1] = {NULL, TW_MATCH_OPTIONAL, true},
#define TW_TERM_AS_FLAG_(q, world, n, T, wanted) \
    [n - 1] = {NULL, (wanted) ? TW_MATCH_FLAGGED : TW_MATCH_UNFLAGGED, true},

#define TW_BATCH_AS_VALUE_(q, world, n, T, name) \
    TW_ONCE_(q, 1, T *TW_ID_(q, n) = TW_AS_(world, void, q.columns[n - 1]))
#define TW_BATCH_AS_HANDLE_(q, world, n, T, name) \
    TW_ONCE_(q, 1, const tw_entity *TW_ID_(q, n) = q.entities)
#define TW_BATCH_AS_OPTIONAL_ TW_BATCH_AS_VALUE_
#define TW_BATCH_AS_FLAG_ TW_BATCH_AS_HANDLE_
#define TW_BATCH_AS_WITH_(...)
#define TW_BATCH_AS_WITHOUT_(...)

#define TW_CELL_(q, n) TW_ID_(q, n)[TW_ID_(q, row)]
#define TW_ROW_AS_VALUE_(q, world, n, T, name) TW_ONCE_(q, 2, T *const name = &TW_CELL_(q, n))
#define TW_ROW_AS_OPTIONAL_(q, world, n, T, name) \
    TW_ONCE_(q, 2, T *const name = TW_ID_(q, n) ? &TW_CELL_(q, n) : NULL)
#define TW_ROW_AS_HANDLE_(q, world, n, T, name) \
    TW_ONCE_(q, 2, const tw_entity name = TW_CELL_(q, n))
#define TW_ROW_AS_FLAG_(q, world, n, T, wanted) \
    for (; TW_ID_(q, in) == 2 && tw_is_flagged(q.world_, TW_CELL_(q, n)) == wanted; \
         TW_ID_(q, in) = 1)
#define TW_ROW_AS_WITH_(...)
#define TW_ROW_AS_WITHOUT_(...)
// clang-format on

TW_END_C
