#include "guardian.h"

#include "commands.h"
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
#define LONGEST_NAP UPTIME_SECOND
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
} Guardian;

static void report(const Guardian *guardian, Report message)
{
    send(guardian->channel, &message, sizeof message, MSG_DONTWAIT | MSG_NOSIGNAL);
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

static void signal_group(const Guardian *guardian, int number)
{
    if (!guardian->group_ended)
        kill(-guardian->leader, number);
}

static void warn(Guardian *guardian)
{
    guardian->warned = true;
    signal_group(guardian, SIGTERM);
    signal_group(guardian, SIGCONT);
}

static void note_leader(Guardian *guardian, int status)
{
    if (WIFSTOPPED(status)) {
        report(guardian, (Report){REPORT_SUSPENDED, WSTOPSIG(status)});
        return;
    }
    guardian->leader_ended = true;
    guardian->status = WIFSIGNALED(status) ? EXIT_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    /* A wrapping shell dies of SIGTERM at once, while the program under it needs its time to save. */
    guardian->leftovers_end_at =
        guardian->warned ? guardian->deadlines.kill_at : uptime_now() + LEFTOVERS_GRACE;
}

/* Whether any descendant is left. */
static bool reap(Guardian *guardian)
{
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0)
        if (child == guardian->leader && !guardian->leader_ended)
            note_leader(guardian, status);
    if (guardian->leader_ended && kill(-guardian->leader, 0) != 0)
        guardian->group_ended = true;
    return child == 0;
}

void guardian_kill_descendants(void)
{
    for (pid_t child; (child = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (child > 0)
            continue;
        signal_children(SIGKILL, 0, NULL);
        g_usleep(KILL_INTERVAL_MICROSECONDS);
    }
}

static void kill_all(Guardian *guardian)
{
    while (reap(guardian)) {
        signal_group(guardian, SIGKILL);
        signal_children(SIGKILL, 0, NULL);
        g_usleep(KILL_INTERVAL_MICROSECONDS);
    }
}

/* False once `allot run` is gone. */
static bool read_deadlines(Guardian *guardian)
{
    Deadlines next;
    ssize_t length;
    while ((length = recv(guardian->channel, &next, sizeof next, MSG_DONTWAIT)) == sizeof next) {
        guardian->deadlines = next;
        if (next.warn_at > uptime_now() && !guardian->leader_ended)
            guardian->warned = false;
    }
    return length < 0 && errno == EAGAIN;
}

/* Returns when nothing is left, or when what is left must be killed. */
static void watch(Guardian *guardian, int child_signals)
{
    g_autoptr(GHashTable) warned_orphans = g_hash_table_new(NULL, NULL);
    while (reap(guardian) && read_deadlines(guardian)) {
        Uptime now = uptime_now();
        Uptime kill_at = MIN(guardian->deadlines.kill_at, guardian->leftovers_end_at);
        if (now >= kill_at) {
            if (!guardian->leader_ended)
                report(guardian, (Report){REPORT_KILLED, 0});
            return;
        }
        if (!guardian->warned && (guardian->leader_ended || now >= guardian->deadlines.warn_at)) {
            if (!guardian->leader_ended)
                report(guardian, (Report){REPORT_WARNED, 0});
            warn(guardian);
        }
        /* Again and again, since SIGTERM makes more orphans. */
        if (guardian->warned)
            signal_children(SIGTERM, guardian->leader, warned_orphans);
        Uptime next = guardian->warned ? kill_at : MIN(kill_at, guardian->deadlines.warn_at);
        struct pollfd watched[] = {{guardian->channel, POLLIN, 0}, {child_signals, POLLIN, 0}};
        poll(watched, G_N_ELEMENTS(watched), (int)MIN(next - now, LONGEST_NAP));
        signals_next(child_signals);
    }
}

G_NORETURN static void become_command(const Launch *launch, pid_t guardian)
{
    setpgid(0, 0);
    /* For when `allot run` and the guardian are killed together. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != guardian)
        _exit(EXIT_RUN_FAILED);
    if (launch->terminal >= 0)
        tcsetpgrp(launch->terminal, getpid());
    signals_reset();
    execvpe(launch->arguments[0], launch->arguments, launch->environment);
    _exit(command_fail(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE, "cannot run %s: %s",
                       launch->arguments[0], g_strerror(errno)));
}

void guardian_run(const Launch *launch, int channel)
{
    /* Neither what is sent to the group of `allot run`, nor `killall allot`, may take the guardian with it.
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
        become_command(launch, self);
    /* Here too, so that the group exists before anyone is told of it. */
    setpgid(leader, leader);

    Guardian guardian = {.channel = channel,
                         .leader = leader,
                         .deadlines = launch->deadlines,
                         .leftovers_end_at = UPTIME_NEVER};
    report(&guardian, (Report){REPORT_STARTED, leader});
    watch(&guardian, child_signals);
    kill_all(&guardian);
    report(&guardian, (Report){REPORT_ENDED, guardian.status});
    _exit(EXIT_OK);
}
