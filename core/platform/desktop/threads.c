#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

#define SPINS 4000 // looks for work before a worker sleeps: a step's stages come microseconds apart, and waking is slow

#define DEPTH 2 // works at once: a batch of islands, and a stage of one of them

/// One call of run_in_parallel.
typedef struct Work {
    _Alignas(64) atomic_flag taken; ///< By a caller.
    _Alignas(64) atomic_int seats;  ///< How many more threads may join it.
    atomic_int left;                ///< How many have joined it and finished.
    atomic_int allowed;             ///< Only threads with lower numbers may.
    int64_t count, block, blocks;
    int threads;
    RangeFunction function;
    void *context;
    struct {
        _Alignas(64) _Atomic int64_t next;
    } shares[MOST_THREADS]; ///< The next block of each thread's share.
} Work;

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    pthread_t workers[MOST_THREADS];
    atomic_int started, numbered, sleepers;
    atomic_bool stopping;
    Work works[DEPTH];
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .works = {{ATOMIC_FLAG_INIT}, {ATOMIC_FLAG_INIT}}};

static _Thread_local int own_number; ///< 0 for a thread that is not the pool's.

int core_count(void)
{
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return cores < MOST_THREADS ? cores : MOST_THREADS;
}

static void spin(int times)
{
    if (times % 256 == 255) sched_yield(); // there may be more threads than processors
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/// A thread starts on its own share, which is likely to be in its cache from the last time, and then helps the others.
static void take_blocks(Work *work)
{
    for (int turn = 0; turn < work->threads; turn++) {
        int share = (own_number + turn) % work->threads;
        int64_t end = work->blocks * (share + 1) / work->threads;
        while (work->shares[share].next < end) {
            int64_t block = work->shares[share].next++, first = block * work->block;
            if (block < end)
                work->function(work->context, first,
                               first + work->block < work->count ? first + work->block : work->count);
        }
    }
}

static int seats_in(const Work *work)
{
    int seats = work->seats;
    return own_number < work->allowed ? seats : 0;
}

/// Helps with the first of the works from `work` on that has a seat. False if none has.
static bool help(Work *work)
{
    for (; work < pool.works + DEPTH; work++) {
        int seats = seats_in(work);
        if (seats <= 0 || !atomic_compare_exchange_strong(&work->seats, &seats, seats - 1)) continue;
        take_blocks(work);
        work->left++;
        return true;
    }
    return false;
}

static bool is_wanted(void)
{
    for (const Work *work = pool.works; work < pool.works + DEPTH; work++)
        if (seats_in(work) > 0) return true;
    return pool.stopping;
}

static void sleep_until_work(void)
{
    pthread_mutex_lock(&pool.mutex);
    pool.sleepers++;
    while (!is_wanted()) pthread_cond_wait(&pool.wake, &pool.mutex);
    pool.sleepers--;
    pthread_mutex_unlock(&pool.mutex);
}

static void *serve(void *unused)
{
    own_number = ++pool.numbered;
    for (int idle = 0; !pool.stopping; idle++) {
        if (help(pool.works)) {
            idle = 0;
        } else if (idle < SPINS) {
            spin(idle);
        } else {
            sleep_until_work();
            idle = 0;
        }
    }
    return unused;
}

static void wake_workers(void)
{
    pthread_mutex_lock(&pool.mutex);
    pthread_cond_broadcast(&pool.wake);
    pthread_mutex_unlock(&pool.mutex);
}

/// Signals are left to the threads that were there before.
static void start_workers(int wanted)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_mutex_lock(&pool.mutex);
    while (pool.started < wanted && pthread_create(&pool.workers[pool.started], NULL, serve, NULL) == 0) pool.started++;
    pthread_mutex_unlock(&pool.mutex);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/// Stock Lua unloads the module when it closes, and no worker may be left running its code.
__attribute__((destructor)) static void stop_workers(void)
{
    for (Work *work = pool.works; work < pool.works + DEPTH; work++)
        if (atomic_flag_test_and_set(&work->taken)) return;
    pool.stopping = true;
    wake_workers();
    while (pool.started > 0) pthread_join(pool.workers[--pool.started], NULL);
}

/// NULL if all are in use.
static Work *take_work(void)
{
    for (Work *work = pool.works; work < pool.works + DEPTH; work++)
        if (!atomic_flag_test_and_set(&work->taken)) return work;
    return NULL;
}

void run_in_parallel(int64_t count, int64_t block, int threads, RangeFunction function, void *context)
{
    int helpers = threads <= 1 || count <= block      ? 0
                  : (count - 1) / block < threads - 1 ? (int)((count - 1) / block)
                                                      : threads - 1;
    Work *work = helpers > 0 ? take_work() : NULL;
    if (!work) {
        run_in_turn(count, block, function, context);
        return;
    }
    if (pool.started < helpers) start_workers(helpers);
    work->count = count;
    work->block = block;
    work->function = function;
    work->context = context;
    work->blocks = (count - 1) / block + 1;
    work->threads = helpers + 1;
    for (int i = 0; i <= helpers; i++)
        atomic_store_explicit(&work->shares[i].next, work->blocks * i / work->threads, memory_order_relaxed);
    atomic_store_explicit(&work->allowed, threads, memory_order_relaxed);
    atomic_store_explicit(&work->left, 0, memory_order_relaxed);
    work->seats = helpers;
    if (pool.sleepers > 0) wake_workers();
    take_blocks(work);
    int joined = helpers - atomic_exchange(&work->seats, 0);
    for (int waits = 0; work->left < joined; waits++)
        if (!help(work + 1)) spin(waits);
    atomic_flag_clear(&work->taken);
}
