#include "claim.h"

#include <poll.h>

#define OWNER_ANNOTATION "allot/run"
#define RENEWALS_PER_LEASE 4
#define MOST_RENEWAL_SECONDS 30
#define LEAST_TIMEOUT_SECONDS 2
#define LEAST_PAUSE_MILLISECONDS 200
#define MOST_PAUSE_MILLISECONDS 600

bool claim_init(Claim *claim, const ClientOptions *options, json_t *request, int interrupt, GError **error)
{
    /* The server takes the same request twice as a retry, so two runs of one name would share their GPUs. */
    g_autofree char *owner = g_uuid_string_random();
    json_object_set_new(request, "annotations", json_pack("{ss}", OWNER_ANNOTATION, owner));
    *claim = (Claim){.options = options,
                     .client = client_new(options, error),
                     .interrupt = interrupt,
                     .request = json_incref(request)};
    return claim->client != NULL;
}

void claim_disconnect(Claim *claim)
{
    g_clear_pointer(&claim->client, client_free);
}

void claim_clear(Claim *claim)
{
    claim_disconnect(claim);
    json_decref(claim->request);
    json_decref(claim->uid);
    json_decref(claim->status);
    g_free(claim->error);
    g_free(claim->etag);
}

const char *claim_name(const Claim *claim)
{
    return json_string_value(json_object_get(claim->request, "name"));
}

const char *claim_node(const Claim *claim)
{
    return json_string_value(json_object_get(claim->request, "node"));
}

Uptime claim_lease(const Claim *claim)
{
    return json_integer_value(json_object_get(claim->request, "leaseSeconds")) * UPTIME_SECOND;
}

int claim_renewal_seconds(const Claim *claim)
{
    return (int)CLAMP(claim_lease(claim) / UPTIME_SECOND / RENEWALS_PER_LEASE, 1, MOST_RENEWAL_SECONDS);
}

const char *claim_text(const Claim *claim, const char *field)
{
    const char *text = json_string_value(json_object_get(claim->status, field));
    return text ? text : "";
}

/* In milliseconds; 0 if it is absent. */
static int64_t server_time(const Claim *claim, const char *field)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(claim_text(claim, field), NULL);
    return time ? g_date_time_to_unix(time) * UPTIME_SECOND + g_date_time_get_microsecond(time) / 1000 : 0;
}

/* The server read its clock after we read ours, so this errs early, whatever the two clocks say. */
Uptime claim_time(const Claim *claim, const char *field)
{
    int64_t time = server_time(claim, field);
    return time ? claim->renewed_at + (time - claim->server_renewed_at) : UPTIME_NEVER;
}

static Answer fail(Claim *claim, Answer answer, char *error)
{
    g_free(claim->error);
    claim->error = error;
    return answer;
}

static Answer send_call(Claim *claim, Call call, Reply *reply)
{
    if (!claim->client)
        claim->client = client_new(claim->options, NULL);
    /* A call that hangs must leave time for another within the lease. */
    call.timeout_seconds += MAX(claim_renewal_seconds(claim), LEAST_TIMEOUT_SECONDS);
    call.interrupt = claim->interrupt;
    *reply = client_call(claim->client, &call);
    if (reply->interrupted)
        return ANSWER_INTERRUPTED;
    if (reply->error) {
        bool passing = reply->status == 0 || reply->status == 429 || reply->status >= 500;
        return fail(claim, passing ? ANSWER_MISSING : ANSWER_REFUSED, g_strdup(reply->error));
    }
    if (claim->outage_told)
        g_printerr("allot: the server answers again\n");
    claim->outage_told = false;
    return ANSWER_GIVEN;
}

static void note_ended(Claim *claim, const char *reason)
{
    json_decref(claim->status);
    claim->status = json_pack("{ss}", "reason", reason);
    claim->state = CLAIM_ENDED;
}

static const json_t *owner_of(const json_t *allocation)
{
    return json_object_get(json_object_get(allocation, "annotations"), OWNER_ANNOTATION);
}

static bool is_ours(const Claim *claim, const json_t *allocation)
{
    return json_equal(owner_of(allocation), owner_of(claim->request));
}

