// Looks and materials: the registry of a game's shaders, and the shading that a material becomes.
#include "base/context.h"
#include "base/hash.h"
#include "sim/draw/internal.h"
#include "sim/reflect/engine_types.h"

#include <string.h>

TW_ENUM(tw_tone_map, TW_TONE_CLIP, TW_TONE_SOFT, TW_TONE_REINHARD, TW_TONE_FILMIC);
TW_ENGINE_COSMETIC(tw_material, shader, image, params);
TW_ENGINE_COSMETIC(tw_look, clear, bloom, bloom_threshold, (tw_tone_map, tone_map),
                   (tw_material, material));

// Written before main, and read-only afterwards.
static const tw_shader_desc *registered_shaders;

void tw_shader_register(tw_shader_desc *shader) {
    if (shader->id_.hash != 0)
        return;
    shader->id_.hash = tw_hash_name(shader->name);
    shader->next_ = registered_shaders;
    registered_shaders = shader;
}

static const tw_shader_desc *find_shader(const tw_shader_desc *shader, tw_shader_id id) {
    while (shader && shader->id_.hash != id.hash)
        shader = shader->next_;
    return shader;
}

bool tw_check_shaders(tw_failure *failure) {
    for (const tw_shader_desc *shader = registered_shaders; shader; shader = shader->next_)
        if (find_shader(shader->next_, shader->id_))
            return tw_fail(failure, "two shaders are named \"%s\"", shader->name);
    return true;
}

tw_shader_id tw_shader(const char *name) {
    if (!name || !*name)
        tw_mistake("draw", "tw_shader needs a name");
    return (tw_shader_id){tw_keep_name(tw_context_current(), name)};
}

const tw_shader_desc *tw_registered_shaders(void) {
    return registered_shaders;
}

const tw_shader_desc *tw_registered_shader(tw_shader_id id) {
    return find_shader(registered_shaders, id);
}

void tw_canvas_replace_shader(tw_canvas *canvas, const tw_shader_desc *shader) {
    *TW_PUSH(canvas->reloaded_shaders) = shader;
}

static const tw_shader_desc *newest_shader(const tw_canvas *canvas, tw_shader_id id) {
    for (uint32_t i = canvas->reloaded_shaders.count; i-- > 0;)
        if (canvas->reloaded_shaders.items[i]->id_.hash == id.hash)
            return canvas->reloaded_shaders.items[i];
    const tw_shader_desc *shader = tw_registered_shader(id);
    if (!shader) {
        const char *name = tw_names_find(&tw_context_current()->names, id.hash);
        tw_mistake("draw", "there is no shader \"%s\"; give its file to tickwork_add_shaders",
                   name ? name : "(unnamed)");
    }
    return shader;
}

const tw_shading *tw_canvas_shading(tw_canvas *canvas, const tw_material *material) {
    bool is_named = material && material->shader.hash != 0;
    const tw_shader_desc *shader = is_named ? newest_shader(canvas, material->shader) : NULL;
    if (!shader && canvas->world_batcher.only_viewer == 0)
        return NULL;
    tw_shading *shading = tw_arena_alloc(&canvas->arena, sizeof *shading);
    *shading = (tw_shading){.shader = shader, .viewer = canvas->world_batcher.only_viewer};
    if (shader) {
        shading->second = tw_canvas_image(canvas, material->image)->source;
        shading->seconds = canvas->seconds;
        memcpy(shading->params, material->params, sizeof shading->params);
    }
    return shading;
}
