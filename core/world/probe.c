#include "world/probe.h"

#include "collide/parts.h"

typedef struct Probing {
    const World *world;
    const Probe *probe;
    const Layer *layer; ///< The one being searched.
    int body;           ///< The one being tried,
    State state;        ///< and where it is.
} Probing;

static void try_parts(void *context, PartId id, UNUSED double from, UNUSED double to)
{
    const Probing *probing = context;
    const Probe *probe = probing->probe;
    const Shape *shape = &world_body(probing->world, probing->body)->collider.shape;
    Part parts[2];
    shape_part(probe->shape, shape, id, &parts[0]);
    shape_part(shape, probe->shape, id, &parts[1]);
    if (parts[0].form == FORM_PLANE && parts[1].form == FORM_PLANE) return;
    const Solid solids[] = {solid_make(&parts[0], &probe->state), solid_make(&parts[1], &probing->state)};
    if (separated_by(&solids[0], &solids[1], probe->margin)) return;
    Proximity near = {probing->body, id, solids, separation_between(&solids[0], &solids[1])};
    if (near.gap.distance <= probe->margin) probe->visit(probe->context, &near);
}

void probe_body(const World *world, const Probe *probe, int body)
{
    Probing probing = {world, probe, NULL, body, body_state(&world->model, body)};
    search_still_parts(probe->shape, &world_body(world, body)->collider.shape, (State[]){probe->state, probing.state},
                       probe->margin, try_parts, &probing);
}

static void try_body(const World *world, const Probe *probe, int index)
{
    const Body *body = world_body(world, index);
    if (body->alive && body->regime != REGIME_ATTACHED && !body->traits.is_feeler &&
        probe->wants(probe->context, index))
        probe_body(world, probe, index);
}

static void try_proxies(void *context, const int *proxies, int count)
{
    const Probing *probing = context;
    for (int i = 0; i < count; i++) {
        int index = probing->layer->bodies.items[proxies[i]];
        if (!world_body(probing->world, index)->listed) try_body(probing->world, probing->probe, index);
    }
}

// The trees lack the grounds, and may have a body that is listed for planning in an old place.
void probe_world(const World *world, const Probe *probe)
{
    Bounds bounds =
        bounds_grow(bounds_sum(shape_bounds(probe->shape, probe->state.rot), bounds_around(probe->state.pos, VEC_ZERO)),
                    probe->margin);
    for (const Layer *layer = world->broad.layers; layer < world->broad.layers + LAYERS; layer++)
        if (layer->tree.root) tree_query(&layer->tree, bounds, widest(), try_proxies, &(Probing){world, probe, layer});
    for (int i = 0; i < world->grounds.count; i++)
        if (!world_body(world, world->grounds.items[i])->listed) try_body(world, probe, world->grounds.items[i]);
    for (int i = world->planned; i < world->unplanned.count; i++) try_body(world, probe, world->unplanned.items[i]);
}
