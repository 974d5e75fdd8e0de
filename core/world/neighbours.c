#include "world/neighbours.h"

#include "collide/parts.h"
#include "dynamics/contact.h"
#include "world/speculation.h"

#define SKIN 0.4 // of the inner radius
#define MOST_LINKS (2 * MOST_NEIGHBOURS / 3)
#define SLOW 0.5 // of the skin: a body that needs more for one step would soon need a new list

static NeighbourList *list_of(const World *world, const Body *body)
{
    return &world->broad.neighbours.lists.items[body->neighbours];
}

void neighbours_join(World *world, int owner, int other)
{
    Body *body = world_body(world, owner);
    int its_list = world_body(world, other)->neighbours;
    if (!body->neighbours || owner == other ||
        neighbour_list_renew(&world->broad.neighbours, body->neighbours, other, its_list))
        return;
    neighbour_list_add(&world->broad.neighbours, body->neighbours, other, its_list);
    body->relinked = true; // they may have a contact already
}

/// The most that any point of the body travels in its step, in metres.
static double step_travel(const Body *body)
{
    const Piece *piece = &body->motion.piece;
    Vec3 last = vmadd(piece->c[1], piece->c[2], 2 * piece->span);
    double speed = sqrt(greater(vdot(piece->c[1], piece->c[1]), vdot(last, last)));
    double swing_back = turn_quickening(&body->motion.turn) * piece->span / 4 * body->collider.shape.bounding_radius;
    return (speed + turning_speed(body) + swing_back) * piece->span;
}

static double travel_ahead(const World *world, const Body *body)
{
    return body->budget.busy ? reach_ahead(&world->model, body) : 0;
}

bool neighbours_carry(const World *world, const Body *body)
{
    if (!body->neighbours) return false;
    NeighbourList *list = list_of(world, body);
    list->start = list->end;
    list->end += step_travel(body);
    list->farthest = list->end + travel_ahead(world, body);
    return list->farthest < list->skin;
}

static double skin_for(const World *world, const Body *body)
{
    return SKIN * body->collider.shape.inner_radius + surprise_within(&world->model, 0, world->model.settings.dt);
}

bool neighbours_suit(const World *world, const Body *body)
{
    return !body->collider.filter.sensor && body->link_count <= MOST_LINKS &&
           step_travel(body) + travel_ahead(world, body) < SLOW * skin_for(world, body);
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
    int near[TREE_VISITS + 1];
    count = tracks_sift(own, listing->layer->tracks.items, others, count, near);
    for (int i = 0; i < count; i++) {
        const Track *track = &listing->layer->tracks.items[near[i]];
        int other = listing->layer->bodies.items[near[i]];
        if (track == own || !bounds_overlap(body->bounds, world_body(world, other)->bounds)) continue;
        neighbour_list_add(&world->broad.neighbours, body->neighbours, other, world_body(world, other)->neighbours);
        if (track_lasts(track)) neighbours_join(world, other, listing->index);
    }
}

void neighbours_claim(World *world, int index)
{
    Body *body = world_body(world, index);
    double skin = skin_for(world, body);
    if (!world_check(world, neighbour_list_begin(&world->broad.neighbours, &body->neighbours, skin))) return;
    neighbours_carry(world, body);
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
            neighbour_list_add(&world->broad.neighbours, body->neighbours, world->grounds.items[i], 0);
}

