// The conditions that `expect` and `until` take. One function reads each kind and, given a game,
// evaluates it: so a condition is kept as text, checked as the walk is read and read again as it
// runs.
#include "base/names.h"
#include "play/inspect/inspect.h"
#include "play/walk/internal.h"
#include "sim/behaviour/machine_states.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct evaluation {
    tw_walk_reader *reader;
    tw_game *game; ///< NULL while the walk is being read.
    tw_verdict verdict;
    bool is_undefined; ///< Its subject is missing, so neither it nor its opposite holds.
} evaluation;

/// A comparison is the set of orders that it accepts.
typedef enum order {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
    UNEQUAL = LESS | GREATER,
} order;

#define ORDER_OF(a, b) ((a) < (b) ? LESS : (a) > (b) ? GREATER : (a) == (b) ? EQUAL : 0)

static order read_comparison(const char **at, order otherwise) {
    static const struct {
        const char *sign;
        order accepts;
    } signs[] = {
        {"==", EQUAL},
        {"!=", UNEQUAL},
        {"<=", LESS | EQUAL},
        {">=", GREATER | EQUAL},
        {"<", LESS},
        {">", GREATER},
        {"=", EQUAL},
        {"\u2260", UNEQUAL},
        {"\u2264", LESS | EQUAL},
        {"\u2265", GREATER | EQUAL},
    };
    for (int i = 0; i < TW_COUNT(signs); i++)
        if (tw_scan_sign(at, signs[i].sign))
            return signs[i].accepts;
    return otherwise;
}

// ---- Values ------------------------------------------------------------------------------------

static bool is_number(const tw_type *type) {
    return type->kind >= TW_KIND_INT && type->kind <= TW_KIND_CHAR;
}

static const char *show(const evaluation *self, const tw_type *type, tw_scalar value) {
    tw_buffer *digits = &self->reader->walk->scratch;
    if (type->kind == TW_KIND_ENTITY) {
        const tw_world *world = tw_world_holding(tw_game_store(self->game), value.entity);
        if (world)
            return tw_format("%s", tw_label_entity(world, value.entity).text);
        return tw_is_none(value.entity) ? "none" : "an entity that is gone";
    }
    if (type->kind != TW_KIND_FLOAT)
        return tw_literal_text(self->game, type, value, digits);
    digits->size = 0;
    tw_json_number(digits, value.real, type->size == sizeof(float));
    return (const char *)digits->bytes;
}

static order order_scalars(const tw_type *type, tw_scalar a, tw_scalar b, double tolerance) {
    order found = type->kind == TW_KIND_FLOAT ? ORDER_OF(a.real, b.real)
                  : type->kind == TW_KIND_INT ? ORDER_OF(a.whole, b.whole)
                                              : ORDER_OF(a.natural, b.natural);
    double distance = type->kind == TW_KIND_FLOAT ? fabs(a.real - b.real)
                      : found == LESS             ? (double)(b.natural - a.natural)
                                                  : (double)(a.natural - b.natural);
    // A float is the nearest to what was written, so 1.1 is within 0.1 of 1 only with some slack.
    if (type->kind == TW_KIND_FLOAT && tolerance > 0)
        tolerance += (fabs(b.real) + tolerance) * (type->size == sizeof(float) ? 0x1p-23 : 0x1p-51);
    return found && tolerance > 0 && distance <= tolerance ? EQUAL : found;
}

static double read_tolerance(tw_walk_reader *reader, const tw_type *type, order accepts) {
    static const char what[] = "a tolerance, such as 0.01";
    if (!tw_scan_sign(&reader->at, "+-") && !tw_scan_sign(&reader->at, "+/-") &&
        !tw_scan_sign(&reader->at, "\u00b1"))
        return 0;
    if (!is_number(type) || (accepts != EQUAL && accepts != UNEQUAL))
        tw_fail(tw_first_fault(reader), "a tolerance is for a number after == or !=");
    const char *start = reader->at;
    tw_token token;
    double tolerance = 0;
    if (!tw_scan_word(&reader->at, what, &token, NULL) ||
        !tw_parse_number(token.text, false, &tolerance) || tolerance < 0)
        tw_scan_fail(start, what, tw_first_fault(reader));
    return tolerance;
}

