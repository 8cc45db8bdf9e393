// A canvas's life, and the order in which it draws a frame. For each world: its pre-passes, then
// its maps, sprites and draw systems into two batchers, which are flushed into the list's passes.
#include "base/context.h"
#include "sim/draw/internal.h"
#include "sim/draw/split.h"
#include <tickwork/time.h>

#include <assert.h>

_Thread_local tw_canvas *tw_thread_canvas;
void (*tw_linked_map_drawing)(tw_canvas *canvas, const tw_world *world);

static bool check_screen(tw_screen_desc screen, tw_failure *failure) {
    if (!tw_is_image_size(screen.width, screen.height))
        return tw_fail(failure, "the screen is %d by %d, but each side must be from 1 to %d",
                       screen.width, screen.height, TW_MAX_IMAGE_SIDE);
    if ((unsigned)screen.scaling > TW_SCALE_EXPAND)
        return tw_fail(failure, "the screen's scaling is %d, which is not a tw_scaling",
                       (int)screen.scaling);
    if ((unsigned)screen.filter > TW_FILTER_LINEAR)
        return tw_fail(failure, "the screen's filter is %d, which is not a tw_filter",
                       (int)screen.filter);
    return true;
}

tw_canvas *tw_canvas_create(const tw_screen_desc *screen, struct tw_assets *assets,
                            tw_failure *failure) {
    tw_screen_desc filled = tw_screen_with_defaults(*screen);
    if (!check_screen(filled, failure) || !tw_check_shaders(failure))
        return NULL;
    tw_canvas *canvas = TW_NEW(tw_canvas);
    canvas->screen = filled;
    canvas->assets = assets;
    canvas->world_batcher = (tw_batcher){.arena = &canvas->arena, .mapped = &canvas->list.mapped};
    canvas->screen_batcher = canvas->world_batcher;
    tw_canvas_define_built_ins(canvas);
    return canvas;
}

void tw_canvas_destroy(tw_canvas *canvas) {
    if (!canvas)
        return;
    tw_map_free(&canvas->texture_index);
    tw_map_free(&canvas->keyed_versions);
    tw_pages_free(&canvas->pages);
    tw_arena_free(&canvas->arena);
    tw_batcher_free(&canvas->world_batcher);
    tw_batcher_free(&canvas->screen_batcher);
    tw_free(canvas->textures.items);
    tw_free(canvas->reloaded_shaders.items);
    tw_placements_free(&canvas->placements);
    tw_sorter_free(&canvas->sorter);
    tw_free(canvas->ancestor_anchors.items);
    tw_map_free(&canvas->tile_anchor_places);
    tw_free(canvas->tile_anchors.items);
    tw_free(canvas->builder.batches.items);
    tw_free(canvas->prepasses.items);
    tw_free(canvas->worlds.items);
    tw_free(canvas);
}

tw_canvas *tw_canvas_in_use(void) {
    const tw_context *context = tw_context_current();
    return context && context->activity == TW_IN_DRAW ? tw_thread_canvas : NULL;
}

tw_transform tw_drawn_transform(const tw_world *world, tw_entity entity) {
    tw_canvas *canvas = tw_canvas_in_use();
    if (!canvas)
        return tw_world_transform(world, entity);
    tw_placement place = tw_place(&canvas->placements, world, entity);
    const tw_sprite *sprite = tw_get(world, entity, tw_sprite);
    return tw_batcher_unsnap(&canvas->world_batcher, sprite ? sprite->layer : canvas->pen.layer,
                             place.at, place.motion);
}

uintptr_t tw_canvas_swap_tag(tw_canvas *canvas, uintptr_t tag) {
    uintptr_t previous = canvas->tag;
    canvas->tag = tag;
    return previous;
}

void tw_canvas_resize_screen(tw_canvas *canvas, int width, int height) {
    canvas->screen.width = width;
    canvas->screen.height = height;
}

float tw_canvas_pixel_scale(const tw_canvas *canvas) {
    return canvas->fit.scale;
}

