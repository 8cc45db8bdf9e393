// The settings file's keys and values, and reading and updating it. A change rewrites only its own
// line, so comments, mistakes and other versions' keys all stay.
#include "sim/input/actions.h"
#include "sim/save/settings/lines.h"
#include "sim/save/settings/settings.h"
#include "sim/save/storage/files.h"
#include <string.h>

#define FILE_NAME "settings.txt"

enum {
    VERSION = 1,
    MAX_BYTES = 1 << 20,
    MAX_DEAD_ZONE = 900, ///< In thousandths.
    MAX_WARNINGS = 20,
    AS_DESCRIBED = -1, ///< In place of a control: the binding is the game's default.
};

static const char *const keys[TW_STORED_COUNT] = {
    "fullscreen",  "vsync",          "frame_cap",    "dead_zone.stick", "dead_zone.trigger",
    "volume",      "volume.effects", "volume.music", "volume.bus2",     "volume.bus3",
    "volume.bus4", "volume.bus5",    "volume.bus6",  "volume.bus7"};

enum {
    UNKNOWN = -1,
    BINDING = -2,
};

typedef struct setting {
    int which;    ///< An index into `keys`, or one of those two.
    tw_slot slot; ///< Of a binding.
} setting;

// ---- Keys and values ---------------------------------------------------------------------------

static const char *action_key(const tw_action_table *actions, int action) {
    const char *name = actions->names[action];
    char *key = (char *)tw_small_letters(name, strlen(name));
    for (char *at = key; (at = strpbrk(at, "=\r\n"));)
        *at = '_';
    return key;
}

/// A binding's key is such as "player1.fire.key2".
static const char *key_of(const tw_action_table *actions, setting it) {
    if (it.which != BINDING)
        return keys[it.which];
    return tw_format("player%d.%s.%s%d", it.slot.player + 1, action_key(actions, it.slot.action),
                     it.slot.index < TW_BINDING_PAD ? "key" : "pad",
                     it.slot.index % TW_BINDING_PAD + 1);
}

static setting find_setting(const tw_action_table *actions, const char *key) {
    for (int i = 0; i < TW_STORED_COUNT; i++)
        if (strcmp(key, keys[i]) == 0)
            return (setting){.which = i};
    size_t length = strlen(key);
    if (length < sizeof "player1..key1" || strncmp(key, "player", 6) != 0)
        return (setting){.which = UNKNOWN};
    int number = key[length - 1] - '1';
    setting it = {BINDING,
                  {key[6] - '1', 0, number + (key[length - 4] == 'p' ? TW_BINDING_PAD : 0)}};
    bool is_in_range = it.slot.player >= 0 && it.slot.player < TW_MAX_PLAYERS && number >= 0 &&
                       number < TW_BINDING_PAD;
    for (; is_in_range && it.slot.action < actions->count; it.slot.action++)
        if (strlen(actions->names[it.slot.action]) == length - strlen("player1..key1") &&
            strcmp(key_of(actions, it), key) == 0)
            return it;
    return (setting){.which = UNKNOWN};
}

/// Reads "3", "0.25", "0,25" or "25%" as thousandths, whatever the locale; or returns -1.
static int read_thousandths(const char *text) {
    int number = 0, worth = 1000;
    size_t digits = 0;
    for (; *text >= '0' && *text <= '9' && number <= TW_MAX_FRAME_CAP * 1000; text++, digits++)
        number = number * 10 + (*text - '0') * 1000;
    if (*text == '.' || *text == ',')
        for (text++; *text >= '0' && *text <= '9'; text++, digits++)
            number += (*text - '0') * (worth /= 10);
    bool is_percent = strcmp(text, "%") == 0 || strcmp(text, " %") == 0;
    return digits == 0 || (*text && !is_percent) ? -1 : is_percent ? number / 100 : number;
}

static int read_switch(const char *text) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (int i = 0; i < TW_COUNT(words); i++)
        if (strcmp(text, words[i]) == 0)
            return i % 2;
    return -1;
}

