// Owners, and the split of a machine's screen among them.
#include "sim/draw/split.h"

#include "base/context.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_COMPONENT(tw_owner, player);

static bool is_player(int player) {
    return player >= 0 && player < TW_MAX_PLAYERS;
}

int tw_machine_of_seat(int seat) {
    if (!is_player(seat))
        return TW_NO_SEAT;
    const tw_input_state *state = tw_thread_input ? tw_input_get_state(tw_thread_input) : NULL;
    if (!state || !state->is_online)
        return 0;
    return state->seats[seat].is_taken ? state->seats[seat].keyboard : TW_NO_SEAT;
}

int tw_machine_of_player(int player) {
    bool is_present = is_player(player) && tw_thread_input &&
                      tw_input_get_state(tw_thread_input)->players[player].is_present;
    return is_present ? tw_machine_of_seat(player) : TW_NO_SEAT;
}

unsigned tw_players_at(int machine) {
    unsigned players = 0;
    for (int player = 0; machine != TW_NO_SEAT && player < TW_MAX_PLAYERS; player++)
        players |= (unsigned)(tw_machine_of_player(player) == machine) << player;
    return players;
}

int tw_viewing_machine(void) {
    const tw_context *context = tw_context_current();
    bool may_differ = context && context->activity != TW_IN_STEP && tw_thread_input;
    const tw_seating *seating = may_differ ? tw_input_seating(tw_thread_input) : NULL;
    return tw_machine_of_seat(seating ? seating->seats[0] : 0);
}

/// A bit for each player who owns a camera that is enabled.
static unsigned camera_owners(const tw_world *world) {
    unsigned players = 0;
    TW_EACH(world, (const tw_owner, owner), (const tw_camera, camera))
        if (!camera->disabled && is_player(owner->player))
            players |= 1U << owner->player;
    return players;
}

static bool has_shared_view(const tw_world *world) {
    TW_EACH(world, (const tw_camera, camera), TW_WITHOUT(tw_owner))
        if (!camera->disabled && camera->viewport.width >= 1 && camera->viewport.height >= 1)
            return true;
    return false;
}

int tw_watched_machine(const tw_world *world, int machine) {
    unsigned owners = camera_owners(world);
    if (!owners || (owners & tw_players_at(machine)) || has_shared_view(world))
        return machine;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if ((owners >> player & 1) && tw_machine_of_player(player) != TW_NO_SEAT)
            return tw_machine_of_player(player);
    return machine;
}

bool tw_is_shown_at(const tw_world *world, tw_entity entity, int machine) {
    const tw_owner *owner = tw_get(world, entity, tw_owner);
    return !owner || (machine != TW_NO_SEAT && tw_machine_of_player(owner->player) == machine);
}

/// In fractions. Two lie side by side, unless the screen is tall; more fill a grid, whose last row
/// is stretched so that nothing is left empty.
static tw_rect part_of(const tw_world *world, int player) {
    int machine = tw_machine_of_player(player);
    if (machine == TW_NO_SEAT)
        return tw_xywh(0, 0, 1, 1);
    unsigned sharers = tw_players_at(machine), owners = camera_owners(world);
    if (owners >> player & 1)
        sharers &= owners;
    int count = __builtin_popcount(sharers);
    int place = __builtin_popcount(sharers & ((1U << player) - 1));
    int across = count <= 1 ? 1 : count <= 4 ? 2 : 3;
    int rows = (count + across - 1) / across, row = place / across;
    int columns = row < rows - 1 ? across : count - row * across;
    tw_rect part = {(float)(place % across) / (float)columns, (float)row / (float)rows,
                    1 / (float)columns, 1 / (float)rows};
    tw_vec2 screen = tw_screen_size();
    return screen.y > screen.x ? tw_xywh(part.y, part.x, part.height, part.width) : part;
}

tw_rect tw_player_screen(const tw_world *world, int player) {
    tw_rect part = part_of(world, player);
    tw_vec2 screen = tw_screen_size();
    return tw_xywh(part.x * screen.x, part.y * screen.y, part.width * screen.x,
                   part.height * screen.y);
}

tw_rect tw_camera_viewport(const tw_world *world, tw_entity camera) {
    tw_rect own = tw_get(world, camera, tw_camera)->viewport;
    const tw_owner *owner = tw_get(world, camera, tw_owner);
    if (!owner)
        return own;
    tw_rect part = part_of(world, owner->player);
    return tw_xywh(part.x + own.x * part.width, part.y + own.y * part.height,
                   own.width * part.width, own.height * part.height);
}

bool tw_player_sees_camera(const tw_world *world, int player, tw_entity camera) {
    const tw_camera *found = tw_get(world, camera, tw_camera);
    return found && !found->disabled &&
           tw_is_shown_at(world, camera, tw_watched_machine(world, tw_machine_of_seat(player)));
}
