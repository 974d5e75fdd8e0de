// The bodies that contacts and joints tie together, gathered to be worked on.
#pragma once

#include "dynamics/joint.h"
#include "solver/points.h"

#define PREFETCH_AHEAD 12 // ties or bodies
#define HUB_LINKS 16      // the fewest
#define HUB_SHARE 3       // times the mean
#define FEWEST_CARRIED 6  // links that a carrier has
#define CARRIED_EACH 2    // more, for each that the island has with an outsider
#define LARGEST_SUM 192   // bytes

/// One body's progress through a step.
typedef struct StepState {
    State start;
    State half; ///< The pose at the start, with the velocities that carry it through the step.
    State end;
    Vec3 rate;              ///< rad/s: how it really turns
    Vec3 accel;             ///< m/s²: the mean of what its own forces give it
    double waver;           ///< m/s²: how much that changed from the start to the end
    Vec3 impulse;           ///< N·s: what its links give it in the step
    double swing;           ///< m/s: the speed that its turning gives its surface, at the start; 0 for a ball
    int body;               ///< NONE for the fixed world.
    bool moves;             ///< For an outsider: it is not at rest.
    bool ballasted, spared; ///< See ballast.h.
    bool is_base;           ///< See base.h.
    bool pressed;           ///< Something bore on it in this step.
    bool shares;            ///< In the momentum of the jolts. See jolts.h.
    bool supported;         ///< Some contact or joint was bearing on it as the step began.

    // What every stage asks of one of the island's own bodies, kept here so that it need not be fetched.
    bool is_steady; ///< Its own forces give it `pull`, whatever it does.
    bool disturbed, flung;
    unsigned char shape;         ///< Its ShapeKind.
    bool is_jointed, rolls_free; ///< It has a joint; or has none, and is round.
    bool in_neck;                ///< See necks.h.
    int last_flank;              ///< The same: in `flanks`, plus one.
    double mass, surplus;        ///< kg and J
    double inner_radius;         ///< m
    union {                      // while its ballast is chosen
        double borne;            ///< kg
        double squeeze;          ///< N·s: the sizes of the impulses on it
    };
    Vec3 pull; ///< m/s²
    Inertia inertia;
} StepState;

static inline void step_state_begin(StepState *step, int body, State state)
{
    step->start = step->half = step->end = state;
    step->rate = step->accel = step->impulse = VEC_ZERO;
    step->body = body;
    step->moves = step->is_base = step->pressed = step->ballasted = step->spared = false;
}

typedef enum Moment { AT_START, AT_HALF, AT_END } Moment;

/// How the bodies of a pair came to meet.
typedef struct Impact {
    bool bound; ///< Contacts or joints hold one of them.
    bool fresh; ///< Neither was placed, struck or let go of in this instant.
    bool spent; ///< One has had so many impacts that it stops bouncing.
} Impact;

/// The way on to the next facet of a bend. See tracks.h.
typedef struct Ramp {
    float turn[3]; ///< The normal of the facet that the body is on, less its own.
    float load;    ///< N: what the facets before are about to hand on
} Ramp;

/// A link of the island.
typedef struct Tie {
    int link;
    int ends[2]; ///< In `states`; but until island_board, it may be an unplaced_end.
    // What is often asked of the link, kept here so that it need not be fetched.
    short most_rows, points;
    float gap, size; ///< m: a contact's least distance, and its smaller inner radius
    Ramp ramp;
    bool is_joint, is_part, stale, strained, brushes;
    bool roams; ///< Its point runs far for a small tilt: a cylinder bears on its end or rim, or two rods on each other.
    bool needs_extras; ///< See PointExtra.
    bool lands;        ///< Its bodies met or bounced in the step.
    Vec3 impulse;      ///< N·s on the second body, in the step
    bool struck;       ///< In an impact: its bodies are meeting now, as `impact` says.
    Impact impact;
} Tie;

/// Turns a body, or NONE, into a negative number that stands for it; and back.
static inline int unplaced_end(int body)
{
    return -2 - body;
}

static inline void tie_begin(Tie *tie, int link, int first, int second, bool is_joint)
{
    *tie = (Tie){0};
    tie->link = link;
    tie->ends[0] = first, tie->ends[1] = second;
    tie->most_rows = JOINT_ROWS + 1;
    tie->is_joint = is_joint;
}

static inline void tie_describe(Tie *tie, const Contact *contact)
{
    bool may_lead = contact->manifold.distance > contact->slop && !contact->is_point; // see contact_lead
    tie->points = (short)contact->manifold.count;
    tie->most_rows = (short)(may_lead ? MANIFOLD_POINTS : tie->points);
    tie->gap = (float)contact->manifold.distance;
    tie->size = (float)contact->size;
    tie->is_part = !contact->is_whole;
    tie->stale = contact->stale;
    tie->brushes = contact->brushes;
    tie->strained = contact_is_strained(contact);
    tie->roams = (contact->has_rim && contact->radii[contact->smaller] == 0) ||
                 (!contact->is_point && contact->radii[0] > 0 && contact->radii[1] > 0);
    tie->needs_extras = contact->rolls || contact->is_belt;
}

