// A scene for tale.h that has the engine's components at work, with events and contacts.
#pragma once

#include "sim/save/tale.h"
#include <tickwork/game/maps.h>

TW_CLIP(flap, .image = "hero.png", .first = {0, 0, 8, 8}, .count = 3, .mode = TW_CLIP_PING_PONG,
        .frame_seconds = 0.03f, .events = {{1, "beat"}});
TW_TILEMAP(Pen, .image = "hero.png", .tiles = {{1, .shape = TW_TILE_SOLID}});
TW_MACHINE(Life, (Awake, .lasts = 0.1, .then = "Asleep", TW_ADDS(TW(Curse))),
           (Asleep, .lasts = 0.1, .then = "Awake", TW_REMOVES(tw_spin)));

static tw_entity build_cub(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(tw_transform), TW(tw_lifetime, .seconds = 0.1f),
                          TW(tw_remove_off_screen));
}
TW_PREFAB(Cub, build_cub);

static void groom(tw_world *world, tw_entity entity) {
    tw_burst(world, tw_world_transform(world, entity).position, 2);
}
TW_CALLBACK(groom);

#define AT(x, y) TW(tw_transform, .position = {x, y})

static void build_pens(tw_world *world) {
    tw_entity map = tw_spawn_map(world, tw_tilemap("Pen"));
    tw_entity layer = tw_find_layer(world, map, "Tiles");
    tw_fill_cells(world, layer, (tw_cell_rect){0, 8, 4, 1}, 1);
    tw_tint_cell(world, layer, (tw_cell){1, 8}, TW_RED);
    tw_tile_grid grid = tw_tile_grid_from(16, (const char *[]){"##"}, 1);
    tw_set_tile(&grid, 1, 0, tw_add_tile_shape(&grid, TW_POLYGON({0, 0}, {1, 1}, {0, 1}), false));
    tw_spawn(world, AT(200, 128), TW_FROM(tw_tile_grid, &grid));
    tw_spawn(world, AT(260, 128), TW(tw_collider, .shape = TW_CHAIN({-20, 0}, {0, 2}, {20, 0})));

    tw_add(world, tw_scene_entity(world), TW(tw_physics, .gravity = {0, 500}));
    tw_spawn(world, AT(24, 122), TW(tw_mover), TW(tw_collider, .shape = tw_box(8, 10)));
    tw_entity ball = tw_spawn(world, TW(tw_name, "ball"), AT(208, 123), TW(tw_body),
                              TW(tw_collider, .shape = tw_circle(4)));
    tw_entity bob = tw_spawn(world, TW(tw_name, "bob"), AT(260, 60), TW(tw_body, .is_bullet = true),
                             TW(tw_collider, .shape = tw_box(6, 6)));
    tw_spawn(world, TW(tw_joint, .kind = TW_JOINT_DISTANCE, .b = bob, .anchor_a = {260, 40},
                       .length = 20));
    tw_spawn(world, AT(208, 123), TW(tw_collider, .shape = tw_circle(9), .is_sensor = true));
    tw_spawn(world, AT(160, 90), TW(tw_camera), TW(tw_follow, .targets = {ball}), TW(tw_pan_zoom),
             TW(tw_shake, .strength = 2), TW(tw_listener));
}

static void build_zoo(tw_world *world) {
    build_pens(world);
    tw_add(world, tw_scene_entity(world), TW(tw_look), TW(tw_physics_view), TW(tw_age),
           TW(tw_music, .sound = tw_sound("tune.ogg")));
    tw_entity bird = tw_spawn(world, TW(tw_name, "bird"), AT(90, 40), TW(tw_sprite, .y_sort = true),
                              TW(tw_animation, .clip = tw_clip("flap")), TW(tw_blink),
                              TW(tw_velocity), TW(tw_spin, .speed = 1), TW(tw_keep_inside),
                              TW(tw_steering), TW(tw_wander), TW(tw_seek), TW(tw_flee),
                              TW(tw_arrive), TW(tw_avoid), TW(tw_thrust), TW(tw_seek_pointer));
    tw_start_machine(world, bird, "Life");
    tw_do(world, bird,
          tw_forever(tw_group(tw_fade_to(0.5f, 0.1, TW_EASE_IN_OUT_SINE), tw_call("groom")),
                     tw_repeat(2, tw_act_sound(tw_sound("cry.wav")), tw_act_emit(TW(Omen)))));
    tw_spawn(world, AT(4, 0), TW(tw_parent, bird), TW(tw_emitter, .rate = 90), TW(tw_obstacle),
             TW(tw_sound_source, .sound = tw_sound("cry.wav")),
             TW(tw_timer, .seconds = 0.05f, .repeats = true));
    tw_spawn(world, AT(0, 0), TW(tw_sprite, .size = {9, 9}), TW(tw_material), TW(tw_touchable),
             TW(tw_draggable), TW(tw_on_click), TW(tw_button_looks), TW(tw_at_pointer));
    tw_spawn(world, AT(60, 60), TW(tw_spawner, .prefab = tw_prefab("Cub"), .interval = 0.05f),
             TW(tw_parallax, .region = {0, 0, 200, 100}));
}

TW_SCENE(Zoo, .enter = build_zoo, .systems = TW_SYSTEMS(play));
TW_STATE(Visiting, .scene = "Zoo", .view = chat);

static inline tw_game_desc zoo(void) {
    tw_game_desc desc = tale();
    desc.state = "Visiting";
    return desc;
}
