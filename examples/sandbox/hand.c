// A pointer picks things up with a pointer joint. A body that is let go keeps its speed, which is
// all that a throw needs. Online, every machine has a pointer of its own.
#include "sandbox.h"

typedef struct {
    int player;
} Grip;
TW_COMPONENT(Grip, player);
TW_TAG(Flash);

enum {
    BLAST_RADIUS = 110,
    BLAST_SPEED = 700,
};

static const uint32_t PLAYER_COLORS[TW_MAX_PLAYERS] = {0xffffff, 0xff595e, 0x1982c4, 0xffca3a,
                                                       0x8ac926, 0xb565f0, 0xff924c, 0x2ee6d6};

static void grab(tw_world *world, int player) {
    tw_vec2 pointer = tw_player_pointer_in_world(world, player);
    // A small circle is kinder than a point to someone who aims at an arm.
    tw_selection under = tw_in_shape(world, tw_circle(4), pointer);
    for (int i = 0; i < under.count; i++)
        if (tw_mass_of(world, under.entities[i]).mass > 0) {
            tw_add(world, tw_join_pointer(world, under.entities[i], pointer), TW(Grip, player));
            return;
        }
}

void drag(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const Grip, grip), (tw_joint, joint)) {
        tw_vec2 pointer = tw_player_pointer_in_world(world, grip->player);
        joint->anchor_a = tw_xy(tw_clamp(pointer.x, 0, WIDTH), tw_clamp(pointer.y, 0, HEIGHT));
        if (!tw_player_mouse_held(grip->player, TW_MOUSE_LEFT))
            tw_remove(world, entity);
    }
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_player_mouse_pressed(player, TW_MOUSE_LEFT))
            grab(world, player);
}

static void explode(tw_world *world, tw_vec2 center) {
    tw_selection caught = tw_in_shape(world, tw_circle(BLAST_RADIUS), center);
    for (int i = 0; i < caught.count; i++) {
        tw_body_mass mass = tw_mass_of(world, caught.entities[i]);
        tw_vec2 away = tw_vec2_sub(mass.center, center);
        float speed = BLAST_SPEED * tw_max(1 - tw_length(away) / BLAST_RADIUS, 0.2f);
        tw_apply_impulse(world, caught.entities[i],
                         tw_vec2_scale(tw_normalize(away), speed * mass.mass));
    }
    tw_spawn(world, TW(Flash), TW(tw_transform, .position = center),
             TW(tw_lifetime, .seconds = 0.2f));
}

void blast(tw_world *world) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_player_mouse_pressed(player, TW_MOUSE_RIGHT))
            explode(world, tw_player_pointer_in_world(world, player));
}

void draw_pointers(const tw_world *world) {
    const tw_shape arrow = TW_POLYGON({0, 0}, {16, 15}, {0, 22});
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        // Someone who plays alone needs only the system's own pointer.
        bool is_alone = tw_is_local_player(player) && tw_player_count() == 1;
        if (is_alone || !tw_player_pointer(player).is_known)
            continue;
        tw_transform at =
            TW_MAKE(tw_transform, .position = tw_player_pointer_in_world(world, player));
        tw_draw_shape(&arrow, at, tw_hex(PLAYER_COLORS[player]));
        tw_draw_shape_outline(&arrow, at, 1.5f, INK);
    }
}

void draw_hand(const tw_world *world) {
    TW_EACH(world, (const Grip, grip), (const tw_joint, joint)) {
        tw_color color = tw_hex(PLAYER_COLORS[grip->player]);
        tw_vec2 held = tw_transform_point(tw_drawn_transform(world, joint->b), joint->anchor_b);
        tw_draw_line(held, joint->anchor_a, 2, color);
        tw_draw_circle(held, 4, color);
    }
    TW_EACH(world, (const tw_lifetime, life), (const tw_transform, at), TW_WITH(Flash)) {
        float age = tw_age_seconds(life->age) / life->seconds;
        tw_draw_circle(at->position, BLAST_RADIUS * tw_sqrt(age), tw_fade(TW_WHITE, 1 - age));
    }
}
