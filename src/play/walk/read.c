// Reads a walk line by line, and hands each statement to its command. Those that set up the run,
// wait, check and edit are here; devices.c and raw.c have those that give input.
#include "base/hash.h"
#include "base/names.h"
#include "base/utf8.h"
#include "play/walk/internal.h"
#include <inttypes.h>
#include <string.h>

void tw_walk_add(tw_walk_reader *reader, tw_walk_op op) {
    op.line = reader->line;
    *TW_PUSH(reader->walk->ops) = op;
}

// ---- How the run starts ------------------------------------------------------------------------

static void read_version(tw_walk_reader *reader) {
    if (reader->has_statement)
        tw_fail(tw_first_fault(reader), "`version` must be the first statement");
    uint64_t version = tw_walk_read_unsigned(reader, "a whole number");
    if (version == 0)
        tw_fail(tw_first_fault(reader), "versions start at 1");
    if (version > TW_WALK_VERSION)
        tw_fail(tw_first_fault(reader),
                "this walk is of version %" PRIu64 ", and needs a newer Tickwork: this game's "
                "reads up to version %d",
                version, TW_WALK_VERSION);
}

void tw_walk_check_opening(tw_walk_reader *reader, const char *command, bool was_given) {
    if (was_given || reader->walk->ops.count > 0)
        tw_fail(tw_first_fault(reader), "`%s` can come only once, before the walk does anything",
                command);
}

static const char *keep_word(tw_walk_reader *reader, const char *what) {
    return TW_KEEP_TEXT(reader, "%s", tw_walk_read_word(reader, what).text);
}

static void read_seed(tw_walk_reader *reader) {
    tw_walk_check_opening(reader, "seed", reader->has_seed);
    reader->has_seed = true;
    reader->walk->seed = tw_walk_read_unsigned(reader, "a whole number from 0");
}

static void read_start(tw_walk_reader *reader) {
    tw_walk_check_opening(reader, "start", reader->walk->state != NULL);
    reader->walk->state = keep_word(reader, "a state");
    tw_check_definition("state", reader->walk->state, tw_first_fault(reader));
}

static void read_arguments(tw_walk_reader *reader) {
    tw_walk_check_opening(reader, "arguments", reader->walk->arguments.count > 0);
    while (tw_walk_has_more(reader))
        *TW_PUSH(reader->walk->arguments) = keep_word(reader, "a word, or text in quotes");
    *TW_PUSH(reader->walk->arguments) = NULL;
}

// ---- Waiting, checking and setting -------------------------------------------------------------

static void note_entity(tw_walk_reader *reader, const char *name) {
    uint64_t id = tw_hash_name(name);
    if (!name[0] || tw_map_get(&reader->entity_names, id) != TW_MISSING)
        return;
    tw_map_put(&reader->entity_names, id, 0);
    *TW_PUSH(reader->walk->unseen) = TW_KEEP_TEXT(reader, "%s", name);
}

/// A copy of what has been read since `start`.
static const char *keep_since(tw_walk_reader *reader, const char *start) {
    tw_scan_end(&start);
    return TW_KEEP_TEXT(reader, "%.*s", (int)(reader->at - start), start);
}

/// `expect`; or `until`, whose variant is true, as it waits.
static void read_check(tw_walk_reader *reader) {
    bool waits = reader->variant;
    const char *start = reader->at;
    tw_verdict verdict = tw_walk_evaluate(reader, NULL);
    note_entity(reader, verdict.entity);
    tw_walk_op op = {
        .kind = TW_OP_CHECK,
        .text = keep_since(reader, start),
        .steps = waits ? TW_WALK_TIMEOUT_SECONDS * (uint32_t)reader->steps_per_second : 0,
        .awaits_quit = verdict.awaits_quit,
    };
    if (tw_scan_keyword(&reader->at, "within")) {
        if (!waits)
            tw_fail(tw_first_fault(reader), "`expect` has no `within`: to wait, use `until`, and "
                                            "for a tolerance, write == 5 +- 0.1");
        op.steps = tw_walk_read_duration(reader);
    }
    tw_walk_add(reader, op);
}

static void read_wait(tw_walk_reader *reader) {
    if (tw_scan_keyword(&reader->at, "until")) {
        read_check(reader); // `wait` has the variant of `until`.
        return;
    }
    tw_scan_keyword(&reader->at, "for");
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_WAIT, .steps = tw_walk_read_duration(reader)});
}

static void read_slot(tw_walk_reader *reader) {
    const char *slot = keep_word(reader, "a slot's name");
    tw_walk_add(reader, (tw_walk_op){.kind = (tw_op_kind)reader->variant, .text = slot});
}

static void read_set(tw_walk_reader *reader) {
    const char *start = reader->at;
    tw_place place;
    tw_edit(NULL, &reader->at, &place, NULL, tw_first_fault(reader));
    note_entity(reader, place.root);
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_SET, .text = keep_since(reader, start)});
}

// ---- Statements --------------------------------------------------------------------------------

static const tw_walk_command other_commands[] = {
    {"expect", read_check, false},    {"until", read_check, true},
    {"wait", read_wait, true},        {"set", read_set, 0},
    {"frame", tw_walk_read_frame, 0}, {"seed", read_seed, 0},
    {"start", read_start, 0},         {"arguments", read_arguments, 0},
    {"version", read_version, 0},     {"save", read_slot, TW_OP_SAVE},
    {"load", read_slot, TW_OP_LOAD},  {0},
};

