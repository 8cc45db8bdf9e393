// Checks all that a renderer takes on trust in a draw list.
#include "sim/draw/list.h"

// What the batches of one pass draw into, and may sample besides images and textures.
typedef struct pass {
    const char *name;
    int width, height;
    tw_source target;
    bool reads_scene, reads_stacks;
} pass;

static bool is_within(tw_pixel_rect rect, int width, int height) {
    return rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
           rect.width <= width - rect.x && rect.height <= height - rect.y;
}

static bool check_quads(const tw_draw_list *list, tw_failure *failure) {
    const tw_mapped_quads *mapped = &list->mapped;
    if (mapped->used > mapped->capacity)
        return tw_fail(failure, "%u mapped quads are in use, of %u", mapped->used,
                       mapped->capacity);
    uint64_t count = 0;
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next) {
        uintptr_t first = ((uintptr_t)chunk->quads - (uintptr_t)mapped->quads) / sizeof(tw_quad);
        if (chunk->is_mapped && (first > mapped->used || chunk->count > mapped->used - first))
            return tw_fail(failure, "a mapped chunk lies outside the mapped quads");
        count += chunk->count;
        if (chunk->count == 0 || count > list->quad_count)
            return tw_fail(failure, "a chunk is empty, or passes the list's %u quads",
                           list->quad_count);
        // Mapped memory may be too slow to read.
        for (uint32_t i = 0; !chunk->is_mapped && i < chunk->count; i++)
            if (chunk->quads[i].kind > TW_QUAD_TRIANGLE || chunk->quads[i].is_additive > 1)
                return tw_fail(failure, "a quad is of no known kind");
    }
    return count == list->quad_count ||
           tw_fail(failure, "the chunks hold too few of the list's %u quads", list->quad_count);
}

static bool is_role_drawn(const tw_draw_list *list, uint32_t role) {
    for (uint32_t i = 0; i < list->world_count; i++)
        if (list->worlds[i].role == role)
            return true;
    return false;
}

static bool can_sample(const tw_draw_list *list, const pass *in, tw_source source) {
    switch (source.kind) {
    case TW_SOURCE_NONE: return true;
    case TW_SOURCE_ASSET: return tw_assets_image_at(list->assets, source.index) != NULL;
    case TW_SOURCE_PAGE: return source.index < (uint32_t)list->pages->shelves.page_count;
    case TW_SOURCE_TEXTURE:
        return source.index < list->texture_count && !tw_same_source(source, in->target);
    case TW_SOURCE_SCENE: return in->reads_scene;
    case TW_SOURCE_TRANSITION: return in->reads_stacks && is_role_drawn(list, source.index);
    }
    return false;
}

// Returns what is wrong, or NULL.
static const char *fault_of(const tw_draw_list *list, const pass *in, const tw_batch *batch) {
    const tw_draw_state *state = &batch->state;
    const tw_shader_desc *shader = state->shading ? state->shading->shader : NULL;
    if (batch->quad_count == 0 ||
        (uint64_t)batch->first_quad + batch->quad_count > list->quad_count)
        return "is empty, or outside the quads";
    if (!is_within(batch->view.clip, in->width, in->height))
        return "has a clip outside its target";
    if (state->filter == TW_FILTER_DEFAULT || state->blend != tw_batch_blend(state->blend))
        return "has a filter or blend that was not resolved";
    if (!can_sample(list, in, state->source) ||
        (shader && !can_sample(list, in, state->shading->second)))
        return "samples what does not exist, or its own target";
    if (shader && !tw_registered_shader(shader->id_))
        return "has a shader that is not registered";
    return NULL;
}

// Passes stand in the list's batches in no simple order, so `total` counts them instead.
static bool check_pass(const tw_draw_list *list, pass in, tw_batch_range range, uint64_t *total,
                       tw_failure *failure) {
    if ((uint64_t)range.first + range.count > list->batch_count)
        return tw_fail(failure, "%s is outside the list's %u batches", in.name, list->batch_count);
    *total += range.count;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const char *fault = fault_of(list, &in, &list->batches[i]);
        if (fault)
            return tw_fail(failure, "batch %u, of %s, %s", i, in.name, fault);
    }
    return true;
}

static bool check_prepass(const tw_draw_list *list, uint32_t index, uint64_t *total,
                          tw_failure *failure) {
    const tw_prepass *prepass = &list->prepasses[index];
    if (prepass->texture >= list->texture_count || prepass->width < 1 || prepass->height < 1)
        return tw_fail(failure, "pre-pass %u has no texture, or no size", index);
    bool is_cleared = prepass->clears;
    for (uint32_t i = index; !is_cleared && i-- > 0;)
        is_cleared = list->prepasses[i].texture == prepass->texture;
    if (!is_cleared)
        return tw_fail(failure, "pre-pass %u draws into a texture that none has cleared", index);
    pass in = {"a pre-pass", prepass->width, prepass->height,
               .target = {TW_SOURCE_TEXTURE, prepass->texture}};
    return check_pass(list, in, prepass->batches, total, failure);
}

static bool check_world(const tw_draw_list *list, uint32_t index, uint64_t *total,
                        tw_failure *failure) {
    const tw_world_pass *world = &list->worlds[index];
    if ((world->role != TW_NO_TRANSITION) != (list->transition.count > 0))
        return tw_fail(failure, "world %u and the list disagree on whether there is a transition",
                       index);
    int width = list->area.width, height = list->area.height;
    pass scene = {"a scene", width, height, .reads_scene = false};
    pass post = {"a scene's shader", width, height, .reads_scene = true};
    pass ui = {"an interface", width, height, .reads_scene = false};
    return check_pass(list, scene, world->scene, total, failure) &&
           check_pass(list, post, world->post, total, failure) &&
           check_pass(list, ui, world->ui, total, failure);
}

bool tw_draw_list_validate(const tw_draw_list *list, tw_failure *failure) {
    tw_pixel_rect area = list->area;
    if (area.width < 1 || area.height < 1 || !is_within(area, list->width, list->height))
        return tw_fail(failure, "the area is empty, or outside the picture");
    if (!check_quads(list, failure))
        return false;
    uint64_t total = 0;
    for (uint32_t i = 0; i < list->prepass_count; i++)
        if (!check_prepass(list, i, &total, failure))
            return false;
    for (uint32_t i = 0; i < list->world_count; i++)
        if (!check_world(list, i, &total, failure))
            return false;
    pass transition = {"the transition", area.width, area.height, .reads_stacks = true};
    return check_pass(list, transition, list->transition, &total, failure) &&
           (total == list->batch_count || tw_fail(failure, "a batch is in no pass, or in two"));
}
