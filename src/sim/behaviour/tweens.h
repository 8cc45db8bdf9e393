// Running a tween, with a cache of the fields that tweens name; and checking one that was loaded.
#pragma once

#include "sim/behaviour/acts.h"

enum {
    TW_MAX_TWEENED_NUMBERS = 4
};

typedef struct tw_tweened_number {
    const tw_type *type;
    size_t offset; ///< In its component.
} tw_tweened_number;

typedef struct tw_tweened_field {
    const tw_type *component;
    int count;
    tw_tweened_number numbers[TW_MAX_TWEENED_NUMBERS];
} tw_tweened_field;

/// The fields that were last looked up by name. All zeros is empty.
typedef struct tw_found_fields {
    struct tw_found_field {
        uint64_t component_name, path;
        tw_tweened_field field;
    } items[8];
    unsigned count; ///< Of all that were ever added; each replaces the oldest.
} tw_found_fields;

/// Sets the field of a tween part for the progress that the part has made.
void tw_apply_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                    tw_found_fields *found);

/// Whether a loaded part's detail is a tween that can run.
bool tw_is_tween(tw_value detail);

/// See `tw_remap_loaded_tweens`.
void tw_remap_loaded_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                           const tw_document_reader *slot);
