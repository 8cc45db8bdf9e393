// What the monkey's players do, and how the game reads that, its widgets and its events.
#include "monkey.h"

void play(tw_game *game, tw_random *random) {
    static const tw_control controls[] = {
        TW_KEY_UP,     TW_KEY_DOWN,   TW_KEY_LEFT,   TW_KEY_RIGHT,   TW_KEY_RETURN,
        TW_KEY_ESCAPE, TW_MOUSE_LEFT, TW_MOUSE_LEFT, TW_MOUSE_RIGHT, TW_PAD_SOUTH};
    tw_vec2 point = tw_random_in_rect(random, SCREEN);
    tw_vec2 tilt = tw_random_direction(random);
    tw_control control = ONE_OF(controls, tw_random_int(random, 0, 999));
    uint64_t device = 1 + (tilt.y > 0);
    const tw_input_event events[] = {
        {TW_INPUT_CONTROL, .control = control, .device = device, .value = 1},
        {TW_INPUT_CONTROL, .control = control, .device = device, .value = 1},
        {TW_INPUT_CONTROL, .control = control, .device = device},
        {TW_INPUT_POINTER, .xy = point},
        {TW_INPUT_WHEEL, .xy = tilt},
        {TW_INPUT_LEFT_STICK, .device = device, .xy = tilt},
        {tilt.x > 0 ? TW_INPUT_FINGER_DOWN : TW_INPUT_FINGER_UP, .device = device, .xy = point},
        {TW_INPUT_TEXT, .text = "[é"},
        {.kind = TW_INPUT_RELEASE_ALL},
    };
    tw_game_post(game, &ONE_OF(events, tw_random_int(random, 0, 999)));
    if (tw_random_chance(random, 0.05f))
        tw_game_post_message(game, TW(Note, .number = 5));
}

void read_input(tw_world *world) {
    for (int player = 0; player < 2; player++) {
        see_point(tw_movement(player));
        see((uint64_t)tw_held_steps(player, "jump"));
        see(tw_repeated(player, "confirm"));
    }
    see((uint64_t)tw_player_count());
    see_point(tw_pointer_in_world(tw_scene_world()));
    TW_READ(world, Note, note)
        see((uint64_t)note->number);
}

typedef struct Options {
    bool is_on;
    float level;
    tw_string name;
    char motto[12];
} Options;
TW_COMPONENT(Options, is_on, level, name, motto);

void menu(tw_world *world) {
    if (!tw_shared(Options))
        tw_add(tw_game_world(), tw_game_entity(), TW(Options));
    Options *options = tw_shared(Options);
    if (!options)
        return;
    TW_PANEL(.width = 200) {
        see(tw_text_field("Name", &options->name, .max_length = 8));
        see(tw_text_field("Motto", &options->motto));
        see(tw_toggle("On", &options->is_on));
        see(tw_slider("Level", &options->level));
        TW_SCROLL(.height = 40)
            for (int i = tw_count(world, Thing) % 6; i >= 0; i--)
                see(tw_button(tw_format("Row %d", i)));
    }
}

void read_events(tw_world *world) {
    TW_READ(world, Note, note) {
        see((uint64_t)note->number + (uint64_t)tw_string_length(note->text));
        if (note->number % 3 == 0)
            break; // The rest wait.
    }
    TW_READ(world, tw_contact_begin, touch)
        see_entity(touch->collider_a);
    TW_READ(world, tw_contact_end, touch)
        see_entity(touch->collider_b);
    TW_READ(world, tw_contact_hit, touch)
        see_number((double)touch->speed);
    TW_READ(world, tw_joint_broke, broke)
        see_entity(broke->joint);
    TW_READ(world, tw_timer_rang, rang)
        see_entity(rang->entity);
    TW_READ(world, tw_clip_event, event)
        see_entity(event->entity);
    TW_READ(world, tw_grabbed, grab)
        see_entity(grab->entity);
}
