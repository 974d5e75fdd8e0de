// A world: plain arrays of bodies, links and jobs, so that a copy is cheap and runs the same.
#pragma once

#include "collide/track.h"
#include "collide/tree.h"
#include "solver/solver.h"
#include "world/body.h"
#include "world/queue.h"

typedef struct Link Link;
typedef struct StepState StepState;

typedef struct Settings {
    Medium medium;
    double dt; ///< s: paces contacts and joints
    bool planar, sleep;
    int threads; ///< The most that it may use. It changes no result.
} Settings;

typedef enum WorldEventKind { EVENT_HIT, EVENT_ENTER, EVENT_LEAVE, EVENT_APEX, EVENT_REST } WorldEventKind;

/// Something that happened, for whoever is watching. An apex or a rest has its one body twice.
typedef struct WorldEvent {
    WorldEventKind kind;
    double time;
    int bodies[2];
    unsigned generations[2];
    Vec3 pos[2], vel[2]; ///< Just before.
    Vec3 point;
    Vec3 normal;  ///< From the first body toward the second.
    Vec3 impulse; ///< N·s, on the second
    double speed; ///< m/s, closing
    int faces[2];
} WorldEvent;

typedef ARRAY(WorldEvent) WorldEvents;

/// Supplies the forces of bodies whose traits say so. Returning false ends the advance.
typedef struct Hooks {
    bool (*force)(void *context, int body, double time, Vec3 pos, Vec3 vel, Vec3 *newtons);
    bool (*thrust)(void *context, int body, double time, Vec3 *newtons);
    bool (*carry_on)(void *context); ///< Asked now and then during a long prediction. May be NULL.
    void *context;
    /// Calls `work` on blocks of a range, on several threads. May be NULL.
    void (*in_parallel)(long count, long block, int threads, void (*work)(void *, long first, long end), void *shared);
} Hooks;

/// What an island that barely moves keeps from one step to the next. See calm.h.
typedef struct Calm {
    ARRAY(State) anchors; ///< Where each body was when the rows were made. Empty unless it is calm.
    ARRAY(double) gaps;   ///< m, for each row; NaN for friction
    Bounds bounds;
    double until;   ///< s
    double seconds; ///< The last step's length.
    long steps;

} Calm;

/// Bodies that contacts and joints tie together, while they are being worked on. Body k of them has slot k + 1.
typedef struct Island {
    ARRAY(int) bodies;
    ARRAY(int) links;
    /// In a step, the bodies of an island that may fall into several; in an impact, the links struck.
    ARRAY(int) group;
    ARRAY(StepState) states;
    Solver solver;
    double end;    ///< s: of the step being taken; infinite if it is falling asleep
    Status status; ///< How that step went.
    bool crowd;
    bool due; ///< It is parked, and waiting for its step.
    Calm calm;
} Island;

struct World {
    Settings settings;
    Clock clock;
    ARRAY(Body) bodies;
    ARRAY(Link) links;
    int free_body, free_link;
    unsigned generations; ///< The last one given to a body or a joint. A restore does not turn it back.
    int attached;         ///< How many bodies are attached.
    ARRAY(int) grounds;   ///< Endless, so kept out of the tree.
    ARRAY(int) unplanned; ///< Held bodies.
    int planned;          ///< How many of those are done.
    Tree tree;
    ARRAY(Track) tracks; ///< By body, as last scanned.
    Queue queue;
    int queue_limit; ///< At this length the queue is cleared of void jobs.
    WorldEvents events;
    int events_read;
    unsigned watch;     ///< A bit for each WorldEventKind wanted from every body.
    int recording;      ///< In a prediction, the one body that keeps a trail, and keeps all of it; else NONE.
    bool out_of_memory; ///< The world can be read and freed, but not advanced.
    long effort;        ///< Roughly how much work it has done, in simple jobs.
    Hooks hooks;
    Island island;
    ARRAY(Island) parked; ///< Islands that are calm or are waiting for a thread, and empty ones.
    ARRAY(int) vacant;    ///< The empty ones.
    ARRAY(int) batch;     ///< The waiting ones.
};

Settings default_settings(void);

void world_init(World *world, const Settings *settings);
void world_free(World *world);

/// The copy has no trails and no unread events. If this fails there is nothing to free.
bool world_copy(World *copy, const World *world);

/// Makes `world` a copy of `snapshot`, with fresh trails. If this fails the world is unchanged.
bool world_restore(World *world, const World *snapshot);

/// False for a body that was removed, or that was made after the snapshot last restored.
bool body_exists(const World *world, int index, unsigned generation);

/// Sets the WorldEventKinds wanted from a body, or from every body if that is NONE.
void world_watch(World *world, int body, unsigned kinds);

void world_set_settings(World *world, const Settings *settings);

typedef enum Stop {
    STOP_ARRIVED,
    STOP_EVENT,  ///< The clock is at the event's time.
    STOP_PAUSED, ///< It has worked a while; calling again carries on, and changes nothing.
} Stop;

/// Advances toward `until`. After a failure the world stands at the instant of the failure.
Status world_advance(World *world, Clock until, Stop *stop, WorldEvent *event);

/// True if nothing will ever change unless a script acts.
bool world_is_still(const World *world);

static inline Body *world_body(const World *world, int index)
{
    return &world->bodies.items[index];
}

/// False for NONE, which stands for a fixed point.
static inline bool is_dynamic(const World *world, int index)
{
    return index != NONE && world_body(world, index)->traits.kind == KIND_DYNAMIC;
}

/// Passes on whether an allocation worked, and remembers if it did not.
static inline bool world_check(World *world, bool allocated)
{
    world->out_of_memory |= !allocated;
    return allocated;
}

/// Queues a job for one body, or for two, under their present stamps.
void world_schedule(World *world, JobKind kind, double time, int a, int b, int part);

/// Starts an event with the bodies' present states. Returns NULL if no one is watching.
WorldEvent *world_notify(World *world, WorldEventKind kind, int a, int b);

/// True unless one of the job's bodies has changed its plan.
bool job_stands(const void *world, const Job *job);