/// See ballast.h.
typedef struct Ballast {
    int slot;
    bool may_slip;           ///< Its body is a bearer that has no grip on anything.
    double share;            ///< Of the solver body's mass.
    Six own;                 ///< What the body itself gives to that one's `free`.
    double lag, earlier_lag; ///< m/s: how much it changed as it last followed, and the time before
    Six start;               ///< That one's y, as the step began.
    Vec3 kept;               ///< N·m·s: what the body itself has of its contacts' angular impulse
} Ballast;

/// A contact between a body and something that may be one side of a neck. See necks.h.
typedef struct Flank {
    int tie;
    int before; ///< Another of the same body's, plus one.
    int wall;   ///< Which end of the tie that is.
} Flank;

/// A body while columns are measured. See columns.h.
typedef struct Storey {
    int touches;    ///< The bodies that it touches, less those that have been taken off it.
    int neighbours; ///< The exclusive or of their places in `states`, which is the last one's place.
    int above;      ///< The height of what has been taken off it, in bodies.
    int next;       ///< The lowest of those.
    bool is_free;   ///< It has been taken off.
} Storey;

/// See stray_work.h.
typedef struct Stray {
    double work, credit; ///< J
    bool may_snap;       ///< A rope or a limit bore a load.
} Stray;

/// Body k has slot k + 1 in the solver.
typedef struct Island {
    Model *model;
    ARRAY(int) bodies;
    ARRAY(Tie) ties;
    ARRAY(StepState) states; ///< The bodies', and then the outsiders': those that it leans on and can't move.
    ARRAY(int) outer;        ///< The ties to outsiders; until island_board, any with an unplaced_end.
    ARRAY(Ballast) ballast;
    ARRAY(Storey) storeys;
    ARRAY(Flank) flanks;
    ARRAY(int) frames; ///< Sets of `states`. See frames.h.
    Solver solver;
    PointSolver points;
    Profile *profile; ///< NULL unless it is being profiled on this thread.
    int threads;
    int joints;
    bool failed; ///< Memory ran out.

    // What island_board finds.
    bool disturbed;      ///< Some body's velocity may disagree with its links.
    bool newly_built;    ///< It was just made, at rest, so most of its contacts have no forces to start from.
    bool all_steady;     ///< Every body `is_steady`.
    bool calls_lua;      ///< Some body has a force or thrust function.
    double last_impact;  ///< s: the latest that any of its bodies had
    double first_still;  ///< s: since when any body whose "rest" is yet to be announced has been still
    double last_still;   ///< s: since when they all have
    double next_change;  ///< s: when a script is likely to change any of them. See model/cadence.h.
    double squash;       ///< The mean overlap of the contacts that touch, in inner radii.
    double most_squash;  ///< The greatest.
    double overlap;      ///< m: the deepest
    bool has_movers;     ///< Some outsider moves.
    bool may_be_crushed; ///< Its outsiders move past each other.
    bool has_stale;      ///< Some contact's points must be found again.
    bool has_parts;      ///< Some contact is with a body of many parts.
    bool is_row;         ///< Its bodies lie on something side by side, so a push goes through them all.
    int skips;           ///< The fewest that any of its bodies has.
    int carrier;         ///< In `states`: a tub or a deck that bears the rest, with little help; or NONE.
    int base;            ///< In `states`: one body of its base, or NONE. See base.h.
    double broad;        ///< m: a bounding radius that is large beside those of the rest
    bool has_broad_body; ///< See island_is_broad.
    int most_links;      ///< That any of its bodies has.
    int blocks;          ///< Bodies that are not balls.
    int contacts;        ///< Those that may bear a load, which one that brushes does not. Counted only among joints.
    int meshing;         ///< Those of them that are between gears.
    int inner;           ///< Ties that are aloft. See island_is_aloft.
    Vec3 gravity, down;  ///< m/s², and a unit vector or zero. See weight.h.
    double depth;        ///< From its top to its bottom, in bodies.
    double thinnest;     ///< m: the least inner radius
    double pace;         ///< s: the longest that its smallest body lets a busy step be
    double mass;         ///< kg, in all
    double burden;       ///< kg: the same, but for its base
    double lightest, heaviest; ///< kg
    Vec3
        frame; ///< m/s: of the lift or the wagon that it is aboard, if that is kinematic. The next three are less this.
    Vec3 vel;  ///< m/s: of its centre of mass
    double speed; ///< m/s: of the fastest point of any body
    double stir;  ///< m/s: the same, less what they all share

    // The step.
    bool loaded;          ///< It bears a heavy load, and is to have direct methods for that. See loads.h.
    bool keeps_forces;    ///< Its links keep those of the last step. See warm_start.h.
    bool stalled;         ///< Moreau's step was tried, and its solve fell short.
    bool simultaneous;    ///< It is in an impact of several pairs, whose symmetry is to be kept.
    bool is_final_blow;   ///< It is in an impact that sets bodies flying, so that no later step can put it right.
    bool is_rammed;       ///< The blow that it is taking is to be solved exactly. See loads.h.
    bool follows_turning; ///< Its rows are those of the middle of the step. See midway.h.
    bool has_neck;        ///< See necks.h.
    bool built;           ///< What stands in it is bonded, or was gently laid, rather than poured.
    double sway;          ///< While it is busy: how readily that would buckle. See columns.h.
    double force_limit;   ///< s: the longest step that follows its bodies' own forces. See varying_forces.h.
    double end;           ///< s; infinite if it is falling asleep
    double own_impulses;  ///< N·s: what its own forces and springs give in `dt`, if a motor may jam. See crush.h.
    double residual;      ///< m/s: what the last solve left
    bool solved;          ///< Its forces have been found exactly since it was disturbed.
    bool may_creep;       ///< Its bodies count as still while they are only being lifted out of overlaps.
    bool may_be_jolted;   ///< It is busy, or some of its bodies met or bounced in the step.
    bool broke;           ///< Some joint is `broken`.
    Stray stray;
    Budget budget;
    Status status; ///< STATUS_NO_ANSWER if a joint broke, and the step must be taken without it.
} Island;

