// A rigid body: its mass, its motion and its collider.
#pragma once

#include "collide/motion.h"
#include "flight/force_model.h"
#include "model/collider.h"
#include "model/trail.h"
#include "platform/memory.h"

#define NONE (-1)
#define USUAL_TRAIL 20 // s

typedef enum Kind { KIND_DYNAMIC, KIND_STATIC, KIND_KINEMATIC } Kind;

typedef enum LayerKind { LAYER_STATIC, LAYER_MOVING, LAYERS } LayerKind;

/// Its mass, and the forces that it makes for itself.
typedef struct Traits {
    Kind kind;
    bool fixed_rotation, align;
    bool force_function : 1, thrust_function : 1; ///< The world's hooks supply these.
    bool is_feeler : 1;                           ///< See world/feelers.h.
    Projectile projectile;
    double gravity_scale;
    double trail; ///< s
    Vec3 thrust;  ///< N, in the body's axes
} Traits;

typedef enum Regime {
    REGIME_HELD,    ///< Its state at this instant is known, and what it does next is not.
    REGIME_FREE,    ///< On a path of its own: in flight, static or kinematic.
    REGIME_STEPPED, ///< Partway through a step of its island.
    REGIME_ASLEEP,
    REGIME_ATTACHED,
} Regime;

/// What apply_force left acting.
typedef struct AppliedForce {
    Vec3 force, torque;
    double until; ///< s
} AppliedForce;

/// What a body's recent steps have cost. See dynamics/budget.h.
typedef struct Budget {
    double interrupted; ///< s: when its recent interruptions will have been forgotten
    float direct_spent; ///< Work on Newton's method that is yet to be made up for.
    bool busy;
    bool rushed; ///< A shot has set its bodies flying too fast for whole steps.
    bool direct_first : 1, direct_failed : 1;
    bool stood : 1;          ///< It is in a tower that has stood still.
    bool crushed : 1;        ///< A kinematic body crushed it in its last step. See dynamics/crush.h.
    unsigned char trial : 2; ///< Multiples of dt that it must yet reach unaided, to sleep. See dynamics/sleep.h.
    bool looked_ahead : 1;   ///< Its last step was busy, so it has speculative contacts.
    unsigned char halvings;  ///< Of dt, in its last step.
} Budget;

/// What shows whether a body is at rest. See dynamics/sleep.h.
typedef struct Stillness {
    double since; ///< s
    union {
        struct {
            float vel[3], spin[3]; ///< As they were then.
        };
        Vec3 accel; ///< m/s², if it is asleep: what its own forces gave it as it fell asleep
    };
} Stillness;

/// What shows whether a body that is not still only shivers in place.
typedef struct Shiver {
    float moved[3]; ///< m: since its stillness began, with its turning taken at its lever
    float left;     ///< s: within this it must turn back again
} Shiver;

/// Its fields are in the order that keeps together, in few cache lines, what each stage of a step reads.
typedef struct Body {
    bool alive;
    bool unpaired;        ///< It has yet to look for what its motion will meet, so others need not look at it.
    bool listed;          ///< It is in the world's list of bodies to plan.
    bool disturbed;       ///< Its velocity may disagree with its contacts and joints.
    bool supported;       ///< Something bore on it in its last step.
    bool rested : 1;      ///< Its "rest" has been announced.
    bool flung : 1;       ///< It has touched something at speed since a script placed it. See dynamics/columns.c.
    bool jarred : 1;      ///< Its last impact was on bodies that lay on something, or came straight after such a one.
    bool on_axle : 1;     ///< While it has joints: it was given a hinge near its centre.
    unsigned char layer;  ///< The LayerKind of its proxy. See world/broad_phase.h.
    unsigned char watch;  ///< A bit for each WorldEventKind that someone wants.
    unsigned char regime; ///< Its Regime.
    unsigned char skips;  ///< How many multiples of dt its next step may skip.
    bool relinked;        ///< It has gained or lost a link since it last looked for pairs.
    bool carries;         ///< Some feeler may follow it.
    int proxy;
    unsigned stamp; ///< Moves on with each change of plan.
    int first_link; ///< The next free body, if this one is not alive.
    int link_count, joint_count;
    int slot;          ///< Its place in the island being worked on, or 0.
    int neighbours;    ///< Its list, or 0. See world/neighbours.h.
    double window_end; ///< s: its plan and its bounds hold until then
    Budget budget;

    Bounds bounds;
    Surface *surface; ///< NULL if it is plain.
    Traits traits;
    Inertia inertia;
    double last_change; ///< s: by a script. See cadence.h.
    float cadence;      ///< s: from the change before that; negative unless the one before took as long
    float surplus; ///< J: what detours have added to its energy, for its next step to take back; or if negative, see
                   ///< dynamics/stray_work.h
    double last_event; ///< s: when it was last placed, launched or struck
    Stillness stillness;
    Collider collider;
    Motion motion;
    AppliedForce *applied; ///< NULL until it has had any.

    unsigned generation; ///< Tells it from earlier bodies at the same index.
    unsigned apex_stamp; ///< The last plan whose apex was looked for.
    int first_touching;  ///< In the wave of impacts being worked on, plus one.
    union {
        int last_partner; ///< The dynamic body that it last struck.
        int carrier;      ///< For a feeler, the body that it follows.
    };
    int parent;       ///< If attached; its motion then holds its place in the parent's axes.
    float fatigue;    ///< Recent impacts, draining with time.
    float force_pace; ///< Steps a second. See dynamics/varying_forces.h.
    float window;     ///< s: how far ahead it plans when free
    double launched;  ///< s: when a script last placed it or set it moving
    StepControl step_control;
    Tumble *tumble; ///< Room for its turn, once it has needed any.
    Trail *trail;   ///< NULL until it has kept any.
    Shiver shiver;
} Body;