/// Returns NULL, or what the value should have been.
static const char *read_value(setting it, const char *text, int *value) {
    if (it.which == BINDING) {
        tw_control control = tw_control_find(text);
        bool is_for_pad = it.slot.index >= TW_BINDING_PAD;
        *value = (int)control;
        if (control ? tw_is_pad_control(control) == is_for_pad : strcmp(text, "none") == 0)
            return NULL;
        return is_for_pad ? "a pad's control, or none" : "a key, a mouse button, or none";
    }
    *value = it.which < TW_STORED_FRAME_CAP ? read_switch(text) : read_thousandths(text);
    if (it.which < TW_STORED_FRAME_CAP)
        return *value >= 0 ? NULL : "on or off";
    if (it.which >= TW_STORED_VOLUMES)
        return *value >= 0 && *value <= 1000 ? NULL : "a number from 0 to 1";
    if (it.which != TW_STORED_FRAME_CAP)
        return *value >= 0 && *value <= MAX_DEAD_ZONE ? NULL : "a number from 0 to 0.9";
    bool is_whole = *value >= 0 && *value % 1000 == 0;
    *value /= 1000;
    return is_whole && *value <= TW_MAX_FRAME_CAP ? NULL : "a whole number from 0 to 10000";
}

static int value_in(const tw_stored_settings *settings, setting it) {
    tw_control control;
    if (it.which != BINDING)
        return settings->numbers[it.which];
    return tw_rebound_find(&settings->rebound, it.slot, &control) ? (int)control : AS_DESCRIBED;
}

static const char *spell(setting it, int value) {
    if (it.which == BINDING)
        return value == TW_NO_CONTROL ? "none" : tw_control_name((tw_control)value);
    if (it.which < TW_STORED_FRAME_CAP)
        return value ? "on" : "off";
    if (it.which == TW_STORED_FRAME_CAP)
        return tw_format("%d", value);
    return value % 10 == 0 ? tw_format("%d.%02d", value / 1000, value % 1000 / 10)
                           : tw_format("0.%03d", value);
}

// ---- Reading -----------------------------------------------------------------------------------

/// A missing file has no lines. Fails if it must be neither used nor written.
static bool open_file(const tw_storage *storage, tw_blob *file, tw_failure *failure) {
    *file = (tw_blob){0};
    if (storage->read(storage->user, FILE_NAME, file, failure) == TW_READ_FAILED)
        return false;
    if (file->size > MAX_BYTES)
        return tw_fail(failure, FILE_NAME " is over %d MiB", MAX_BYTES >> 20);
    // UTF-16 starts with a mark, or has a zero byte in its first character. UTF-8 lines would ruin
    // it. Only a program's own storage can hand that over, since a folder storage converts it.
    if (file->size >= 2 && (file->data[0] >= 0xfe || (file->data[0] == 0) != (file->data[1] == 0)))
        return tw_fail(failure, FILE_NAME " is not UTF-8 text");
    tw_text_line line;
    for (tw_text_lines lines = tw_lines_of(file); tw_next_line(&lines, &line);)
        if (line.value && strcmp(line.key, "version") == 0 &&
            read_thousandths(line.value) > VERSION * 1000)
            return tw_fail(failure, FILE_NAME ":%d: it is from a newer version of the game",
                           lines.number);
    return true;
}

/// Returns NULL, or what is wrong with the line.
static const char *read_line(const tw_action_table *actions, tw_stored_settings *settings,
                             const tw_text_line *line) {
    if (!line->key || strcmp(line->key, "version") == 0)
        return NULL;
    if (!line->value)
        return "a setting is written as `name = value`";
    setting it = find_setting(actions, line->key);
    if (it.which == UNKNOWN)
        return tw_format("this game has no setting \"%.64s\"", line->key);
    int value;
    const char *wanted = read_value(it, line->value, &value);
    if (wanted)
        return tw_format("%s must be %s, not \"%.64s\"", line->key, wanted, line->value);
    const tw_slot slot = it.slot;
    if (it.which != BINDING)
        settings->numbers[it.which] = value;
    else if ((tw_control)value == actions->bindings.controls[slot.player][slot.action][slot.index])
        tw_rebound_remove(&settings->rebound, slot);
    else if (!tw_rebound_put(&settings->rebound, slot, (tw_control)value))
        return "too many bindings differ";
    return NULL;
}

bool tw_settings_file_read(const tw_storage *storage, const tw_action_table *actions,
                           tw_stored_settings *settings, tw_failure *failure) {
    tw_blob file;
    bool is_open = open_file(storage, &file, failure);
    tw_text_lines lines = tw_lines_of(&file);
    tw_text_line line;
    for (int warnings = 0; is_open && tw_next_line(&lines, &line);) {
        const char *fault = read_line(actions, settings, &line);
        if (fault && warnings++ < MAX_WARNINGS)
            tw_log(TW_LOG_WARNING, "saves", FILE_NAME ":%d: %s; the line is kept, but not used",
                   lines.number, fault);
    }
    tw_blob_free(&file);
    return is_open;
}

