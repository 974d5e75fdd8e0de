#include "platform/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define JOB_SECONDS 30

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

static _Noreturn void work_apart(bool (*job)(void *context, void *result), void *context, char *result, size_t size,
                                 int out)
{
    for (int number = 1; number <= SIGTERM; number++) signal(number, SIG_DFL); // so that none cleans up
    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){JOB_SECONDS, JOB_SECONDS});
    if (!job(context, result)) _exit(1);
    for (ssize_t sent; size > 0 && (sent = write(out, result, size)) > 0; size -= (size_t)sent) result += sent;
    _exit(0);
}

bool process_apart(bool (*job)(void *context, void *result), void *context, void *result, size_t size)
{
    int ends[2];
    if (pipe(ends) != 0) return false;
    pid_t child = fork();
    if (child == 0) work_apart(job, context, result, size, ends[1]);
    close(ends[1]);
    size_t got = 0;
    for (ssize_t count = 1; child > 0 && got < size && (count > 0 || (count < 0 && errno == EINTR));) {
        count = read(ends[0], (char *)result + got, size - got);
        got += count > 0 ? (size_t)count : 0;
    }
    close(ends[0]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    return got == size;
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
