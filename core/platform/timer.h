// Real time, and a timer that interrupts the program.
#pragma once

/// On a clock that never jumps. Safe in a signal handler.
double monotonic_seconds(void);

/// Names the function that the timer calls. It interrupts the thread that named it, as a signal handler does, and may
/// do only what one may.
void timer_on_tick(void (*tick)(void));

/// Ticks every so many microseconds, fewer than a million, from now on. 0 stops it.
void timer_set_period(int microseconds);

/// A browser has no signals, so there a tick that is due comes in this call. Long work should make it often.
void timer_poll(void);
