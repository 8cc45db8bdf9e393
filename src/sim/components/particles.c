// Particles: `tw_emitter` and `tw_burst` make them, and the scene's entity holds, moves and draws
// them. A cloud, which is a stored name, is the particle system of one emitter or burst.
//
// Nothing here makes or removes an entity, so no setting of an emitter can reach the rules' hash.
#include "base/math/integers.h"
#include "sim/components/common.h"

TW_ENGINE_STRUCT(tw_range, min, max);
TW_ENGINE_COSMETIC(tw_emitter, rate, burst, stopped, is_local, offset, radius, box, angle, spread,
                   (tw_range, life), (tw_range, speed), (tw_range, spin), (tw_range, size), gravity,
                   damping, end_scale, color, end_color, fade_in, fade_out, stretch, image, region,
                   layer, (tw_blend, blend), (tw_filter, filter), cloud_);

typedef struct tw_particle {
    tw_vec2 position, velocity;
    float size, angle, spin;
    float age, aging; ///< From 0 to 1, and how much a step adds.
} tw_particle;
TW_STRUCT(tw_particle, position, velocity, size, angle, spin, age, aging);
TW_LIST(tw_particle_list, tw_particle);

typedef struct tw_cloud {
    tw_entity source; ///< None for a burst, and once the emitter has gone.
    tw_emitter settings;
    tw_transform frame; ///< Where the source was last seen.
    float owed;         ///< The fraction of a particle that the rate has not yet made.
    tw_particle_list particles;
} tw_cloud;
TW_STRUCT(tw_cloud, source, (tw_emitter, settings), (tw_transform, frame), owed,
          (tw_particle_list, particles));
TW_LIST(tw_cloud_list, tw_cloud);

typedef struct tw_particles {
    tw_cloud_list clouds;
} tw_particles;
TW_COSMETIC(tw_particles, (tw_cloud_list, clouds));

static tw_particles *particles_of(tw_world *world) {
    tw_entity scene = tw_scene_entity(world);
    if (!tw_has(world, scene, tw_particles))
        tw_add(world, scene, TW(tw_particles));
    return tw_get(world, scene, tw_particles);
}

int tw_particle_count(const tw_world *world) {
    const tw_particles *all = tw_get(world, tw_scene_entity(world), tw_particles);
    int count = 0;
    if (all)
        TW_EACH_IN(tw_cloud_list, cloud, all->clouds)
            count += tw_particle_list_count(cloud->particles);
    return count;
}

// ---- Making them -------------------------------------------------------------------------------

static float pick(tw_random *random, tw_range range) {
    return tw_lerp(range.min, range.max, tw_random_float(random, 0, 1));
}

static tw_particle make_particle(tw_random *random, const tw_emitter *emitter, tw_transform from) {
    tw_vec2 start = emitter->offset;
    if (emitter->radius > 0)
        start = tw_random_in_circle(random, start, emitter->radius);
    start.x += emitter->box.x * tw_random_float(random, -0.5f, 0.5f);
    start.y += emitter->box.y * tw_random_float(random, -0.5f, 0.5f);
    tw_vec2 way =
        tw_direction(emitter->angle + emitter->spread * tw_random_float(random, -0.5f, 0.5f));
    way = tw_xy(from.scale.x < 0 ? -way.x : way.x, from.scale.y < 0 ? -way.y : way.y);

    tw_particle particle = {.position = tw_transform_point(from, start)};
    particle.velocity = tw_vec2_scale(tw_rotate(way, from.angle), pick(random, emitter->speed));
    particle.size = pick(random, emitter->size);
    particle.spin = pick(random, emitter->spin);
    particle.angle = particle.spin != 0 ? tw_random_float(random, 0, TW_TAU) : 0;
    particle.aging = 1 / tw_max(1, (float)tw_steps((double)pick(random, emitter->life)));
    return particle;
}

