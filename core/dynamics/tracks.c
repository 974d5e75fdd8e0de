#include "dynamics/tracks.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"

#define TRACK_TRAVEL 0.15 // inner radii that a body on a faceted track may go in a step
#define TRACK_BEND 0.01   // rad: a step may go farther if the track bends no more than this
#define SHARP_BEND 0.5    // rad: facets that meet at more than this make a corner
#define LEVEL_BEND 1e-5   // rad: and at less, a seam
#define MOST_STEPS 16     // in each dt
#define NEARING 2         // steps

/// The surfaces by a tie's body that face much as the tie's own does.
typedef struct Facets {
    double bend; ///< rad: the most by which any differs
    double load; ///< N, on them all
    Vec3 turn;   ///< The nearest one's normal, less the tie's.
} Facets;

static Facets facets_round(const Island *island, int k)
{
    int body = own_end(island, k)->body;
    const Link *own = island_link(island, k);
    Vec3 ahead = normal_from(own, body);
    Facets facets = {0};
    double nearest = own->contact.manifold.distance;
    FOR_EACH_LINK (link, island->model, body) {
        if (link->kind != LINK_CONTACT || is_dynamic(island->model, link_other(link, body))) continue;
        const Contact *contact = &link->contact;
        Vec3 turn = vsub(normal_from(link, body), ahead);
        if (vlength(turn) >= SHARP_BEND) continue;
        facets.bend = greater(vlength(turn), facets.bend);
        for (int i = 0; i < contact->manifold.count; i++) facets.load += contact->points[i].load;
        if (contact->manifold.distance >= nearest) continue;
        nearest = contact->manifold.distance;
        facets.turn = vscale(turn, own->bodies[0] == body ? 1 : -1);
    }
    return facets;
}

/// In m/s, of a tie's own body past the outsider.
static Vec3 riding_velocity(const Island *island, int64_t k)
{
    const State *rider = &own_end(island, k)->start, *track = &island_end(island, k, outer_end(island, k))->start;
    return vsub(rider->vel, state_velocity_at(track, rider->pos));
}

double track_limit(const Island *island)
{
    if (!is_file(island)) return INFINITY;
    double dt = island->model->settings.dt, limit = INFINITY;
    bool is_blind = !island->budget.looked_ahead && island->inner > 0; // to the facets that it will meet
    FOR_EACH_OUTER_TIE (k, island) {
        if (island->ties.items[k].is_joint) continue;
        const Contact *contact = &island_link(island, k)->contact;
        if (contact->has_seams && is_blind) limit = 0;
        if (contact->touching) continue;
        double crossing = TRACK_TRAVEL * own_end(island, k)->inner_radius / vlength(riding_velocity(island, k));
        if (crossing < lesser(limit, dt))
            limit = lesser(greater(crossing, dt * TRACK_BEND / facets_round(island, k).bend), limit);
    }
    return greater(limit, dt / MOST_STEPS);
}

/// In m/s, of the second body past the first.
static Vec3 passing_velocity(const Island *island, int64_t k)
{
    return vscale(riding_velocity(island, k), outer_end(island, k) ? -1 : 1);
}

/// True for a round body that is about to land at a glancing angle. A flat one needs no ramp, since its back edge is
/// as late to leave a facet as its front edge is early to reach one.
static bool is_rolling_on(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    double gap = contact->manifold.distance;
    if (!contact->has_seams || contact->brushes || gap <= 0 || contact->radii[!outer_end(island, k)] == 0) return false;
    Vec3 vel = passing_velocity(island, k);
    double speed = vlength(vel), closing = -vdot(vel, contact->manifold.points[0].normal);
    return gap < contact->slop + NEARING * closing * island_seconds(island) && speed > STANDING &&
           closing > LEVEL_BEND * speed && closing < SHARP_BEND * speed;
}

void tracks_find_ramps(Island *island)
{
    FOR_EACH_OUTER_TIE (k, island) {
        Tie *tie = &island->ties.items[k];
        tie->ramp.load = 0;
        if (tie->is_joint || !is_rolling_on(island, k)) continue;
        Facets facets = facets_round(island, k);
        if (vlength(facets.turn) <= LEVEL_BEND) continue;
        put_floats(tie->ramp.turn, facets.turn);
        tie->ramp.load = (float)facets.load;
    }
}

double ramp_tilt(const Island *island, int64_t k, double share, double room, Jacobian *jacobian)
{
    Vec3 vel = passing_velocity(island, k);
    double seconds = island_seconds(island), closing = -vdot(vel, jacobian->way);
    if (room <= 0 || closing * seconds <= room) return room;
    const Ramp *ramp = &island->ties.items[k].ramp;
    // The share of the step before it lands, and the impulses: the blow at the corner does act along the normal.
    double before = room / (closing * seconds), steady = ramp->load * seconds,
           blow = own_end(island, k)->mass * closing * (share < 1 ? 1 - before : 1);
    Vec3 tilt = vscale(from_floats(ramp->turn), before * steady / (share * steady + blow));
    const double *radii = island_link(island, k)->contact.radii;
    jacobian->way = vadd(jacobian->way, tilt);
    jacobian->arms[0] = vmadd(jacobian->arms[0], tilt, radii[0]);
    jacobian->arms[1] = vmadd(jacobian->arms[1], tilt, -radii[1]);
    return room - vdot(tilt, vel) * seconds;
}
