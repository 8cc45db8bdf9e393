// Making and freeing a game's own parts, entering it, its frames, and what its host can ask of it.
// sim/create.c adds the layers above.
#include "sim/game/internal.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <string.h>

bool tw_game_enter(tw_game *game, const char *function, tw_activity activity) {
    if (game->is_busy) {
        tw_mistake("game", "%s cannot be called from the same game's systems or hooks", function);
        return false;
    }
    game->is_busy = true;
    game->context.activity = activity;
    game->outer = tw_make_current(game);
    game->outer_float_mode = tw_float_mode_standard();
    return true;
}

void tw_game_leave(tw_game *game) {
    assert(game->is_busy && tw_thread_game == game);
    game->is_busy = false;
    game->context.activity = TW_IN_HOST;
    game->context.system = NULL;
    tw_arena_reset(&game->context.scratch);
    tw_arena_reset(&game->context.markup);
    tw_float_mode_set(game->outer_float_mode);
    tw_swap_current(game->outer);
}

void tw_game_select(tw_game *game) {
    if (tw_thread_game && tw_thread_game->is_busy)
        tw_mistake("game", "tw_game_select cannot be called from a game's systems or hooks");
    else
        tw_make_current(game);
}

tw_game *tw_this_game(const char *function, unsigned allowed) {
    return tw_context_for(function, allowed) ? tw_thread_game : NULL;
}

tw_game *tw_game_for_change(const char *function) {
    tw_game *game = tw_this_game(function, TW_IN_STEP);
    return game && !game->running.ignores_changes ? game : NULL;
}

// ---- Making and freeing ------------------------------------------------------------------------

tw_game_desc tw_game_desc_with_defaults(const tw_game_desc *given) {
    tw_game_desc desc = given ? *given : (tw_game_desc){0};
    desc.title = desc.title ? desc.title : "Tickwork";
    desc.screen = tw_screen_with_defaults(desc.screen);
    desc.steps_per_second = desc.steps_per_second != 0 ? desc.steps_per_second : 60;
    desc.max_frame_time = desc.max_frame_time != 0 ? desc.max_frame_time : 0.25;
    desc.settings.time_scale = desc.settings.time_scale != 0 ? desc.settings.time_scale : 1;
    return desc;
}

static bool make_parts(tw_game *game, const tw_host *host, tw_failure *failure) {
    const tw_game_desc *desc = &game->desc;
    if (!tw_check_game_desc(desc, failure) || !game->layers->check(desc, failure))
        return false;
    game->clock = tw_clock_make(
        &(tw_clock_desc){desc->steps_per_second, desc->max_frame_time, desc->settings.time_scale});
    game->own_scene = (tw_scene_desc){.systems = desc->systems, .exit = desc->exit};
    tw_list_component_systems(game);
    game->assets = tw_assets_create(host, &game->context.names);
    game->typesetter = tw_typesetter_create(host);
    game->canvas = tw_canvas_create(&desc->screen, game->assets, failure);
    if (!game->canvas)
        return false;
    tw_vec2 size = tw_xy((float)desc->screen.width, (float)desc->screen.height);
    game->input = tw_input_create(desc->actions, desc->steps_per_second, size, failure);
    if (game->input)
        tw_game_device_settings(game, game->known_settings);
    return game->input != NULL;
}

void tw_game_free(tw_game *game) {
    if (tw_thread_game == game)
        tw_make_current(NULL);
    tw_notify_destroy(game);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        tw_free(game->scenes.items[i]);
    tw_free(game->scenes.items);
    tw_free(game->active_types.items);
    tw_free(game->observers.all.items);
    tw_step_input_free(&game->opening.input);
    tw_step_input_free(&game->pending.messages);
    tw_step_input_free(&game->pending.posted);
    tw_step_input_free(&game->pending.supplied);
    tw_input_destroy(game->input);
    tw_typesetter_destroy(game->typesetter);
    if (!game->owner) {
        tw_canvas_destroy(game->canvas);
        tw_assets_destroy(game->assets);
    }
    tw_buffer_free(&game->adopted.arguments);
    tw_store_destroy(game->store);
    tw_streams_free(&game->streams);
    tw_free(game->requests.values.items);
    tw_arena_free(&game->requests.data);
    tw_context_free(&game->context);
    tw_free(game);
}

tw_game *tw_game_make(const tw_game_desc *desc, const tw_run_desc *run,
                      const tw_game_layers *layers, tw_saves *saves, tw_failure *failure) {
    tw_game *game = TW_NEW(tw_game);
    game->desc = tw_game_desc_with_defaults(desc);
    game->desc.state = run->state ? run->state : game->desc.state;
    game->settings = game->desc.settings;
    game->opening.arguments = run->arguments;
    game->layers = layers;
    game->saves = saves;
    game->streams.seed = run->seed;
    game->progress.step = game->opening.first_step = run->first_step;
    game->frame_time.interpolation = 1;
    game->context = (tw_context){
        .interpolation = 1,
        .step_interpolation = 1,
        .log = game->desc.log,
        .streams = &game->streams,
    };
    game->store = tw_store_create(&game->context);

    tw_game_enter(game, __func__, TW_IN_STEP);
    bool is_made = make_parts(game, run->host, failure);
    tw_game_leave(game);
    if (is_made)
        return game;
    tw_game_free(game);
    return NULL;
}

