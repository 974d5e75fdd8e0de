#include "dynamics/trains.h"

#include "dynamics/budget.h"

#define STRAIGHT 0.03 // a sine

static bool runs_along(Vec3 way, Vec3 vector, double size)
{
    return vlength(vreject(vector, way)) <= STRAIGHT * size;
}

bool meet_in_line(const Model *model, const int bodies[2])
{
    State a = body_state(model, bodies[0]), b = body_state(model, bodies[1]);
    return runs_along(vunit(vsub(b.pos, a.pos)), vsub(a.vel, b.vel), vdistance(a.vel, b.vel));
}

bool is_train(const Island *island)
{
    if (island->inner == 0 || island->speed == 0 || !is_file(island)) return false;
    const StepState *first = island->states.items;
    Vec3 way = vunit(vsub(first[1].start.pos, first->start.pos));
    for (const StepState *step = first; step < first + island->bodies.count; step++) {
        Vec3 apart = vsub(step->start.pos, first->start.pos);
        if (!runs_along(way, apart, vlength(apart)) || !runs_along(way, vel_aboard(island, step), island->speed))
            return false;
    }
    return true;
}