// ---- Writing -----------------------------------------------------------------------------------

typedef struct rewrite {
    const tw_action_table *actions;
    const tw_stored_settings *old, *now;
    tw_stored_settings placed; ///< Not zero for each that has its line by now.
    const char *line_break;
    tw_buffer out;
} rewrite;

static bool has_changed(const rewrite *self, setting it) {
    return it.which != UNKNOWN && value_in(self->old, it) != value_in(self->now, it);
}

/// Copies a line, with its new value if it is a good line of a setting that has changed.
static void rewrite_line(rewrite *self, const tw_text_line *line) {
    setting it = line->value ? find_setting(self->actions, line->key) : (setting){.which = UNKNOWN};
    int value;
    if (!has_changed(self, it) || read_value(it, line->value, &value)) {
        tw_buffer_write(&self->out, line->text, line->size);
        return;
    }
    value = value_in(self->now, it);
    if (it.which == BINDING && value == AS_DESCRIBED)
        return; // The line goes, so that the binding follows later defaults.
    if (it.which == BINDING)
        tw_rebound_put(&self->placed.rebound, it.slot, TW_KEY_A);
    else
        self->placed.numbers[it.which] = 1;
    tw_buffer_write(&self->out, line->text, line->value_start);
    tw_buffer_print(&self->out, "%s", spell(it, value));
    tw_buffer_write(&self->out, line->text + line->value_end, line->size - line->value_end);
}

/// Appends a line for a setting that has none, if it has changed or `is_wanted` anyway.
static void add_line(rewrite *self, setting it, bool is_wanted) {
    if ((!is_wanted && !has_changed(self, it)) || value_in(&self->placed, it) > 0)
        return;
    uint8_t last = self->out.size > 0 ? self->out.bytes[self->out.size - 1] : '\n';
    tw_buffer_print(&self->out, "%s%s = %s%s", last == '\n' || last == '\r' ? "" : self->line_break,
                    key_of(self->actions, it), spell(it, value_in(self->now, it)),
                    self->line_break);
}

static void rewrite_file(rewrite *self, const tw_blob *file) {
    if (file->size == 0)
        tw_buffer_print(&self->out,
                        "# The game reads this when it starts, and keeps what you write here.\n"
                        "# A binding looks like this: player1.jump.key1 = Space\n"
                        "version = %d\n",
                        VERSION);
    tw_text_line line;
    for (tw_text_lines lines = tw_lines_of(file); tw_next_line(&lines, &line);) {
        if (line.size >= 2 && line.text[line.size - 2] == '\r')
            self->line_break = "\r\n";
        rewrite_line(self, &line);
    }
    // A new file shows what there is to edit. The rest wait until the game has a use for them.
    for (int i = 0; i < TW_STORED_COUNT; i++)
        add_line(self, (setting){.which = i}, file->size == 0 && i <= TW_STORED_FRAME_CAP);
    tw_slot slot;
    tw_control control;
    for (int i = 0; tw_rebound_at(&self->now->rebound, i, &slot, &control); i++)
        add_line(self, (setting){BINDING, slot}, file->size == 0);
}

// The file is read again, as the player or another copy of the game may have changed it meanwhile.
bool tw_settings_file_update(const tw_storage *storage, const tw_action_table *actions,
                             const tw_stored_settings *old, const tw_stored_settings *now,
                             tw_failure *failure) {
    if (!tw_storage_lock(storage, failure))
        return false;
    rewrite self = {actions, old, now, .line_break = "\n"};
    tw_blob file;
    bool is_ok = open_file(storage, &file, failure);
    if (is_ok)
        rewrite_file(&self, &file);
    tw_blob_free(&file);
    if (self.out.size > MAX_BYTES)
        is_ok = tw_fail(failure, FILE_NAME " would be over %d MiB", MAX_BYTES >> 20);
    const void *bytes = self.out.size > 0 ? self.out.bytes : (const uint8_t *)"";
    is_ok = is_ok && storage->write(storage->user, FILE_NAME, bytes, self.out.size, failure);
    tw_storage_unlock(storage);
    tw_buffer_free(&self.out);
    return is_ok;
}
