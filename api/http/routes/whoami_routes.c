/* Tells a caller who it is, so that a program can offer only what it may do. */
#include "json_out.h"
#include "routes.h"

Response *get_whoami(Request *request)
{
    static const char *const ROLES[CALLER_ROLE_COUNT] = {[CALLER_ADMIN] = "admin",
                                                         [CALLER_VIEWER] = "viewer",
                                                         [CALLER_TEAM] = "team",
                                                         [CALLER_CLUSTER_AGENT] = "agent",
                                                         [CALLER_NODE_AGENT] = "agent"};
    const ScopedRole *rights = &request->principal.rights;
    Response *response = response_json(MHD_HTTP_OK);
    GString *out = response->body;
    out_object(out, NULL);
    out_text(out, "user", request->principal.name);
    out_array(out, "roles");
    out_object(out, NULL);
    out_text(out, "role", ROLES[rights->role]);
    out_text(out, "team", rights->team);
    out_text(out, "cluster", rights->cluster);
    out_text(out, "nodePool", rights->node_pool);
    out_text(out, "node", rights->node);
    out_end_object(out);
    out_end_array(out);
    out_end_object(out);
    return response;
}
