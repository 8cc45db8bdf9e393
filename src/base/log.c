// Formatting log entries, dropping repeats, and giving the rest to the game's sink or stderr.
#include "base/context.h"
#include "base/hash.h"
#include "base/print.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXT = 2048,
    // Texts that vary without end must not fill the memory or the terminal.
    MAX_ONCE_ENTRIES = 4096,
};

/// Formats, and leaves no half of a UTF-8 character where the text had to be cut.
static TW_PRINTF_(3, 0) void format_text(char *text, size_t size, const char *format,
                                         va_list arguments) {
    int length = vsnprintf(text, size, format, arguments);
    if (length < 0)
        text[0] = '\0';
    if (length < (int)size)
        return;
    size_t end = size - sizeof "...";
    while (end > 0 && ((uint8_t)text[end] & 0xc0) == 0x80)
        end--;
    memcpy(text + end, "...", sizeof "...");
}

static void deliver(tw_context *context, tw_log_entry entry, bool once) {
    tw_map *logged = &context->logged_once;
    uint64_t seed = once && context->system ? tw_hash_name(context->system) : 0;
    uint64_t key = once ? tw_hash_bytes(entry.text, strlen(entry.text), seed) : 0;
    if (once && tw_map_get(logged, key) != TW_MISSING)
        return;
    context->error_count += entry.level == TW_LOG_ERROR && context->error_count < INT32_MAX;
    if (once) {
        if (logged->count > MAX_ONCE_ENTRIES)
            return;
        tw_map_put(logged, key, 0);
        if (logged->count > MAX_ONCE_ENTRIES)
            entry.text = "too many different messages: from here on, mistakes are not shown";
    }

    entry.system = context->system;
    entry.step = context->step;
    if (context->log.sink)
        context->log.sink(&entry, context->log.user);
    else
        tw_log_print(&entry);
}

static tw_log_level lowest_level(const tw_log_desc *log, const char *category) {
    for (int i = 0; i < TW_COUNT(log->except) && log->except[i].category; i++)
        if (strcmp(log->except[i].category, category) == 0)
            return log->except[i].level;
    return log->level;
}

static TW_PRINTF_(4, 0) void write_entry(tw_log_level level, const char *category, bool once,
                                         const char *format, va_list arguments) {
    tw_context *context = tw_context_current();
    if (context ? context->is_rerun || level < lowest_level(&context->log, category)
                : level < TW_LOG_INFO)
        return;

    char text[MAX_TEXT];
    format_text(text, sizeof text, format, arguments);
    tw_log_entry entry = {.level = level, .category = category, .text = text};
    if (context)
        deliver(context, entry, once);
    else
        tw_log_print(&entry);
}

void tw_log(tw_log_level level, const char *category, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_entry(level, category, false, format, arguments);
    va_end(arguments);
}

void tw_log_once(tw_log_level level, const char *category, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_entry(level, category, true, format, arguments);
    va_end(arguments);
}

void tw_log_print(const tw_log_entry *entry) {
    const char *level = entry->level >= TW_LOG_ERROR     ? "error"
                        : entry->level == TW_LOG_WARNING ? "warning"
                        : entry->level == TW_LOG_INFO    ? "info"
                                                         : "debug";
    tw_print_error("%s: [%s, step %" PRIu64 "%s%s] %s\n", level, entry->category, entry->step,
                   entry->system ? ", in " : "", entry->system ? entry->system : "", entry->text);
}

bool tw_fail(tw_failure *failure, const char *format, ...) {
    if (failure) {
        va_list arguments;
        va_start(arguments, format);
        format_text(failure->text, sizeof failure->text, format, arguments);
        va_end(arguments);
    }
    return false;
}