static const tw_walk_command *const command_lists[] = {other_commands, tw_walk_device_commands,
                                                       tw_walk_raw_commands};

static void fail_on_command(tw_walk_reader *reader) {
    tw_token word = tw_walk_read_word(reader, "a command");
    if (word.is_quoted || tw_lower(word.text[0]) < 'a' || tw_lower(word.text[0]) > 'z')
        tw_fail(tw_first_fault(reader), "expected a command, but found `%s`; %s", word.text,
                word.is_quoted ? "it takes no quotes" : "a comment starts with #");
    tw_nearest nearest = {.wanted = word.text};
    for (int i = 0; i < TW_COUNT(command_lists); i++)
        for (const tw_walk_command *command = command_lists[i]; command->name; command++)
            tw_nearest_offer(&nearest, command->name);
    tw_nearest_offer(&nearest, "player");
    tw_fail(tw_first_fault(reader), "there is no command \"%s\"; the nearest is \"%s\"", word.text,
            nearest.name);
}

static void read_command(tw_walk_reader *reader, bool has_player) {
    for (int i = 0; i < TW_COUNT(command_lists); i++) {
        for (const tw_walk_command *command = command_lists[i]; command->name; command++) {
            if (!tw_scan_keyword(&reader->at, command->name))
                continue;
            if (has_player && command_lists[i] == other_commands)
                tw_fail(tw_first_fault(reader), "`%s` is not for one player", command->name);
            if (reader->has_raw && command_lists[i] == tw_walk_device_commands)
                tw_fail(tw_first_fault(reader),
                        "`%s` cannot follow `raw`, which cuts off the devices", command->name);
            reader->variant = command->variant;
            command->read(reader);
            return;
        }
    }
    fail_on_command(reader);
}

static void read_statement(tw_walk_reader *reader) {
    bool has_player = tw_scan_keyword(&reader->at, "player");
    reader->player = has_player ? tw_walk_read_int(reader, "a player", 0, TW_MAX_PLAYERS - 1) : 0;
    read_command(reader, has_player);
    if (reader->walk->ops.count > TW_MAX_WALK_OPS)
        tw_fail(tw_first_fault(reader), "a walk can do at most %d things", TW_MAX_WALK_OPS);
    if (tw_walk_has_more(reader))
        tw_scan_fail(reader->at, "the end of the line", &reader->fault);
    reader->has_statement = true;
}

/// Cuts off the next line, which ends in LF, CRLF or CR. After the last, `*text` is NULL.
static const char *take_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\r\n");
    *text = *end ? end + 1 + (strncmp(end, "\r\n", 2) == 0) : NULL;
    *end = '\0';
    return line;
}

static void read_lines(tw_walk_reader *reader, char *text, size_t size) {
    bool has_zero = strlen(text) < size;
    while (text && !reader->fault.text[0]) {
        reader->line++;
        reader->at = take_line(&text);
        if (!has_zero && tw_walk_has_more(reader))
            read_statement(reader);
    }
    if (has_zero)
        tw_fail(tw_first_fault(reader),
                "there is a zero byte; a walk is text, best saved as UTF-8");
    // An emptied file must not pass for a check.
    if (!reader->has_statement && !reader->fault.text[0]) {
        reader->line = 0;
        tw_fail(&reader->fault, "the walk has no statements");
    }
}

tw_walk *tw_walk_parse(const tw_walk_desc *desc, tw_failure *failure) {
    tw_walk *walk = TW_NEW(tw_walk);
    const char *name = desc->name ? desc->name : "walk";
    walk->desc = (tw_walk_desc){.name = tw_arena_format(&walk->arena, "%s", name),
                                .check_frame = desc->check_frame,
                                .user = desc->user};
    walk->seed = 1;
    walk->line = 1;

    const tw_game_desc *game = desc->game ? desc->game : &(const tw_game_desc){0};
    bool has_rate = game->steps_per_second > 0 && game->steps_per_second <= TW_MAX_STEPS_PER_SECOND;
    tw_action_table actions = {0};
    tw_walk_reader reader = {walk, &actions,
                             .steps_per_second = has_rate ? game->steps_per_second : 60};
    tw_action_table_fill(&actions, game->actions, &reader.fault);
    tw_buffer text = {0};
    tw_buffer_write(&text, desc->text, desc->size);
    *tw_buffer_extend(&text, 1) = 0;
    read_lines(&reader, (char *)text.bytes, desc->size);
    tw_buffer_free(&text);
    tw_map_free(&reader.entity_names);

    if (!reader.fault.text[0])
        return walk;
    if (reader.line)
        tw_fail(failure, "%s:%d: %s", name, reader.line, reader.fault.text);
    else
        tw_fail(failure, "%s: %s", name, reader.fault.text);
    tw_walk_destroy(walk);
    return NULL;
}

void tw_walk_destroy(tw_walk *walk) {
    if (!walk)
        return;
    tw_arena_free(&walk->arena);
    tw_free(walk->ops.items);
    tw_free(walk->arguments.items);
    tw_free(walk->unseen.items);
    tw_map_free(&walk->frame_names);
    tw_free(walk->undo.items);
    tw_buffer_free(&walk->scratch);
    tw_free(walk);
}