// New particles are spread from `since` to `from`, so that a fast emitter leaves an even trail.
static void add_particles(tw_cloud *cloud, int count, tw_vec2 since, tw_transform from) {
    int old = tw_particle_list_count(cloud->particles);
    count = tw_lesser(count, TW_MAX_PARTICLES - old);
    if (count <= 0)
        return;
    tw_random *random = tw_cosmetic_stream("tw_particles");
    tw_particle_list_resize(&cloud->particles, old + count);
    tw_particle *added = tw_particle_list_data(cloud->particles) + old;
    tw_vec2 now = from.position;
    for (int i = 0; i < count; i++) {
        from.position = tw_vec2_lerp(since, now, (float)(i + 1) / (float)count);
        added[i] = make_particle(random, &cloud->settings, from);
    }
}

void tw_burst_with(tw_world *world, tw_vec2 position, int count, const tw_emitter *emitter) {
    tw_particles *all = tw_context_for("tw_burst", TW_IN_STEP) ? particles_of(world) : NULL;
    if (!all)
        return;
    tw_cloud *cloud = tw_cloud_list_push(
        &all->clouds, (tw_cloud){.settings = emitter ? *emitter : TW_MAKE(tw_emitter, .rate = 0)});
    cloud->settings.is_local = false;
    add_particles(cloud, count, position, TW_MAKE(tw_transform, .position = position));
}

// `cloud_` is only a hint, since the emitter may have been cloned, overwritten or moved here.
static tw_cloud *cloud_for(tw_particles *all, tw_entity entity, tw_emitter *emitter) {
    int count = tw_cloud_list_count(all->clouds);
    tw_cloud *clouds = tw_cloud_list_data(all->clouds);
    int hint = emitter->cloud_;
    if (hint >= 1 && hint <= count && tw_same(clouds[hint - 1].source, entity))
        return &clouds[hint - 1];
    emitter->cloud_ = count + 1;
    return tw_cloud_list_push(&all->clouds, (tw_cloud){.source = entity});
}

static void emit(tw_world *world) {
    tw_particles *all = particles_of(world);
    if (!all)
        return;
    float rate = (float)tw_time()->steps_per_second;
    TW_EACH(world, (tw_entity, entity), (tw_emitter, emitter)) {
        int known = emitter->cloud_;
        tw_cloud *cloud = cloud_for(all, entity, emitter);
        tw_transform from = tw_world_transform(world, entity);
        bool has_moved = known == emitter->cloud_ && !tw_has_jumped(world, entity);
        tw_vec2 since = has_moved ? cloud->frame.position : from.position;
        cloud->frame = from;
        cloud->settings = *emitter;
        if (emitter->is_local) {
            from = TW_MAKE(tw_transform, .angle = 0);
            since = from.position;
        }
        if (!(tw_abs(cloud->owed) < 1)) // A saved game may hold anything.
            cloud->owed = 0;
        if (!emitter->stopped && emitter->rate > 0)
            cloud->owed += tw_min(emitter->rate / rate, TW_MAX_PARTICLES);
        // Six sixths can add up to just under one.
        int due = (int)(cloud->owed + 0.001f);
        cloud->owed -= (float)due;
        add_particles(cloud, due, since, from);
        add_particles(cloud, emitter->burst, from.position, from);
        emitter->burst = 0;
    }
}

TW_HOOKS(tw_emitter, .update = emit, .phase = TW_PHASE_FINISH, .order = TW_ORDER_EMITTERS);

// ---- Moving them -------------------------------------------------------------------------------

static int move_cloud(tw_cloud *cloud) {
    float delta = tw_time()->delta;
    float kept = tw_decay(cloud->settings.damping);
    tw_vec2 fall = tw_vec2_scale(cloud->settings.gravity, delta);
    tw_particle *particles = tw_particle_list_data(cloud->particles);
    int count = tw_particle_list_count(cloud->particles);
    int alive = 0;
    for (int i = 0; i < count; i++) {
        tw_particle particle = particles[i];
        particle.age += particle.aging;
        particle.velocity = tw_vec2_add_scaled(fall, particle.velocity, kept);
        particle.position = tw_vec2_add_scaled(particle.position, particle.velocity, delta);
        particle.angle += particle.spin * delta;
        particles[alive] = particle;
        // Half a step of slack, since the sum is not exact.
        alive += particle.age < 1 - particle.aging / 2;
    }
    if (alive < count)
        tw_particle_list_resize(&cloud->particles, alive);
    return alive;
}

