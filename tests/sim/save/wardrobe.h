// A scene whose entities have every mix of two tags and two cosmetic components. Version 0.1.0
// played it for three steps and wrote fixtures/format1/slot-wardrobe.save.
#pragma once

#include <tickwork/game.h>

typedef struct {
    int number;
    int place; ///< In query order, as of the last step.
} Dummy;
TW_COMPONENT(Dummy, number, place);

TW_TAG(Tall);
TW_TAG(Proud);

typedef struct {
    int size;
} Hat;
TW_COSMETIC(Hat, size);

typedef struct {
    tw_string motto;
} Sash;
TW_COSMETIC(Sash, motto);

enum {
    DUMMY_COUNT = 48
};

static inline void dress_dummies(tw_world *world) {
    for (int i = 0; i < DUMMY_COUNT; i++) {
        tw_entity dummy = tw_spawn(world, TW(Dummy, .number = i), TW(tw_transform));
        const tw_value extras[] = {TW(Tall), TW(Hat, 50 + i), TW(Proud),
                                   TW(Sash, tw_string_make("number %d", i))};
        for (int bit = 0; bit < TW_COUNT(extras); bit++)
            if (i >> bit & 1)
                tw_add(world, dummy, extras[bit]);
    }
}

static inline void note_places(tw_world *world) {
    int place = 0;
    TW_EACH(world, (Dummy, dummy))
        dummy->place = place++;
}

static const tw_scene_desc wardrobe = {.enter = dress_dummies, .systems = TW_SYSTEMS(note_places)};
