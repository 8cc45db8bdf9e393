// Runs glslang, and then SPIRV-Cross if there is one, on each shader whose sources have changed.
// The build leaves a recipe for each shader, which holds the command.
#include "base/buffer.h"
#include "host/dev/hot_reload.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "host/os/process.h"
#include "sim/assets/assets.h"
#include "sim/assets/reloads.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"
#include <SDL3/SDL_filesystem.h>
#include <string.h>

/// The lines of a recipe, which cmake/Shaders.cmake writes.
enum {
    LINE_STEM, ///< Of the build's own outputs: STEM.spv, and STEM.d, which lists the sources.
    LINE_SPIRV_CROSS, ///< Empty if the build found none.
    LINE_GLSLANG,     ///< And then its arguments, but for those that name outputs.
};

typedef struct source {
    char *path;
    uint64_t stamp;
} source;

typedef struct compiled {
    tw_shader_desc desc;
    tw_blob spirv, msl;
} compiled;

typedef struct watched {
    const tw_shader_desc *built;
    char *recipe; ///< What `lines` point into.
    TW_ARRAY(const char *) lines;
    char *spirv_path, *msl_path, *rule_path;
    TW_ARRAY(source) sources;
    bool is_stale;
    tw_process process;
    bool is_translating; ///< To MSL, which comes second.
    /// None is freed early: a renderer tells its pipelines apart by these addresses.
    TW_ARRAY(compiled *) results;
} watched;

struct tw_shader_watch {
    TW_ARRAY(watched) all;
};

static char *output_path(const watched *shader, const char *ending) {
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s%s", shader->lines.items[LINE_STEM], ending);
    return (char *)path.bytes;
}

// ---- Sources -----------------------------------------------------------------------------------

static void add_source(watched *shader, const char *path) {
    for (uint32_t i = 0; i < shader->sources.count; i++)
        if (strcmp(shader->sources.items[i].path, path) == 0)
            return;
    uint64_t stamp = tw_file_stamp(path);
    if (stamp)
        *TW_PUSH(shader->sources) = (source){tw_copy_string(path), stamp};
}

/// Reads a rule as glslang writes it for make: "TARGET: SOURCE...", with spaces escaped.
static void add_sources_of_rule(watched *shader, const char *rule_path) {
    tw_blob rule;
    if (!tw_file_read(rule_path, &rule, NULL))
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
        tw_buffer path = {0};
        tw_buffer_print(&path, "%.*s", (int)length, line);
        add_source(shader, (const char *)path.bytes);
        tw_buffer_free(&path);
    }
}

