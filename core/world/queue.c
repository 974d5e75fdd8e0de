#include "world/queue.h"

#include <string.h>

#define WAYS 4 // children of each job in the heap

/// With no branch, since which is sooner can't be guessed.
static bool before(const Job *a, const Job *b)
{
    uint64_t first, second;
    memcpy(&first, &a->time, sizeof first);
    memcpy(&second, &b->time, sizeof second);
    return first < second + (a->order < b->order);
}

static void climb(Job *items, int top, int at, Job job)
{
    for (; at > top && before(&job, &items[(at - 1) / WAYS]); at = (at - 1) / WAYS) items[at] = items[(at - 1) / WAYS];
    items[at] = job;
}

bool queue_push(Queue *queue, Job job)
{
    if (!array_push(queue, job)) return false;
    climb(queue->items, 0, queue->count - 1, job);
    return true;
}

/// Asks the cache for the children of the jobs from `first` on, while one of those is being chosen.
static void fetch_children(const Job *items, ptrdiff_t first)
{
    UNROLLED (size_t offset = 0; offset <= sizeof(Job) * WAYS * WAYS; offset += 64)
        __builtin_prefetch((const char *)&items[WAYS * first + 1] + offset);
}

/// The gap goes all the way down and the job climbs back, which takes fewer guesses than stopping on the way.
static void sink(Queue *queue, int top, Job job)
{
    Job *items = queue->items;
    int at = top;
    for (int first = WAYS * at + 1; first < queue->count; first = WAYS * at + 1) {
        int child = first;
        if (WAYS * (first + WAYS) < queue->count) fetch_children(items, first);
        if (first + WAYS <= queue->count) {
            int left = first + before(&items[first + 1], &items[first]),
                right = first + 2 + before(&items[first + 3], &items[first + 2]);
            child = left + ((right - left) & -(int)before(&items[right], &items[left]));
        } else {
            for (int other = first + 1; other < queue->count; other++)
                child = before(&items[other], &items[child]) ? other : child;
        }
        items[at] = items[child];
        at = child;
    }
    climb(items, top, at, job);
}

void queue_pop(Queue *queue)
{
    if (--queue->count > 0) sink(queue, 0, queue->items[queue->count]);
}

void queue_filter(Queue *queue, bool (*keep)(const void *context, const Job *job), const void *context)
{
    int kept = 0;
    for (int i = 0; i < queue->count; i++)
        if (keep(context, &queue->items[i])) queue->items[kept++] = queue->items[i];
    queue->count = kept;
    for (int i = kept > 1 ? (kept - 2) / WAYS : -1; i >= 0; i--) sink(queue, i, queue->items[i]);
}
