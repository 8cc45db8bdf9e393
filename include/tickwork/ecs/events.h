/// Events go from system to system; requests go from a step to the world outside.
///
///     tw_emit(world, TW(Hit, .target = enemy, .damage = 3));
///
///     TW_READ(world, Hit, hit)
///         hurt(world, hit->target, hit->damage);
#pragma once

#include <tickwork/ecs/describe.h>

TW_BEGIN_C

/// Adds an event of any described struct or tag to this world's queue for that type.
void tw_emit(tw_world *world, tw_value event);

/// Runs the next statement for each event of type `T` that the running system has not yet read,
/// oldest first, with `T *name` pointing at a copy. A `break` leaves the rest for its next read.
///
/// Each system sees each event exactly once, whether it runs before or after the sender. Its first
/// read reaches back to the start of the last step in which `world` ran, and from then on events
/// wait for it. It counts as gone, and they are dropped with a warning, only if over 65,536 are
/// waiting and yet more come in a step in which it does not read.
#define TW_READ(world, T, name) \
    for (T name##_copy_, *const name = &name##_copy_; tw_read_type(world, TW_TYPE(T), name);)

/// Copies the running system's next unread event to `event`; false when there is none.
bool tw_read_type(tw_world *world, const tw_type *type, void *event);

/// Asks the outside world for something, by any described struct or tag. It is served once, after
/// the step or frame hook, and never when a step runs again after a rewind. The game's own
/// requests go to `tw_game_desc.serve`.
void tw_request(tw_value request);

/// The `const T *` in a served request, or NULL if it is of another type.
#define tw_value_as(value, T) ((const T *)tw_value_as_type(value, TW_TYPE(T)))
const void *tw_value_as_type(tw_value value, const tw_type *type);

TW_END_C
