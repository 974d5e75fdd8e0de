#include "world/neighbours.h"

#include "dynamics/contact.h"
#include "world/speculation.h"

#define SKIN 0.4 // of the inner radius
#define SLOW 0.5 // of the skin: a body that needs more for one step would soon need a new list

static NeighbourList *list_of(const World *world, const Body *body)
{
    return &world->broad.neighbours.lists.items[body->neighbours];
}

static Track *track_of(const World *world, const Body *body)
{
    return &world->broad.layers[body->layer].tracks.items[body->proxy];
}

void neighbours_join(World *world, int owner, int other)
{
    Body *body = world_body(world, owner);
    int its_list = world_body(world, other)->neighbours;
    if (!body->neighbours || owner == other || neighbour_list_renew(list_of(world, body), other, its_list)) return;
    neighbour_list_add(list_of(world, body), other, its_list);
    body->relinked = true; // they may have a contact already
}

/// The most that any point of the body travels in its step, in metres.
static double step_travel(const Body *body)
{
    const Piece *piece = &body->motion.piece;
    Vec3 last = vmadd(piece->c[1], piece->c[2], 2 * piece->span);
    double speed = sqrt(greater(vdot(piece->c[1], piece->c[1]), vdot(last, last)));
    return (speed + turning_speed(body)) * piece->span;
}

static void add_travel(NeighbourList *list, double travel, double ahead)
{
    list->start = list->end;
    list->end += travel;
    list->farthest = list->end + ahead;
}

typedef struct Listing {
    World *world;
    int index;
    const Layer *layer;
} Listing;

static void list_tracked(void *context, const int *others, int count)
{
    const Listing *listing = context;
    World *world = listing->world;
    const Body *body = world_body(world, listing->index);
    const Track *own = track_of(world, body);
    for (int i = 0; i < count; i++) {
        const Track *track = &listing->layer->tracks.items[others[i]];
        if (track == own || track->span < 0 || !tracks_may_meet(own, track)) continue;
        int other = listing->layer->bodies.items[others[i]];
        if (!bounds_overlap(body->bounds, world_body(world, other)->bounds)) continue;
        neighbour_list_add(list_of(world, body), other, world_body(world, other)->neighbours);
        if (track_lasts(track)) neighbours_join(world, other, listing->index);
    }
}

static void claim_skin(World *world, int index, double skin)
{
    Body *body = world_body(world, index);
    const Shape *shape = &body->collider.shape;
    Vec3 pos = body->motion.piece.c[0];
    Bounds own = shape->kind == SHAPE_SPHERE ? shape->bounds : shape_bounds(shape, body->motion.turn.rot);
    body->bounds = bounds_grow(bounds_sum(own, bounds_around(pos, VEC_ZERO)), 1.001 * skin + 1e-14 * vmost(vabs(pos)));
    body->relinked = true;
    *track_of(world, body) = track_within(pos, world->model.clock.time, shape->bounding_radius + skin);
    world_check(world, tree_put(&world->broad.layers[body->layer].tree, body->proxy, body->bounds));
    for (const Layer *layer = world->broad.layers; layer < world->broad.layers + LAYERS; layer++)
        if (layer->tree.root)
            tree_query(&layer->tree, body->bounds, widest(), list_tracked, &(Listing){world, index, layer});
    for (int i = 0; i < world->grounds.count; i++)
        if (is_near(body, world_body(world, world->grounds.items[i])))
            neighbour_list_add(list_of(world, body), world->grounds.items[i], 0);
}

/// Marks the pairs that have a contact. False if the body is inside a sensor, or is one, which needs the full search.
static bool note_links(const World *world, int index)
{
    Body *body = world_body(world, index);
    NeighbourList *list = list_of(world, body);
    unsigned linked = 0;
    FOR_EACH_LINK (link, &world->model, index) {
        if (link->kind == LINK_OVERLAP) return false;
        int other = link->kind == LINK_CONTACT && link->contact.is_whole ? link_other(link, index) : NONE;
        for (int i = 0; i < list->count; i++) linked |= (unsigned)(list->items[i].body == other) << i;
    }
    for (int i = 0; i < list->count; i++) {
        float *due = &list->items[i].due;
        *due = linked >> i & 1 ? LINKED : *due == LINKED ? -INFINITY : *due;
    }
    body->relinked = false;
    return true;
}

