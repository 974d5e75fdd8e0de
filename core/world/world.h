// A world: a model, and the queue of jobs that moves it through time. It is plain arrays, so a copy runs the same.
#pragma once

#include "dynamics/roster.h"
#include "world/broad_phase.h"
#include "world/findings.h"

/// A pair that meets in this instant.
typedef struct Touching {
    int bodies[2];
    PartId part;
    int next[2]; ///< The next that each body is in, plus one.
    Impact impact;
    int weld; ///< The joint with which a sticky body has just stuck, plus one.
    bool done;
} Touching;

/// What publishing a body of an island leaves to be done on one thread.
typedef struct Errand {
    bool claims;   ///< It needs a new list of neighbours.
    bool moves;    ///< It needs a new box in the tree,
    double margin; ///< with this many metres to spare.
} Errand;

/// An attached sensor, and the body that senses for it. See feelers.h.
typedef struct Feeler {
    int sensor, body, carrier;
} Feeler;

typedef enum Progress {
    PROGRESS_STEPPED,
    PROGRESS_WAITING, ///< It has to be worked on alone.
    PROGRESS_ASLEEP,
    PROGRESS_PARTED, ///< It has lost contacts, and may have fallen into several.
    PROGRESS_FAILED,
} Progress;

/// What came of working on one island of a batch.
typedef struct Report {
    Progress progress;
    Status status; ///< As the island's.
    double end;    ///< s: of its step
} Report;

struct World {
    Model model;
    int free_body;
    int attached;       ///< How many bodies are attached.
    ARRAY(int) grounds; ///< Endless, so kept out of the tree.
    ARRAY(Feeler) feelers;
    ARRAY(int) unplanned; ///< Held bodies.
    int planned;          ///< How many of those are done.
    BroadPhase broad;
    Queue queue;
    int queue_limit; ///< At this length the queue is cleared of void jobs.
    int events_read;
    double memory;  ///< s: the least of its past that any moving body keeps, for a window to show
    int recording;  ///< In a prediction, the one body that keeps a trail, and keeps all of it; else NONE.
    int64_t effort; ///< Roughly how much work it has done, in simple jobs.

    // Room to work in, which holds nothing between jobs.
    ARRAY(Island *) islands;     ///< Those that are not in use.
    Roster batch;                ///< The islands that are to step together.
    ARRAY(Report) reports;       ///< For each of those.
    ARRAY(Errand) errands;       ///< For each of their bodies.
    ARRAY(Findings) findings;    ///< For each block of those.
    ARRAY(const Muster *) turns; ///< The order in which threads take them.
    ARRAY(Island) workspaces;    ///< For each thread, to load them into.
    ARRAY(int) group;            ///< Bodies that may be due to step, and are in no island of the batch yet.
    ARRAY(int) waiting;          ///< A body of each island that is to be worked on alone.
    ARRAY(Touching) wave;        ///< The pairs that meet in this instant.
    Loan loan;                   ///< For its predictions.
};

static inline Body *world_body(const World *world, int index)
{
    return model_body(&world->model, index);
}

static inline Track *track_of(const World *world, const Body *body)
{
    return &world->broad.layers[body->layer].tracks.items[body->proxy];
}

static inline bool world_check(World *world, bool allocated)
{
    return model_check(&world->model, allocated);
}

Settings default_settings(void);

void world_init(World *world, const Settings *settings);
void world_free(World *world);

/// The copy has no trails and no unread events. If this fails there is nothing to free.
bool world_copy(World *copy, const World *world);

/// As world_copy, with nothing watched, but it copies only the bodies and links that it comes to use. See model/loan.h.
/// `world` must stay as it is until the copy is freed, and can have only one such copy at a time.
bool world_borrow(World *copy, World *world);

/// Makes `world` a copy of `snapshot`, with fresh trails. If this fails the world is unchanged.
bool world_restore(World *world, const World *snapshot);

/// False for a body that was removed, or that was made after the snapshot last restored.
bool body_exists(const World *world, int index, unsigned generation);

/// Sets the WorldEventKinds wanted from a body, or from every body if that is NONE.
void world_watch(World *world, int body, unsigned kinds);

void world_set_settings(World *world, const Settings *settings);

/// Adds an attractor, or changes the one of that generation. False if memory runs out.
bool attractor_put(World *world, Attractor attractor);
void attractor_remove(World *world, unsigned generation);

/// NULL if it was removed.
Attractor *attractor_find(const World *world, unsigned generation);

typedef enum Stop {
    STOP_ARRIVED,
    STOP_EVENT,  ///< The clock is at the event's time.
    STOP_PAUSED, ///< It has worked a while; calling again carries on, and changes nothing.
    STOP_WARNED, ///< The same, but two bodies meet at this instant, and have yet to bounce.
} Stop;

/// Advances toward `until`. After a failure the world stands at the instant of the failure.
Status world_advance(World *world, Clock until, Stop *stop, WorldEvent *event);

/// The same, but it stops just before the first meeting that is later than `warned`, and moves that on. May be NULL.
Status world_advance_warily(World *world, Clock until, double *warned, Stop *stop, WorldEvent *event);

/// Takes, ahead of its turn, the first "enter" or "leave" of this body that the script has yet to hear of.
bool world_take_crossing(World *world, int body, WorldEvent *event);

/// True if nothing will ever change unless a script acts.
bool world_is_still(const World *world);

/// Queues a job for one body, or for two, under their present stamps.
void world_schedule(World *world, JobKind kind, double time, int a, int b, PartId part);

/// True unless one of the job's bodies has changed its plan.
bool job_stands(const void *world, const Job *job);