static void move_all(tw_world *world) {
    TW_EACH(world, (tw_particles, all)) {
        tw_cloud *clouds = tw_cloud_list_data(all->clouds);
        int count = tw_cloud_list_count(all->clouds);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            tw_emitter *emitter = tw_get(world, clouds[i].source, tw_emitter);
            if (emitter && emitter->cloud_ == i + 1)
                emitter->cloud_ = kept + 1;
            else
                clouds[i].source = (tw_entity){0};
            if (move_cloud(&clouds[i]) > 0 || !tw_is_none(clouds[i].source))
                clouds[kept++] = clouds[i];
        }
        tw_cloud_list_resize(&all->clouds, kept);
    }
}

// ---- Drawing them ------------------------------------------------------------------------------

static tw_color color_at(const tw_emitter *look, float age) {
    tw_color color =
        look->end_color.a < 0 ? look->color : tw_color_lerp(look->color, look->end_color, age);
    if (age < look->fade_in)
        color.a *= age / look->fade_in;
    if (1 - age < look->fade_out)
        color.a *= (1 - age) / look->fade_out;
    return color;
}

static tw_particle to_world(tw_transform frame, tw_particle particle) {
    particle.position = tw_transform_point(frame, particle.position);
    particle.velocity = tw_rotate(tw_vec2_mul(particle.velocity, frame.scale), frame.angle);
    particle.size *= tw_abs(frame.scale.x);
    particle.angle += frame.angle;
    return particle;
}

static void draw_particle(const tw_emitter *look, tw_sprite *sprite, float aspect,
                          const tw_particle *particle) {
    float size = particle->size * tw_lerp(1, look->end_scale, particle->age);
    tw_color color = color_at(look, particle->age);
    tw_vec2 tail = tw_vec2_add_scaled(particle->position, particle->velocity, -look->stretch);
    if (!(size > 0))
        return;
    if (!look->image.hash) {
        if (look->stretch > 0)
            tw_draw_line(tail, particle->position, size, color);
        else
            tw_draw_circle(particle->position, size / 2, color);
        return;
    }
    tw_transform at = {particle->position, particle->angle, {1, 1}};
    sprite->size = tw_xy(size, size * aspect);
    sprite->tint = color;
    if (look->stretch > 0) {
        sprite->size.x += tw_distance(tail, particle->position);
        at.position = tw_vec2_lerp(tail, particle->position, 0.5f);
        at.angle = tw_angle(particle->velocity);
    }
    tw_draw_sprite(sprite, at);
}

static void draw_cloud(const tw_world *world, const tw_cloud *cloud) {
    const tw_emitter *look = &cloud->settings;
    tw_transform frame = look->is_local && tw_is_alive(world, cloud->source)
                             ? tw_drawn_transform(world, cloud->source)
                             : cloud->frame;
    tw_vec2 shape = tw_region_size(look->image, look->region);
    float aspect = shape.x > 0 ? shape.y / shape.x : 1;
    tw_sprite sprite =
        TW_MAKE(tw_sprite, .image = look->image, .region = look->region, .filter = look->filter);
    tw_pen_layer(look->layer);
    tw_pen_blend(look->blend);

    float steps_back = tw_steps_back();
    float seconds_back = steps_back * tw_time()->delta;
    TW_EACH_IN(tw_particle_list, now, cloud->particles) {
        tw_particle particle = *now;
        // The last step moved it by its present velocity, unless it was made in that step.
        if (particle.age > 0) {
            particle.position = tw_vec2_add_scaled(now->position, now->velocity, -seconds_back);
            particle.angle -= now->spin * seconds_back;
            particle.age -= now->aging * steps_back;
        }
        if (look->is_local)
            particle = to_world(frame, particle);
        draw_particle(look, &sprite, aspect, &particle);
    }
}

static void draw_all(const tw_world *world) {
    TW_EACH(world, (const tw_particles, all))
        TW_EACH_IN(tw_cloud_list, cloud, all->clouds)
            if (tw_particle_list_count(cloud->particles) > 0)
                draw_cloud(world, cloud);
}

TW_HOOKS(tw_particles, .update = move_all, .phase = TW_PHASE_FINISH, .order = TW_ORDER_PARTICLES,
         .draw = draw_all, .is_private = true);