/// Does nothing if the body is in already, or is not dynamic.
void island_add_body(Island *island, int body);

/// Adds the link but not its bodies, and marks it as gathered. NULL if memory runs out.
Tie *island_add_link(Island *island, Link *link);

/// Sets each body's start to its present state. See weight.h for `may_call_lua`. False if memory runs out.
bool island_board(Island *island, bool may_call_lua);

/// Sets `vel`, `speed` and `stir` again, once the velocities at the start have changed.
void island_measure_speed(Island *island);

/// Sets `contacts` and `meshing`, once the ties have been described.
void island_count_contacts(Island *island);

/// Empties an island whose bodies and links were added one by one.
void island_release(Island *island);
void island_free(Island *island);

/// Calls `work`, with `context`, on blocks of that many bodies or ties, on threads if there are enough.
void island_for_each(const Island *island, int count, RangeFunction work, void *context);

/// A total over that many bodies or ties. It is taken in parts that don't depend on the threads, so neither do its
/// bits.
typedef struct Sum {
    void (*add)(const void *context, int first, int end, void *total);
    void (*join)(void *total, const void *part);
    const void *context;
    size_t size; ///< Of the total: no more than LARGEST_SUM.
} Sum;

/// `total` starts as that of none.
void island_sum(const Island *island, int count, const Sum *sum, void *total);

/// Passes on whether an allocation worked, and remembers if it did not.
static inline bool island_check(Island *island, bool allocated)
{
    island->failed |= !allocated;
    return allocated;
}

static inline Body *island_body(const Island *island, int64_t k)
{
    return model_body(island->model, island->bodies.items[k]);
}
static inline Link *island_link(const Island *island, int64_t k)
{
    return &island->model->links.items[island->ties.items[k].link];
}
/// Of one of its own bodies, whose slots run on from the first one's.
static inline StepState *island_state_of(const Island *island, int body)
{
    return &island->states.items[model_body(island->model, body)->slot - island_body(island, 0)->slot];
}
/// True if a body with that many links has far more than the rest.
static inline bool island_is_hub(const Island *island, int links)
{
    return links >= HUB_LINKS && (int64_t)links * island->bodies.count > (int64_t)island->ties.count * 2 * HUB_SHARE;
}
/// True if it is large beside the rest, or is touched by many more, as a deck is under long planks.
static inline bool island_is_broad(const Island *island, const StepState *step)
{
    const Body *body = model_body(island->model, step->body);
    return body->collider.shape.bounding_radius > island->broad || island_is_hub(island, body->link_count);
}
/// At the start, and in the island's `frame`.
static inline Vec3 vel_aboard(const Island *island, const StepState *step)
{
    return vsub(step->start.vel, island->frame);
}

static inline double island_seconds(const Island *island)
{
    return island->end - island->model->clock.time;
}

/// For a loop at body `k`: asks the cache for those parts of one that it will come to.
static inline void prefetch_body(const Island *island, int64_t k, unsigned parts)
{
    if (k + PREFETCH_AHEAD < island->bodies.count) body_prefetch(island_body(island, k + PREFETCH_AHEAD), parts);
}

