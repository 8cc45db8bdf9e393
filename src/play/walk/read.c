// Reads a walk line by line, and hands each statement to its command. Those that set up the run,
// wait, check and edit are here; devices.c and raw.c have those that give input.
#include "base/hash.h"
#include "base/names.h"
#include "play/walk/internal.h"
#include <inttypes.h>
#include <string.h>

void tw_walk_add(tw_walk_reader *reader, tw_walk_op op) {
    op.line = reader->line;
    *TW_PUSH(reader->walk->ops) = op;
}

// ---- How the run starts ------------------------------------------------------------------------

static bool read_version(tw_walk_reader *reader) {
    uint64_t version;
    if (reader->has_statement)
        return tw_fail(&reader->failure, "`version` must be the first statement");
    if (!tw_walk_read_unsigned(reader, "a whole number", &version))
        return false;
    if (version == 0)
        return tw_fail(&reader->failure, "versions start at 1");
    return version <= TW_WALK_VERSION ||
           tw_fail(&reader->failure,
                   "this walk is of version %" PRIu64 ", and needs a newer Tickwork: this game's "
                   "reads up to version %d",
                   version, TW_WALK_VERSION);
}

bool tw_walk_check_opening(tw_walk_reader *reader, const char *command, bool was_given) {
    return (!was_given && reader->walk->ops.count == 0) ||
           tw_fail(&reader->failure, "`%s` can come only once, before the walk does anything",
                   command);
}

static bool read_seed(tw_walk_reader *reader) {
    if (!tw_walk_check_opening(reader, "seed", reader->has_seed))
        return false;
    reader->has_seed = true;
    return tw_walk_read_unsigned(reader, "a whole number from 0", &reader->walk->seed);
}

static bool read_start(tw_walk_reader *reader) {
    tw_token name;
    if (!tw_walk_check_opening(reader, "start", reader->walk->state != NULL) ||
        !tw_scan_word(&reader->at, "a state", &name, &reader->failure) ||
        !tw_check_definition("state", name.text, &reader->failure))
        return false;
    reader->walk->state = TW_KEEP_TEXT(reader, "%s", name.text);
    return true;
}

static bool read_arguments(tw_walk_reader *reader) {
    tw_walk *walk = reader->walk;
    if (!tw_walk_check_opening(reader, "arguments", walk->arguments.count > 0))
        return false;
    for (tw_token word; !tw_scan_end(&reader->at);) {
        if (!tw_scan_word(&reader->at, "a word, or text in quotes", &word, &reader->failure))
            return false;
        *TW_PUSH(walk->arguments) = TW_KEEP_TEXT(reader, "%s", word.text);
    }
    *TW_PUSH(walk->arguments) = NULL;
    return true;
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
static bool read_check(tw_walk_reader *reader) {
    bool waits = reader->variant;
    const char *start = reader->at;
    tw_verdict verdict;
    if (!tw_walk_evaluate(reader->walk, NULL, &reader->at, &verdict, &reader->failure))
        return false;
    note_entity(reader, verdict.entity);
    tw_walk_op op = {
        .kind = TW_OP_CHECK,
        .text = keep_since(reader, start),
        .steps = waits ? TW_WALK_TIMEOUT_SECONDS * (uint32_t)reader->steps_per_second : 0,
        .awaits_quit = verdict.awaits_quit,
    };
    if (tw_scan_keyword(&reader->at, "within")) {
        if (!waits)
            return tw_fail(&reader->failure, "`expect` has no `within`: to wait, use `until`, and "
                                             "for a tolerance, write == 5 +- 0.1");
        if (!tw_walk_read_duration(reader, &op.steps))
            return false;
    }
    tw_walk_add(reader, op);
    return true;
}

static bool read_wait(tw_walk_reader *reader) {
    if (tw_scan_keyword(&reader->at, "until"))
        return read_check(reader); // `wait` has the variant of `until`.
    tw_walk_op op = {.kind = TW_OP_WAIT};
    tw_scan_keyword(&reader->at, "for");
    if (!tw_walk_read_duration(reader, &op.steps))
        return false;
    tw_walk_add(reader, op);
    return true;
}

static bool read_slot(tw_walk_reader *reader) {
    tw_token name;
    if (!tw_scan_word(&reader->at, "a slot's name", &name, &reader->failure))
        return false;
    const char *slot = TW_KEEP_TEXT(reader, "%s", name.text);
    tw_walk_add(reader, (tw_walk_op){.kind = (tw_op_kind)reader->variant, .text = slot});
    return true;
}

static bool read_set(tw_walk_reader *reader) {
    const char *start = reader->at;
    tw_place place;
    if (!tw_edit(NULL, &reader->at, &place, NULL, &reader->failure))
        return false;
    note_entity(reader, place.root);
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_SET, .text = keep_since(reader, start)});
    return true;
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

