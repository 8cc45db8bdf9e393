// A renderer's life: it opens a back end, and in the end frees all that it made there.
#include "host/render/internal.h"

#include <string.h>

tw_renderer *tw_renderer_create_on(tw_backend *backend) {
    tw_renderer *renderer = TW_NEW(tw_renderer);
    renderer->backend = backend;
    return renderer;
}

tw_renderer *tw_renderer_open(const tw_renderer_desc *desc, tw_failure *failure) {
    tw_backend *backend = tw_backend_open(desc, failure);
    return backend ? tw_renderer_create_on(backend) : NULL;
}

tw_renderer *tw_renderer_create(tw_failure *failure) {
    return tw_renderer_open(&(tw_renderer_desc){0}, failure);
}

bool tw_graphics_api_parse(const char *source, const char *name, tw_graphics_api *api,
                           tw_failure *failure) {
    static const char *const names[] = {
        [TW_API_GPU] = "gpu", [TW_API_GL] = "gl", [TW_API_GLES] = "gles"};
    for (int i = TW_API_GPU; i < TW_COUNT(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            *api = (tw_graphics_api)i;
            return true;
        }
    }
    return tw_fail(failure, "%s must be gpu, gl or gles, not \"%s\"", source, name);
}

static void free_all_but_backend(tw_renderer *renderer) {
    tw_gpu_drop_all_images(renderer);
    tw_gpu_free_texture(renderer, &renderer->scene);
    tw_gpu_free_texture(renderer, &renderer->shaded_scene);
    tw_gpu_free_texture(renderer, &renderer->stacks[TW_OUTGOING]);
    tw_gpu_free_texture(renderer, &renderer->stacks[TW_INCOMING]);
    tw_gpu_free_texture(renderer, &renderer->picture);
    for (int i = 0; i < TW_BLOOM_LEVELS; i++)
        tw_gpu_free_texture(renderer, &renderer->bloom[i]);
    if (renderer->quads.object)
        renderer->backend->free_buffer(renderer->backend, renderer->quads);
    tw_free(renderer->pipelines.items);
    tw_free(renderer->images.items);
    tw_free(renderer->textures.items);
    tw_free(renderer->frame.quad_ranges.items);
    tw_free(renderer->frame.batches.items);
    tw_free(renderer->frame.prepasses.items);
    tw_free(renderer->frame.worlds.items);
    tw_free(renderer);
}

void tw_renderer_destroy(tw_renderer *renderer) {
    if (!renderer)
        return;
    tw_backend *backend = renderer->backend;
    if (renderer->overlay)
        free_all_but_backend(renderer->overlay);
    free_all_but_backend(renderer);
    backend->destroy(backend);
}

void tw_renderer_blend_precisely(tw_renderer *renderer, bool on) {
    renderer->blends_precisely = on;
}

tw_draw_counts tw_renderer_counts(const tw_renderer *renderer) {
    return renderer->frame.counts;
}

bool tw_gpu_fail(const tw_renderer *renderer, tw_failure *failure, const char *what) {
    return tw_fail(failure, "the GPU could not %s: %s", what, renderer->backend->error.text);
}
