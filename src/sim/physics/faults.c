// The ranges that physics holds components to, and the message for one that it refuses. The limits
// keep every product in the solver finite.
#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/physics/sync.h"

typedef struct range {
    const char *name;
    float value, least, most;
} range;

#define FAR 1e9f
#define STRONG 1e20f

static const char *first_fault(const range *ranges, int count) {
    for (const range *it = ranges; it < ranges + count; it++) {
        if (it->value >= it->least && it->value <= it->most)
            continue;
        // The value itself is left out, or a message would be logged for each new one.
        if (it->value < it->least || it->value > it->most)
            return tw_format("its %s is not from %g to %g", it->name, (double)it->least,
                             (double)it->most);
        return tw_format("its %s is NaN", it->name);
    }
    return NULL;
}

const char *tw_settings_fault(const tw_physics *settings) {
    const range ranges[] = {
        {"gravity", settings->gravity.x, -FAR, FAR},
        {"gravity", settings->gravity.y, -FAR, FAR},
        {"pixels_per_meter", settings->pixels_per_meter, 0.001f, 10000},
        {"substeps", (float)settings->substeps, 1, 64},
    };
    return first_fault(ranges, TW_COUNT(ranges));
}

const char *tw_body_fault(const tw_body *body, tw_transform in_world) {
    const range ranges[] = {
        {"position", in_world.position.x, -FAR, FAR},
        {"position", in_world.position.y, -FAR, FAR},
        {"angle", in_world.angle, -FAR, FAR},
        {"kind", (float)body->kind, TW_DYNAMIC, TW_STATIC},
        {"velocity", body->velocity.x, -FAR, FAR},
        {"velocity", body->velocity.y, -FAR, FAR},
        {"spin", body->spin, -FAR, FAR},
        {"force", body->force.x, -STRONG, STRONG},
        {"force", body->force.y, -STRONG, STRONG},
        {"torque", body->torque, -STRONG, STRONG},
        {"mass", body->mass, 0, FAR},
        {"gravity_scale", body->gravity_scale, -FAR, FAR},
        {"damping", body->damping, 0, FAR},
        {"spin_damping", body->spin_damping, 0, FAR},
    };
    return first_fault(ranges, TW_COUNT(ranges));
}

const char *tw_collider_fault(const tw_collider *collider, tw_pose on_body) {
    tw_failure failure;
    if (!tw_shape_check(&collider->shape, &failure))
        return tw_format("its shape %s", failure.text);
    const range ranges[] = {
        {"position", on_body.position.x, -FAR, FAR}, {"position", on_body.position.y, -FAR, FAR},
        {"angle", on_body.turn.x, -FAR, FAR},        {"density", collider->density, 0, FAR},
        {"friction", collider->friction, 0, FAR},    {"restitution", collider->restitution, 0, 10},
    };
    return first_fault(ranges, TW_COUNT(ranges));
}

const char *tw_joint_fault(const tw_joint *joint) {
    const range ranges[] = {
        {"kind", (float)joint->kind, TW_JOINT_REVOLUTE, TW_JOINT_POINTER},
        {"anchor_a", joint->anchor_a.x, -FAR, FAR},
        {"anchor_a", joint->anchor_a.y, -FAR, FAR},
        {"anchor_b", joint->anchor_b.x, -FAR, FAR},
        {"anchor_b", joint->anchor_b.y, -FAR, FAR},
        {"axis", joint->axis.x, -FAR, FAR},
        {"axis", joint->axis.y, -FAR, FAR},
        {"angle", joint->angle, -FAR, FAR},
        {"length", joint->length, 0, FAR},
        {"spring.hertz", joint->spring.hertz, 0, FAR},
        {"spring.damping", joint->spring.damping, 0, FAR},
        {"limit.low", joint->limit.low, -FAR, FAR},
        {"limit.high", joint->limit.high, -FAR, FAR},
        {"motor.speed", joint->motor.speed, -FAR, FAR},
        {"motor.max_force", joint->motor.max_force, 0, STRONG},
        {"break_force", joint->break_force, 0, STRONG},
    };
    bool slides = joint->kind == TW_JOINT_PRISMATIC || joint->kind == TW_JOINT_WHEEL;
    if (slides && tw_length(joint->axis) < 1e-6f)
        return "its axis has no length";
    if (joint->limit.low > joint->limit.high)
        return "its limit.low is above its limit.high";
    if (tw_same(joint->a, joint->b))
        return "it joins a body to itself";
    return first_fault(ranges, TW_COUNT(ranges));
}

bool tw_is_faulty(const tw_world *world, tw_entity entity, const char *what, const char *fault) {
    if (fault)
        tw_mistake("physics", "the %s of %s is refused: %s", what,
                   tw_label_entity(world, entity).text, fault);
    return fault != NULL;
}
