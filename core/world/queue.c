#include "world/queue.h"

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
    for (; at > top && before(&event, &items[(at - 1) / 2]); at = (at - 1) / 2) items[at] = items[(at - 1) / 2];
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
    for (int child = 2 * at + 1; child < queue->count; child = 2 * at + 1) {
        const Event *left = &items[child], *right = child + 1 < queue->count ? left + 1 : left;
        child += right->time < left->time;
        if (right->time == left->time) child += before(right, left);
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
    for (int i = kept / 2 - 1; i >= 0; i--) sink(queue, i, queue->items[i]);
}
