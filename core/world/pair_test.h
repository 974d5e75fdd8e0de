// Looks ahead at one pair that the broad phase has found, and queues what will happen between them.
#pragma once

#include "world/world.h"

/// One body's tests, against one neighbour after another.
typedef struct PairTest {
    World *world;
    int a, b;
    Findings *findings; ///< Set if `a` is in the batch, whose bodies are its mates and all search at once.

    double landing; ///< s: when `a` has been found to strike the ground; or infinity

    bool knows_contacts; ///< It is given no pair whose one part has a contact.
} PairTest;

/// False if one ignores the other's tag, or is a feeler that follows it.
bool filters_allow(const Body *first, int a, const Body *second, int b);

static inline bool is_sensed(const World *world, int a, int b)
{
    return world_body(world, a)->collider.filter.sensor || world_body(world, b)->collider.filter.sensor;
}

/// True if one of the body's joints ties it to `other`, and lets the two pass through each other.
bool joint_lets_pass(const Model *model, int body, int other);

/// False if their kinds, their filters or a joint let them pass through each other unnoticed.
bool may_meet(const World *world, int a, int b);

static inline void pair_test_begin(PairTest *test, World *world, int a, Findings *findings)
{
    test->world = world;
    test->a = a;
    test->findings = findings;
    test->landing = INFINITY;
    test->knows_contacts = false;
}

void pair_test(PairTest *test);

/// The same, for one pair alone.
void test_pair(World *world, int a, int b);

/// Makes a contact of all the parts of a pair that are striking at this very instant, and adds those to the island as
/// struck, like the pair's first, which is the island's last tie.
void find_strikes(World *world, Island *island, const int bodies[2]);

static inline bool reaches_ground(const Body *ground, Bounds bounds)
{
    Vec3 normal = rotate(ground->motion.turn.rot, VEC_UP);
    return vdot(normal, vsub(bounds_centre(bounds), ground->motion.piece.c[0])) <=
           vdot(vabs(normal), bounds_size(bounds)) / 2;
}

/// By their bounds.
static inline bool is_near(const Body *a, const Body *b)
{
    if (a->collider.shape.kind == SHAPE_GROUND) return reaches_ground(a, b->bounds);
    return b->collider.shape.kind == SHAPE_GROUND ? reaches_ground(b, a->bounds) : bounds_overlap(a->bounds, b->bounds);
}

static inline bool is_mate(const PairTest *test, int index)
{
    return test->findings && world_body(test->world, index)->slot;
}

/// True if the pair is left to `b`, which is about to make its own search. Of two mates, one with no list of neighbours
/// takes the pair, and else the later.
static inline bool is_left_to_other(const PairTest *test)
{
    const Body *a = world_body(test->world, test->a), *b = world_body(test->world, test->b);
    if (is_mate(test, test->b)) return !a->neighbours == !b->neighbours ? b->slot > a->slot : !b->neighbours;
    return b->unpaired || (b->regime == REGIME_STEPPED && a->regime == REGIME_STEPPED &&
                           b->window_end <= test->world->model.clock.time);
}
