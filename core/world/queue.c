#include "world/queue.h"

#define WAYS 4 // children of each event in the heap

static bool before(const Event *a, const Event *b)
{
    if (a->time != b->time) return a->time < b->time;
    if (a->kind != b->kind) return a->kind < b->kind;
    if (a->bodies[0] != b->bodies[0]) return a->bodies[0] < b->bodies[0];
    if (a->bodies[1] != b->bodies[1]) return a->bodies[1] < b->bodies[1];
    return a->part < b->part;
}

static void climb(Event *items, int top, int at, Event event)
{
    for (; at > top && before(&event, &items[(at - 1) / WAYS]); at = (at - 1) / WAYS)
        items[at] = items[(at - 1) / WAYS];
    items[at] = event;
}

bool queue_push(Queue *queue, Event event)
{
    if (!array_push(queue, event)) return false;
    climb(queue->items, 0, queue->count - 1, event);
    return true;
}

/// The gap goes all the way down and the event climbs back, which takes fewer guesses than stopping on the way.
static void sink(Queue *queue, int top, Event event)
{
    Event *items = queue->items;
    int at = top;
    for (int first = WAYS * at + 1; first < queue->count; first = WAYS * at + 1) {
        int child = first;
        for (int other = first + 1; other < first + WAYS && other < queue->count; other++) {
            bool sooner = items[other].time < items[child].time;
            if (items[other].time == items[child].time) sooner = before(&items[other], &items[child]);
            child += (other - child) & -(int)sooner;
        }
        items[at] = items[child];
        at = child;
    }
    climb(items, top, at, event);
}

void queue_pop(Queue *queue)
{
    if (--queue->count > 0) sink(queue, 0, queue->items[queue->count]);
}

void queue_filter(Queue *queue, bool (*keep)(const void *context, const Event *event), const void *context)
{
    int kept = 0;
    for (int i = 0; i < queue->count; i++)
        if (keep(context, &queue->items[i])) queue->items[kept++] = queue->items[i];
    queue->count = kept;
    for (int i = kept > 1 ? (kept - 2) / WAYS : -1; i >= 0; i--) sink(queue, i, queue->items[i]);
}
