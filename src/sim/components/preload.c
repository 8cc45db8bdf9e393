// `tw_preload` loads a list of assets over several steps. Its progress counts steps, never time, so
// a loading screen replays exactly.
#include "sim/assets/assets.h"
#include "sim/components/common.h"
#include "sim/text/typesetter.h"

TW_LIST(tw_file_ids, tw_file_id);

/// The queue of files, on the scene's entity.
typedef struct tw_preloading {
    tw_file_ids files;
    int done; ///< How many of the files have been asked for.
    uint64_t first_step_;
} tw_preloading;
TW_COMPONENT(tw_preloading, (tw_file_ids, files), done, first_step_);

// The linker would drop a type that a game preloads and has no other call to.
TW_BEFORE_MAIN_(register_preloaded_types) {
    tw_asset_type_register(&tw_sheet_type);
    tw_asset_type_register(&tw_map_asset_type);
}

void tw_preload_all(tw_world *world, const char *const *names) {
    tw_context *context = tw_context_for("tw_preload", TW_IN_STEP);
    if (!context)
        return;
    tw_entity scene = tw_scene_entity(world);
    if (!tw_get(world, scene, tw_preloading))
        tw_add(world, scene, TW(tw_preloading));
    tw_preloading *list = tw_get(world, scene, tw_preloading);
    if (!list)
        return;
    tw_start_counting(&list->first_step_);
    for (; names && *names; names++) {
        if (**names)
            tw_file_ids_push(&list->files, (tw_file_id){tw_names_add(&context->names, *names)});
        else
            tw_mistake("assets", "tw_preload was given an empty name");
    }
    tw_thread_assets->is_preloading = true;
}

float tw_preload_progress(const tw_world *world) {
    const tw_preloading *list = tw_get(world, tw_scene_entity(world), tw_preloading);
    int count = list ? tw_file_ids_count(list->files) : 0;
    return count > 0 && list->done < count ? (float)list->done / (float)count : 1;
}

static void load(tw_context *context, tw_file_id file) {
    const char *name = tw_names_find(&context->names, file.hash);
    if (!name || context->is_rerun)
        return;
    if (tw_name_extension_in(name, ".ttf .otf .ttc"))
        tw_shaper_open(&tw_thread_typesetter->shaper, name);
    else if (!tw_assets_preload(tw_thread_assets, name) && tw_thread_assets->host.read_file)
        tw_log_once(TW_LOG_WARNING, "assets",
                    "\"%s\" is not preloaded: no type of asset in this game has its extension",
                    name);
}

static void load_next(tw_world *world) {
    tw_context *context = tw_context_current();
    TW_EACH(world, (tw_preloading, list)) {
        int count = tw_file_ids_count(list->files);
        bool is_due = tw_step_counts(&list->first_step_);
        int share = is_due ? (count + TW_MAX_PRELOAD_STEPS - 1) / TW_MAX_PRELOAD_STEPS : 0;
        for (; share > 0 && list->done < count; share--)
            load(context, *tw_file_ids_at(list->files, list->done++));
        if (list->done < count && !context->is_rerun)
            tw_thread_assets->is_preloading = true;
    }
}

TW_HOOKS(tw_preloading, .update = load_next, .phase = TW_PHASE_FINISH, .order = TW_ORDER_TIME,
         .is_private = true);
