// Looks ahead at one pair that the broad phase has found, and queues what will happen between them.
#pragma once

#include "world/world.h"

/// One body's tests, against one neighbour after another.
typedef struct PairTest {
    World *world;
    int a, b;
    Island *island; ///< If set, the test is for what is striking now, as `impact` says.
    Impact impact;
    bool lands;          ///< `a` has been found to strike the ground within its window.
    LinkKind known;      ///< Parts with a link of this kind are not searched for a touch.
    bool knows_contacts; ///< It is given no pair whose one part has a contact.
    bool knows_end;
    State end; ///< Of `a`, at the end of its step.
} PairTest;

/// False if their kinds, their filters or a joint let them pass through each other unnoticed.
bool may_meet(const World *world, int a, int b);

void pair_test(PairTest *test);

/// The same, for one pair alone.
void test_pair(World *world, int a, int b);

/// A body enters or leaves a sensor, now.
void cross_sensor(World *world, int a, int b, int part);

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

/// True if `b` is about to make its own search, and so need not be tested by `a`.
static inline bool will_search(const World *world, const Body *a, const Body *b)
{
    return b->unpaired ||
           (b->regime == REGIME_STEPPED && a->regime == REGIME_STEPPED && b->window_end <= world->model.clock.time);
}
