// Polls the game's files in rounds, a few in each frame, so that many files cause no stutter. The
// game reloads its own assets. A shader whose sources have changed goes through glslang, and then
// cmake/TranslateShader.cmake, by the commands in the recipe that the build left for it.
#include "host/dev/hot_reload.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "host/os/process.h"
#include "sim/assets/assets.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>
#include <string.h>

enum {
    /// From the end of one round to the start of the next: how long a file must stay as it is.
    REST_NS = 100 * 1000 * 1000,
    BUDGET_NS = 500 * 1000, ///< For one call.
};

typedef struct source {
    const char *path;
    uint64_t stamp;
} source;

typedef struct watched {
    const tw_shader_desc *built;
    /// Nothing in it is freed early: a renderer tells its pipelines apart by their shaders'
    /// addresses.
    tw_arena memory;
    /// Of the build's own outputs: STEM.spv, and STEM.d, which lists the sources.
    const char *stem;
    TW_ARRAY(const char *) compile, translate; ///< Commands, each with NULL after its last word.
    TW_ARRAY(source) sources;
    bool is_stale;
    tw_process process;
    bool is_translating; ///< Into GLSL and MSL, which comes second.
} watched;

struct tw_hot_reload {
    uint64_t next_round_ns;
    TW_ARRAY(watched) shaders;
};

static const char *output_path(watched *shader, const char *ending) {
    return tw_arena_format(&shader->memory, "%s%s", shader->stem, ending);
}

// ---- Sources -----------------------------------------------------------------------------------

static void add_source(watched *shader, const char *path) {
    for (uint32_t i = 0; i < shader->sources.count; i++)
        if (strcmp(shader->sources.items[i].path, path) == 0)
            return;
    uint64_t stamp = tw_file_stamp(path);
    if (stamp)
        *TW_PUSH(shader->sources) = (source){tw_arena_format(&shader->memory, "%s", path), stamp};
}

/// Reads a rule as glslang writes it for make: "TARGET: SOURCE...", with spaces escaped.
static void add_sources_of_rule(watched *shader, const char *ending) {
    tw_blob rule;
    if (!tw_file_read(output_path(shader, ending), &rule, NULL))
        return;
    char *next = strstr((char *)rule.data, ": ");
    for (next = next ? next + 2 : NULL; next && *next;) {
        char *path = next, *end = next;
        for (; *next && !strchr(" \r\n", *next); *end++ = *next++)
            next += (next[0] == '\\' && next[1]) || (next[0] == '$' && next[1] == '$');
        next += *next != 0;
        *end = 0;
        add_source(shader, path);
    }
    tw_blob_free(&rule);
}

/// A compile that fails writes no rule, and its error may be in a file that is newly included.
static void add_sources_of_errors(watched *shader, const char *output) {
    const char mark[] = "ERROR: ";
    for (const char *line = strstr(output, mark); line; line = strstr(line, mark)) {
        line += strlen(mark);
        // The first two characters may be a drive's.
        size_t length = line[0] && line[1] ? 2 + strcspn(line + 2, ":\n") : 0;
        add_source(shader, tw_arena_format(&shader->memory, "%.*s", (int)length, line));
    }
}

static bool was_edited_since_build(watched *shader) {
    SDL_PathInfo built, edited;
    bool is_known = tw_path_info(output_path(shader, ".spv"), &built);
    for (uint32_t i = 0; is_known && i < shader->sources.count; i++)
        if (tw_path_info(shader->sources.items[i].path, &edited) &&
            edited.modify_time > built.modify_time)
            return true;
    return false;
}