static Answer note(Claim *claim, const Reply *reply)
{
    json_t *status = json_object_get(reply->body, "status");
    if (!json_is_string(json_object_get(status, "state")))
        return fail(claim, ANSWER_MISSING, g_strdup("the server's answer is not an allocation"));
    /* Once it is made, its uid tells it apart, for anyone may edit its annotations. */
    const json_t *uid = json_object_get(reply->body, "uid");
    if (claim->uid ? !json_equal(uid, claim->uid) : !is_ours(claim, reply->body)) {
        note_ended(claim, "its name is now another allocation's");
        return ANSWER_GIVEN;
    }
    if (!claim->uid)
        claim->uid = json_deep_copy(uid);
    json_decref(claim->status);
    claim->status = json_incref(status);
    g_free(claim->etag);
    claim->etag = g_strdup(reply->etag);
    const char *state = claim_text(claim, "state");
    claim->state = g_str_equal(state, "PENDING")      ? CLAIM_PENDING
                   : g_str_equal(state, "ADMITTED")   ? CLAIM_ADMITTED
                   : g_str_equal(state, "PREEMPTING") ? CLAIM_PREEMPTING
                                                      : CLAIM_ENDED;
    return ANSWER_GIVEN;
}

Answer claim_submit(Claim *claim)
{
    g_auto(Reply) reply = {0};
    Answer answer =
        send_call(claim, (Call){.method = "POST", .path = "/v1/allocations", .body = claim->request}, &reply);
    const char *outcome =
        json_string_value(json_object_get(json_object_get(reply.body, "decision"), "outcome"));
    if (answer != ANSWER_GIVEN)
        return outcome && !g_str_equal(outcome, "REJECT") ? ANSWER_NO_ROOM : answer;
    if (json_object_get(reply.body, "uid") && !is_ours(claim, reply.body))
        return fail(claim, ANSWER_REFUSED,
                    g_strdup_printf("allocation %s belongs to another run; release it, or use another --name",
                                    claim_name(claim)));
    return note(claim, &reply);
}

Answer claim_watch(Claim *claim, int seconds)
{
    g_autofree char *query = seconds ? g_strdup_printf("?wait=%d", seconds) : g_strdup("");
    g_autofree char *path = client_path("allocations", claim_name(claim), query);
    g_auto(Reply) reply = {0};
    Answer answer = send_call(
        claim,
        (Call){.path = path, .if_none_match = seconds ? claim->etag : NULL, .timeout_seconds = seconds},
        &reply);
    /* A proxy whose server is away may say 404 too, but not with a problem document. */
    if (reply.status == 404 && !json_object_get(reply.body, "errors"))
        return ANSWER_MISSING;
    if (reply.status == 404) {
        note_ended(claim, "the server no longer knows it");
        return ANSWER_GIVEN;
    }
    return answer == ANSWER_GIVEN && reply.status != 304 ? note(claim, &reply) : answer;
}

static Answer act(Claim *claim, const char *action, bool *done)
{
    g_autofree char *path = client_path("allocations", claim_name(claim), action);
    g_auto(Reply) reply = {0};
    Answer answer = send_call(claim, (Call){.method = "POST", .path = path}, &reply);
    /* It is not in the state that we thought. */
    if (reply.status == 404 || reply.status == 409)
        return claim_watch(claim, 0);
    if (answer == ANSWER_GIVEN)
        answer = note(claim, &reply);
    if (done)
        *done = answer == ANSWER_GIVEN;
    return answer;
}

Answer claim_renew(Claim *claim)
{
    Uptime sent_at = uptime_now();
    bool renewed = false;
    Answer answer = act(claim, "/renew", &renewed);
    if (renewed && server_time(claim, "leaseExpiresAt")) {
        claim->renewed_at = sent_at;
        claim->server_renewed_at = server_time(claim, "leaseExpiresAt") - claim_lease(claim);
    }
    return answer;
}

Answer claim_yield(Claim *claim)
{
    return act(claim, "/yield", NULL);
}

Answer claim_release(Claim *claim)
{
    /* Look first: it may never have been made, or have ended and left its name to another. */
    Answer answer = claim->state == CLAIM_ENDED ? ANSWER_GIVEN : claim_watch(claim, 0);
    if (answer != ANSWER_GIVEN || claim->state == CLAIM_ENDED)
        return answer;
    g_autofree char *path = client_path("allocations", claim_name(claim), "");
    g_auto(Reply) reply = {0};
    return send_call(claim, (Call){.method = "DELETE", .path = path}, &reply);
}

Answer claim_look_up(Claim *claim, const char *kinds, const char *name, const char *rest, json_t **found)
{
    g_autofree char *path = client_path(kinds, name ? name : "", rest);
    g_auto(Reply) reply = {0};
    Answer answer = send_call(claim, (Call){.path = path}, &reply);
    if (answer == ANSWER_GIVEN)
        *found = g_steal_pointer(&reply.body);
    return answer;
}

void claim_pause(Claim *claim)
{
    if (!claim->outage_told)
        g_printerr("allot: %s; trying again\n", claim->error);
    claim->outage_told = true;
    poll(&(struct pollfd){claim->interrupt, POLLIN, 0}, 1,
         g_random_int_range(LEAST_PAUSE_MILLISECONDS, MOST_PAUSE_MILLISECONDS));
}
