// Writes the walk for a replay, a step at a time: as readable statements while those give the same
// input, and as `raw` ones from then on.
#include "play/walk/from_replay.h"

#include "play/inspect/inspect.h"
#include "play/walk/internal.h"
#include "sim/game/game.h"
#include <inttypes.h>
#include <string.h>

struct tw_converter {
    tw_replay *replay;
    tw_action_table actions;
    tw_buffer walk;
    tw_buffer lines;                            ///< For the replay's latest step.
    bool holds[TW_MAX_PLAYERS][TW_MAX_ACTIONS]; ///< The actions that the walk holds by name.
    uint64_t idle_steps, last_hash;
    bool has_unwritten_step, is_raw, has_hash;
};

// ---- Words -------------------------------------------------------------------------------------

static void print_id(const tw_converter *self, tw_buffer *out, uint64_t id) {
    const char *name = tw_replay_name_of(self->replay, id);
    if (id < TW_CONTROL_LIMIT && name[0])
        tw_buffer_print(out, " key");
    if (id < TW_CONTROL_LIMIT ? name[0] != 0 : tw_action_index(&self->actions, id) >= 0)
        tw_walk_print_name(out, name);
    else
        tw_buffer_print(out, " %" PRIu64, id);
}

static void end_line(tw_buffer *out, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        tw_buffer_print(out, " ");
        if (tw_bits_of_float(numbers[i]) == tw_bits_of_float(-0.0f))
            tw_buffer_print(out, "-0");
        else
            tw_json_number(out, numbers[i], true);
    }
    tw_buffer_print(out, "\n");
}

// ---- Exact input -------------------------------------------------------------------------------

/// A walk measures text for itself, so it leaves out those payloads.
static bool is_in_walk(const tw_payload *payload) {
    return payload->kind != TW_PAYLOAD_TEXT;
}

static void print_payload(tw_buffer *out, const tw_step_input *input, const tw_payload *payload) {
    const uint8_t *bytes = tw_payload_bytes(input, payload);
    tw_buffer_print(out, "parcel %s 0 ", tw_walk_payload_names[payload->kind]);
    for (uint32_t i = 0; i < payload->size; i++)
        tw_buffer_print(out, "%02x", bytes[i]);
    // An edit is shown only as a comment: `set` would refuse one that the recorded game skipped.
    if (payload->kind == TW_PAYLOAD_EDIT) {
        tw_buffer_print(out, " # set ");
        for (uint32_t i = 0; i < payload->size; i++)
            tw_buffer_print(out, "%c", bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
    }
    tw_buffer_print(out, "\n");
}

static void print_raw_input(const tw_converter *self, tw_buffer *out, const tw_step_input *input) {
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record *record = &input->records.items[i];
        const tw_record_form *form = &tw_record_forms[record->kind];
        tw_walk_print_command(out, record->player, "raw");
        tw_buffer_print(out, " %s", form->name);
        if (form->has_id)
            print_id(self, out, record->id);
        if (form->has_number)
            tw_buffer_print(out, " %" PRIu32, record->number);
        if (form->has_on)
            tw_buffer_print(out, record->on ? " on" : " off");
        end_line(out, record->values, form->value_count);
    }
    for (uint32_t i = 0; i < input->payloads.count; i++)
        if (is_in_walk(&input->payloads.items[i]))
            print_payload(out, input, &input->payloads.items[i]);
}

static void print_raw_step(tw_converter *self) {
    const tw_step_input *input = &self->replay->step.input;
    self->lines.size = 0;
    if (!self->is_raw)
        tw_buffer_print(&self->lines, "# From here on, the input is given as it is stored.\n%s",
                        input->records.count == 0 ? "raw wheel 0 0\n" : "");
    self->is_raw = true;
    print_raw_input(self, &self->lines, input);
}

// ---- Guesses -----------------------------------------------------------------------------------

static bool has_control(const tw_step_input *input, tw_control control) {
    for (uint32_t i = 0; i < input->records.count; i++)
        if (input->records.items[i].kind == TW_RECORD_BUTTON &&
            input->records.items[i].id == control)
            return true;
    return false;
}

