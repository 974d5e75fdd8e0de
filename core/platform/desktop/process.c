#include "platform/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ;

static void (*on_end)(void);

int64_t process_id(void)
{
    return getpid();
}

bool process_path(char real[PATH_SIZE])
{
    return path_resolve("/proc/self/exe", real) == PATH_FOUND;
}

int64_t process_spawn(const char *const *words, FILE *output)
{
    char real[PATH_SIZE];
    const char *program = process_path(real) ? real : words[0];
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return 0;
    pid_t child = 0;
    bool started = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO) == 0 &&
                   posix_spawnp(&child, program, &actions, NULL, (char *const *)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started ? child : 0;
}

int64_t process_wait(void)
{
    pid_t child = wait(NULL);
    while (child < 0 && errno == EINTR) child = wait(NULL);
    return child > 0 ? child : 0;
}

void process_end_with(int64_t parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (getppid() != parent) _exit(1); // it has ended already
}

static void on_ending_signal(int signal)
{
    on_end();
    raise(signal); // which now has its usual effect
}

void process_on_end(void (*clean_up)(void))
{
    on_end = clean_up;
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        struct sigaction old;
        if (sigaction(endings[i], NULL, &old) == 0 && (old.sa_handler != SIG_IGN || endings[i] == SIGINT))
            sigaction(endings[i], &(struct sigaction){.sa_handler = on_ending_signal, .sa_flags = SA_RESETHAND}, NULL);
    }
    atexit(clean_up);
}

void process_abort(const char *prefix, const char *message)
{
    if (on_end) on_end();
    fflush(stdout);
    const char *parts[] = {prefix, message, "\n"};
    for (int i = 0; i < 3 && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;) i++;
    _exit(1);
}
