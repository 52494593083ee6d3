#include "tenure.h"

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
    Claim *claim;
    char *admitted_at;
    Job *job;
    char *why; /* what the deadlines are for */
    bool being_evicted;
    bool lost;
    bool told_to_stop;
    Ending ending;
} Tenure;

static Deadlines deadlines_before(Uptime end, Uptime span)
{
    if (end == UPTIME_NEVER)
        return (Deadlines){UPTIME_NEVER, UPTIME_NEVER};
    Uptime margin = MIN(CLAMP(span / 10, LEAST_KILL_MARGIN, MOST_KILL_MARGIN), span / 4);
    return (Deadlines){end - MAX(MIN(span / 4, MOST_NOTICE), 2 * margin), end - margin};
}

static Deadlines deadlines_between(const Claim *claim, const char *start_field, const char *end_field)
{
    Uptime end = claim_time(claim, end_field);
    return deadlines_before(end, end - claim_time(claim, start_field));
}

static void explain(Tenure *tenure, const char *summary, const char *detail)
{
    g_free(tenure->why);
    tenure->why = g_strconcat(summary, detail ? ": " : NULL, detail, NULL);
}

static Deadlines plan(Tenure *tenure)
{
    const Claim *claim = tenure->claim;
    /* With no grace, or while we were away, it can have been evicted and even admitted again. */
    tenure->lost =
        claim->state == CLAIM_ENDED || !g_str_equal(claim_text(claim, "admittedAt"), tenure->admitted_at);
    if (tenure->lost) {
        tenure->being_evicted = claim->state != CLAIM_ENDED;
        explain(tenure, "the GPUs are gone",
                tenure->being_evicted ? "it was preempted" : claim_text(claim, "reason"));
        return (Deadlines){0, 0};
    }
    if (tenure->being_evicted && claim->state == CLAIM_ADMITTED)
        g_printerr("allot: spared: the command keeps its GPUs for as long as it runs\n");
    tenure->being_evicted = claim->state == CLAIM_PREEMPTING;

    Deadlines lease = deadlines_before(claim->renewed_at + claim_lease(claim), claim_lease(claim));
    Deadlines run = deadlines_between(claim, "admittedAt", "runEndsAt");
    Deadlines soonest = {MIN(lease.warn_at, run.warn_at), MIN(lease.kill_at, run.kill_at)};
    if (tenure->being_evicted) {
        explain(tenure, "preempted", claim_text(claim, "reason"));
        return (Deadlines){0, MIN(soonest.kill_at, deadlines_between(claim, "since", "graceEndsAt").kill_at)};
    }
    explain(tenure,
            run.warn_at <= lease.warn_at ? "--max-run-seconds is nearly over"
                                         : "the lease could not be renewed",
            NULL);
    return soonest;
}

/* Whether the command has ended. */
static bool attend(Tenure *tenure, int signals)
{
    Report report;
    while (job_next_report(tenure->job, &report)) {
        if (report.event == REPORT_ENDED) {
            tenure->ending.status = report.value;
            /* One that was warned of its lease is not warned again of an eviction. */
            tenure->ending.evicted |= tenure->told_to_stop && tenure->being_evicted;
            /* Ctrl-C goes to whoever has the terminal, so we may learn of it only here. */
            tenure->ending.cancelled |= report.value == EXIT_SIGNALLED + SIGINT;
            return true;
        }
        if (report.event == REPORT_WARNED || report.event == REPORT_KILLED) {
            tenure->told_to_stop = true;
            tenure->ending.evicted |= tenure->being_evicted;
            g_printerr("allot: %s; sent %s\n", tenure->why,
                       report.event == REPORT_WARNED ? "SIGTERM" : "SIGKILL");
        }
    }
    for (int number; (number = signals_next(signals));) {
        tenure->ending.cancelled |= signal_asks_to_end(number);
        job_signal(tenure->job, number);
    }
    return false;
}

static void keep_in_touch(Tenure *tenure)
{
    Claim *claim = tenure->claim;
    Uptime until_renewal = claim->renewed_at + claim_renewal_seconds(claim) * UPTIME_SECOND - uptime_now();
    /* The server waits in whole seconds. */
    int seconds = (int)((until_renewal + UPTIME_SECOND / 2) / UPTIME_SECOND);
    Answer answer = seconds > 0 ? claim_watch(claim, seconds) : claim_renew(claim);
    if (answer == ANSWER_GIVEN)
        job_set_deadlines(tenure->job, plan(tenure));
    else if (answer != ANSWER_INTERRUPTED)
        claim_pause(claim);
}

Ending tenure_run(Claim *claim, int signals, char **arguments, char **environment)
{
    g_autofree char *admitted_at = g_strdup(claim_text(claim, "admittedAt"));
    Tenure tenure = {.claim = claim, .admitted_at = admitted_at, .ending.status = EXIT_RUN_FAILED};
    claim_disconnect(claim);
    g_autoptr(Job) job = job_start(arguments, environment, plan(&tenure));
    tenure.job = job;
    if (job) {
        epoll_ctl(claim->interrupt, EPOLL_CTL_ADD, job_descriptor(job),
                  &(struct epoll_event){.events = EPOLLIN});
        while (!attend(&tenure, signals)) {
            if (tenure.lost)
                poll(&(struct pollfd){claim->interrupt, POLLIN, 0}, 1, -1);
            else
                keep_in_touch(&tenure);
        }
        epoll_ctl(claim->interrupt, EPOLL_CTL_DEL, job_descriptor(job), NULL);
    }
    g_free(tenure.why);
    return tenure.ending;
}
