// Hides a rollback's corrections. Each entity's *error* is where it was drawn less where it now is.
// Errors are kept here, outside the state, and are added to it only while it is drawn. They fade in
// about a tenth of a second. A new entity, another scene and a teleport are shown at once.
//
// Every call takes the predicted game, between steps.
#pragma once

#include <tickwork/game.h>

typedef struct tw_smoothing tw_smoothing;

tw_smoothing *tw_smoothing_create(void);

/// NULL is ignored.
void tw_smoothing_destroy(tw_smoothing *smoothing);

/// Call the first just before the game is rolled back, and the second once it has been run again to
/// the same step. If it is then at another step, no error is added. In between, the smoothing
/// observes the game, and must not be destroyed.
void tw_smoothing_before(tw_smoothing *smoothing, tw_game *game);
void tw_smoothing_after(tw_smoothing *smoothing, tw_game *game);

/// Fades the errors. Call it after each new step, and after none that is run again.
void tw_smoothing_step(tw_smoothing *smoothing, const tw_game *game);

/// Forgets every error, as a load calls for.
void tw_smoothing_clear(tw_smoothing *smoothing);

/// Call these around drawing, with nothing else in between. The second puts back the exact bits.
void tw_smoothing_apply(tw_smoothing *smoothing, tw_game *game);
void tw_smoothing_undo(tw_smoothing *smoothing, tw_game *game);