static bool have_sources_changed(watched *shader) {
    bool has_changed = false;
    for (uint32_t i = 0; i < shader->sources.count; i++) {
        source *file = &shader->sources.items[i];
        uint64_t stamp = tw_file_stamp(file->path);
        has_changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return has_changed;
}

// ---- Compiling ---------------------------------------------------------------------------------

static void start_process(watched *shader, const char *const *arguments) {
    tw_failure failure;
    tw_process_free(&shader->process);
    if (!tw_process_start(&shader->process, &(tw_process_desc){.arguments = arguments}, &failure))
        tw_reloads_refuse("shader", shader->built->name, failure.text);
}

/// The bytes of a compiler's output, and a zero after them; or NULL, which has been logged.
static const void *read_output(watched *shader, const char *ending, size_t *size) {
    tw_blob file;
    tw_failure failure;
    if (!tw_file_read(output_path(shader, ending), &file, &failure)) {
        tw_reloads_refuse("shader", shader->built->name, failure.text);
        return NULL;
    }
    const void *bytes = tw_arena_copy(&shader->memory, file.data, file.size + 1);
    *size = file.size;
    tw_blob_free(&file);
    return bytes;
}

static void give_to_game(watched *shader) {
    tw_shader_desc desc = {.name = shader->built->name, .id_ = shader->built->id_};
    size_t glsl_size = 0;
    desc.spirv = read_output(shader, ".live.spv", &desc.spirv_size);
    desc.msl = desc.spirv ? read_output(shader, ".live.msl", &desc.msl_size) : NULL;
    desc.glsl = desc.msl ? read_output(shader, ".live.glsl", &glsl_size) : NULL;
    if (!desc.glsl)
        return;
    if (glsl_size == 0)
        desc.glsl = NULL;
    const char *warning = tw_process_text(&shader->process);
    if (warning[0])
        tw_log(TW_LOG_WARNING, "assets", "%s", warning);
    tw_canvas_replace_shader(tw_thread_canvas, tw_arena_copy(&shader->memory, &desc, sizeof desc));
    tw_reloads_add(tw_thread_assets, "shader", shader->built->name);
}

static void report_errors(watched *shader) {
    char *output = tw_copy_string(tw_process_text(&shader->process));
    // After the errors, glslang complains at length of linking what it could not compile.
    char *gap = strstr(output, "\n\n");
    size_t length = gap ? (size_t)(gap - output) : strlen(output);
    while (length > 0 && (uint8_t)output[length - 1] <= ' ')
        length--;
    output[length] = 0;
    add_sources_of_errors(shader, output);
    tw_reloads_refuse("shader", shader->built->name,
                      output[0] ? output : "its compiler failed, and did not say why");
    tw_free(output);
}

static void take_result(watched *shader) {
    if (!tw_process_has_succeeded(&shader->process)) {
        report_errors(shader);
    } else if (!shader->is_translating) {
        shader->is_translating = true;
        start_process(shader, shader->translate.items);
    } else {
        add_sources_of_rule(shader, ".live.d");
        give_to_game(shader);
    }
}

bool tw_hot_reload_poll_shaders(tw_hot_reload *reload, tw_game *game) {
    tw_current previous = tw_make_current(game);
    bool is_busy = false;
    for (uint32_t i = 0; i < reload->shaders.count; i++) {
        watched *shader = &reload->shaders.items[i];
        if (tw_process_is_running(&shader->process) && tw_process_poll(&shader->process))
            take_result(shader);
        if (have_sources_changed(shader)) {
            shader->is_stale = true;
        } else if (shader->is_stale && !tw_process_is_running(&shader->process)) {
            shader->is_stale = shader->is_translating = false;
            start_process(shader, shader->compile.items);
        }
        is_busy |= shader->is_stale || tw_process_is_running(&shader->process);
    }
    tw_swap_current(previous);
    return is_busy;
}

void tw_hot_reload_poll(tw_hot_reload *reload, tw_game *game) {
    uint64_t started_ns = SDL_GetTicksNS();
    if (!reload || started_ns < reload->next_round_ns)
        return;
    while (!tw_game_check_files(game, 1))
        if (SDL_GetTicksNS() - started_ns > BUDGET_NS)
            return;
    tw_hot_reload_poll_shaders(reload, game);
    reload->next_round_ns = SDL_GetTicksNS() + REST_NS;
}

// ---- Starting and ending -----------------------------------------------------------------------

/// Ends the line that `*text` is at, and moves on to the next. After the last, each is empty.
static const char *take_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\n");
    *text = end + (*end != 0);
    *end = 0;
    return line;
}

/// cmake/Shaders.cmake writes a word to a line: the stem, the command that translates, an empty
/// line, and the command that compiles. Neither command names its outputs, which go beside the
/// build's own, so that the build still sees what to do.
static void read_recipe(watched *shader) {
    char *recipe = tw_arena_format(&shader->memory, "%s", shader->built->recipe_);
    shader->stem = take_line(&recipe);
    const char *cmake = take_line(&recipe);
    *TW_PUSH(shader->translate) = cmake;
    *TW_PUSH(shader->translate) = tw_arena_format(&shader->memory, "-DOUT=%s.live", shader->stem);
    for (const char *word; *(word = take_line(&recipe));)
        *TW_PUSH(shader->translate) = word;
    *TW_PUSH(shader->translate) = NULL;

    for (const char *word; *(word = take_line(&recipe));)
        *TW_PUSH(shader->compile) = word;
    if (shader->compile.count == 0)
        return;
    const char *outputs[] = {"--depfile", output_path(shader, ".live.d"), "-o",
                             output_path(shader, ".live.spv"), NULL};
    for (int i = 0; i < TW_COUNT(outputs); i++)
        *TW_PUSH(shader->compile) = outputs[i];

    add_sources_of_rule(shader, ".d");
    shader->is_stale = was_edited_since_build(shader);
}

tw_hot_reload *tw_hot_reload_create(void) {
    tw_hot_reload *reload = TW_NEW(tw_hot_reload);
    for (const tw_shader_desc *built = tw_registered_shaders(); built; built = built->next_) {
        if (!built->recipe_)
            continue;
        watched *shader = TW_PUSH(reload->shaders);
        *shader = (watched){.built = built};
        read_recipe(shader);
    }
    return reload;
}

void tw_hot_reload_destroy(tw_hot_reload *reload) {
    if (!reload)
        return;
    for (uint32_t i = 0; i < reload->shaders.count; i++) {
        watched *shader = &reload->shaders.items[i];
        tw_process_free(&shader->process);
        tw_free(shader->sources.items);
        tw_free(shader->compile.items);
        tw_free(shader->translate.items);
        tw_arena_free(&shader->memory);
    }
    tw_free(reload->shaders.items);
    tw_free(reload);
}
