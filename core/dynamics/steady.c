#include "dynamics/steady.h"

#include "dynamics/contact.h"
#include "dynamics/sleep.h"

#define MOST_SKIPS 15
#define RESTING 1e-6 // m/s

static bool may_be_steady(const Island *island)
{
    return island->joints == 0 && !island->calls_lua && !is_driven(island);
}

bool is_poised(const Island *island)
{
    if (island->speed >= RESTING || island->residual >= RESTING) return false;
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        Vec3 mean = vdiv(vsub(step->end.pos, step->start.pos), island_seconds(island));
        if (top_speed(island_body(island, k), vsub(step->end.vel, island->frame), step->end.spin) >= RESTING ||
            top_speed(island_body(island, k), vsub(mean, island->frame), step->rate) >= RESTING)
            return false;
    }
    return true;
}

/// True for a lone body that rolls or slides over the ground at a steady speed.
static bool is_gliding(const Island *island)
{
    if (island->ties.count != 1 || island->budget.busy) return false;
    const Body *body = island_body(island, 0);
    const StepState *step = island->states.items;
    double speed = vlength(step->start.vel);
    return top_speed(body, vsub(step->start.vel, step->end.vel), vsub(step->start.spin, step->end.spin)) <
               1e-7 * speed + RESTING &&
           speed > BOUNCE_SPEED && vzero(body->traits.thrust) &&
           model_body(island->model, link_other(island_link(island, 0), step->body))->collider.shape.kind ==
               SHAPE_GROUND;
}

int steps_to_skip(const Island *island)
{
    if (!may_be_steady(island) || !(is_gliding(island) || is_poised(island))) return 0;
    return (int)lesser(lesser(4 * island->skips + 3, MOST_SKIPS), steps_until_rest(island));
}
