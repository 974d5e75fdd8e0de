#include "platform/timer.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

static pthread_t owner;
static void (*on_tick)(void);

double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void on_alarm(int signal)
{
    int error = errno;
    if (pthread_equal(pthread_self(), owner))
        on_tick();
    else
        pthread_kill(owner, signal);
    errno = error;
}

void timer_on_tick(void (*tick)(void))
{
    owner = pthread_self();
    on_tick = tick;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
}

void timer_set_period(int microseconds)
{
    struct timeval period = {0, microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void timer_poll(void)
{
}
