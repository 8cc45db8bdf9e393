// A game for four, with a bug planted for each of its arguments, and none without one. No one
// player can meet any of them with the keyboard and the mouse.
//
//     coin    Two heroes take the coin in the same step, which leaves -1 of them.
//     flag    A hero who leaves with the flag, which lies far to the east, is still asked about.
//     rejoin  A player who comes back gets a second hero.
//     aim     Another player fires with the right stick pushed well to the left.
//     feather Another player pulls a trigger halfway.
//     yank    A player's pad is unplugged while they hold fire.
//     crowd   There is no place for a fourth hero.
//     pinch   Two fingers touch the screen.
//     quit    The game quits as it starts.
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>

enum {
    SEATS = 4
};

typedef struct {
    int player;
    bool has_flag;
} Hero;
TW_COMPONENT(Hero, player, has_flag);

typedef struct {
    int coins;
    bool has_left[SEATS];
} Field;
TW_COMPONENT(Field, coins, has_left);

TW_INVARIANT(coins_are_never_negative) {
    TW_EACH(world, (const Field, field))
        if (field->coins < 0)
            return false;
    return true;
}

static bool has_bug(const char *name) {
    return tw_argument(0) && strcmp(tw_argument(0), name) == 0;
}

static bool has_hero(const tw_world *world, int player) {
    TW_EACH(world, (const Hero, hero))
        if (hero->player == player)
            return true;
    return false;
}

static void seat_players(tw_world *world) {
    static const tw_name names[SEATS] = {{"north"}, {"east"}, {"south"}, {"west"}};
    Field *field = tw_single(world, Field);
    for (int player = 0; player < SEATS; player++) {
        field->has_left[player] |= tw_player(player).left;
        if (!tw_player(player).is_present || has_hero(world, player))
            continue;
        if (has_bug("rejoin") && field->has_left[player])
            tw_error("a player has two heroes");
        if (has_bug("crowd") && player == SEATS - 1)
            abort();
        tw_entity hero = tw_spawn(world, TW(Hero, .player = player), TW(tw_name), TW(tw_transform));
        *tw_get(world, hero, tw_name) = names[player];
    }
}

static void play(tw_world *world) {
    Field *field = tw_single(world, Field);
    int coins_seen = field->coins = tw_time()->step % 8 < 4;
    TW_EACH(world, (Hero, hero), (tw_transform, at)) {
        int player = hero->player;
        at->position.x = tw_clamp(at->position.x + 2 * tw_axis(player, "left", "right"), 0, 320);
        hero->has_flag |= at->position.x > 300 && tw_pressed(player, "jump");
        if (tw_pressed(player, "fire") && (has_bug("coin") ? coins_seen : field->coins) > 0)
            field->coins--;
        if (has_bug("aim") && player > 0 && tw_pressed(player, "fire") &&
            tw_pad_strength(player, TW_PAD_RIGHT_STICK_LEFT) > 0.6f)
            abort();
        if (has_bug("feather") && player > 0 && tw_strength(player, "fire") > 0 &&
            tw_strength(player, "fire") < 1)
            abort();
        if (has_bug("yank") && tw_player(player).left && tw_released(player, "fire") &&
            tw_held_steps(player, "fire") > 10)
            abort();
        if (has_bug("flag") && hero->has_flag && !tw_player(player).is_present)
            abort();
    }
    if (has_bug("pinch") && tw_touch(0).held && tw_touch(1).held)
        abort();
}

static void clear_seats(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const Hero, hero))
        if (!tw_player(hero->player).is_present)
            tw_remove(world, entity);
}

static void title(tw_world *world) {
    (void)world;
    if (tw_button("Play"))
        tw_change_state("Playing");
}

static void enter_field(tw_world *world) {
    tw_spawn(world, TW(Field));
}

TW_SCENE(Porch, .view = title);
TW_SCENE(Meadow, .enter = enter_field, .systems = TW_SYSTEMS(seat_players, play, clear_seats));
TW_STATE(Title, .scene = "Porch");
TW_STATE(Playing, .scene = "Meadow");

static void enter(tw_world *world) {
    (void)world;
    tw_set_max_players(SEATS);
    if (has_bug("quit"))
        tw_quit();
}

int main(int argc, char **argv) {
    tw_game_desc desc = {.state = "Title", .enter = enter, .screen = {.width = 320, .height = 180}};
    return tw_run(&desc, argc, argv);
}