void tw_canvas_write_quads_to(tw_canvas *canvas, tw_quad *quads, uint32_t capacity) {
    canvas->next_mapped = (tw_mapped_quads){.quads = quads, .capacity = quads ? capacity : 0};
}

// The world's time. It wraps each hour, before a float would lose the fractions of a step.
static float shader_seconds(void) {
    const tw_step_time *time = tw_time();
    if (time->scene_steps == 0)
        return 0;
    uint64_t steps = (time->scene_steps - 1) % (3600 * (uint64_t)time->steps_per_second);
    return (float)(((double)steps + (double)tw_context_current()->interpolation) /
                   time->steps_per_second);
}

void tw_canvas_begin(tw_canvas *canvas, int width_px, int height_px) {
    assert(!canvas->pen.batcher && tw_canvas_in_use() == canvas);
    canvas->frame++;
    tw_placements_begin(&canvas->placements, tw_context_current()->step_interpolation);
    tw_canvas_begin_stack(canvas, TW_NO_TRANSITION);
    tw_arena_reset(&canvas->arena);
    canvas->builder = (tw_list_builder){.batches = canvas->builder.batches};
    canvas->builder.batches.count = canvas->prepasses.count = canvas->worlds.count = 0;
    tw_pages_refresh(&canvas->pages, canvas->assets);
    tw_pages_compact(&canvas->pages);
    tw_canvas_forget_images(canvas);

    canvas->screen_fit = tw_fit_game_screen(canvas->screen, tw_thread_input, width_px, height_px);
    tw_rect area = canvas->screen_fit.area;
    canvas->list = (tw_draw_list){
        .width = width_px < 1 ? 1 : width_px,
        .height = height_px < 1 ? 1 : height_px,
        .area = {(int)area.x, (int)area.y, (int)area.width, (int)area.height},
        .assets = canvas->assets,
        .pages = &canvas->pages,
        .mapped = canvas->next_mapped,
    };
    canvas->next_mapped = (tw_mapped_quads){0};
    canvas->list.white = tw_canvas_image(canvas, canvas->white)->source;
    canvas->list.transparent = tw_canvas_image(canvas, canvas->transparent)->source;
}

// With no `world`, world space is screen space.
static void start_target(tw_canvas *canvas, tw_image_id target, tw_screen_fit fit,
                         const tw_world *world) {
    assert(canvas->world_batcher.viewers.count == 0 && canvas->screen_batcher.viewers.count == 0);
    canvas->target = target;
    canvas->fit = fit;
    tw_canvas_forget_images(canvas);
    tw_camera_pose whole = tw_screen_pose(fit.size);
    tw_viewer screen = tw_viewer_make(&whole, fit);
    tw_batcher_add_viewer(&canvas->screen_batcher, &screen);
    if (world)
        tw_add_cameras(&canvas->world_batcher, world);
    else
        tw_batcher_add_viewer(&canvas->world_batcher, &screen);
}

static void run_system(tw_canvas *canvas, const tw_world *world, const tw_draw_system *system) {
    tw_context *context = tw_context_current();
    const char *outer = context->system;
    context->system = system->name;
    canvas->pen = (tw_pen){
        .batcher = system->space == TW_SCREEN ? &canvas->screen_batcher : &canvas->world_batcher,
        .layer = system->layer,
    };
    system->draw(world);
    canvas->pen.batcher = NULL;
    context->system = outer;
}

static tw_batch_range flush(tw_canvas *canvas, tw_batcher *batcher) {
    uint32_t first = canvas->builder.batches.count;
    // A background belongs to the scene. A texture of light, say, has a clear colour of its own.
    tw_batcher_flush(batcher, canvas->target.hash == 0, &canvas->builder);
    return (tw_batch_range){first, canvas->builder.batches.count - first};
}

