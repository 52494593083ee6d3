#include "caller.h"

#include "lock.h"
#include "signature.h"

#define SCHEME "Bearer "

DECLARE_LOCK(lock);
struct Callers {
    char *admin_secret;
    Token *admin;
    pthread_mutex_t lock;
    /* A token's uid → when its requests so far would end at its rate, in microseconds. */
    GHashTable *busy_until GUARDED_BY(lock);
    guint swept_size GUARDED_BY(lock);
};

Callers *callers_new(const char *admin_secret)
{
    Callers *callers = g_new(Callers, 1);
    *callers = (Callers){g_strdup(admin_secret), object_new(KIND_TOKEN), PTHREAD_MUTEX_INITIALIZER,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0};
    callers->admin->meta.name = g_strdup(FIRST_TOKEN);
    callers->admin->role = ROLE_ADMIN;
    return callers;
}

void callers_free(Callers *callers) NO_LOCK_ANALYSIS
{
    g_hash_table_unref(callers->busy_until);
    object_unref(callers->admin);
    g_free(callers->admin_secret);
    g_free(callers);
}

/* It borrows the token's strings. */
static Principal principal_of_token(const Token *token)
{
    const CallerRole roles[] = {[ROLE_ADMIN] = CALLER_ADMIN,
                                [ROLE_VIEWER] = CALLER_VIEWER,
                                [ROLE_TEAM] = CALLER_TEAM,
                                [ROLE_AGENT] = token->cluster ? CALLER_CLUSTER_AGENT : CALLER_NODE_AGENT};
    return (Principal){"token",
                       token->meta.name,
                       {roles[token->role], token->team, token->cluster, token->node_pool, token->node}};
}

static void set_token(Request *request, const Token *token)
{
    Token *earlier = request->token;
    request->token = object_ref(token);
    request->principal = token ? principal_of_token(token) : (Principal){0};
    object_unref(earlier);
}

bool caller_identify(Request *request)
{
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) != 0)
        return false;
    const char *secret = header + strlen(SCHEME) + strspn(header + strlen(SCHEME), " ");
    const Callers *callers = request->services->callers;
    if (secret_equal(secret, callers->admin_secret)) {
        set_token(request, callers->admin);
        return true;
    }
    if (!token_secret_is_valid(secret))
        return false;
    g_autofree char *hash = token_secret_hash(secret);
    g_auto(Reading) reading = request_read(request);
    set_token(request, fleet_token(reading.fleet, hash));
    return true;
}

static Response *refuse_access(const Request *request, const Token *token)
{
    if (!token)
        return response_error(MHD_HTTP_UNAUTHORIZED, "send a valid token as Authorization: Bearer TOKEN");
    if (token->expires_at && token_has_expired(token, clock_now()))
        return response_error(MHD_HTTP_UNAUTHORIZED, "token %s has expired", token->meta.name);
    if (principal_is(&request->principal, request->allowed_roles))
        return NULL;
    g_autofree char *who = principal_describe(&request->principal);
    return response_error(MHD_HTTP_FORBIDDEN, "%s may not use this route", who);
}

static gboolean is_past(G_GNUC_UNUSED void *uid, void *until, void *now)
{
    return *(gint64 *)until < *(gint64 *)now;
}

/* A second's worth may come at once. */
static bool is_within_rate(Callers *callers, const Token *token, gint64 now)
{
    LOCK(callers, lock);
    if (g_hash_table_size(callers->busy_until) > 2 * callers->swept_size) {
        g_hash_table_foreach_remove(callers->busy_until, is_past, &now);
        callers->swept_size = g_hash_table_size(callers->busy_until) + 1;
    }
    gint64 *busy_until = g_hash_table_lookup(callers->busy_until, token->meta.uid);
    if (!busy_until)
        g_hash_table_insert(callers->busy_until, g_strdup(token->meta.uid), busy_until = g_new0(gint64, 1));
    gint64 until = MAX(*busy_until, now) + G_USEC_PER_SEC / token->requests_per_second;
    bool within = until <= now + G_USEC_PER_SEC;
    if (within)
        *busy_until = until;
    UNLOCK(callers, lock);
    return within;
}

Response *caller_authorize(Request *request)
{
    const Token *token = request->token;
    request->actor = g_strdup(request->principal.name);
    Response *refusal = refuse_access(request, token);
    if (!token || refusal || token->requests_per_second == ABSENT ||
        is_within_rate(request->services->callers, token, g_get_monotonic_time()))
        return refusal;
    return response_error(MHD_HTTP_TOO_MANY_REQUESTS,
                          "token %s may make %" G_GINT64_FORMAT " requests a second", token->meta.name,
                          token->requests_per_second);
}

Response *caller_recheck(Request *request, const Fleet *fleet)
{
    if (!request->token || !request->token->secret_hash)
        return NULL;
    const Token *present = fleet_token(fleet, request->token->secret_hash);
    if (present && present != request->token)
        set_token(request, present);
    return refuse_access(request, present);
}

bool caller_watch(Request *request, Topic *topic)
{
    const Token *token = request->token;
    if (token->expires_at)
        request->deadline =
            MIN(request->deadline, g_get_monotonic_time() + (token->expires_at + 1 - clock_now()) * 1000);
    *topic = (Topic){KIND_TOKEN, token->meta.name};
    return token->secret_hash != NULL;
}
