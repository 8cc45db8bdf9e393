// What a tween holds, and how its path leads to the numbers that it changes.
#pragma once

#include "sim/behaviour/acts.h"

enum {
    TW_MAX_TWEENED_NUMBERS = 4
};

TW_ID_TYPE_(tw_tween_name);

/// The commonest fields are named by these, which saves looking them up.
typedef enum tw_tweened {
    TW_TWEENS_BY_NAME,
    TW_TWEENS_POSITION,
    TW_TWEENS_ANGLE,
    TW_TWEENS_SCALE,
    TW_TWEENS_ALPHA,
} tw_tweened;

/// The arrays have an element for each number of the field, in the order of its description. The
/// second type is described as cosmetic, so that what it reads and aims for is not hashed.
typedef struct {
    tw_tweened what;
    tw_tween_name component_name, path; ///< Names outlast a change of layout.
    double from[TW_MAX_TWEENED_NUMBERS], target[TW_MAX_TWEENED_NUMBERS];
    /// Tells a relative tween what others have added since.
    double written[TW_MAX_TWEENED_NUMBERS];
    int easing;
    bool is_relative, has_begun;
} tw_tweening, tw_cosmetic_tweening;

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

/// Follows a path such as "guns[1].heat". The type is NULL if it leads nowhere, or to an array.
tw_tweened_number tw_follow_tween_path(const tw_type *type, const char *path);

/// It has no numbers, after logging it, if it cannot be tweened.
tw_tweened_field tw_tweened_field_at(const tw_type *component, const char *path);

double tw_read_tweened_number(const uint8_t *component, tw_tweened_number at);

/// Whether a loaded part's detail is a tween that can run.
bool tw_is_tween(tw_value detail);

/// See `tw_remap_loaded_tweens`.
void tw_remap_loaded_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                           const tw_document_reader *slot);
