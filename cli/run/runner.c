#include "runner.h"

#include "attempt.h"
#include "command.h"
#include "devices.h"
#include "exit_status.h"
#include "signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/epoll.h>
#include <unistd.h>

/* How long the server may be unavailable before there is an allocation, or after the command has ended. */
#define LONGEST_RETRY (15 * UPTIME_SECOND)
/* A waiter's position and reason change without waking its poll. */
#define WAITING_POLL_SECONDS 2

typedef struct {
    RunAllocation allocation;
    int signals;
    int cancelled_by; /* a signal, or 0 */
    char **arguments;
    char **environment;
    char *last_wait_reason;
} Runner;

/* With no command to pass them to, signals do what they would to any program. */
static bool is_cancelled(Runner *runner)
{
    for (int number; (number = signals_next(runner->signals));) {
        if (signal_asks_to_end(number))
            runner->cancelled_by = number;
        else if (number == SIGTSTP)
            signals_suspend(false);
    }
    return runner->cancelled_by != 0;
}

static CallResult retry(Runner *runner, CallResult (*step)(RunAllocation *allocation))
{
    Uptime give_up_at = uptime_now() + MIN(LONGEST_RETRY, run_allocation_lease(&runner->allocation));
    while (!is_cancelled(runner)) {
        CallResult answer = step(&runner->allocation);
        if (answer == CALL_UNAVAILABLE && uptime_now() < give_up_at)
            run_allocation_pause(&runner->allocation);
        else if (answer != CALL_INTERRUPTED)
            return answer;
    }
    return CALL_INTERRUPTED;
}

static int exit_status_of(const Runner *runner, CallResult answer)
{
    if (answer == CALL_INTERRUPTED)
        return EXIT_SIGNALLED + runner->cancelled_by;
    return command_fail(answer == CALL_NO_ROOM ? EXIT_NO_ROOM : EXIT_RUN_FAILED, "%s",
                        runner->allocation.error);
}

/* Asked first, since the request could otherwise wait, or evict others, and then be of no use. */
static CallResult check_placement(RunAllocation *allocation)
{
    json_auto_t *node = NULL;
    json_auto_t *pool = NULL;
    CallResult answer =
        run_allocation_look_up(allocation, "nodes", run_allocation_node(allocation), "", &node);
    const char *pool_name = json_string_value(json_object_get(node, "nodePool"));
    if (answer == CALL_OK)
        answer = run_allocation_look_up(allocation, "node-pools", pool_name, "", &pool);
    if (answer != CALL_OK || json_is_true(json_object_get(pool, "placement")))
        return answer;
    g_free(allocation->error);
    allocation->error =
        g_strdup_printf("node %s is in pool %s, which does not say which GPUs an allocation has; "
                        "set placement: true on the pool",
                        run_allocation_node(allocation), pool_name);
    return CALL_REFUSED;
}

static void print_wait_reason(Runner *runner)
{
    const RunAllocation *allocation = &runner->allocation;
    json_int_t position = json_integer_value(json_object_get(allocation->status, "position"));
    g_autofree char *place =
        position ? g_strdup_printf(" at position %" JSON_INTEGER_FORMAT, position) : g_strdup("");
    char *line = g_strdup_printf("%s is waiting%s: %s", run_allocation_name(allocation), place,
                                 run_allocation_text(allocation, "reason"));
    if (g_strcmp0(line, runner->last_wait_reason) != 0)
        g_printerr("allot: %s\n", line);
    g_free(runner->last_wait_reason);
    runner->last_wait_reason = line;
}

/* Renewing last leaves the command a whole lease, and shows that the devices are still ours. */
static CallResult prepare(Runner *runner, GStrv *environment)
{
    RunAllocation *allocation = &runner->allocation;
    g_autofree char *admitted_at = g_strdup(run_allocation_text(allocation, "admittedAt"));
    g_auto(GStrv) prepared = g_strdupv(runner->environment);
    CallResult answer = devices_export(allocation, &prepared);
    if (answer == CALL_OK)
        answer = run_allocation_renew(allocation);
    if (answer == CALL_OK && allocation->state == RUN_ADMITTED &&
        g_str_equal(admitted_at, run_allocation_text(allocation, "admittedAt")))
        *environment = g_steal_pointer(&prepared);
    return answer;
}