static inline void prefetch_contact(const Island *island, int64_t k)
{
    const Link *link = island_link(island, k);
    prefetch_bytes(link, 0, offsetof(Link, contact.manifold.points[1]));
    prefetch_bytes(link, offsetof(Link, contact.points[0]), offsetof(Link, contact.points[1]));
    if (island->ties.items[k].points == 1) return;
    prefetch_bytes(link, offsetof(Link, contact.manifold.points[1]), offsetof(Link, contact.manifold.points[4]));
    prefetch_bytes(link, offsetof(Link, contact.points[1]), offsetof(Link, contact.points[4]));
    for (int i = 4; i < island->ties.items[k].points; i++) {
        __builtin_prefetch(&link->contact.manifold.points[i]);
        __builtin_prefetch(&link->contact.points[i]);
    }
}

/// One end of tie `k`.
static inline StepState *island_end(const Island *island, int64_t k, int end)
{
    return &island->states.items[island->ties.items[k].ends[end]];
}
static inline int island_slot(const Island *island, int64_t k, int end)
{
    int index = island->ties.items[k].ends[end];
    return index < island->bodies.count ? index + 1 : 0;
}

static inline State *step_state_at(StepState *step, Moment moment)
{
    return moment == AT_START ? &step->start : moment == AT_HALF ? &step->half : &step->end;
}

void island_sides(const Island *island, int64_t k, Moment moment, Side sides[2]);

/// In joules, if one of the island's own bodies were in this state.
static inline double step_energy(const StepState *step, const State *state)
{
    return step->mass * (vdot(state->vel, state->vel) / 2 + spin_energy(&step->inertia, state->rot, state->spin));
}

/// The speed of the body's fastest point, in m/s.
static inline double top_speed(const Body *body, Vec3 vel, Vec3 spin)
{
    const Shape *shape = &body->collider.shape;
    double rate = vlength(spin), turning = rate * body_lever(body, spin);
    // A long roller's ends go no faster than its middle.
    if (shape->kind == SHAPE_CYLINDER || shape->kind == SHAPE_CAPSULE)
        turning = lesser(rate * shape->radius + shape_swing_speed(shape, body->motion.turn.rot, spin), turning);
    return vlength(vel) + turning;
}

static inline bool is_wheel(const Body *body)
{
    ShapeKind shape = body->collider.shape.kind;
    return body->joint_count > 0 && (shape == SHAPE_SPHERE || shape == SHAPE_CYLINDER);
}

/// True if link `k` ties two of the island's own bodies, rather than one of them to an outsider.
static inline bool island_is_inner(const Island *island, int64_t k)
{
    return island_slot(island, k, 0) && island_slot(island, k, 1);
}

/// The same, and neither is of its base.
static inline bool island_is_aloft(const Island *island, int64_t k)
{
    return island_is_inner(island, k) && !island_end(island, k, 0)->is_base && !island_end(island, k, 1)->is_base;
}

/// Its ties with outsiders, and with its base.
static inline int island_feet(const Island *island)
{
    return island->ties.count - island->inner;
}

/// True if a body with that many links bears the rest of an island that has so many feet.
static inline bool carries_rest(int links, int feet)
{
    return links >= FEWEST_CARRIED + CARRIED_EACH * feet;
}

static inline bool island_meshes(const Island *island, int64_t k)
{
    if (!island->ties.items[k].is_part) return false;
    const int *bodies = island_link(island, k)->bodies;
    return bodies_mesh(model_body(island->model, bodies[0]), model_body(island->model, bodies[1]));
}

#define FOR_EACH_JOINT(k, island)                                                                                      \
    for (int k = 0, k##_left = (island)->joints; k##_left > 0; k##_left -= (island)->ties.items[k++].is_joint)         \
        if ((island)->ties.items[k].is_joint)

#define FOR_EACH_OUTER_TIE(k, island)                                                                                  \
    for (int k##_at = 0, k; k##_at < (island)->outer.count && ((k) = (island)->outer.items[k##_at], true); k##_at++)

/// Of a tie to an outsider: which end that is.
static inline int outer_end(const Island *island, int64_t k)
{
    return island_slot(island, k, 0) != 0;
}

/// Of the same: the end that is the island's own.
static inline StepState *own_end(const Island *island, int64_t k)
{
    return island_end(island, k, !outer_end(island, k));
}

/// In kg, of the ends of tie `k` that are the island's own.
static inline double lighter_mass(const Island *island, int64_t k)
{
    return lesser(island_slot(island, k, 0) ? island_end(island, k, 0)->mass : INFINITY,
                  island_slot(island, k, 1) ? island_end(island, k, 1)->mass : INFINITY);
}

/// True while a force from `apply_force` acts on any of its bodies.
bool island_has_applied_force(const Island *island);
