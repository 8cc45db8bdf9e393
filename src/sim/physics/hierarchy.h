// World transforms and owning bodies, down the tree of parents. Each ancestor is resolved once and
// cached, so a pass over a hierarchy takes time in proportion to its size, however deep it is.
#pragma once

#include "sim/physics/state.h"
#include "sim/physics/world.h"

/// An entity with all of its ancestors applied.
typedef struct tw_hierarchy_node {
    tw_entity entity;       ///< None for the world itself, which is above every root.
    tw_transform transform; ///< In world space.
    tw_transform start;     ///< The same, as the step began.
    bool has_jumped;        ///< As `tw_has_jumped` says. Then `start` means nothing.
    tw_entity body;         ///< As `tw_body_of` gives it.
    tw_transform on_body;   ///< In that body's space.
} tw_hierarchy_node;

/// A pass over a world's hierarchy. A world has one cache, so beginning another pass ends the last.
typedef struct tw_hierarchy {
    const tw_world *world;
    struct tw_ancestors *cache;
    /// If set, it is given each ancestor, from the top down, just before that is read. It may write
    /// the ancestor's transform, but not use this pass.
    void (*visit)(tw_sim *sim, tw_entity entity, const tw_hierarchy_node *parent);
    tw_sim *sim;
} tw_hierarchy;

/// Begins a pass with nothing cached.
tw_hierarchy tw_hierarchy_begin(const tw_world *world);

/// Begins a pass for one entity. Its nearest ancestors are read afresh, and those far above are as
/// last read in this step, so that building a long chain does not walk it at each link.
tw_hierarchy tw_hierarchy_begin_near(const tw_world *world, tw_entity entity);

/// The node of the entity's parent, or of the world for a root. It lasts until the next call.
const tw_hierarchy_node *tw_hierarchy_parent(const tw_hierarchy *hierarchy, tw_entity entity);

tw_hierarchy_node tw_hierarchy_resolve(const tw_hierarchy *hierarchy, tw_entity entity);
