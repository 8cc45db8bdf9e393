// One profile in three builds of a game, each of which adds to the one before.
#pragma once

#include "sim/save/updates/builds.h"

typedef enum {
    STICK,
    SWORD,
    LASER
} Arm1, Arm2;
TW_ENUM(Arm1, STICK, SWORD);
TW_ENUM(Arm2, STICK, SWORD, LASER);

typedef struct {
    int level, score;
} Run1;
TW_STRUCT(Run1, level, score);
TW_LIST(Runs1, Run1);
TW_MAP(Kills1, Arm1, Run1);
TW_GRID(Map1, Run1);

typedef struct {
    int level, score, stars;
} Run2;
TW_STRUCT(Run2, level, score, stars);
TW_LIST(Runs2, Run2);
TW_MAP(Kills2, Arm2, Run2);
TW_GRID(Map2, Run2);

typedef struct {
    int launches;
    Arm1 arm;
    int8_t rank;
    int times[2];
    Run1 best;
    Runs1 runs;
    Kills1 kills;
    Map1 map;
} Profile1;
TW_COMPONENT(Profile1, launches, (Arm1, arm), rank, times, (Run1, best), (Runs1, runs),
             (Kills1, kills), (Map1, map));

#define PROFILE2_FIELDS \
    int launches, gems; \
    Arm2 arm;           \
    int rank, times[3]; \
    Run2 best;          \
    Runs2 runs;         \
    Kills2 kills;       \
    Map2 map
#define PROFILE2_LIST                                                                       \
    launches, gems, (Arm2, arm), rank, times, (Run2, best), (Runs2, runs), (Kills2, kills), \
        (Map2, map)

typedef struct {
    PROFILE2_FIELDS;
} Profile2;
TW_COMPONENT(Profile2, PROFILE2_LIST);

typedef struct {
    PROFILE2_FIELDS;
    int pets;
} Profile3;
TW_COMPONENT(Profile3, PROFILE2_LIST, pets);

#define START(Profile, enter) start((tw_game_desc){.saves.profile = TW_TYPE(Profile)}, enter)
#define RUN(Profile, enter) tw_game_destroy(START(Profile, enter))

static inline void earn(tw_world *world) {
    Profile2 *profile = tw_shared(Profile2);
    *profile = (Profile2){.launches = 1,
                          .gems = 500,
                          .arm = LASER,
                          .rank = 300,
                          .times = {1, 2, 3},
                          .best = {1, 2, 3}};
    for (int level = 1; level <= 4; level++)
        Runs2_push(&profile->runs, (Run2){level, 10 * level, level});
    for (Arm2 arm = STICK; arm <= LASER; arm++)
        Kills2_put(&profile->kills, arm, (Run2){.stars = 7 + (int)arm});
    Map2_resize(&profile->map, 2, 2);
    Map2_at(profile->map, 1, 1)->stars = 5;
}

static inline void launch1(tw_world *world) {
    tw_shared(Profile1)->launches++;
}