/// The parts of a body that the stages of a step read, beside its bounds and its kind.
enum { FETCH_TRAITS = 1, FETCH_SHAPE = 2, FETCH_MOTION = 4, FETCH_SHIVER = 8 };

static inline void body_prefetch(const Body *body, unsigned parts)
{
    prefetch_bytes(body, 0, parts & FETCH_TRAITS ? offsetof(Body, collider) : offsetof(Body, traits.projectile));
    if (parts & FETCH_SHAPE) prefetch_bytes(body, offsetof(Body, collider), offsetof(Body, collider.shape.length));
    if (parts & FETCH_SHIVER) __builtin_prefetch(&body->shiver);
    if (!(parts & FETCH_MOTION)) return;
    prefetch_bytes(body, offsetof(Body, motion), offsetof(Body, motion.piece.c[12]));
    prefetch_bytes(body, offsetof(Body, motion.turn), offsetof(Body, generation));
}

/// True if any of its forces comes from the world's hooks.
static inline bool asks_hooks(const Traits *traits)
{
    return traits->force_function || traits->thrust_function || has_coefficient_function(traits->projectile.curves);
}

static inline Surface surface_of(const Body *body)
{
    return body->surface ? *body->surface : (Surface){0};
}

static inline const Trail *trail_of(const Body *body)
{
    static const Trail none;
    return body->trail ? body->trail : &none;
}

static inline AppliedForce applied_to(const Body *body)
{
    return body->applied ? *body->applied : (AppliedForce){0};
}

static inline double spin_damping_of(const Body *body)
{
    return body->surface ? body->surface->spinning.damping : 0;
}

static inline bool body_aligns(const Body *body)
{
    return body->traits.align && !body->traits.fixed_rotation;
}

/// True if it is dynamic, and no joint holds it.
static inline bool is_loose(const Body *body)
{
    return body->traits.kind == KIND_DYNAMIC && body->joint_count == 0;
}

/// True for a gear and its partner. Joints hold both, so their teeth can't give way to each other.
static inline bool bodies_mesh(const Body *a, const Body *b)
{
    return a->joint_count > 0 && b->joint_count > 0 && (a->on_axle || b->on_axle) &&
           !shapes_meet_whole(&a->collider.shape, &b->collider.shape);
}

static inline bool is_one_way(const Body *body)
{
    return body->surface && !vzero(body->surface->one_way);
}

/// Gives it an empty trail, unless it has one. False if memory runs out.
bool body_keep_trail(Body *body);

void body_drop_trail(Body *body);

/// Frees what it holds.
void body_free(Body *body);

/// After a body was copied: gives the copy its own share of what it holds, less the trail. Free it even if this fails.
bool body_own(Body *copy);

/// In metres: no point of it is farther from the axis of that spin.
static inline double body_lever(const Body *body, Vec3 spin)
{
    return shape_lever(&body->collider.shape, spins_flat(body->motion.turn.rot, spin));
}

/// In joules, if it were in this state.
static inline double kinetic_energy(const Body *body, const State *state)
{
    return body->traits.projectile.mass *
           (vdot(state->vel, state->vel) / 2 + spin_energy(&body->inertia, state->rot, state->spin));
}

/// The largest component of `normal` in a body's axes: ±1, ±2 or ±3 for x, y and z.
int face_code(Quat rot, Vec3 normal);
