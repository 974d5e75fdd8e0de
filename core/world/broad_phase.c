#include "world/broad_phase.h"

bool layer_reserve(Layer *layer)
{
    return array_reserve(&layer->bodies, layer->bodies.count + 1) &&
           array_reserve_huge(&layer->tracks, layer->tracks.count + 1);
}

void proxy_create(BroadPhase *broad, const Model *model, int index)
{
    Body *body = model_body(model, index);
    body->layer = layer_for(body->traits.kind);
    Layer *layer = &broad->layers[body->layer];
    body->proxy = layer->bodies.count++;
    layer->bodies.items[body->proxy] = index;
    layer->tracks.items[layer->tracks.count++] = (Track){0};
}

void proxy_remove(BroadPhase *broad, const Model *model, int index)
{
    const Body *body = model_body(model, index);
    Layer *layer = &broad->layers[body->layer];
    int proxy = body->proxy, last = layer->tracks.count = --layer->bodies.count;
    tree_remove(&layer->tree, proxy);
    tree_rename(&layer->tree, last, proxy);
    layer->bodies.items[proxy] = layer->bodies.items[last];
    layer->tracks.items[proxy] = layer->tracks.items[last];
    model_body(model, layer->bodies.items[proxy])->proxy = proxy;
}

static void layer_free(Layer *layer)
{
    array_free(&layer->bodies);
    array_free(&layer->tracks);
    tree_free(&layer->tree);
}

bool layer_own(Layer *layer)
{
    if (!layer->shared) return true;
    Layer copy = *layer;
    copy.shared = false;
    bool owned = array_own(&copy.bodies);
    owned &= array_own(&copy.tracks);
    owned &= array_own(&copy.tree.nodes);
    owned &= array_own(&copy.tree.places);
    if (owned)
        *layer = copy;
    else
        layer_free(&copy);
    return owned;
}

void broad_phase_share(BroadPhase *copy)
{
    for (int i = 0; i < LAYERS; i++) copy->layers[i].shared = true;
}

void broad_phase_free(BroadPhase *broad)
{
    for (int i = 0; i < LAYERS; i++)
        if (!broad->layers[i].shared) layer_free(&broad->layers[i]);
    array_free(&broad->neighbours.lists);
    array_free(&broad->neighbours.items);
    *broad = (BroadPhase){0};
}
