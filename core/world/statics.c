#include "world/statics.h"

#include "world/pair_test.h"

typedef struct Visit {
    const World *world;
    int mover;
    BodyVisitor visit;
    void *context;
} Visit;

_Static_assert(offsetof(World, model) == 0, "a world is found from its model");

/// A prediction changes no static body, so it need not borrow one, which a worker thread could not do.
static const Body *static_body(const Model *model, int index)
{
    return model_body(model->loan ? model->loan->lender : model, index);
}

static void visit_if_solid(const Visit *visit, int index)
{
    const Model *model = &visit->world->model;
    const Body *body = static_body(model, index), *mover = model_body(model, visit->mover);
    if (!body->collider.filter.sensor && filters_allow(body, index, mover, visit->mover) &&
        !(body->joint_count && mover->joint_count && joint_lets_pass(model, visit->mover, index)))
        visit->visit(visit->context, index, body);
}

static void visit_proxies(void *context, const int *proxies, int count)
{
    const Visit *visit = context;
    for (int i = 0; i < count; i++)
        visit_if_solid(visit, visit->world->broad.layers[LAYER_STATIC].bodies.items[proxies[i]]);
}

void visit_statics(const Model *model, int mover, Bounds region, BodyVisitor visit, void *context)
{
    const World *world = (const World *)model;
    const Tree *tree = &world->broad.layers[LAYER_STATIC].tree;
    Visit each = {world, mover, visit, context};
    if (tree->root) tree_query(tree, region, widest(), visit_proxies, &each);
    for (int i = 0; i < world->grounds.count; i++)
        if (reaches_ground(static_body(model, world->grounds.items[i]), region))
            visit_if_solid(&each, world->grounds.items[i]);
}