/// Marks the pairs that have a contact. False if the body is inside a sensor, or is one, which needs the full search.
static bool note_links(const World *world, int index)
{
    Body *body = world_body(world, index);
    NeighbourList *list = list_of(world, body);
    Neighbour *items = neighbours_in(&world->broad.neighbours, body->neighbours);
    unsigned linked = 0;
    FOR_EACH_LINK (link, &world->model, index) {
        if (link->kind == LINK_OVERLAP) return false;
        int other = link->kind == LINK_CONTACT && link->contact.is_whole ? link_other(link, index) : NONE;
        for (int i = 0; i < list->count; i++) linked |= (unsigned)(items[i].body == other) << i;
    }
    for (int i = 0; i < list->count; i++) {
        float *due = &items[i].due;
        *due = linked >> i & 1 ? LINKED : *due == LINKED || items[i].in_parts ? -INFINITY : *due;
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

typedef struct Gauge {
    const Model *model;
    int bodies[2];
    State states[2];
    double needed; ///< m: any less, and the pair is due now
    double gap;    ///< m: the least so far
} Gauge;

static void gauge_part(Gauge *gauge, PartId part)
{
    Meeting meeting;
    meeting_place(&meeting, gauge->model, gauge->bodies, part, &gauge->states[0], &gauge->states[1]);
    gauge->gap = least_distance(&meeting.solids[0], &meeting.solids[1], gauge->needed, gauge->gap);
}

static void gauge_unlinked_part(void *context, PartId part, UNUSED double from, UNUSED double to)
{
    Gauge *gauge = context;
    double before = gauge->gap;
    if (before < gauge->needed) gauge->gap = 0;
    if (before < gauge->needed || link_find(gauge->model, LINK_CONTACT, gauge->bodies[0], gauge->bodies[1], part))
        return;
    gauge_part(gauge, part);
    gauge->gap = lesser(gauge->gap, before);
}

static void gauge_parts(Gauge *gauge)
{
    const Body *a = model_body(gauge->model, gauge->bodies[0]), *b = model_body(gauge->model, gauge->bodies[1]);
    search_still_parts(&a->collider.shape, &b->collider.shape, gauge->states, gauge->gap, gauge_unlinked_part, gauge);
}

/// Measures the gap, and from that when the pair is next due.
static void measure(const World *world, int index, Neighbour *other)
{
    const Body *a = world_body(world, index), *b = world_body(world, other->body);
    const NeighbourList *own = list_of(world, a), *its = list_of(world, b);
    other->list = b->neighbours;
    if (b->collider.filter.sensor || !may_meet(world, index, other->body)) return;
    double travelled = own->start + its->start, needed = own->farthest + its->farthest - travelled;
    Gauge gauge = {&world->model,
                   {index, other->body},
                   {state_now(world, a), state_now(world, b)},
                   needed,
                   needed + own->skin / 4};
    other->in_parts = !shapes_meet_whole(&a->collider.shape, &b->collider.shape);
    if (other->in_parts)
        gauge_parts(&gauge);
    else
        gauge_part(&gauge, 0);
    other->due = (float)(0.999 * (gauge.gap + travelled) - pair_slop(a, b));
}

/// True if a neighbour that keeps no list may come near in this step.
static bool may_pass_by(const World *world, const Body *body, const Body *other)
{
    Track own = *track_of(world, body);
    own.start = world->model.clock.time;
    own.span = (float)(body->window_end - own.start + LOOK_AHEAD * world->model.settings.dt);
    return tracks_sift(&own, track_of(world, other), &(int){0}, 1, (int[2]){0});
}

void neighbours_prefetch_travel(const World *world, const Body *body)
{
    if (body->neighbours) __builtin_prefetch(list_of(world, body));
}

void neighbours_prefetch(const World *world, const Body *body)
{
    if (!body->neighbours) return;
    __builtin_prefetch(list_of(world, body));
    prefetch_bytes(neighbours_in(&world->broad.neighbours, body->neighbours), 0, sizeof(NeighbourItems));
}

int neighbours_due(const World *world, int index)
{
    const NeighbourLists *all = &world->broad.neighbours;
    const Body *body = world_body(world, index);
    if (!body->neighbours) return NONE;
    const NeighbourList *list = list_of(world, body);
    if (list->skin == 0 || (body->relinked && !note_links(world, index))) return NONE;
    const Neighbour *items = neighbours_in(all, body->neighbours);
    unsigned due = 0;
    for (int i = 0; i < list->count; i++) due |= (unsigned)neighbour_is_due(all, list, &items[i]) << i;
    for (unsigned left = due; left; left &= left - 1)
        body_prefetch(&world->model.bodies.items[items[__builtin_ctz(left)].body], 0);
    return (int)due;
}

void neighbours_search(PairTest *test, unsigned due)
{
    const World *world = test->world;
    const NeighbourLists *all = &world->broad.neighbours;
    const Body *body = world_body(world, test->a);
    NeighbourList *list = list_of(world, body);
    Neighbour *items = neighbours_in(all, body->neighbours);
    test->knows_contacts = true;
    while (due) {
        int i = 31 - __builtin_clz(due);
        Neighbour *other = &items[i];
        due ^= 1U << i;
        const Body *b = world_body(world, test->b = other->body);
        if (is_left_to_other(test)) continue;
        if (!b->alive || b->regime == REGIME_ATTACHED || !is_near(body, b)) {
            *other = items[--list->count];
            continue;
        }
        if (is_paced(b)) measure(world, test->a, other);
        if (is_paced(b) ? neighbour_is_due(all, list, other) : may_pass_by(world, body, b)) pair_test(test);
    }
}