/* Leaves `environment` NULL unless the command may start. */
static CallResult await_admission(Runner *runner, GStrv *environment)
{
    RunAllocation *allocation = &runner->allocation;
    while (!is_cancelled(runner)) {
        if (*environment || allocation->state == RUN_ENDED)
            return CALL_OK;
        if (allocation->state == RUN_PENDING)
            print_wait_reason(runner);
        CallResult answer = allocation->state == RUN_PENDING
                                ? run_allocation_watch(allocation, WAITING_POLL_SECONDS)
                            : allocation->state == RUN_PREEMPTING ? run_allocation_yield(allocation)
                                                                  : prepare(runner, environment);
        if (answer == CALL_REFUSED)
            return answer;
        if (answer == CALL_UNAVAILABLE)
            run_allocation_pause(allocation);
    }
    return CALL_INTERRUPTED;
}

static int run_when_admitted(Runner *runner)
{
    RunAllocation *allocation = &runner->allocation;
    bool requeue = json_is_true(json_object_get(allocation->request, "requeue"));
    for (;;) {
        g_auto(GStrv) environment = NULL;
        CallResult answer = await_admission(runner, &environment);
        if (answer != CALL_OK)
            return exit_status_of(runner, answer);
        if (!environment)
            return command_fail(EXIT_RUN_FAILED, "%s ended before the command could start: %s",
                                run_allocation_name(allocation), run_allocation_text(allocation, "reason"));
        g_clear_pointer(&runner->last_wait_reason, g_free);
        g_printerr("allot: %s runs on %s with CUDA_VISIBLE_DEVICES=%s\n", run_allocation_name(allocation),
                   run_allocation_node(allocation), g_environ_getenv(environment, "CUDA_VISIBLE_DEVICES"));
        AttemptResult result = attempt_run(allocation, runner->signals, runner->arguments, environment);
        if (!requeue || !result.evicted || result.cancelled || allocation->state == RUN_ENDED)
            return result.status;
        g_printerr("allot: the command ended with status %d, and will run again\n", result.status);
    }
}

static void release(Runner *runner)
{
    /* Only a further signal gives this up. */
    is_cancelled(runner);
    runner->cancelled_by = 0;
    CallResult answer = retry(runner, run_allocation_release);
    if (answer != CALL_OK)
        g_printerr("allot: could not release %s, which will expire with its lease: %s\n",
                   run_allocation_name(&runner->allocation),
                   answer == CALL_INTERRUPTED ? "interrupted" : runner->allocation.error);
}

static int ask_and_run(Runner *runner)
{
    CallResult answer = retry(runner, check_placement);
    if (answer != CALL_OK)
        return exit_status_of(runner, answer);
    answer = retry(runner, run_allocation_submit);
    int status = answer == CALL_OK ? run_when_admitted(runner) : exit_status_of(runner, answer);
    /* A request that was not answered may still have been granted. */
    if (answer != CALL_REFUSED && answer != CALL_NO_ROOM)
        release(runner);
    return status;
}

int runner_run(const ClientOptions *options, json_t *request, char **arguments, char **environment)
{
    Runner runner = {.signals = signals_open(), .arguments = arguments, .environment = environment};
    int interrupt = epoll_create1(EPOLL_CLOEXEC);
    if (epoll_ctl(interrupt, EPOLL_CTL_ADD, runner.signals, &(struct epoll_event){.events = EPOLLIN}) != 0)
        return command_fail(EXIT_RUN_FAILED, "cannot watch for signals: %s", g_strerror(errno));
    g_autoptr(GError) error = NULL;
    int status = run_allocation_init(&runner.allocation, options, request, interrupt, &error)
                     ? ask_and_run(&runner)
                     : command_fail(EXIT_USAGE, "%s", error->message);
    run_allocation_clear(&runner.allocation);
    g_free(runner.last_wait_reason);
    close(interrupt);
    close(runner.signals);
    return status;
}
