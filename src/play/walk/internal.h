// The inside of a walk, which is a script that plays a game and checks it. Reading compiles each
// statement into a few simple operations, and run.c carries those out between steps:
//
//     press jump   ->   POST jump down, WAIT 1, POST jump up, WAIT 1
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "play/walk/walk.h"
#include "sim/paths/edits.h"

enum {
    TW_MAX_WALK_STEPS = 100000000, ///< Of one statement.
    TW_MAX_WALK_OPS = 1 << 24,
    TW_WALK_TIMEOUT_SECONDS = 10, ///< For `until` with no limit, and for scrolling to a widget.
};

typedef enum tw_op_kind {
    TW_OP_POST,     ///< Posts `event`.
    TW_OP_WAIT,     ///< Lets `steps` pass.
    TW_OP_POINT_AT, ///< Moves the pointer to the widget `target`.
    TW_OP_DRAG,     ///< Moves the pointer to `point` over `steps`.
    TW_OP_SET,      ///< Makes the edit in `text`.
    TW_OP_CHECK,    ///< Waits up to `steps` for the condition `text`.
    TW_OP_FRAME,    ///< Checks `frame`, whose size and area are zero unless given.
    TW_OP_RECORD,   ///< Posts `record`.
    TW_OP_PAYLOAD,  ///< Posts `payload`.
    TW_OP_SAVE,     ///< Saves to the slot `text`.
    TW_OP_LOAD,     ///< Loads the slot `text`.
} tw_op_kind;

/// A widget, by its label.
typedef struct tw_walk_target {
    const char *label;
    int skip; ///< How many with that label to pass over.
    bool must_take_input;
} tw_walk_target;

typedef struct tw_walk_payload {
    tw_payload_kind kind;
    uint64_t key;
    const uint8_t *bytes;
    size_t size;
} tw_walk_payload;

typedef struct tw_walk_op {
    tw_op_kind kind;
    int line;
    uint32_t steps;
    bool awaits_quit; ///< It is a check that the game has quit.
    union {
        const tw_input_event *event;
        const tw_walk_target *target;
        tw_vec2 point;
        const char *text;
        const tw_frame_check *frame;
        const tw_input_record *record;
        const tw_walk_payload *payload;
    };
} tw_walk_op;

struct tw_walk {
    tw_walk_desc desc; ///< Without its text.
    tw_arena arena;
    TW_ARRAY(tw_walk_op) ops;
    uint64_t seed;
    const char *state;
    TW_ARRAY(const char *) arguments; ///< Empty, or ending with NULL.
    const uint8_t *saved;             ///< See `tw_run_desc`.
    size_t saved_size;
    tw_map frame_names; ///< Each as it is, and in lower case.
    bool skips_invariants, is_unjudged;
    /// The entities that it names, until each has been seen. One that never is was mistyped.
    TW_ARRAY(const char *) unseen;

    // How far it has come.
    uint32_t next_op, steps_in_op;
    int line;
    tw_vec2 pointer;
    bool has_unapplied_edit;
    tw_undo undo;      ///< Of the edits that `set` has made ahead of their step.
    tw_buffer scratch; ///< For the text on the screen, or a number's.
};

// ---- Reading -----------------------------------------------------------------------------------

/// A command reads on after a fault, and only the first is kept. So it need not check each operand,
/// but must do no harm with a bad one's value. A walk with a fault never runs.
typedef struct tw_walk_reader {
    tw_walk *walk;
    const tw_action_table *actions;
    int steps_per_second;
    bool has_statement, has_seed, has_raw;
    tw_map entity_names;

    // The statement that is being read.
    const char *at;
    int line;
    int player;
    int variant;      ///< Of its command.
    tw_failure fault; ///< "" while all is well.
} tw_walk_reader;

/// Where to describe a fault: NULL, which `tw_fail` ignores, once there has been one.
static inline tw_failure *tw_first_fault(tw_walk_reader *reader) {
    return reader->fault.text[0] ? NULL : &reader->fault;
}

/// False at the end of the line, and after a fault.
static inline bool tw_walk_has_more(tw_walk_reader *reader) {
    return !reader->fault.text[0] && !tw_scan_end(&reader->at);
}

/// Each gives a copy that lasts as long as the walk.
#define TW_KEEP(reader, value) tw_arena_copy(&(reader)->walk->arena, &(value), sizeof(value))
#define TW_KEEP_TEXT(reader, ...) tw_arena_format(&(reader)->walk->arena, __VA_ARGS__)

void tw_walk_add(tw_walk_reader *reader, tw_walk_op op);

/// A `command` that sets how the run starts must be new, and precede every operation.
void tw_walk_check_opening(tw_walk_reader *reader, const char *command, bool was_given);

// Each of these reads an operand. `what` says what was expected, such as "an action".
tw_token tw_walk_read_word(tw_walk_reader *reader, const char *what);
float tw_walk_read_float(tw_walk_reader *reader, const char *what);
tw_vec2 tw_walk_read_point(tw_walk_reader *reader);
int tw_walk_read_int(tw_walk_reader *reader, const char *what, int low, int high);
uint64_t tw_walk_read_unsigned(tw_walk_reader *reader, const char *what);
uint32_t tw_walk_read_duration(tw_walk_reader *reader); ///< In steps.
bool tw_walk_read_switch(tw_walk_reader *reader);

/// Reads one of `words`, which ends with NULL, and returns its index.
int tw_walk_read_choice(tw_walk_reader *reader, const char *const *words);

typedef struct tw_walk_command {
    const char *name;
    void (*read)(tw_walk_reader *reader);
    int variant; ///< Tells apart the commands that share a function.
} tw_walk_command;

/// The commands that work the devices, and those that bypass them. Each list ends with no name.
extern const tw_walk_command tw_walk_device_commands[];
extern const tw_walk_command tw_walk_raw_commands[];

/// What `parcel` calls each `tw_payload_kind`; and then NULL.
extern const char *const tw_walk_payload_names[];

void tw_walk_read_frame(tw_walk_reader *reader);

// ---- Running -----------------------------------------------------------------------------------

/// What a condition comes to.
typedef struct tw_verdict {
    bool holds;
    bool awaits_quit;
    char entity[sizeof(tw_name) + 1]; ///< The one that its path starts from, or "".
    tw_failure actual;                ///< What is so instead, to follow "but".
} tw_verdict;

/// Reads a condition and evaluates it. With no game, only checks that it makes sense.
tw_verdict tw_walk_evaluate(tw_walk_reader *reader, tw_game *game);

/// Whether the game draws `wanted`, as whole words. If not, `actual` says what it does draw.
bool tw_walk_sees_text(tw_walk *walk, tw_game *game, const char *wanted, tw_failure *actual);

/// Finds the middle of the widget. While a list must scroll to show it, this posts turns of the
/// wheel and returns `TW_WALK_RUNNING`.
tw_walk_status tw_walk_find_widget(tw_game *game, const tw_walk_target *target, tw_vec2 *point,
                                   tw_failure *failure);