/// Whether the action was posted by its name, and does not follow from a control or a new binding.
static bool is_posted_by_name(tw_converter *self, const tw_input_state *seen, int action,
                              const tw_input_record *record) {
    bool *is_held = &self->holds[record->player][action];
    bool was_held = *is_held;
    *is_held = record->number > 0;
    for (tw_slot slot = {.player = record->player, .action = action};
         !was_held && slot.index < TW_MAX_BINDINGS; slot.index++) {
        tw_control control;
        if (!tw_rebound_find(&seen->rebound, slot, &control))
            control = self->actions.bindings.controls[slot.player][action][slot.index];
        *is_held &= !has_control(&self->replay->step.input, control) &&
                    tw_input_state_button(seen, 0, control).strength == 0;
    }
    return was_held || *is_held;
}

static void guess_button(tw_converter *self, const tw_input_state *seen,
                         const tw_input_record *record) {
    int action = tw_action_index(&self->actions, record->id);
    if (record->id >= TW_CONTROL_LIMIT &&
        (action < 0 || !is_posted_by_name(self, seen, action, record)))
        return;
    float strength = (float)record->number / TW_FULL_STRENGTH;
    bool is_partial = record->number > 0 && record->number < TW_FULL_STRENGTH;
    tw_walk_print_command(&self->lines, record->player, record->number ? "hold" : "release");
    print_id(self, &self->lines, record->id);
    tw_buffer_print(&self->lines, "%s", is_partial ? " at" : "");
    end_line(&self->lines, &strength, is_partial);
}

/// Prints a command, and then the record's values.
static void print_statement(tw_buffer *out, const char *command, const tw_input_record *record) {
    tw_walk_print_command(out, record->player, command);
    end_line(out, record->values, tw_record_forms[record->kind].value_count);
}

/// One record is one change, as each event is resolved by itself.
static void guess_screen(tw_buffer *out, const tw_viewport_state *seen,
                         const tw_input_record *record) {
    if (record->on != seen->has_focus)
        tw_buffer_print(out, "focus %s\n", record->on ? "on" : "off");
    else if ((record->number != 0) != seen->is_fullscreen)
        tw_buffer_print(out, "fullscreen %s\n", record->number ? "on" : "off");
    else
        print_statement(out, "viewport", record);
}

static void guess_touch(tw_buffer *out, const tw_input_state *seen, const tw_input_record *record) {
    if (record->number >= TW_MAX_TOUCHES)
        return;
    bool was_down = seen->touches[record->number].held;
    tw_buffer_print(out, "touch %" PRIu32 " ", record->number);
    print_statement(out, !record->on ? "up" : was_down ? "move" : "down", record);
}

/// Prints the statement that would lead to `record`, if there is one. `typed` holds the text, if
/// the record is a character.
static void guess(tw_converter *self, const tw_input_state *seen, const tw_input_record *record,
                  const char *typed) {
    tw_buffer *out = &self->lines;
    bool has_pad = record->number & TW_PLAYER_HAS_PAD;
    switch ((tw_record_kind)record->kind) {
    case TW_RECORD_BUTTON: guess_button(self, seen, record); break;
    case TW_RECORD_POINTER: print_statement(out, "point", record); break;
    case TW_RECORD_WHEEL: print_statement(out, "wheel", record); break;
    case TW_RECORD_SPIN: print_statement(out, "spin", record); break;
    case TW_RECORD_ACCELERATION: print_statement(out, "acceleration", record); break;
    case TW_RECORD_TOUCH: guess_touch(out, seen, record); break;
    case TW_RECORD_VIEWPORT: guess_screen(out, &seen->viewport, record); break;
    case TW_RECORD_PLAYER:
        if (has_pad != seen->players[record->player].has_pad)
            print_statement(out, has_pad ? "plug" : "unplug", record);
        break;
    case TW_RECORD_CHARACTER:
        tw_buffer_print(out, "type");
        tw_walk_print_text(out, typed);
        tw_buffer_print(out, " at once\n");
        break;
    case TW_RECORD_BINDING:     // The game asks for these itself.
    case TW_RECORD_SEAT: break; // Only `raw` can say this.
    }
}

static void post_records(tw_converter *self, tw_game *game) {
    const tw_step_input *input = &self->replay->step.input;
    tw_input_state seen = *tw_input_get_state(tw_game_input(game)), next = seen;
    for (uint32_t i = 0; i < input->records.count; i++) {
        memset(next.text, 0, sizeof next.text);
        tw_input_state_apply(&next, &self->actions, &input->records.items[i]);
        guess(self, &seen, &input->records.items[i], next.text);
        seen = next;
    }
    // The lines are read as a walk, so that what is tried is what is written. None of them waits.
    tw_walk_desc lines = {
        .text = self->lines.bytes, .size = self->lines.size, .game = tw_game_description(game)};
    tw_walk *walk = lines.size > 0 ? tw_walk_parse(&lines, NULL) : NULL;
    for (uint32_t i = 0; walk && i < walk->ops.count; i++)
        if (walk->ops.items[i].kind == TW_OP_POST)
            tw_game_post(game, walk->ops.items[i].event);
    tw_walk_destroy(walk);
}

