#include "dynamics/weight.h"

#include "dynamics/contact.h"
#include "dynamics/integrate.h"

#define ALIKE 0.5 // of the world's gravity: a pull that differs by less is only a push on what that holds down

/// What its own forces would give body `k` at rest.
static Vec3 pull_on(const Island *island, int k, bool may_call_lua)
{
    const Model *model = island->model;
    const StepState *step = &island->states.items[k];
    if (step->is_steady) return step->pull;
    Vec3 pull;
    if (!may_call_lua && asks_hooks(&island_body(island, k)->traits)) return model->settings.medium.gravity;
    if (own_accel(model, step->body, model->clock.time, &(State){step->start.pos, step->start.rot}, &pull)) return pull;
    model->hooks.excuse(model->hooks.context); // the step will meet the same error, if it is real
    return model->settings.medium.gravity;
}

static Vec3 median(Vec3 a, Vec3 b, Vec3 c)
{
    return vmax(vmin(a, b), vmin(vmax(a, b), c));
}

/// It takes the median of three bodies, since a mean would be nothing for a tray that is held up with its load.
static Vec3 usual_pull(const Island *island, bool may_call_lua)
{
    Vec3 gravity = island->model->settings.medium.gravity;
    int count = island->bodies.count;
    if (count < 3) return gravity;
    Vec3 pull = median(pull_on(island, 0, may_call_lua), pull_on(island, count / 2, may_call_lua),
                       pull_on(island, count - 1, may_call_lua));
    if (island->base != NONE && island->outer.count == 0)
        pull = vsub(pull, pull_on(island, island->base, may_call_lua));
    return vdistance(pull, gravity) > ALIKE * vlength(gravity) ? pull : gravity;
}

static double measure_depth(const Island *island)
{
    float low = INFINITY, high = -INFINITY, girths = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        float height = (float)vdot(step->start.pos, island->down);
        low = (float)lesser(height, low), high = (float)greater(height, high), girths += (float)step->inner_radius;
    }
    return lesser((high - low) / (2 * girths), 1) * island->bodies.count;
}

void weight_find(Island *island, bool may_call_lua)
{
    island->gravity = usual_pull(island, may_call_lua);
    island->down = vunit(island->gravity);
    island->pace = lesser(busy_pace(island->model, island->thinnest),
                          pace_under(island->gravity, island->model->settings.dt, island->thinnest));
    island->depth = measure_depth(island);
}
