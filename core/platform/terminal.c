#include "platform/terminal.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

bool is_terminal(int stream)
{
    return isatty(stream);
}

bool mute_output(bool muted)
{
    static int real = -1; // kept from programs that a script starts
    if (real < 0) real = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    if (real < 0) return false;
    fflush(stdout);
    int target = muted ? open("/dev/null", O_WRONLY) : real;
    bool moved = target >= 0 && dup2(target, STDOUT_FILENO) >= 0;
    if (muted && target >= 0) close(target);
    return moved;
}