static void compare_text(evaluation *self, const tw_place *place, order accepts,
                         const char *wanted) {
    const char *text = place->array_length
                           ? tw_format("%.*s", (int)place->array_length, (const char *)place->data)
                           : tw_string_text(*(const tw_string *)place->data);
    self->verdict.holds = (strcmp(text, wanted) == 0) == (accepts == EQUAL);
    tw_fail(&self->verdict.actual, "it is \"%s\"", text);
}

static void compare_scalar(evaluation *self, const tw_place *place, order accepts,
                           const tw_token *token) {
    const tw_type *type = place->type;
    tw_scalar wanted;
    if (place->machine)
        tw_check_machine_state((tw_machine_id){tw_name_hash(place->machine)}, token->text,
                               tw_first_fault(self->reader));
    tw_read_literal(self->game, type, token, &wanted, tw_first_fault(self->reader));
    double tolerance = read_tolerance(self->reader, type, accepts);
    if (!self->game || place->is_absent)
        return;
    if (type->kind == TW_KIND_ENTITY && tw_is_none(wanted.entity) && !tw_token_is_none(token)) {
        self->is_undefined =
            !tw_fail(&self->verdict.actual, "there is no entity \"%s\"", token->text);
        return;
    }
    tw_scalar value = place->is_computed ? place->computed : tw_scalar_load(type, place->data);
    order found = order_scalars(type, value, wanted, tolerance);
    self->verdict.holds = found & accepts;
    self->is_undefined = found == 0;
    tw_fail(&self->verdict.actual, "it is %s", show(self, type, value));
}

/// Reads a comparison and a value. The comparison may be left out, unless `implied` is 0.
static void compare(evaluation *self, const tw_place *place, order implied) {
    tw_walk_reader *reader = self->reader;
    order accepts = read_comparison(&reader->at, implied);
    if (!accepts)
        tw_scan_fail(reader->at, "a comparison: ==, !=, <, <=, > or >=", tw_first_fault(reader));
    bool is_text = tw_place_is_text(place);
    if ((is_text || !is_number(place->type)) && accepts != EQUAL && accepts != UNEQUAL)
        tw_fail(tw_first_fault(reader), "only numbers have an order; use == or !=");
    tw_token token = tw_walk_read_word(reader, "a value");
    if (!is_text)
        compare_scalar(self, place, accepts, &token);
    else if (place->data)
        compare_text(self, place, accepts, token.text);
}

static void compare_computed(evaluation *self, const tw_type *type, uint64_t value, order implied) {
    compare(self, &(tw_place){.type = type, .is_computed = true, .computed.natural = value},
            implied);
}

// ---- Conditions --------------------------------------------------------------------------------

static void evaluate_state(evaluation *self) {
    uint64_t id = self->game ? tw_game_progress(self->game)->state.hash : 0;
    compare_computed(self, TW_TYPE(tw_state_id), id, EQUAL);
}

static void evaluate_scene(evaluation *self) {
    const tw_game *game = self->game;
    uint64_t id = game ? tw_scene_record(game, tw_world_in_reach(game, 0)->index)->id.hash : 0;
    compare_computed(self, TW_TYPE(tw_scene_id), id, EQUAL);
}

static void evaluate_step(evaluation *self) {
    uint64_t step = self->game ? tw_game_progress(self->game)->step : 0;
    compare_computed(self, TW_TYPE(uint64_t), step, EQUAL);
}

