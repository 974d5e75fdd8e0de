#include "world/publish.h"

#include "world/neighbours.h"
#include "world/speculation.h"

#define AHEAD 8 // errands

void withdraw(const World *world, Body *body)
{
    body->unpaired = true;
    if (body->neighbours) return;
    Track *track = track_of(world, body);
    if (!track_lasts(track)) track->span = -1;
}

static Bounds swept_bounds(const World *world, const Body *body)
{
    const Shape *shape = &body->collider.shape;
    Bounds bounds = motion_bounds(&body->motion, shape, world->model.clock.time, body->window_end);
    return bounds_grow(bounds, 1e-6 * shape->bounding_radius + 1e-14 * vmost(vabs(bounds.low)));
}

/// Sets the body's bounds and track. Returns the room to spare, in metres, for its box in the tree.
static double describe(const World *world, Body *body)
{
    const Shape *shape = &body->collider.shape;
    Bounds bounds = body->bounds = swept_bounds(world, body);
    Track *track = track_of(world, body);
    if (body->regime == REGIME_STEPPED && body->budget.busy)
        *track = look_ahead(&world->model, body);
    else
        *track = track_make(&body->motion.piece, world->model.clock.time, body->window_end, shape->bounding_radius);
    if (body->regime == REGIME_FREE) return 0;
    // A body in an island moves a little at a time, so a looser box saves moving it in the tree at every step.
    return 0.1 * shape->inner_radius + 0.25 * vdistance(bounds_size(body->bounds), bounds_size(bounds));
}

static bool box_serves(const World *world, const Body *body, double margin)
{
    const Tree *tree = &world->broad.layers[body->layer].tree;
    if (body->regime == REGIME_FREE || !tree_has(tree, body->proxy)) return false;
    Bounds kept = tree_bounds(tree, body->proxy);
    return bounds_contain(kept, body->bounds) &&
           (body->regime == REGIME_HELD || bounds_contain(bounds_grow(body->bounds, 4 * margin), kept));
}

static void put_in_tree(World *world, const Body *body, double margin)
{
    world_check(world,
                tree_put(&world->broad.layers[body->layer].tree, body->proxy, bounds_grow(body->bounds, margin)));
}

void publish(World *world, Body *body)
{
    Layer *layer = &world->broad.layers[body->layer];
    neighbour_list_end(&world->broad.neighbours, &body->neighbours);
    body->unpaired = false;
    if (body->collider.shape.kind == SHAPE_GROUND || (layer->shared && !world_check(world, layer_own(layer)))) {
        body->bounds = swept_bounds(world, body);
        return;
    }
    double margin = describe(world, body);
    if (!box_serves(world, body, margin)) put_in_tree(world, body, margin);
}

Errand publish_step(const World *world, Body *body)
{
    withdraw(world, body);
    body->unpaired = false;
    if (neighbours_carry(world, body)) return (Errand){0};
    if (neighbours_suit(world, body)) return (Errand){.claims = true};
    double margin = describe(world, body);
    return (Errand){.moves = body->neighbours || !box_serves(world, body, margin), margin};
}

void publish_batch(World *world)
{
    const int *bodies = world->batch.bodies.items;
    const Errand *errands = world->errands.items;
    for (int k = 0; k < world->errands.count; k++) {
        if (k + AHEAD < world->errands.count && errands[k + AHEAD].moves)
            body_prefetch(world_body(world, bodies[k + AHEAD]), 0);
        if (!errands[k].moves) continue;
        Body *body = world_body(world, bodies[k]);
        neighbour_list_end(&world->broad.neighbours, &body->neighbours);
        put_in_tree(world, body, errands[k].margin);
    }
    for (int k = 0; k < world->errands.count; k++) {
        if (k + AHEAD < world->errands.count && errands[k + AHEAD].claims)
            body_prefetch(world_body(world, bodies[k + AHEAD]), FETCH_SHAPE | FETCH_MOTION);
        if (errands[k].claims) neighbours_claim(world, bodies[k]);
    }
}
