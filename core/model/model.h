// The bodies and links of a world at one instant: what dynamics works on. It knows nothing of what happens when.
#pragma once

#include "model/body.h"
#include "model/event.h"
#include "model/loan.h"
#include "model/profile.h"

typedef struct Settings {
    Medium medium;
    double dt; ///< s: paces contacts and joints
    bool planar, sleep;
    int threads; ///< The most that it may use. It changes no result.
} Settings;

/// Supplies the forces of bodies whose traits say so. Returning false ends the advance.
typedef struct Hooks {
    bool (*force)(void *context, int body, double time, Vec3 pos, Vec3 vel, Vec3 *newtons);
    bool (*thrust)(void *context, int body, double time, Vec3 *newtons);
    bool (*coefficient)(void *context, int body, Coefficient which, double airspeed, double ratio, double *value);
    bool (*carry_on)(void *context); ///< Asked now and then during a long prediction. May be NULL.
    void (*excuse)(void *context);   ///< Forgets why a force just failed, so that the advance may go on.
    void *context;
    Profile *profile; ///< May be NULL.
} Hooks;

/// Pulls every dynamic body toward a fixed point.
typedef struct Attractor {
    Vec3 pos;
    double strength; ///< m³/s²
    unsigned generation;
} Attractor;

typedef void (*BodyVisitor)(void *context, int index, const Body *body);

typedef struct Model {
    Settings settings;
    Clock clock;
    ARRAY(Body) bodies;          ///< Reach them through model_body, since in a prediction they are in the loan.
    ARRAY(Link) links;           ///< In a prediction, only those that model_link has given out are filled in.
    Loan *loan;                  ///< NULL unless this is a prediction.
    ARRAY(Attractor) attractors; ///< A prediction shares them.
    int free_link;
    unsigned generations;       ///< The last one given out. A restore does not turn it back.
    WorldEvents events;         ///< Waiting to be handed to the script.
    unsigned watch;             ///< A bit for each WorldEventKind wanted from every body.
    _Atomic bool out_of_memory; ///< It can be read and freed, but not advanced.
    Hooks hooks;
    /// Its world's: visits the static bodies that may be in `region` and would stop `mover`. Any thread may call it.
    void (*visit_statics)(const Model *model, int mover, Bounds region, BodyVisitor visit, void *context);
} Model;

static inline Body *model_body(const Model *model, int index)
{
    if (__builtin_expect(!model->loan, true)) return &model->bodies.items[index];
    Body *copy = model->loan->by_index.items[index];
    return copy ? copy : loan_copy_body(model->loan, index);
}

/// False for NONE, which stands for a fixed point.
static inline bool is_dynamic(const Model *model, int index)
{
    return index != NONE && model_body(model, index)->traits.kind == KIND_DYNAMIC;
}

/// A prediction copies its bodies and links as it meets them, which only one thread may do.
static inline int threads_to_search(const Model *model)
{
    return model->loan ? 1 : model->settings.threads;
}

static inline bool is_watched(const Model *model, WorldEventKind kind, int a, int b)
{
    return (model->watch | model_body(model, a)->watch | model_body(model, b)->watch) & 1U << kind;
}

#define ON_GRID 1e-6 // of dt: a time this near a multiple of dt counts as that multiple

/// The first multiple of `dt` after now.
static inline double next_grid_time(const Model *model)
{
    return (floor(model->clock.time / model->settings.dt + ON_GRID) + 1) * model->settings.dt;
}

/// Passes on whether an allocation worked, and remembers if it did not.
static inline bool model_check(Model *model, bool allocated)
{
    if (!allocated) model->out_of_memory = true;
    return allocated;
}

/// Of what rides on `parent`, at this place and turn in its axes.
State compose_state(const State *parent, Vec3 place, Quat turn);

State body_state(const Model *model, int index);

/// kg·m²/s about its centre
Vec3 body_angular_momentum(const Model *model, int index);

/// True if `index` is `ancestor` or rides on it.
bool body_rides_on(const Model *model, int index, int ancestor);

/// The remembered part of its path, up to now. The caller frees it.
bool body_path(const Model *model, int index, Path *path);

/// Starts an event with the bodies' present states. Returns NULL if no one is watching.
WorldEvent *model_notify(Model *model, WorldEventKind kind, int a, int b);
