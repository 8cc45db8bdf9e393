// Copying a game's description with all that it points at. Most descriptions are compound literals
// in `main`, which a platform that has its own loop returns from before the first frame.
#include "host/app/app.h"
#include <string.h>

static void own_text(tw_arena *arena, const char **text) {
    *text = *text ? tw_arena_copy(arena, *text, strlen(*text) + 1) : NULL;
}

/// Points `list`, which may be NULL, at a copy. It ends with an element whose `key` is NULL.
#define OWN_LIST(arena, list, key)                                         \
    do {                                                                   \
        size_t count = 0;                                                  \
        while ((list) && (list)[count].key)                                \
            count++;                                                       \
        (list) = tw_arena_copy(arena, list, (count + 1) * sizeof *(list)); \
    } while (0)

static const tw_system *own_systems(tw_arena *arena, const tw_system *list) {
    OWN_LIST(arena, list, run);
    for (tw_system *system = (tw_system *)list; system && system->run; system++) {
        own_text(arena, &system->name);
        for (int i = 0; i < TW_COUNT(system->states); i++)
            own_text(arena, &system->states[i]);
        for (int i = 0; i < TW_COUNT(system->after); i++)
            own_text(arena, &system->after[i]);
    }
    return list;
}

static const tw_scene_desc *own_scene(tw_arena *arena, const tw_scene_desc *given) {
    tw_scene_desc *scene = tw_arena_copy(arena, given, sizeof *given);
    if (!scene)
        return NULL;
    scene->systems = own_systems(arena, scene->systems);
    OWN_LIST(arena, scene->draw, draw);
    for (tw_draw_system *draw = (tw_draw_system *)scene->draw; draw && draw->draw; draw++) {
        own_text(arena, &draw->name);
        own_text(arena, &draw->into);
    }
    return scene;
}

tw_game_desc tw_copy_description(tw_arena *arena, const tw_game_desc *given) {
    tw_game_desc desc = given ? *given : (tw_game_desc){0};
    own_text(arena, &desc.title);
    own_text(arena, &desc.state);
    own_text(arena, &desc.saves.folder);
    own_text(arena, &desc.online.rooms);
    own_text(arena, &desc.online.page);
    desc.scene = own_scene(arena, desc.scene);
    desc.systems = own_systems(arena, desc.systems);

    tw_theme *theme = tw_arena_copy(arena, desc.theme, sizeof *desc.theme);
    if (theme)
        own_text(arena, &theme->font);
    desc.theme = theme;

    OWN_LIST(arena, desc.actions, name);
    for (tw_action_desc *action = (tw_action_desc *)desc.actions; action && action->name;
         action++) {
        own_text(arena, &action->name);
        own_text(arena, &action->negative);
        own_text(arena, &action->positive);
    }
    OWN_LIST(arena, desc.saves.renames, from);
    for (tw_rename *line = (tw_rename *)desc.saves.renames; line && line->from; line++) {
        own_text(arena, &line->from);
        own_text(arena, &line->to);
    }
    return desc;
}
