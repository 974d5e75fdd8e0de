#include "platform/timer.h"

#include <emscripten.h>

static void (*on_tick)(void);
static double period, due; // s

double monotonic_seconds(void)
{
    return emscripten_get_now() / 1000;
}

void timer_on_tick(void (*tick)(void))
{
    on_tick = tick;
}

void timer_set_period(int microseconds)
{
    period = 1e-6 * microseconds;
    due = monotonic_seconds() + period;
}

void timer_poll(void)
{
    if (period == 0 || monotonic_seconds() < due) return;
    due = monotonic_seconds() + period;
    on_tick();
}
