// A game's list of observers, and the calls that tell them what it does.
#include "sim/game/internal.h"

void tw_game_add_observer(tw_game *game, const tw_observer *observer, void *user) {
    *TW_PUSH(game->observers.all) = (tw_added_observer){observer, user};
    game->observers.stage_count += observer->after_stage != NULL;
    game->observers.draw_count += observer->draw_world != NULL;
}

void tw_game_remove_observer(tw_game *game, const tw_observer *observer, const void *user) {
    tw_observers *observers = &game->observers;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < observers->all.count; i++) {
        tw_added_observer each = observers->all.items[i];
        if (each.table == observer && each.user == user) {
            observers->stage_count -= observer->after_stage != NULL;
            observers->draw_count -= observer->draw_world != NULL;
        } else {
            observers->all.items[kept++] = each;
        }
    }
    observers->all.count = kept;
}

bool tw_game_has_observer(const tw_game *game, const tw_observer *observer) {
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (game->observers.all.items[i].table == observer)
            return true;
    return false;
}

void tw_game_withhold_requests(tw_game *game, bool on) {
    game->observers.withholds_requests = on;
}

void tw_notify_before_step(const tw_game *game, const tw_step_input *input) {
    const tw_added_observer *all = game->observers.all.items;
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (all[i].table->before_step)
            all[i].table->before_step(game, input, all[i].user);
}

void tw_notify_after_step(const tw_game *game, const tw_step_input *input) {
    const tw_added_observer *all = game->observers.all.items;
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (all[i].table->after_step)
            all[i].table->after_step(game, input, all[i].user);
}

void tw_notify_after_stage(const tw_game *game, const char *name) {
    const tw_added_observer *all = game->observers.all.items;
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (all[i].table->after_stage)
            all[i].table->after_stage(game, name, all[i].user);
}

void tw_notify_request(const tw_game *game, tw_value request) {
    const tw_added_observer *all = game->observers.all.items;
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (all[i].table->on_request && !game->observers.withholds_requests)
            all[i].table->on_request(request, all[i].user);
}

void tw_notify_draw_world(const tw_world *world) {
    const tw_added_observer *all = tw_thread_game->observers.all.items;
    for (uint32_t i = 0; i < tw_thread_game->observers.all.count; i++)
        if (all[i].table->draw_world)
            all[i].table->draw_world(world, all[i].user);
}

void tw_notify_destroy(const tw_game *game) {
    const tw_added_observer *all = game->observers.all.items;
    for (uint32_t i = 0; i < game->observers.all.count; i++)
        if (all[i].table->on_destroy)
            all[i].table->on_destroy(all[i].user);
}
