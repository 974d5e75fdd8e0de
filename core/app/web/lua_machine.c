// Lua's virtual machine, made to poll the watchdog's timer as it goes round loops. Lua's own count hook would do that
// too, but it slows every instruction.
#define LUA_CORE
#include "platform/timer.h"

#include <lopcodes.h>

#define JUMPS_PER_POLL 256

static unsigned jumps;

static inline int polled(int distance)
{
    if (++jumps % JUMPS_PER_POLL == 0) timer_poll();
    return distance;
}

// The machine reads the distance of each jump with one of these, and then looks for a hook.
#undef GETARG_sJ
#undef GETARG_Bx
#define GETARG_sJ(i) polled(getarg(i, POS_sJ, SIZE_sJ) - OFFSET_sJ)
#define GETARG_Bx(i) polled(getarg(i, POS_Bx, SIZE_Bx))

#include <lvm.c> // NOLINT(bugprone-suspicious-include)
