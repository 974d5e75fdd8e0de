#include "dynamics/walls.h"

#include "collide/time_of_impact.h"

#define CORE 0.5 // of the inner radius

static bool is_other_part(void *context, PartId part)
{
    return part != *(const PartId *)context;
}

/// The share of `move` after which a ball at `from` meets the wall's part in the link; or more than 1.
static double share_until_wall(const Link *link, const Shape *own, const Shape *wall, const State *place, Vec3 from,
                               Vec3 move, double radius)
{
    Shape core = {.kind = SHAPE_SPHERE, .radius = radius};
    Motion line, fixed;
    shape_finish(&core);
    motion_coast(&line, 0, &(State){from, QUAT_IDENTITY, move});
    motion_coast(&fixed, 0, &(State){place->pos, place->rot});
    PartId part = shape_part_index(wall, own, link->part);
    return time_of_impact(&(ImpactQuery){{&core, &line},
                                         {wall, &fixed},
                                         0,
                                         1,
                                         link->contact.slop,
                                         0,
                                         shape_is_compound(wall, &core) ? is_other_part : NULL,
                                         &part})
        .time;
}

static void stop_at_wall(const Island *island, int k, int end)
{
    Link *link = island_link(island, k);
    StepState *step = island_end(island, k, end);
    const StepState *other = island_end(island, k, !end);
    const Shape *shape = &model_body(island->model, link->bodies[end])->collider.shape,
                *wall = &model_body(island->model, link->bodies[!end])->collider.shape;
    const ManifoldPoint *gap = link->contact.manifold.points;
    double radius = CORE * link->contact.size;
    Vec3 from = step->start.pos, to = step->end.pos;
    if (!link->contact.is_whole && shape_types[shape->kind]->centre) { // each part has a core of its own
        Part part;
        shape_part(shape, wall, link->part, &part);
        radius = lesser(radius, CORE * part_core_radius(&part));
        from = vadd(from, rotate(step->start.rot, part.centre));
        to = vadd(to, rotate(step->end.rot, part.centre));
    }
    // The move as the wall sees it, with the wall where it starts.
    Quat turn = other->moves ? quat_mul(other->end.rot, quat_inverse(other->start.rot)) : QUAT_IDENTITY;
    Vec3 move = vsub(other->moves ? vadd(other->start.pos, unrotate(turn, vsub(to, other->end.pos))) : to, from),
         toward = end ? vneg(gap->normal) : gap->normal;
    double travel = vdot(move, toward), depth = greater(-link->contact.manifold.distance, 0);
    bool is_crushed = other->moves && vdot(vsub(to, from), toward) < radius / 2 && wall->kind != SHAPE_MESH &&
                      vlength(move) < wall->inner_radius;
    if (link->contact.waived || vlength(move) + depth < radius || is_crushed) return;
    double room = vdot(vsub(gap->point, from), toward) - greater(gap->distance, 0) / 2;
    if (vzero(link->contact.lead) && (travel <= 0 || travel + depth + radius < room)) return;
    double share = share_until_wall(link, shape, wall, &other->start, from, move, radius);
    if (!(share < 1)) return;
    Vec3 stop = vmadd(from, move, share);
    if (other->moves) stop = vadd(other->end.pos, rotate(turn, vsub(stop, other->start.pos)));
    step->end.pos = vadd(stop, vsub(step->end.pos, to));
}

/// For a fixed wall. It goes by the tie, so that most links need not be fetched.
static bool may_reach_core(const Island *island, int k, int end)
{
    const Tie *tie = &island->ties.items[k];
    const StepState *step = island_end(island, k, end);
    return tie->is_part || vdistance(step->start.pos, step->end.pos) + greater(-tie->gap, 0) > CORE / 2 * tie->size;
}

void stop_at_walls(Island *island)
{
    for (int moving = island->has_movers; moving >= 0; moving--) // fixed walls have the last word
        FOR_EACH_OUTER_TIE (k, island) {
            int end = !outer_end(island, k);
            if (!island->ties.items[k].is_joint && island_end(island, k, !end)->moves == moving &&
                (moving || may_reach_core(island, k, end)))
                stop_at_wall(island, k, end);
        }
}
