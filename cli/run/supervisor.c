#include "supervisor.h"

#include "command.h"
#include "exit_status.h"
#include "signals.h"

#include <errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define LEFTOVERS_GRACE (10 * UPTIME_SECOND)
/* poll's clock stands still while the machine sleeps, so it is never trusted for long. */
#define LONGEST_POLL UPTIME_SECOND
#define KILL_INTERVAL_MICROSECONDS 10000

typedef struct {
    int channel;
    pid_t leader;
    bool leader_ended;
    bool group_ended; /* its number may then be another's */
    int status;
    bool warned;
    Deadlines deadlines;
    Uptime leftovers_end_at;
} Supervisor;

static void report(const Supervisor *supervisor, SupervisorReport message)
{
    send(supervisor->channel, &message, sizeof message, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static pid_t parent_of(const char *process)
{
    g_autofree char *path = g_build_filename("/proc", process, "stat", NULL);
    g_autofree char *text = NULL;
    /* "PID (NAME) S PARENT …", where the name may hold anything. */
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end && strlen(name_end) > strlen(") S ") ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10)
                                                         : 0;
}

/* Launchers such as torchrun give their workers sessions of their own. Once orphaned, those are our children.
 * `signalled`, unless it is NULL, keeps any from getting the signal twice. */
static void signal_children(int number, pid_t except_group, GHashTable *signalled)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t process = (pid_t)strtol(name, NULL, 10);
        if (process > 0 && parent_of(name) == getpid() && getpgid(process) != except_group &&
            (!signalled || g_hash_table_add(signalled, GINT_TO_POINTER(process))))
            kill(process, number);
    }
}

static void signal_group(const Supervisor *supervisor, int number)
{
    if (!supervisor->group_ended)
        kill(-supervisor->leader, number);
}

static void warn(Supervisor *supervisor)
{
    supervisor->warned = true;
    signal_group(supervisor, SIGTERM);
    signal_group(supervisor, SIGCONT);
}

static void note_leader(Supervisor *supervisor, int status)
{
    if (WIFSTOPPED(status)) {
        report(supervisor, (SupervisorReport){REPORT_SUSPENDED, WSTOPSIG(status)});
        return;
    }
    supervisor->leader_ended = true;
    supervisor->status = WIFSIGNALED(status) ? EXIT_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    /* A wrapping shell dies of SIGTERM at once, while the program under it needs its time to save. */
    supervisor->leftovers_end_at =
        supervisor->warned ? supervisor->deadlines.kill_at : uptime_now() + LEFTOVERS_GRACE;
}

/* Whether any descendant is left. */
static bool reap(Supervisor *supervisor)
{
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0)
        if (child == supervisor->leader && !supervisor->leader_ended)
            note_leader(supervisor, status);
    if (supervisor->leader_ended && kill(-supervisor->leader, 0) != 0)
        supervisor->group_ended = true;
    return child == 0;
}

void supervisor_kill_descendants(void)
{
    for (pid_t child; (child = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (child > 0)
            continue;
        signal_children(SIGKILL, 0, NULL);
        g_usleep(KILL_INTERVAL_MICROSECONDS);
    }
}

static void kill_all(Supervisor *supervisor)
{
    while (reap(supervisor)) {
        signal_group(supervisor, SIGKILL);
        signal_children(SIGKILL, 0, NULL);
        g_usleep(KILL_INTERVAL_MICROSECONDS);
    }
}

/* False once `allot run` is gone. */
static bool read_deadlines(Supervisor *supervisor)
{
    Deadlines next;
    ssize_t length;
    while ((length = recv(supervisor->channel, &next, sizeof next, MSG_DONTWAIT)) == sizeof next) {
        supervisor->deadlines = next;
        if (next.warn_at > uptime_now() && !supervisor->leader_ended)
            supervisor->warned = false;
    }
    return length < 0 && errno == EAGAIN;
}

/* Returns when nothing is left, or when what is left must be killed. */
static void watch(Supervisor *supervisor, int child_signals)
{
    g_autoptr(GHashTable) warned_orphans = g_hash_table_new(NULL, NULL);
    while (reap(supervisor) && read_deadlines(supervisor)) {
        Uptime now = uptime_now();
        Uptime kill_at = MIN(supervisor->deadlines.kill_at, supervisor->leftovers_end_at);
        if (now >= kill_at) {
            if (!supervisor->leader_ended)
                report(supervisor, (SupervisorReport){REPORT_KILLED, 0});
            return;
        }
        if (!supervisor->warned && (supervisor->leader_ended || now >= supervisor->deadlines.warn_at)) {
            if (!supervisor->leader_ended)
                report(supervisor, (SupervisorReport){REPORT_WARNED, 0});
            warn(supervisor);
        }
        /* Again and again, since SIGTERM makes more orphans. */
        if (supervisor->warned)
            signal_children(SIGTERM, supervisor->leader, warned_orphans);
        Uptime next = supervisor->warned ? kill_at : MIN(kill_at, supervisor->deadlines.warn_at);
        struct pollfd watched[] = {{supervisor->channel, POLLIN, 0}, {child_signals, POLLIN, 0}};
        poll(watched, G_N_ELEMENTS(watched), (int)MIN(next - now, LONGEST_POLL));
        signals_next(child_signals);
    }
}

G_NORETURN static void exec_command(const Launch *launch, pid_t supervisor)
{
    setpgid(0, 0);
    /* For when `allot run` and the supervisor are killed together. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor)
        _exit(EXIT_RUN_FAILED);
    if (launch->terminal >= 0)
        tcsetpgrp(launch->terminal, getpid());
    signals_reset();
    execvpe(launch->arguments[0], launch->arguments, launch->environment);
    _exit(command_fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE, "cannot run %s: %s",
                       launch->arguments[0], g_strerror(errno)));
}

void supervisor_run(const Launch *launch, int channel)
{
    /* Neither what is sent to the group of `allot run`, nor `killall allot`, may take the supervisor with it.
     */
    setpgid(0, 0);
    prctl(PR_SET_NAME, "run-guardian");
    sigset_t set;
    sigfillset(&set);
    sigprocmask(SIG_SETMASK, &set, NULL);
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    int child_signals = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    pid_t self = getpid();
    pid_t leader = child_signals < 0 ? -1 : fork();
    if (leader < 0)
        _exit(command_fail(EXIT_RUN_FAILED, "cannot start the command: %s", g_strerror(errno)));
    if (leader == 0)
        exec_command(launch, self);
    /* Here too, so that the group exists before anyone is told of it. */
    setpgid(leader, leader);

    Supervisor supervisor = {.channel = channel,
                             .leader = leader,
                             .deadlines = launch->deadlines,
                             .leftovers_end_at = UPTIME_NEVER};
    report(&supervisor, (SupervisorReport){REPORT_STARTED, leader});
    watch(&supervisor, child_signals);
    kill_all(&supervisor);
    report(&supervisor, (SupervisorReport){REPORT_ENDED, supervisor.status});
    _exit(EXIT_OK);
}