/// True if its travel is known: it has a list, or does not move.
static bool is_paced(const Body *body)
{
    return body->neighbours || body->traits.kind == KIND_STATIC || body->regime == REGIME_ASLEEP;
}

static State state_now(const World *world, const Body *body)
{
    const Motion *motion = &body->motion;
    if (body->neighbours && motion->piece.start != world->model.clock.time)
        return motion_state(motion, world->model.clock.time);
    return (State){motion->piece.c[0], motion->turn.rot};
}

/// Measures the gap, and from that when the pair is next due.
static void measure(const World *world, int index, Neighbour *other)
{
    const Body *a = world_body(world, index), *b = world_body(world, other->body);
    const NeighbourList *own = list_of(world, a), *its = list_of(world, b);
    other->list = b->neighbours;
    if (b->collider.filter.sensor || !may_meet(world, index, other->body) ||
        shape_is_compound(&b->collider.shape, &a->collider.shape) ||
        shape_is_compound(&a->collider.shape, &b->collider.shape))
        return;
    Meeting meeting;
    State first = state_now(world, a), second = state_now(world, b);
    meeting_place(&meeting, &world->model, (int[]){index, other->body}, 0, &first, &second);
    double travelled = own->start + its->start, needed = own->farthest + its->farthest - travelled;
    double gap = least_distance(&meeting.solids[0], &meeting.solids[1], needed + own->skin / 4);
    other->due = (float)(0.999 * (gap + travelled) - pair_slop(a, b));
}

/// True if a neighbour that keeps no list may come near in this step.
static bool may_pass_by(const World *world, const Body *body, const Body *other)
{
    Track own = *track_of(world, body);
    own.start = world->model.clock.time;
    own.span = (float)(body->window_end - own.start + LOOK_AHEAD * world->model.settings.dt);
    return tracks_may_meet(&own, track_of(world, other));
}

static void search_list(World *world, int index)
{
    const NeighbourLists *all = &world->broad.neighbours;
    const Body *body = world_body(world, index);
    NeighbourList *list = list_of(world, body);
    PairTest test;
    test.world = world;
    test.a = index;
    test.island = NULL;
    test.lands = test.knows_end = false;
    test.knows_contacts = true;
    for (int i = list->count - 1; i >= 0; i--) {
        Neighbour *other = &list->items[i];
        if (!neighbour_is_due(all, list, other)) continue;
        const Body *b = world_body(world, test.b = other->body);
        if (will_search(world, body, b)) continue;
        if (!b->alive || b->regime == REGIME_ATTACHED || !is_near(body, b)) {
            *other = list->items[--list->count];
            continue;
        }
        if (is_paced(b)) measure(world, index, other);
        if (is_paced(b) ? neighbour_is_due(all, list, other) : may_pass_by(world, body, b)) pair_test(&test);
    }
}

/// Carries the body's list through its new step, or makes it one. False if it can have none.
static bool keep_list(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->regime != REGIME_STEPPED || body->collider.filter.sensor) return false;
    double travel = step_travel(body), ahead = body->budget.busy ? reach_ahead(&world->model, body) : 0;
    if (body->neighbours) add_travel(list_of(world, body), travel, ahead);
    if (!body->neighbours || !(list_of(world, body)->farthest < list_of(world, body)->skin)) {
        double size = body->collider.shape.inner_radius, skin = SKIN * size + surprise_margin(&world->model, 0);
        if (!(travel + ahead < SLOW * skin) || body->link_count > MOST_NEIGHBOURS / 2 + 4 ||
            !world_check(world, neighbour_list_begin(&world->broad.neighbours, &body->neighbours, skin)))
            return false;
        add_travel(list_of(world, body), travel, ahead);
        claim_skin(world, index, skin);
    }
    return list_of(world, body)->skin > 0 && (!body->relinked || note_links(world, index));
}

bool neighbours_search(World *world, int index)
{
    Body *body = world_body(world, index);
    if (!keep_list(world, index)) {
        neighbour_list_end(&world->broad.neighbours, &body->neighbours);
        return false;
    }
    body->unpaired = false;
    search_list(world, index);
    return true;
}