static void add_prepass(tw_canvas *canvas, const tw_world *world, const tw_draw_system *system) {
    bool has_size = system->width != 0 || system->height != 0;
    if (!*system->into || (has_size && !tw_is_image_size(system->width, system->height))) {
        tw_mistake("draw", "the pre-pass into \"%s\" needs a name, and sides from 1 to %d",
                   system->into, TW_MAX_IMAGE_SIDE);
        return;
    }
    tw_vec2 size = {(float)system->width, (float)system->height};
    tw_screen_fit fit =
        has_size ? (tw_screen_fit){size, 1, {0, 0, size.x, size.y}} : canvas->screen_fit;
    tw_image_id target = tw_texture(system->into);
    uint32_t index = tw_canvas_texture_index(canvas, target.hash);
    // All pre-passes run before any world is drawn, so each world needs a texture of its own.
    uint32_t world_index = canvas->worlds.count;
    uint32_t slot = tw_canvas_texture_index(canvas, target.hash + world_index);
    tw_drawn_texture *drawn = &canvas->textures.items[index];
    tw_prepass pass = {
        .texture = slot,
        .width = (int)fit.area.width,
        .height = (int)fit.area.height,
        .clears = drawn->stack != canvas->stack || drawn->world_index != world_index,
        .clear = system->clear,
    };
    *drawn = (tw_drawn_texture){fit.size, canvas->stack, world_index, slot};

    start_target(canvas, target, fit, has_size ? NULL : world);
    run_system(canvas, world, system);
    pass.batches = flush(canvas, &canvas->world_batcher);
    pass.batches.count += flush(canvas, &canvas->screen_batcher).count;
    *TW_PUSH(canvas->prepasses) = pass;
}

static tw_batch_range shade_scene(tw_canvas *canvas, const tw_material *material) {
    uint32_t first = canvas->builder.batches.count;
    tw_draw_state state = {
        .source = {.kind = TW_SOURCE_SCENE},
        .filter = TW_FILTER_LINEAR,
        .shading = tw_canvas_shading(canvas, material),
    };
    if (state.shading)
        tw_list_cover(&canvas->builder, &canvas->arena, tw_canvas_area(canvas), state, TW_WHITE);
    return (tw_batch_range){first, state.shading ? 1 : 0};
}

void tw_canvas_add_world(tw_canvas *canvas, const tw_world *world, const tw_draw_system *systems) {
    canvas->seconds = shader_seconds();
    for (const tw_draw_system *system = systems; system && system->draw; system++)
        if (system->into)
            add_prepass(canvas, world, system);

    start_target(canvas, (tw_image_id){0}, canvas->screen_fit, world);
    if (tw_linked_map_drawing)
        tw_linked_map_drawing(canvas, world);
    tw_canvas_add_parentless(canvas, world);
    tw_canvas_add_children(canvas, world);
    tw_sorter_flush(&canvas->sorter, &canvas->world_batcher);
    for (const tw_draw_system *system = systems; system && system->draw; system++)
        if (!system->into)
            run_system(canvas, world, system);

    const tw_look *look = tw_single(world, tw_look);
    tw_world_pass pass = {.look = look ? *look : TW_MAKE(tw_look, .bloom = 0),
                          .role = canvas->role};
    if (pass.look.clear.a < 0)
        pass.look.clear.a = canvas->depth == 0 ? 1 : 0;
    canvas->depth++;
    pass.scene = flush(canvas, &canvas->world_batcher);
    pass.post = shade_scene(canvas, &pass.look.material);
    pass.ui = flush(canvas, &canvas->screen_batcher);
    *TW_PUSH(canvas->worlds) = pass;
}

const tw_draw_list *tw_canvas_end(tw_canvas *canvas) {
    assert(canvas->sorter.count == 0 && !canvas->pen.batcher);
    tw_draw_list *list = &canvas->list;
    tw_pages_refresh(&canvas->pages, canvas->assets);
    list->texture_count = canvas->textures.count;
    list->chunks = canvas->builder.first_chunk;
    list->quad_count = canvas->builder.quad_count;
    list->batches = canvas->builder.batches.items;
    list->batch_count = canvas->builder.batches.count;
    list->prepasses = canvas->prepasses.items;
    list->prepass_count = canvas->prepasses.count;
    list->worlds = canvas->worlds.items;
    list->world_count = canvas->worlds.count;
    assert(tw_draw_list_validate(list, NULL));
    return list;
}
