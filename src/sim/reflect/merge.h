// A three-way merge of described values, as version control has for text. It lets a version of a
// game change a value of which it sees only a part, and another version find the rest again.
#pragma once

#include <tickwork/ecs.h>

/// `original` is a value in full. Another version of the game saw it as `seen`, and made `changed`
/// of that. This puts into `changed` all of `original` that the other version left alone.
///
/// Elements of arrays and grids are matched by their place, those of maps by their key, and those
/// of lists by their value or else by their neighbours. Call it in a step. Afterwards `changed`
/// shares containers with `original`.
void tw_merge_value(const tw_type *type, const void *original, const void *seen, void *changed);
