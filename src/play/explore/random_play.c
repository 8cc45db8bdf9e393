// Random play for `--soak`: each player makes one of the explorer's moves after another, as a walk
// of its own.
#include "play/explore/moves.h"

#include "play/walk/walk.h"
#include "sim/game/game.h"

enum {
    MOVES_IN_MIX = 64, ///< On average.
};

static void choose_move(tw_random_play *play, int player, tw_game *game) {
    if (!play->moves[player] || tw_random_int(&play->random, 1, MOVES_IN_MIX) == 1)
        play->mixes[player] = tw_random_mix(&play->random);
    play->line.size = 0;
    tw_current previous = tw_make_current(game);
    tw_random_move(&play->random, play->mixes[player], game, player, &play->line);
    tw_swap_current(previous);

    tw_walk_destroy(play->moves[player]);
    tw_walk_desc move = {.text = play->line.bytes, .size = play->line.size, .game = play->desc};
    play->moves[player] = tw_walk_parse(&move, NULL);
}

/// A move may fail because its widget has gone, which is no fault of the game's.
static bool goes_on(tw_walk *move, tw_game *game) {
    if (!move)
        return false;
    tw_walk_skip_invariants(move); // Or they would be checked once for each player.
    return tw_walk_advance(move, game, NULL) == TW_WALK_RUNNING;
}

void tw_random_play_advance(tw_random_play *play, tw_game *game) {
    int max_players = tw_input_max_players(tw_game_input(game));
    if (play->player_count > 0 && play->player_count < max_players)
        max_players = play->player_count;
    for (int i = 0; i < TW_MAX_PLAYERS; i++)
        // One whose seat is taken away still finishes the move, and so lets go of what it holds.
        while (!goes_on(play->moves[i], game) && i < max_players && tw_game_error_count(game) == 0)
            choose_move(play, i, game);
}

void tw_random_play_free(tw_random_play *play) {
    for (int i = 0; i < TW_MAX_PLAYERS; i++)
        tw_walk_destroy(play->moves[i]);
    tw_buffer_free(&play->line);
}
