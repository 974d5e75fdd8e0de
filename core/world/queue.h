// What the world has to do next, in order of time.
#pragma once

#include "math/array.h"

/// At one instant, events happen in this order.
typedef enum EventKind {
    EVENT_TOUCH,   ///< Two bodies meet.
    EVENT_SENSE,   ///< A body enters or leaves a sensor.
    EVENT_RECHECK, ///< The search for one of those goes on.
    EVENT_APEX,
    EVENT_RENEW, ///< A free body reaches the end of its piece or of its swept bounds.
    EVENT_STEP,  ///< An island takes its next step.
} EventKind;

typedef struct Event {
    double time;
    EventKind kind;
    int bodies[2];
    int part;
    unsigned stamps[2]; ///< The event is void once either body's stamp has moved on.
} Event;

typedef ARRAY(Event) Queue;

bool queue_push(Queue *queue, Event event);

/// Removes the first event, which is items[0].
void queue_pop(Queue *queue);

/// Drops the events for which `keep` is false.
void queue_filter(Queue *queue, bool (*keep)(const void *context, const Event *event), const void *context);