/// Whether it is a component that a development build always knows, and that this one has left out
/// as the game can have none. A walk that counts them must pass in both.
static bool is_left_out(const char *name) {
    static const char *const names[] = {
        "tw_body",          "tw_collider",   "tw_joint",      "tw_mover",       "tw_physics",
        "tw_physics_state", "tw_tile_grid",  "tw_tile_patch", "tw_tile_source", "tw_layer_look",
        "tw_map_layer",     "tw_map_object", "tw_placed_map", "tw_tile_sprite"};
    for (int i = 0; i < TW_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return !tw_type_find(name);
    return false;
}

static void evaluate_count(evaluation *self) {
    tw_token name = tw_walk_read_word(self->reader, "a component");
    const tw_type *type =
        is_left_out(name.text) ? NULL : tw_component_named(name.text, tw_first_fault(self->reader));
    uint64_t count = 0;
    for (int i = 0; type && self->game && tw_world_in_reach(self->game, i); i++)
        count += (uint64_t)tw_count_with_type(tw_world_in_reach(self->game, i), type);
    compare_computed(self, TW_TYPE(int64_t), count, 0);
}

static void evaluate_text(evaluation *self) {
    tw_token text = tw_walk_read_word(self->reader, "text in quotes");
    if (!text.text[0])
        tw_fail(tw_first_fault(self->reader), "the text is empty");
    self->verdict.holds = self->game && tw_walk_sees_text(self->reader->walk, self->game, text.text,
                                                          &self->verdict.actual);
}

static void evaluate_entity(evaluation *self) {
    tw_token name = tw_walk_read_word(self->reader, "an entity's name");
    self->verdict.holds = self->game && !tw_is_none(tw_find_in_reach(self->game, name.text));
    tw_fail(&self->verdict.actual, "there is %s", self->verdict.holds ? "one" : "none");
}

static void evaluate_hash(evaluation *self) {
    static const char what[] = "16 hexadecimal digits";
    const char *start = self->reader->at;
    tw_token digits;
    if (!tw_scan_word(&self->reader->at, what, &digits, NULL) || strlen(digits.text) != 16 ||
        strspn(digits.text, "0123456789abcdefABCDEF") != 16)
        tw_scan_fail(start, what, tw_first_fault(self->reader));
    const char *hash = self->game ? tw_format("%016" PRIx64, tw_game_replay_hash(self->game)) : "";
    self->verdict.holds = tw_same_letters(hash, digits.text);
    tw_fail(&self->verdict.actual, "it is %s", hash);
}

static void evaluate_quit(evaluation *self) {
    self->verdict.awaits_quit = true;
    self->verdict.holds = self->game && tw_game_has_quit(self->game);
    tw_fail(&self->verdict.actual, "the game %s", self->verdict.holds ? "has quit" : "goes on");
}

static void evaluate_path(evaluation *self) {
    tw_place place;
    if (!tw_path_find(self->game, &self->reader->at, &place, tw_first_fault(self->reader)))
        return;
    memcpy(self->verdict.entity, place.root, sizeof place.root);
    self->verdict.actual = place.why_absent;
    self->is_undefined = place.is_absent;
    compare(self, &place, 0);
}

static void evaluate(evaluation *self) {
    static const struct {
        const char *name;
        void (*evaluate)(evaluation *self);
    } kinds[] = {{"state", evaluate_state}, {"count", evaluate_count},   {"text", evaluate_text},
                 {"scene", evaluate_scene}, {"entity", evaluate_entity}, {"step", evaluate_step},
                 {"hash", evaluate_hash},   {"quit", evaluate_quit}};
    for (int i = 0; i < TW_COUNT(kinds); i++) {
        if (tw_scan_keyword(&self->reader->at, kinds[i].name)) {
            kinds[i].evaluate(self);
            return;
        }
    }
    const char *after = self->reader->at;
    tw_token word;
    if (tw_scan_name(&after, "a condition", &word, tw_first_fault(self->reader)) && *after == '.') {
        evaluate_path(self);
        return;
    }
    tw_nearest nearest = {.wanted = word.text};
    for (int i = 0; i < TW_COUNT(kinds); i++)
        tw_nearest_offer(&nearest, kinds[i].name);
    tw_fail(tw_first_fault(self->reader),
            "there is no condition \"%s\"; the nearest is \"%s\". A value is written as "
            "entity.Component.field",
            word.text, word.is_quoted ? "text" : nearest.name);
}

tw_verdict tw_walk_evaluate(tw_walk_reader *reader, tw_game *game) {
    evaluation self = {.reader = reader, .game = game};
    bool is_negated = tw_scan_keyword(&reader->at, "no") || tw_scan_keyword(&reader->at, "not");
    evaluate(&self);
    self.verdict.holds = !self.is_undefined && self.verdict.holds != is_negated;
    self.verdict.awaits_quit &= !is_negated;
    return self.verdict;
}
