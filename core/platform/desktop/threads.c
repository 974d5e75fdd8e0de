#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

#define SPINS 4000 // looks for work before a worker sleeps: a step's stages come microseconds apart, and waking is slow

static struct {
    atomic_flag taken; ///< By the one caller that may use the pool.
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    pthread_t workers[MOST_THREADS];
    int started;
    atomic_int numbered, sleepers;
    atomic_bool stopping;

    _Alignas(64) atomic_int seats; ///< How many more workers may join the present work.
    atomic_int left;               ///< How many have joined it and finished.
    int64_t count, block, blocks;
    int threads;
    RangeFunction work;
    void *context;
    struct {
        _Alignas(64) _Atomic int64_t next;
    } shares[MOST_THREADS]; ///< The next block of each thread's share.
} pool = {ATOMIC_FLAG_INIT, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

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
static void take_blocks(int thread)
{
    for (int turn = 0; turn < pool.threads; turn++) {
        int share = (thread + turn) % pool.threads;
        int64_t end = pool.blocks * (share + 1) / pool.threads;
        while (pool.shares[share].next < end) {
            int64_t block = pool.shares[share].next++, first = block * pool.block;
            if (block < end)
                pool.work(pool.context, first, first + pool.block < pool.count ? first + pool.block : pool.count);
        }
    }
}

static void sleep_until_work(void)
{
    pthread_mutex_lock(&pool.mutex);
    pool.sleepers++;
    while (pool.seats <= 0 && !pool.stopping) pthread_cond_wait(&pool.wake, &pool.mutex);
    pool.sleepers--;
    pthread_mutex_unlock(&pool.mutex);
}

static void *serve(void *unused)
{
    int thread = ++pool.numbered;
    for (int idle = 0; !pool.stopping; idle++) {
        int seats = pool.seats;
        if (seats > 0 && atomic_compare_exchange_strong(&pool.seats, &seats, seats - 1)) {
            take_blocks(thread);
            pool.left++;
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
    while (pool.started < wanted && pthread_create(&pool.workers[pool.started], NULL, serve, NULL) == 0) pool.started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/// Stock Lua unloads the module when it closes, and no worker may be left running its code.
__attribute__((destructor)) static void stop_workers(void)
{
    if (atomic_flag_test_and_set(&pool.taken)) return;
    pool.stopping = true;
    wake_workers();
    while (pool.started > 0) pthread_join(pool.workers[--pool.started], NULL);
}

void run_in_parallel(int64_t count, int64_t block, int threads, RangeFunction work, void *context)
{
    int helpers = (count - 1) / block < threads - 1 ? (int)((count - 1) / block) : threads - 1;
    if (helpers <= 0 || atomic_flag_test_and_set(&pool.taken)) {
        run_in_turn(count, block, work, context);
        return;
    }
    if (pool.started < helpers) start_workers(helpers);
    pool.count = count;
    pool.block = block;
    pool.work = work;
    pool.context = context;
    pool.blocks = (count - 1) / block + 1;
    pool.threads = helpers + 1;
    for (int i = 0; i <= helpers; i++) pool.shares[i].next = pool.blocks * i / pool.threads;
    pool.left = 0;
    pool.seats = helpers;
    if (pool.sleepers > 0) wake_workers();
    take_blocks(0);
    int joined = helpers - atomic_exchange(&pool.seats, 0);
    for (int waits = 0; pool.left < joined; waits++) spin(waits);
    atomic_flag_clear(&pool.taken);
}
