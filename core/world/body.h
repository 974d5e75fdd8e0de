// Bodies: making them, reading them and changing them.
#pragma once

#include "collide/motion.h"
#include "dynamics/trail.h"
#include "flight/force_model.h"

#define NONE (-1)
#define MOST_IGNORED 8

typedef struct World World;

typedef enum Kind { KIND_DYNAMIC, KIND_STATIC, KIND_KINEMATIC } Kind;

typedef struct Traits {
    Kind kind;
    Projectile projectile;
    double bounce, friction; ///< Negative if not set.
    double rolling;          ///< The torque against rolling, over radius times normal force.
    double gravity_scale;
    double trail;                         ///< s
    Vec3 thrust;                          ///< N, in the body's axes
    bool force_function, thrust_function; ///< The world's hooks supply these.
    bool sensor;
    int tag;                   ///< 0 for none.
    int ignored[MOST_IGNORED]; ///< Tags that it passes through, then zeros.
} Traits;

typedef struct BodyDef {
    Shape shape;
    Traits traits;
    State state;
} BodyDef;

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

typedef struct Body {
    bool alive;
    bool unpaired;  ///< It has yet to look for what its motion will meet, so others need not look at it.
    bool listed;    ///< It is in the world's list of bodies to plan.
    bool disturbed; ///< Its velocity may disagree with its contacts and joints.
    bool rested;    ///< Its "rest" has been announced.
    Regime regime;
    unsigned generation; ///< Tells it from earlier bodies at the same index.
    unsigned stamp;      ///< Moves on with each change of plan.
    unsigned apex_stamp; ///< The last plan whose apex was looked for.
    unsigned watch;      ///< A bit for each WorldEventKind that someone wants.

    int first_link;    ///< The next free body, if this one is not alive.
    int slot;          ///< Its place in the island being worked on, or 0.
    double window_end; ///< s: its plan and its bounds hold until then
    double window;     ///< s: how far ahead it plans when free
    Bounds bounds;
    Motion motion;
    Shape shape;
    Traits traits;
    AppliedForce applied;
    StepControl step_control;
    double last_event;  ///< s: when it was last placed, launched or struck
    double launched;    ///< s: when a script last placed it or set it moving
    double fatigue;     ///< Recent impacts, draining with time.
    double debt;        ///< s: when its crowd will have paid for the steps that events cut short
    int calm;           ///< Its parked island plus one, if that is calm.
    double restless;    ///< s: it can't be calm until after this
    int skips;          ///< How many multiples of dt its next step may skip.
    double still_since; ///< s
    int parent;         ///< If attached; its motion then holds its place in the parent's axes.
    Trail trail;
    Tumble *tumble; ///< Room for its turn, once it has needed any.
} Body;

BodyDef default_body(ShapeKind kind);

/// Takes over the definition's finished shape. Returns the body's index, or NONE if memory runs out.
int body_create(World *world, const BodyDef *def);

/// Also removes its joints, and detaches what rides on it.
void body_remove(World *world, int index);

/// Frees what it holds.
void body_free(Body *body);

/// After a body was copied: gives the copy its own share of what it holds, less the trail. Free it even if this fails.
bool body_own(Body *copy);

State body_state(const World *world, int index);

/// Sets the velocity and spin from `state`.
void body_set_velocity(World *world, int index, const State *state);

/// Sets the position and rotation from `state`; an attached body stays attached, in its new place.
void body_set_pose(World *world, int index, const State *state);

void body_set_traits(World *world, int index, const Traits *traits);

/// Takes over a finished shape.
void body_set_shape(World *world, int index, const Shape *shape);

/// Detaches it and sets its velocity.
void body_launch(World *world, int index, Vec3 vel);

void body_apply_impulse(World *world, int index, Vec3 impulse, Vec3 at);

/// Acts for the next dt.
void body_apply_force(World *world, int index, Vec3 force, Vec3 at);

/// `parent` must not ride on the body, however indirectly.
void body_attach(World *world, int index, int parent);
void body_detach(World *world, int index);

/// True if `index` is `ancestor` or rides on it.
bool body_rides_on(const World *world, int index, int ancestor);

/// kg·m²/s about its centre
Vec3 body_angular_momentum(const World *world, int index);

/// In joules, if it were in this state.
double kinetic_energy(const Body *body, const State *state);

/// The remembered part of its path, up to now. The caller frees it.
bool body_path(const World *world, int index, Path *path);

/// Fixes the body's state at this instant and voids its plan; the world plans it again before time moves on.
void body_hold(World *world, int index);

/// As body_hold, but the caller makes the new plan.
void body_sync(World *world, int index);

/// The largest component of `normal` in a body's axes: ±1, ±2 or ±3 for x, y and z.
int face_code(Quat rot, Vec3 normal);
