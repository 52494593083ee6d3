#include "runner.h"

#include "commands.h"
#include "devices.h"
#include "exit_status.h"
#include "signals.h"
#include "tenure.h"

#include <errno.h>
#include <signal.h>
#include <sys/epoll.h>
#include <unistd.h>

/* How long the server may be away before there is an allocation, or after the command has ended. */
#define MOST_PATIENCE (15 * UPTIME_SECOND)
/* A waiter's position and reason change without waking its poll. */
#define WAITING_POLL_SECONDS 2

typedef struct {
    Claim claim;
    int signals;
    int cancelled_by; /* a signal, or 0 */
    char **arguments;
    char **environment;
    char *last_said;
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

static Answer insist(Runner *runner, Answer (*step)(Claim *claim))
{
    Uptime give_up_at = uptime_now() + MIN(MOST_PATIENCE, claim_lease(&runner->claim));
    while (!is_cancelled(runner)) {
        Answer answer = step(&runner->claim);
        if (answer == ANSWER_MISSING && uptime_now() < give_up_at)
            claim_pause(&runner->claim);
        else if (answer != ANSWER_INTERRUPTED)
            return answer;
    }
    return ANSWER_INTERRUPTED;
}

static int exit_status_of(const Runner *runner, Answer answer)
{
    if (answer == ANSWER_INTERRUPTED)
        return EXIT_SIGNALLED + runner->cancelled_by;
    return command_fail(answer == ANSWER_NO_ROOM ? EXIT_NO_ROOM : EXIT_RUN_FAILED, "%s", runner->claim.error);
}

/* Asked first, since the request could otherwise wait, or evict others, and then be of no use. */
static Answer check_placement(Claim *claim)
{
    json_auto_t *node = NULL;
    json_auto_t *pool = NULL;
    Answer answer = claim_look_up(claim, "nodes", claim_node(claim), "", &node);
    const char *pool_name = json_string_value(json_object_get(node, "nodePool"));
    if (answer == ANSWER_GIVEN)
        answer = claim_look_up(claim, "node-pools", pool_name, "", &pool);
    if (answer != ANSWER_GIVEN || json_is_true(json_object_get(pool, "placement")))
        return answer;
    g_free(claim->error);
    claim->error = g_strdup_printf("node %s is in pool %s, which does not say which GPUs an allocation has; "
                                   "set placement: true on the pool",
                                   claim_node(claim), pool_name);
    return ANSWER_REFUSED;
}

static void say_why_waiting(Runner *runner)
{
    const Claim *claim = &runner->claim;
    json_int_t position = json_integer_value(json_object_get(claim->status, "position"));
    g_autofree char *place =
        position ? g_strdup_printf(" at position %" JSON_INTEGER_FORMAT, position) : g_strdup("");
    char *line =
        g_strdup_printf("%s is waiting%s: %s", claim_name(claim), place, claim_text(claim, "reason"));
    if (g_strcmp0(line, runner->last_said) != 0)
        g_printerr("allot: %s\n", line);
    g_free(runner->last_said);
    runner->last_said = line;
}

/* Renewing last leaves the command a whole lease, and shows that the devices are still ours. */
static Answer prepare(Runner *runner, GStrv *environment)
{
    Claim *claim = &runner->claim;
    g_autofree char *admitted_at = g_strdup(claim_text(claim, "admittedAt"));
    g_auto(GStrv) prepared = g_strdupv(runner->environment);
    Answer answer = devices_export(claim, &prepared);
    if (answer == ANSWER_GIVEN)
        answer = claim_renew(claim);
    if (answer == ANSWER_GIVEN && claim->state == CLAIM_ADMITTED &&
        g_str_equal(admitted_at, claim_text(claim, "admittedAt")))
        *environment = g_steal_pointer(&prepared);
    return answer;
}

/* Leaves `environment` NULL unless the command may start. */
static Answer await_turn(Runner *runner, GStrv *environment)
{
    Claim *claim = &runner->claim;
    while (!is_cancelled(runner)) {
        if (*environment || claim->state == CLAIM_ENDED)
            return ANSWER_GIVEN;
        if (claim->state == CLAIM_PENDING)
            say_why_waiting(runner);
        Answer answer = claim->state == CLAIM_PENDING      ? claim_watch(claim, WAITING_POLL_SECONDS)
                        : claim->state == CLAIM_PREEMPTING ? claim_yield(claim)
                                                           : prepare(runner, environment);
        if (answer == ANSWER_REFUSED)
            return answer;
        if (answer == ANSWER_MISSING)
            claim_pause(claim);
    }
    return ANSWER_INTERRUPTED;
}

static int run_in_turn(Runner *runner)
{
    Claim *claim = &runner->claim;
    bool requeue = json_is_true(json_object_get(claim->request, "requeue"));
    for (;;) {
        g_auto(GStrv) environment = NULL;
        Answer answer = await_turn(runner, &environment);
        if (answer != ANSWER_GIVEN)
            return exit_status_of(runner, answer);
        if (!environment)
            return command_fail(EXIT_RUN_FAILED, "%s ended before the command could start: %s",
                                claim_name(claim), claim_text(claim, "reason"));
        g_clear_pointer(&runner->last_said, g_free);
        g_printerr("allot: %s runs on %s with CUDA_VISIBLE_DEVICES=%s\n", claim_name(claim),
                   claim_node(claim), g_environ_getenv(environment, "CUDA_VISIBLE_DEVICES"));
        Ending ending = tenure_run(claim, runner->signals, runner->arguments, environment);
        if (!requeue || !ending.evicted || ending.cancelled || claim->state == CLAIM_ENDED)
            return ending.status;
        g_printerr("allot: the command ended with status %d, and will run again\n", ending.status);
    }
}

static void release(Runner *runner)
{
    /* Only a further signal gives this up. */
    is_cancelled(runner);
    runner->cancelled_by = 0;
    Answer answer = insist(runner, claim_release);
    if (answer != ANSWER_GIVEN)
        g_printerr("allot: could not release %s, which will expire with its lease: %s\n",
                   claim_name(&runner->claim),
                   answer == ANSWER_INTERRUPTED ? "interrupted" : runner->claim.error);
}

static int ask_and_run(Runner *runner)
{
    Answer answer = insist(runner, check_placement);
    if (answer != ANSWER_GIVEN)
        return exit_status_of(runner, answer);
    answer = insist(runner, claim_submit);
    int status = answer == ANSWER_GIVEN ? run_in_turn(runner) : exit_status_of(runner, answer);
    /* A request that was not answered may still have been granted. */
    if (answer != ANSWER_REFUSED && answer != ANSWER_NO_ROOM)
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
    int status = claim_init(&runner.claim, options, request, interrupt, &error)
                     ? ask_and_run(&runner)
                     : command_fail(EXIT_USAGE, "%s", error->message);
    claim_clear(&runner.claim);
    g_free(runner.last_said);
    close(interrupt);
    close(runner.signals);
    return status;
}
