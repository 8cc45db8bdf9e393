// Reading a profile that other versions of the game share, such as a beta and the release.
//
// A build that cannot hold all that it finds writes its own value, and carries after it what it
// found and how it saw that. So a file is a stack of layers, the latest first. A build that can
// hold more merges them from the oldest up, and so has its own data back along with the other's
// changes.
#pragma once

#include "sim/save/renames/renames.h"

/// Reads the profile's document into `value`, which needs a step. Returns the fault, or NULL.
///
/// With no `carried`, all that does not fit is noted as a loss. Otherwise that is filled with what
/// must follow the value whenever it is written, and only the latest layer's losses are noted, so
/// that each is told once. `is_carried` says whether that leaves nothing out.
const char *tw_read_profile(const tw_renames *renames, tw_wire document, const tw_type *type,
                            void *value, tw_buffer *carried, bool *is_carried);

/// A document of one value. False if it could not be read again.
bool tw_write_lone_value(tw_value value, tw_buffer *out);

/// Reads such a document into scratch memory. The data is NULL after a fault.
tw_value tw_read_lone_value(tw_wire document, const tw_type *type);