tw_game *tw_game_create_copy(const tw_game_desc *desc, const tw_snapshot *snapshot) {
    tw_game *copy = TW_NEW(tw_game);
    copy->desc = *desc;
    copy->context.is_rerun = true;
    copy->store = tw_store_create(&copy->context);
    tw_game_enter(copy, __func__, TW_IN_HOST);
    copy->assets = tw_assets_create(NULL, &copy->context.names);
    copy->input = tw_input_create(desc->actions, desc->steps_per_second, tw_xy(0, 0), NULL);
    tw_read_snapshot(copy, snapshot);
    tw_game_leave(copy);
    return copy;
}

// ---- Frames ------------------------------------------------------------------------------------

/// While assets are being preloaded, a frame runs at most one step: catching up on the time that
/// one took would load more, with no picture between them.
static tw_frame_timing count_frame(tw_game *game, int64_t now_ns) {
    tw_clock *clock = &game->clock;
    const int64_t usual_ns = clock->max_frame_ns_;
    const int64_t pace = clock->steps_per_second_ * clock->scale_millionths_;
    const int64_t step_ns = (TW_SECOND_NS * 1000000 + pace - 1) / pace;
    if (game->assets->is_preloading && step_ns < usual_ns)
        clock->max_frame_ns_ = step_ns;
    tw_frame_timing timing = tw_clock_frame(clock, now_ns);
    clock->max_frame_ns_ = usual_ns;
    return timing;
}

int tw_game_begin_frame(tw_game *game, int64_t now_ns) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return 0;
    // The first enter hook's requests have waited, so that the host could add its observers.
    tw_serve_requests(game);
    game->frame_time = count_frame(game, now_ns);
    if (game->desc.begin_frame) {
        game->context.system = "begin_frame";
        game->desc.begin_frame(game);
        tw_serve_requests(game);
    }
    tw_game_leave(game);
    return game->frame_time.steps;
}

// ---- Looking in --------------------------------------------------------------------------------

const tw_world *tw_game_scene(const tw_game *game) {
    return tw_world_of(game, tw_current_scene(game));
}

const char *tw_game_state(const tw_game *game) {
    return tw_definition_name(game->progress.state.hash);
}

const tw_step_time *tw_game_time(const tw_game *game) {
    return &game->time;
}

const tw_frame_timing *tw_game_frame_time(const tw_game *game) {
    return &game->frame_time;
}

bool tw_game_has_quit(const tw_game *game) {
    return game->has_quit;
}

int tw_game_error_count(const tw_game *game) {
    return game->context.error_count;
}

tw_context *tw_game_context(tw_game *game) {
    return &game->context;
}

tw_input *tw_game_input(const tw_game *game) {
    return game->input;
}

tw_assets *tw_game_assets(const tw_game *game) {
    return game->assets;
}

tw_canvas *tw_game_canvas(const tw_game *game) {
    return game->canvas;
}

const tw_game_desc *tw_game_description(const tw_game *game) {
    return &game->desc;
}

tw_clock *tw_game_clock(tw_game *game) {
    return &game->clock;
}

tw_saves *tw_game_saves(const tw_game *game) {
    return game->saves;
}

tw_store *tw_game_store(const tw_game *game) {
    return game->store;
}

const tw_streams *tw_game_streams(const tw_game *game) {
    return &game->streams;
}

const tw_names *tw_game_names(const tw_game *game) {
    return &(game->owner ? game->owner : game)->context.names;
}

tw_run_desc tw_game_run(const tw_game *game) {
    return (tw_run_desc){.seed = game->streams.seed,
                         .first_step = game->opening.first_step,
                         .arguments = game->opening.arguments};
}

const tw_step_input *tw_game_opening_input(const tw_game *game) {
    return &game->opening.input;
}

bool tw_game_is_busy(const tw_game *game) {
    return game->is_busy;
}

bool tw_game_has_stepped(const tw_game *game) {
    return game->has_stepped;
}

void tw_game_set_quit(tw_game *game, bool has_quit) {
    game->has_quit = has_quit;
}

const tw_online_role *tw_game_role(const tw_game *game) {
    return game->role;
}

tw_adopted *tw_game_adopted(tw_game *game) {
    return &game->adopted;
}

static const char *adopted_argument(const tw_buffer *all, int index) {
    for (size_t at = 0; at < all->size; at += strlen((const char *)all->bytes + at) + 1)
        if (index-- == 0)
            return (const char *)all->bytes + at;
    return NULL;
}

const char *tw_argument(int index) {
    const tw_game *game = tw_this_game(__func__, TW_IN_ANY);
    if (game && index >= 0 && game->adopted.has_arguments)
        return adopted_argument(&game->adopted.arguments, index);
    const char *const *arguments = game && index >= 0 ? game->opening.arguments : NULL;
    for (; arguments && *arguments; arguments++)
        if (index-- == 0)
            return *arguments;
    return NULL;
}