static bool was_edited_since_build(const watched *shader) {
    char *path = output_path(shader, ".spv");
    SDL_PathInfo built, edited;
    bool is_known = SDL_GetPathInfo(path, &built);
    tw_free(path);
    for (uint32_t i = 0; is_known && i < shader->sources.count; i++)
        if (SDL_GetPathInfo(shader->sources.items[i].path, &edited) &&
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

static void keep_old_shader(const watched *shader, const char *cause) {
    tw_log(TW_LOG_WARNING, "assets", "the shader \"%s\" stays as it was: %s", shader->built->name,
           cause);
}

static void start_process(watched *shader, const char *const *arguments) {
    tw_failure failure;
    tw_process_free(&shader->process);
    if (!tw_process_start(&shader->process, &(tw_process_desc){.arguments = arguments}, &failure))
        keep_old_shader(shader, failure.text);
}

static void start_compiling(watched *shader) {
    shader->is_stale = shader->is_translating = false;
    start_process(shader, shader->lines.items + LINE_GLSLANG);
}

static void start_translating(watched *shader) {
    shader->is_translating = true;
    start_process(shader, (const char *[]){shader->lines.items[LINE_SPIRV_CROSS],
                                           shader->spirv_path, "--msl", "--msl-decoration-binding",
                                           "--output", shader->msl_path, NULL});
}

static void give_to_game(watched *shader) {
    compiled *result = TW_NEW(compiled);
    *TW_PUSH(shader->results) = result;
    tw_failure failure;
    if (!tw_file_read(shader->spirv_path, &result->spirv, &failure) ||
        (shader->is_translating && !tw_file_read(shader->msl_path, &result->msl, &failure))) {
        keep_old_shader(shader, failure.text);
        return;
    }
    result->desc = (tw_shader_desc){.name = shader->built->name,
                                    .spirv = result->spirv.data,
                                    .msl = result->msl.data,
                                    .spirv_size = result->spirv.size,
                                    .msl_size = result->msl.size,
                                    .id_ = shader->built->id_};
    tw_canvas_replace_shader(tw_thread_canvas, &result->desc);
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
    keep_old_shader(shader, output[0] ? output : "its compiler failed, and did not say why");
    tw_free(output);
}

static void take_result(watched *shader) {
    if (!tw_process_has_succeeded(&shader->process)) {
        report_errors(shader);
    } else if (!shader->is_translating && shader->lines.items[LINE_SPIRV_CROSS][0]) {
        start_translating(shader);
    } else {
        add_sources_of_rule(shader, shader->rule_path);
        give_to_game(shader);
    }
}

bool tw_shader_watch_poll(tw_shader_watch *watch, tw_game *game) {
    tw_current previous = tw_make_current(game);
    bool is_busy = false;
    for (uint32_t i = 0; i < watch->all.count; i++) {
        watched *shader = &watch->all.items[i];
        if (tw_process_is_running(&shader->process) && tw_process_poll(&shader->process))
            take_result(shader);
        if (have_sources_changed(shader))
            shader->is_stale = true;
        else if (shader->is_stale && !tw_process_is_running(&shader->process))
            start_compiling(shader);
        is_busy |= shader->is_stale || tw_process_is_running(&shader->process);
    }
    tw_swap_current(previous);
    return is_busy;
}

// ---- Starting and ending -----------------------------------------------------------------------

static void read_recipe(watched *shader) {
    shader->recipe = tw_copy_string(shader->built->recipe_);
    for (char *line = shader->recipe, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        *TW_PUSH(shader->lines) = line;
    }
    if (shader->lines.count <= LINE_GLSLANG)
        return;
    // The build's own outputs are left alone, so that it still sees what to do.
    shader->spirv_path = output_path(shader, ".live.spv");
    shader->msl_path = output_path(shader, ".live.msl");
    shader->rule_path = output_path(shader, ".live.d");
    const char *outputs[] = {"--depfile", shader->rule_path, "-o", shader->spirv_path, NULL};
    for (int i = 0; i < TW_COUNT(outputs); i++)
        *TW_PUSH(shader->lines) = outputs[i];

    char *rule_path = output_path(shader, ".d");
    add_sources_of_rule(shader, rule_path);
    tw_free(rule_path);
    shader->is_stale = was_edited_since_build(shader);
}

tw_shader_watch *tw_shader_watch_create(void) {
    tw_shader_watch *watch = TW_NEW(tw_shader_watch);
    for (const tw_shader_desc *built = tw_registered_shaders(); built; built = built->next_) {
        if (!built->recipe_)
            continue;
        watched *shader = TW_PUSH(watch->all);
        *shader = (watched){.built = built};
        read_recipe(shader);
    }
    return watch;
}

static void free_watched(watched *shader) {
    tw_process_free(&shader->process);
    for (uint32_t i = 0; i < shader->sources.count; i++)
        tw_free(shader->sources.items[i].path);
    for (uint32_t i = 0; i < shader->results.count; i++) {
        tw_blob_free(&shader->results.items[i]->spirv);
        tw_blob_free(&shader->results.items[i]->msl);
        tw_free(shader->results.items[i]);
    }
    tw_free(shader->results.items);
    tw_free(shader->sources.items);
    tw_free(shader->lines.items);
    tw_free(shader->recipe);
    tw_free(shader->spirv_path);
    tw_free(shader->msl_path);
    tw_free(shader->rule_path);
}

void tw_shader_watch_destroy(tw_shader_watch *watch) {
    for (uint32_t i = 0; i < watch->all.count; i++)
        free_watched(&watch->all.items[i]);
    tw_free(watch->all.items);
    tw_free(watch);
}