/// The game's hooks have posted their messages by now, and will in the walk too.
static void post_payloads(tw_converter *self, tw_game *game) {
    const tw_step_input *input = &self->replay->step.input;
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload *payload = &input->payloads.items[i];
        if (!is_in_walk(payload) ||
            (payload->kind == TW_PAYLOAD_MESSAGE && tw_game_has_messages(game)))
            continue;
        print_payload(&self->lines, input, payload);
        tw_game_post_payload(game, payload->kind, 0, tw_payload_bytes(input, payload),
                             payload->size);
    }
}

// ---- Steps -------------------------------------------------------------------------------------

static void print_wait(tw_converter *self) {
    if (self->idle_steps > 0)
        tw_buffer_print(&self->walk, "wait %" PRIu64 "\n", self->idle_steps);
    self->idle_steps = 0;
}

static bool take_step(tw_converter *self) {
    self->has_unwritten_step = self->has_unwritten_step || tw_replay_read_step(self->replay);
    return self->has_unwritten_step;
}

static void commit_step(tw_converter *self) {
    if (self->lines.size > 0)
        print_wait(self);
    tw_buffer_write(&self->walk, self->lines.bytes, self->lines.size);
    self->lines.size = 0;
    self->idle_steps++;
    self->has_unwritten_step = false;
    self->has_hash = self->replay->step.has_hash;
    self->last_hash = self->replay->step.hash;
}

tw_converter *tw_converter_create(tw_replay *replay, const tw_game *game) {
    tw_converter *self = TW_NEW(tw_converter);
    self->replay = replay;
    const tw_game_desc *desc = tw_game_description(game);
    tw_run_desc run = tw_game_run(game);
    tw_action_table_fill(&self->actions, desc->actions, NULL);
    tw_buffer_print(&self->walk, "seed %" PRIu64 "\n", run.seed);
    if (desc->state)
        tw_buffer_print(&self->walk, "start %s\n", desc->state);
    if (run.arguments && run.arguments[0]) {
        tw_buffer_print(&self->walk, "arguments");
        for (const char *const *argument = run.arguments; *argument; argument++)
            tw_walk_print_name(&self->walk, *argument);
        tw_buffer_print(&self->walk, "\n");
    }
    const uint8_t *saved = replay->info.run.saved_;
    for (size_t i = 0, size = replay->info.run.saved_size_; i < size; i++)
        tw_buffer_print(&self->walk, "%s%02x%s", i == 0 ? "saved " : "", saved[i],
                        i + 1 == size ? "\n" : "");
    return self;
}

void tw_converter_destroy(tw_converter *converter) {
    if (!converter)
        return;
    tw_buffer_free(&converter->walk);
    tw_buffer_free(&converter->lines);
    tw_free(converter);
}

bool tw_converter_guess(tw_converter *converter, tw_game *game) {
    // A step that crashed would again, so it is not tried.
    if (converter->is_raw || !take_step(converter) || converter->replay->step.is_unfinished)
        return false;
    post_records(converter, game);
    post_payloads(converter, game);
    return true;
}

void tw_converter_check(tw_converter *converter, const tw_game *game) {
    // Raw statements are exact, so the guess is right if those for its input are the same.
    tw_buffer tried = {0}, wanted = {0};
    print_raw_input(converter, &tried, tw_input_latest(tw_game_input(game)));
    print_raw_input(converter, &wanted, &converter->replay->step.input);
    if (tried.size != wanted.size ||
        (tried.size && memcmp(tried.bytes, wanted.bytes, tried.size) != 0))
        print_raw_step(converter);
    commit_step(converter);
    tw_buffer_free(&tried);
    tw_buffer_free(&wanted);
}

const tw_buffer *tw_converter_finish(tw_converter *converter, bool expects_hash) {
    while (take_step(converter)) {
        print_raw_step(converter);
        commit_step(converter);
    }
    print_wait(converter);
    if (expects_hash && converter->has_hash)
        tw_buffer_print(&converter->walk, "expect hash %016" PRIx64 "\n", converter->last_hash);
    return &converter->walk;
}
