#include "routes.h"

#include "kinds.h"
#include "signature.h"

typedef enum { OPEN, NEEDS_TOKEN } Access;

typedef struct {
    const char *method;
    const char *path; /* {kind} is any kind's plural, and {name} any one segment */
    Handler handler;
    Access access;
    const char *parameters; /* NULL if the handler checks them */
} Route;

/* The first that matches is taken. */
static const Route ROUTES[] = {
    {"POST", "/v1/evaluate", evaluate, NEEDS_TOKEN, "dryRun format team cluster acceleratorType"},
    {"GET", "/healthz", get_health, OPEN, NULL},
    {"GET", "/readyz", get_readiness, OPEN, NULL},
    {"GET", "/openapi.yaml", get_openapi, OPEN, NULL},

    {"GET", "/v1/nodes/{name}/policy", get_policy, NEEDS_TOKEN, "wait teams"},
    {"GET", "/v1/node-pools/{name}/policy", get_policy, NEEDS_TOKEN, "wait teams"},

    {"PUT", "/v1/nodes/{name}/status", put_node_status, NEEDS_TOKEN, "dryRun"},
    {"POST", "/v1/nodes/{name}/drain", drain_node, NEEDS_TOKEN, "dryRun"},

    {"POST", "/v1/allocations", create_allocation, NEEDS_TOKEN, "dryRun"},
    {"PUT", "/v1/allocations/{name}", create_allocation, NEEDS_TOKEN, "dryRun"},
    {"GET", "/v1/allocations/{name}", get_allocation, NEEDS_TOKEN, "wait"},
    {"PATCH", "/v1/allocations/{name}", patch_allocation, NEEDS_TOKEN, "dryRun"},
    {"DELETE", "/v1/allocations/{name}", release_allocation, NEEDS_TOKEN, "dryRun"},
    {"POST", "/v1/allocations/{name}/yield", yield_allocation, NEEDS_TOKEN, "dryRun"},
    {"POST", "/v1/allocations/{name}/renew", renew_allocation, NEEDS_TOKEN, "dryRun"},

    {"POST", "/v1/apply", apply, NEEDS_TOKEN, "dryRun prune"},
    {"POST", "/v1/import/{name}", import, NEEDS_TOKEN, "dryRun cluster team name acceleratorType"},
    {"GET", "/v1/export/{name}", export, NEEDS_TOKEN, "cluster name withWarnings"},
    {"GET", "/v1/usage", get_usage, NEEDS_TOKEN, "team nodePool cluster resource"},
    {"GET", "/v1/events", list_events, NEEDS_TOKEN, "after limit kind name type wait"},
    {"POST", "/v1/webhooks/{name}/redeliver", redeliver, NEEDS_TOKEN, "dryRun"},

    {"GET", "/v1/{kind}", list_objects, NEEDS_TOKEN, NULL},
    {"POST", "/v1/{kind}", create_object, NEEDS_TOKEN, "dryRun"},
    {"GET", "/v1/{kind}/{name}", get_object, NEEDS_TOKEN, ""},
    {"PUT", "/v1/{kind}/{name}", put_object, NEEDS_TOKEN, "dryRun"},
    {"PATCH", "/v1/{kind}/{name}", patch_object, NEEDS_TOKEN, "dryRun"},
    {"DELETE", "/v1/{kind}/{name}", delete_object, NEEDS_TOKEN, "dryRun"},
};

static Kind kind_in(const char *path)
{
    if (!g_str_has_prefix(path, "/v1/"))
        return KIND_COUNT;
    path += strlen("/v1/");
    size_t length = strcspn(path, "/");
    Kind kind = 0;
    while (kind < KIND_COUNT &&
           !(strncmp(KINDS[kind].plural, path, length) == 0 && !KINDS[kind].plural[length]))
        kind++;
    return kind;
}

/* Sets `*name` to the start of the segment that {name} stands for. */
static bool matches(const char *pattern, const char *path, Kind kind, const char **name)
{
    *name = NULL;
    while (*pattern && *path) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        bool is_name = g_str_has_prefix(pattern, "{name}");
        if (*path == '/' || (!is_name && kind == KIND_COUNT))
            return false;
        *name = is_name ? path : *name;
        pattern = strchr(pattern, '}') + 1;
        path += strcspn(path, "/");
    }
    return !*pattern && (!*path || g_str_equal(path, "/"));
}

static bool is_admin(const Request *request)
{
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) != 0)
        return false;
    const char *token = header + strlen("Bearer ");
    return secret_equal(token + strspn(token, " "), request->services->admin_token);
}

static Response *refuse_route(const char *method, const char *path, Kind kind)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const Route *route = ROUTES; route < ROUTES + G_N_ELEMENTS(ROUTES); route++) {
        const char *name;
        if (matches(route->path, path, kind, &name) && !strstr(allowed->str, route->method))
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
    }
    if (allowed->len == 0)
        return response_error(MHD_HTTP_NOT_FOUND, "there is no route %.200s; /openapi.yaml lists them", path);
    Response *response =
        response_error(MHD_HTTP_METHOD_NOT_ALLOWED, "%.200s takes %s, not %.20s", path, allowed->str, method);
    response->allow = g_strdup(allowed->str);
    return response;
}

Response *routes_admit(Request *request, const char *method, const char *path)
{
    method = g_str_equal(method, "HEAD") ? "GET" : method;
    request->kind = kind_in(path);
    const Route *route = ROUTES;
    const Route *end = ROUTES + G_N_ELEMENTS(ROUTES);
    const char *name = NULL;
    while (route < end &&
           !(g_str_equal(route->method, method) && matches(route->path, path, request->kind, &name)))
        route++;

    if (route < end ? route->access == NEEDS_TOKEN : g_str_has_prefix(path, "/v1")) {
        if (!is_admin(request))
            return response_error(MHD_HTTP_UNAUTHORIZED, "send a valid token as Authorization: Bearer TOKEN");
        request->actor = "admin";
    }
    if (route == end)
        return refuse_route(method, path, request->kind);

    request->handler = route->handler;
    request->name = name ? g_utf8_make_valid(name, (gssize)strcspn(name, "/")) : NULL;
    if (route->parameters && request_check_parameters(request, route->parameters)) {
        request->dry_run = request_flag(request, "dryRun", false);
        request_read_wait(request);
    }
    return problems_any(&request->problems) ? response_problems(&request->problems) : NULL;
}
