// What the world has to do next, in order of time.
#pragma once

#include "math/array.h"

#include <stdint.h>

/// At one instant, events happen in this order.
typedef enum EventKind {
    EVENT_TOUCH,   ///< Two bodies meet.
    EVENT_SENSE,   ///< A body enters or leaves a sensor.
    EVENT_RECHECK, ///< The search for one of those goes on.
    EVENT_APEX,
    EVENT_RENEW, ///< A free body reaches the end of its piece or of its swept bounds.
    EVENT_STEP,  ///< An island takes its next step.
} EventKind;

#define MOST_BODIES 500000 // their numbers fit in BODY_BITS
#define BODY_BITS 19
#define PART_BITS 23

typedef struct Event {
    double time;    ///< Not negative.
    uint64_t order; ///< Its kind, its bodies and the end of its part, which settle ties in that order.
    int part;
    unsigned stamps[2]; ///< The event is void once either body's stamp has moved on.
} Event;

static inline uint64_t event_order(EventKind kind, int a, int b, int part)
{
    return (((uint64_t)kind << BODY_BITS | (uint64_t)a) << BODY_BITS | (uint64_t)b) << PART_BITS |
           ((uint64_t)part & ((1U << PART_BITS) - 1));
}
static inline EventKind event_kind(const Event *event)
{
    return (EventKind)(event->order >> (2 * BODY_BITS + PART_BITS));
}
static inline int event_body(const Event *event, int end)
{
    return (int)(event->order >> (PART_BITS + (end ? 0 : BODY_BITS)) & ((1U << BODY_BITS) - 1));
}

typedef ARRAY(Event) Queue;

bool queue_push(Queue *queue, Event event);

/// Removes the first event, which is items[0].
void queue_pop(Queue *queue);

/// Drops the events for which `keep` is false.
void queue_filter(Queue *queue, bool (*keep)(const void *context, const Event *event), const void *context);
