#include "attempt.h"

#include "exit_status.h"
#include "job.h"
#include "signals.h"

#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>

/* SIGKILL comes this long before the GPUs can be another's, for the driver takes time to clean up. */
#define MOST_KILL_MARGIN (2 * UPTIME_SECOND)
#define LEAST_KILL_MARGIN (UPTIME_SECOND / 2)
/* SIGTERM comes this long before the lease or the time to run is over. */
#define MOST_NOTICE (10 * UPTIME_SECOND)

typedef struct {
    RunAllocation *allocation;
    char *admitted_at;
    Job *job;
    char *why; /* what the deadlines are for */
    bool being_evicted;
    bool lost;
    bool told_to_stop;
    AttemptResult result;
} Attempt;

static Deadlines deadlines_before(Uptime end, Uptime span)
{
    if (end == UPTIME_NEVER)
        return (Deadlines){UPTIME_NEVER, UPTIME_NEVER};
    Uptime margin = MIN(CLAMP(span / 10, LEAST_KILL_MARGIN, MOST_KILL_MARGIN), span / 4);
    return (Deadlines){end - MAX(MIN(span / 4, MOST_NOTICE), 2 * margin), end - margin};
}

static Deadlines deadlines_between(const RunAllocation *allocation, const char *start_field,
                                   const char *end_field)
{
    Uptime end = run_allocation_time(allocation, end_field);
    return deadlines_before(end, end - run_allocation_time(allocation, start_field));
}

static void explain(Attempt *attempt, const char *summary, const char *detail)
{
    g_free(attempt->why);
    attempt->why = g_strconcat(summary, detail ? ": " : NULL, detail, NULL);
}

static Deadlines next_deadlines(Attempt *attempt)
{
    const RunAllocation *allocation = attempt->allocation;
    /* With no grace, or while we could not reach the server, it can have been evicted and even admitted
     * again. */
    attempt->lost = allocation->state == RUN_ENDED ||
                    !g_str_equal(run_allocation_text(allocation, "admittedAt"), attempt->admitted_at);
    if (attempt->lost) {
        attempt->being_evicted = allocation->state != RUN_ENDED;
        explain(attempt, "the GPUs are gone",
                attempt->being_evicted ? "it was preempted" : run_allocation_text(allocation, "reason"));
        return (Deadlines){0, 0};
    }
    if (attempt->being_evicted && allocation->state == RUN_ADMITTED)
        g_printerr("allot: spared: the command keeps its GPUs for as long as it runs\n");
    attempt->being_evicted = allocation->state == RUN_PREEMPTING;

    Deadlines lease = deadlines_before(allocation->renewed_at + run_allocation_lease(allocation),
                                       run_allocation_lease(allocation));
    Deadlines run = deadlines_between(allocation, "admittedAt", "runEndsAt");
    Deadlines soonest = {MIN(lease.warn_at, run.warn_at), MIN(lease.kill_at, run.kill_at)};
    if (attempt->being_evicted) {
        explain(attempt, "preempted", run_allocation_text(allocation, "reason"));
        return (Deadlines){
            0, MIN(soonest.kill_at, deadlines_between(allocation, "since", "graceEndsAt").kill_at)};
    }
    explain(attempt,
            run.warn_at <= lease.warn_at ? "--max-run-seconds is nearly over"
                                         : "the lease could not be renewed",
            NULL);
    return soonest;
}

/* Whether the command has ended. */
static bool handle_events(Attempt *attempt, int signals)
{
    SupervisorReport report;
    while (job_next_report(attempt->job, &report)) {
        if (report.event == REPORT_ENDED) {
            attempt->result.status = report.value;
            /* One that was warned of its lease is not warned again of an eviction. */
            attempt->result.evicted |= attempt->told_to_stop && attempt->being_evicted;
            /* Ctrl-C goes to whoever has the terminal, so we may learn of it only here. */
            attempt->result.cancelled |= report.value == EXIT_SIGNALLED + SIGINT;
            return true;
        }
        if (report.event == REPORT_WARNED || report.event == REPORT_KILLED) {
            attempt->told_to_stop = true;
            attempt->result.evicted |= attempt->being_evicted;
            g_printerr("allot: %s; sent %s\n", attempt->why,
                       report.event == REPORT_WARNED ? "SIGTERM" : "SIGKILL");
        }
    }
    for (int number; (number = signals_next(signals));) {
        attempt->result.cancelled |= signal_asks_to_end(number);
        job_signal(attempt->job, number);
    }
    return false;
}

static void watch_or_renew(Attempt *attempt)
{
    RunAllocation *allocation = attempt->allocation;
    Uptime until_renewal =
        allocation->renewed_at + run_allocation_renewal_seconds(allocation) * UPTIME_SECOND - uptime_now();
    /* The server waits in whole seconds. */
    int seconds = (int)((until_renewal + UPTIME_SECOND / 2) / UPTIME_SECOND);
    CallResult answer =
        seconds > 0 ? run_allocation_watch(allocation, seconds) : run_allocation_renew(allocation);
    if (answer == CALL_OK)
        job_set_deadlines(attempt->job, next_deadlines(attempt));
    else if (answer != CALL_INTERRUPTED)
        run_allocation_pause(allocation);
}

AttemptResult attempt_run(RunAllocation *allocation, int signals, char **arguments, char **environment)
{
    g_autofree char *admitted_at = g_strdup(run_allocation_text(allocation, "admittedAt"));
    Attempt attempt = {
        .allocation = allocation, .admitted_at = admitted_at, .result.status = EXIT_RUN_FAILED};
    run_allocation_disconnect(allocation);
    g_autoptr(Job) job = job_start(arguments, environment, next_deadlines(&attempt));
    attempt.job = job;
    if (job) {
        epoll_ctl(allocation->interrupt, EPOLL_CTL_ADD, job_descriptor(job),
                  &(struct epoll_event){.events = EPOLLIN});
        while (!handle_events(&attempt, signals)) {
            if (attempt.lost)
                poll(&(struct pollfd){allocation->interrupt, POLLIN, 0}, 1, -1);
            else
                watch_or_renew(&attempt);
        }
        epoll_ctl(allocation->interrupt, EPOLL_CTL_DEL, job_descriptor(job), NULL);
    }
    g_free(attempt.why);
    return attempt.result;
}
