// What the world has to do next, in order of time.
#pragma once

#include "collide/shape.h"
#include "math/array.h"

#include <stdint.h>

/// At one instant, jobs happen in this order.
typedef enum JobKind {
    JOB_TOUCH,   ///< Two bodies meet.
    JOB_SENSE,   ///< A body enters or leaves a sensor, or is clear of a one-way body.
    JOB_RECHECK, ///< The search for one of those goes on.
    JOB_APEX,
    JOB_RENEW, ///< A free body reaches the end of its piece or of its swept bounds.
    JOB_POLL,  ///< A sleeping body asks its force function whether anything has changed.
    JOB_STEP,  ///< An island takes its next step.
} JobKind;

#define MOST_BODIES 500000 // their numbers fit in BODY_BITS
#define BODY_BITS 19
#define PART_BITS 23

typedef struct Job {
    double time;    ///< Not negative.
    uint64_t order; ///< Its kind, its bodies and the end of its part, which settle ties in that order.
    PartId part;
    unsigned stamps[2]; ///< The job is void once either body's stamp has moved on.
} Job;

static inline uint64_t job_order(JobKind kind, int a, int b, PartId part)
{
    return (((uint64_t)kind << BODY_BITS | (uint64_t)a) << BODY_BITS | (uint64_t)b) << PART_BITS |
           ((uint64_t)part & ((1U << PART_BITS) - 1));
}
static inline JobKind job_kind(const Job *job)
{
    return (JobKind)(job->order >> (2 * BODY_BITS + PART_BITS));
}
static inline int job_body(const Job *job, int end)
{
    return (int)(job->order >> (PART_BITS + (end ? 0 : BODY_BITS)) & ((1U << BODY_BITS) - 1));
}

typedef ARRAY(Job) Queue;

bool queue_push(Queue *queue, Job job);

/// Removes the first job, which is items[0].
void queue_pop(Queue *queue);

/// Drops the jobs for which `keep` is false.
void queue_filter(Queue *queue, bool (*keep)(const void *context, const Job *job), const void *context);
