#include "world/queue.h"

static bool before(const Event *a, const Event *b)
{
    if (a->time != b->time) return a->time < b->time;
    if (a->kind != b->kind) return a->kind < b->kind;
    if (a->bodies[0] != b->bodies[0]) return a->bodies[0] < b->bodies[0];
    if (a->bodies[1] != b->bodies[1]) return a->bodies[1] < b->bodies[1];
    return a->part < b->part;
}

bool queue_push(Queue *queue, Event event)
{
    if (!array_push(queue, event)) return false;
    int at = queue->count - 1;
    for (; at > 0 && before(&event, &queue->items[(at - 1) / 2]); at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = event;
    return true;
}

static void sink(Queue *queue, int at, Event event)
{
    for (int child = 2 * at + 1; child < queue->count; child = 2 * at + 1) {
        if (child + 1 < queue->count && before(&queue->items[child + 1], &queue->items[child])) child++;
        if (!before(&queue->items[child], &event)) break;
        queue->items[at] = queue->items[child];
        at = child;
    }
    queue->items[at] = event;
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
