// The koi, the pike and the duckling: steering, animation, timers and thrust.
#include "pond.h"

#define SWIMMING(row, length) .image = "sprites.png", .first = {0, (row)*16, length, 16}, .count = 6
TW_CLIP(red_koi, SWIMMING(0, 24));
TW_CLIP(gold_koi, SWIMMING(1, 24));
TW_CLIP(ink_koi, SWIMMING(2, 24));
TW_CLIP(pike, SWIMMING(3, 42), .events = {{0, "stroke"}});

static const char *const CLIPS[] = {"red_koi", "gold_koi", "ink_koi"};
static const char *const NAMES[] = {"Mochi", "Yuzu",  "Sumi",   "Pip",  "Mango",  "Domino",
                                    "Poppy", "Honey", "Pepper", "Bean", "Noodle", "Otto"};

enum {
    FIRST_KOI = 7,
    KOI_SPEED = 70,
    PIKE_SPEED = 62,
};

// ---- Koi ---------------------------------------------------------------------------------------

static tw_entity spawn_koi(tw_world *world, int number, tw_entity pike) {
    tw_vec2 position = tw_random_in_circle(tw_stream("koi"), tw_xy(400, 220), 70);
    tw_entity koi =
        tw_spawn(world, TW(Koi, .number = number), TW(tw_transform, .position = position),
                 TW(tw_age), TW(tw_sprite, .layer = LAYER_FISH),
                 TW(tw_animation, .clip = tw_clip(CLIPS[number % TW_COUNT(CLIPS)])),
                 TW(tw_velocity, .face_speed = 7), TW(tw_keep_inside, .area = {48, 36, 624, 348}),
                 // The behaviours add up by weight: a stroll, unless something matters more.
                 TW(tw_steering, .speed = KOI_SPEED, .acceleration = 130),
                 TW(tw_wander, .area = OPEN_WATER, .weight = 0.35f), TW(tw_avoid),
                 TW(tw_flee, .target = pike, .radius = 60, .weight = 2));
    tw_set_name(world, koi, "%s", NAMES[number]);
    return koi;
}

void spawn_shoal(tw_world *world, tw_entity pike) {
    for (int i = 0; i < FIRST_KOI; i++)
        spawn_koi(world, i, pike);
}

void add_koi(tw_world *world) {
    int count = tw_count(world, Koi);
    TW_READ(world, AddKoi, request) {
        if (count == TW_COUNT(NAMES)) {
            announce(world, "The pond is full");
            continue;
        }
        announce(world, tw_format("Welcome, %s", NAMES[count]));
        tw_entity koi = spawn_koi(world, count++, tw_find(world, "pike"));
        ripple(world, tw_get(world, koi, tw_transform)->position);
    }
}

// A selection is a query's entities in an array, which can be sorted. Equals keep their order.
tw_selection best_fed(const tw_world *world) {
    tw_selection koi = TW_SELECT(world, TW_WITH(Koi));
    tw_sort_by(world, koi, Koi, number, TW_ASCENDING);
    tw_sort_by(world, koi, Koi, meals, TW_DESCENDING);
    return koi;
}

void swim(tw_world *world) {
    // A tail beats faster with speed.
    TW_EACH(world, (tw_animation, animation), (const tw_velocity, velocity))
        animation->speed = 0.4f + tw_length(velocity->linear) / 35;

    // Koi grow up in their first second, and then with each meal.
    TW_EACH(world, (const Koi, koi), (const tw_age, age), (tw_transform, at)) {
        float size = tw_min(0.3f + tw_age_seconds(*age), 1) + tw_min((float)koi->meals / 25, 0.5f);
        at->scale = tw_xy(size, size);
    }
}

// ---- The pike, who is all show -----------------------------------------------------------------

tw_entity spawn_pike(tw_world *world) {
    return tw_spawn(world, TW(tw_name, "pike"), TW(tw_transform, .position = {140, 220}),
                    TW(tw_sprite, .layer = LAYER_FISH), TW(tw_animation, .clip = tw_clip("pike")),
                    TW(tw_velocity, .face_speed = 4),
                    TW(tw_steering, .speed = PIKE_SPEED, .acceleration = 80),
                    TW(tw_wander, .area = OPEN_WATER, .weight = 0.25f), TW(tw_avoid, .radius = 12),
                    TW(tw_timer, .seconds = 9),
                    TW(tw_emitter, .rate = 0, .offset = {-16, 0}, .speed = {3, 10}, .size = {1, 3},
                       .color = tw_fade(TW_WHITE, 0.6f), .layer = LAYER_RIPPLES));
}

// His timer starts a chase, and the next one ends it.
void rouse_pike(tw_world *world) {
    TW_READ(world, tw_timer_rang, rang) {
        tw_entity pike = rang->entity;
        if (tw_has(world, pike, tw_seek)) {
            tw_drop(world, pike, tw_seek);
            tw_add(world, pike, TW(tw_timer, .seconds = 12));
            announce(world, "The pike gives up");
        } else {
            tw_entity plumpest = best_fed(world).entities[0];
            tw_add(world, pike, TW(tw_seek, .target = plumpest), TW(tw_timer, .seconds = 5));
            announce(world, tw_format("The pike eyes %s", tw_get(world, plumpest, tw_name)->text));
        }
    }

    TW_READ(world, tw_clip_event, event)
        if (tw_is(event->name, "stroke") && tw_has(world, event->entity, tw_seek))
            tw_get(world, event->entity, tw_emitter)->burst = 6;
}

// ---- The duckling, who is yours ----------------------------------------------------------------

tw_entity spawn_duckling(tw_world *world) {
    return tw_spawn(world, TW(tw_name, "duckling"), TW(tw_transform, .position = {400, 240}),
                    ART(ART_DUCKLING, LAYER_FLOATING), TW(tw_thrust, .acceleration = 260),
                    TW(tw_velocity, .damping = 2.5f, .face_speed = 9),
                    TW(tw_keep_inside, .area = OPEN_WATER), TW(tw_obstacle, .radius = 8),
                    TW(tw_emitter, .rate = 3, .image = tw_image("sprites.png"), .region = ART_RING,
                       .life = {1.2f, 1.2f}, .speed = {0, 0}, .size = {10, 10}, .end_scale = 3,
                       .color = tw_fade(TW_WHITE, 0.3f), .layer = LAYER_RIPPLES));
}