static const tw_walk_command *take_command(const char **at, const tw_walk_command *commands) {
    while (commands->name && !tw_scan_keyword(at, commands->name))
        commands++;
    return commands->name ? commands : NULL;
}

static bool fail_on_command(tw_walk_reader *reader) {
    const tw_walk_command *const lists[] = {other_commands, tw_walk_device_commands,
                                            tw_walk_raw_commands};
    tw_token word;
    if (!tw_scan_word(&reader->at, "a command", &word, &reader->failure))
        return false;
    if (word.is_quoted || !((word.text[0] | ' ') >= 'a' && (word.text[0] | ' ') <= 'z'))
        return tw_fail(&reader->failure, "expected a command, but found `%s`; %s", word.text,
                       word.is_quoted ? "it takes no quotes" : "a comment starts with #");
    tw_nearest nearest = {.wanted = word.text};
    for (int i = 0; i < TW_COUNT(lists); i++)
        for (const tw_walk_command *command = lists[i]; command->name; command++)
            tw_nearest_offer(&nearest, command->name);
    tw_nearest_offer(&nearest, "player");
    return tw_fail(&reader->failure, "there is no command \"%s\"; the nearest is \"%s\"", word.text,
                   nearest.name);
}

static bool read_statement(tw_walk_reader *reader) {
    reader->player = 0;
    bool has_player = tw_scan_keyword(&reader->at, "player");
    if (has_player && !tw_walk_read_int(reader, "a player", 0, TW_MAX_PLAYERS - 1, &reader->player))
        return false;

    const tw_walk_command *command = take_command(&reader->at, tw_walk_device_commands);
    if (command && reader->has_raw)
        return tw_fail(&reader->failure, "`%s` cannot follow `raw`, which cuts off the devices",
                       command->name);
    command = command ? command : take_command(&reader->at, tw_walk_raw_commands);
    if (!command && (command = take_command(&reader->at, other_commands)) && has_player)
        return tw_fail(&reader->failure, "`%s` is not for one player", command->name);
    if (!command)
        return fail_on_command(reader);
    reader->variant = command->variant;
    if (!command->read(reader))
        return false;
    if (reader->walk->ops.count > TW_MAX_WALK_OPS)
        return tw_fail(&reader->failure, "a walk can do at most %d things", TW_MAX_WALK_OPS);
    return tw_scan_end(&reader->at) ||
           tw_scan_fail(reader->at, "the end of the line", &reader->failure);
}

/// Cuts off the next line, which ends in LF, CRLF or CR. After the last, `*text` is NULL.
static const char *take_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\r\n");
    *text = *end ? end + 1 + (strncmp(end, "\r\n", 2) == 0) : NULL;
    *end = '\0';
    return line;
}

static bool read_lines(tw_walk_reader *reader, char *text, size_t size) {
    if (strlen(text) < size) {
        for (reader->line = 0; text; reader->line++)
            take_line(&text);
        return tw_fail(&reader->failure,
                       "there is a zero byte; a walk is text, best saved as UTF-8");
    }
    for (reader->line = 1; text; reader->line++) {
        reader->at = take_line(&text);
        if (tw_scan_end(&reader->at))
            continue;
        if (!read_statement(reader))
            return false;
        reader->has_statement = true;
    }
    reader->line = 0;
    // An emptied file must not pass for a check.
    return reader->has_statement || tw_fail(&reader->failure, "the walk has no statements");
}

static bool read_walk(tw_walk_reader *reader, const tw_walk_desc *desc) {
    const tw_game_desc *game = desc->game ? desc->game : &(const tw_game_desc){0};
    bool has_rate = game->steps_per_second > 0 && game->steps_per_second <= TW_MAX_STEPS_PER_SECOND;
    reader->steps_per_second = has_rate ? game->steps_per_second : 60;
    tw_buffer text = {0};
    tw_buffer_write(&text, desc->text, desc->size);
    *tw_buffer_extend(&text, 1) = 0;
    bool is_read = tw_action_table_fill(&reader->actions, game->actions, &reader->failure) &&
                   read_lines(reader, (char *)text.bytes, desc->size);
    tw_buffer_free(&text);
    return is_read;
}

tw_walk *tw_walk_parse(const tw_walk_desc *desc, tw_failure *failure) {
    tw_walk *walk = TW_NEW(tw_walk);
    const char *name = desc->name ? desc->name : "walk";
    walk->desc = (tw_walk_desc){.name = tw_arena_format(&walk->arena, "%s", name),
                                .check_frame = desc->check_frame,
                                .user = desc->user};
    walk->seed = 1;
    walk->line = 1;

    tw_walk_reader reader = {.walk = walk};
    bool is_read = read_walk(&reader, desc);
    tw_map_free(&reader.entity_names);
    if (is_read)
        return walk;
    if (reader.line)
        tw_fail(failure, "%s:%d: %s", name, reader.line, reader.failure.text);
    else
        tw_fail(failure, "%s: %s", name, reader.failure.text);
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
