#include "world/speculation.h"

#include "dynamics/contact.h"
#include "dynamics/necks.h"

#define HARMLESS_TRAVEL 0.25 // of the smaller inner radius
#define MESHING_TURN 0.1     // rad: gears take no more in a step

typedef struct Prospect {
    World *world;
    Findings *findings;
    const ImpactQuery *query;
    int bodies[2];
    State states[2]; ///< At the end of the step.
    double reach;    ///< m: bodies farther apart than this can't meet in the next step
} Prospect;

double reach_ahead(const Model *model, const Body *body)
{
    const Piece *piece = &body->motion.piece;
    return (vlength(piece_velocity(piece, piece->span)) + turning_speed(body)) *
               look_ahead_time(model, body->collider.shape.inner_radius) +
           surprise_margin(model, body->collider.shape.inner_radius) / 2;
}

Track look_ahead(const Model *model, Body *body)
{
    const Piece *piece = &body->motion.piece;
    double seconds = look_ahead_time(model, body->collider.shape.inner_radius),
           margin = surprise_margin(model, body->collider.shape.inner_radius);
    Vec3 vel = piece_velocity(piece, piece->span), travel = vscale(vel, seconds);
    double turn = lesser(turning_speed(body) * seconds, 0.3 * body_lever(body, body->motion.turn.rate));
    body->bounds = bounds_grow(bounds_sum(body->bounds, (Bounds){vmin(travel, VEC_ZERO), vmax(travel, VEC_ZERO)}),
                               margin / 2 + turn);
    double doubt = vdistance(vel, piece_slope(piece, piece->span)) * seconds;
    return track_make(piece, model->clock.time, body->window_end + seconds,
                      body->collider.shape.bounding_radius + margin / 2 + doubt);
}

static bool is_within(const Prospect *prospect, PartId part, double distance)
{
    Meeting meeting;
    meeting_place(&meeting, &prospect->world->model, prospect->bodies, part, &prospect->states[0],
                  &prospect->states[1]);
    return !separated_by(&meeting.solids[0], &meeting.solids[1], distance);
}

static void add_contact(const Prospect *prospect, PartId part)
{
    const Model *model = &prospect->world->model;
    Link trial;
    contact_try(model, &trial, prospect->bodies, part, prospect->states);
    const Body *a = model_body(model, prospect->bodies[0]), *b = model_body(model, prospect->bodies[1]);
    // A sleeper is not woken for a mere chance.
    double wanted = b->regime == REGIME_ASLEEP ? -surprise_margin(model, pair_size(a, b)) : 0;
    if (trial.contact.clearance <= wanted)
        findings_add(prospect->world, prospect->findings, (Finding){FOUND_CONTACT}, &trial);
}

static void try_part(void *context, PartId part, UNUSED double from, UNUSED double to)
{
    const Prospect *prospect = context;
    if (!prospect->query->skip(prospect->query->context, part) && is_within(prospect, part, prospect->reach))
        add_contact(prospect, part);
}

/// For bodies that do not meet whole.
static void try_parts(Prospect *prospect, double size)
{
    const Model *model = &prospect->world->model;
    Motion onward[2];
    for (int end = 0; end < 2; end++) motion_coast(&onward[end], 0, &prospect->states[end]);
    double seconds = look_ahead_time(model, size);
    if (bodies_mesh(model_body(model, prospect->bodies[0]), model_body(model, prospect->bodies[1])))
        for (int end = 0; end < 2; end++) seconds = lesser(MESHING_TURN / vlength(prospect->states[end].spin), seconds);
    search_parts(&(PartSearch){{prospect->query->a.shape, &onward[0]},
                               {prospect->query->b.shape, &onward[1]},
                               surprise_margin(model, size),
                               try_part,
                               prospect},
                 0, seconds);
}

/// True for a body that has looked for none of its own neighbours. A blow would be later for each that it sank into.
static bool is_unready(const Body *body)
{
    return body->traits.kind == KIND_DYNAMIC && (body->regime == REGIME_ASLEEP || !body->budget.busy);
}

Touch speculate(const PairTest *test, const ImpactQuery *query)
{
    World *world = test->world;
    int a = test->a, b = test->b;
    const Model *model = &world->model;
    const Body *first = world_body(world, a), *second = world_body(world, b);
    const Piece *pieces[] = {&first->motion.piece, &second->motion.piece};
    double end = first->window_end, seconds = end - model->clock.time, size = pair_size(first, second);
    Touch touch = {INFINITY, 0, true};
    bool compound = !shapes_meet_whole(&first->collider.shape, &second->collider.shape);
    if (!compound && query->skip && query->skip(query->context, 0)) return touch;

    Prospect prospect = {
        world, test->findings, query, {a, b}, {motion_state(&first->motion, end), motion_state(&second->motion, end)},
        0};
    double turning = turning_speed(first) + turning_speed(second);
    double middle = end - seconds / 2;
    double travel = (vdistance(piece_slope(pieces[0], middle - pieces[0]->start),
                               piece_slope(pieces[1], middle - pieces[1]->start)) +
                     turning) *
                    seconds;
    prospect.reach =
        (vdistance(prospect.states[0].vel, prospect.states[1].vel) + turning) * look_ahead_time(model, size) +
        surprise_margin(model, size);
    if (!compound && !is_within(&prospect, 0, greater(prospect.reach, travel))) return touch;
    bool may_sink = travel <= HARMLESS_TRAVEL * size && !is_unready(first) && !is_unready(second);
    may_sink &= !may_meet_in_neck(first, second);
    if (!may_sink || is_one_way(first) || is_one_way(second)) touch = time_of_impact(query);
    if (!touch.certain) return touch;
    if (compound)
        try_parts(&prospect, size);
    else
        add_contact(&prospect, 0);
    return touch;
}
