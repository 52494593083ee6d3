#include "webhook_receiver.h"

#include "access.h"
#include "command.h"
#include "listener.h"
#include "signature.h"
#include "webhook_server.h"

#define SECRET_DOCUMENT "webhook-secret.json"
#define CLOCK_TOLERANCE_SECONDS 300
#define MOST_CONNECTIONS 8U
#define IDLE_SECONDS 15U

struct WebhookReceiver {
    Agent *agent;
    char *secret;
    json_t *webhook;
    WebhookServer server;
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_recent(const char *timestamp)
{
    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    return g_ascii_string_to_signed(timestamp, 10, now - CLOCK_TOLERANCE_SECONDS,
                                    now + CLOCK_TOLERANCE_SECONDS, NULL, NULL);
}

static bool is_authentic(const WebhookReceiver *receiver, struct MHD_Connection *connection,
                         const GString *body)
{
    const char *id = header(connection, "webhook-id");
    const char *timestamp = header(connection, "webhook-timestamp");
    const char *signatures = header(connection, "webhook-signature");
    if (!id || !timestamp || !signatures || !is_recent(timestamp))
        return false;
    g_autoptr(GBytes) content = g_bytes_new_static(body->str, body->len);
    g_autofree char *expected = webhook_sign(receiver->secret, id, timestamp, &content, 1);
    g_auto(GStrv) offered = g_strsplit(signatures, " ", -1);
    for (char **each = offered; *each; each++)
        if (secret_equal(*each, expected))
            return true;
    return false;
}

static unsigned take_delivery(WebhookReceiver *receiver, const GString *body)
{
    json_auto_t *message = json_loadb(body->str, body->len, 0, NULL);
    const char *type = NULL;
    json_int_t revision = 0;
    json_t *policy = NULL;
    if (json_unpack(message, "{ss sI so}", "type", &type, "revision", &revision, "data", &policy) != 0 ||
        !g_str_equal(type, "policy.updated"))
        return MHD_HTTP_BAD_REQUEST;
    OfferResult result = agent_offer_policy(receiver->agent, policy, revision, false);
    /* It was overtaken, or the server's database was restored. Only a poll can tell which. */
    if (result == OFFER_OUTDATED)
        wakeup_send(receiver->agent->wakeups[WORKER_POLLER]);
    return result == OFFER_INVALID ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_NO_CONTENT;
}

static unsigned respond(const Exchange *exchange, void *receiver)
{
    if (!g_str_equal(exchange->method, MHD_HTTP_METHOD_POST))
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    return is_authentic(receiver, exchange->connection, exchange->body)
               ? take_delivery(receiver, exchange->body)
               : MHD_HTTP_UNAUTHORIZED;
}

static char *find_url(const AgentSettings *settings, GSocket *socket, GError **error)
{
    if (settings->webhook_url)
        return g_strdup(settings->webhook_url);
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    if (g_inet_address_get_is_any(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(bound)))) {
        g_set_error(error, COMMAND_ERROR, 0,
                    "%s is every address of this node; say in --webhook-url which to use",
                    settings->webhook_listen);
        return NULL;
    }
    g_autofree char *address = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    return g_strconcat("http://", address, "/", NULL);
}

/* It is kept, so that a restart changes nothing on the server. */
static char *find_secret(const StateDir *state)
{
    json_auto_t *remembered = state_dir_load(state, SECRET_DOCUMENT);
    const char *known = json_string_value(json_object_get(remembered, "secret"));
    if (known && webhook_secret_is_valid(known))
        return g_strdup(known);
    char *secret = secret_new(WEBHOOK_SECRET_PREFIX, false);
    json_auto_t *document = json_pack("{ss}", "secret", secret);
    state_dir_save(state, SECRET_DOCUMENT, document);
    return secret;
}

WebhookReceiver *webhook_receiver_open(Agent *agent, GError **error)
{
    const AgentSettings *settings = agent->settings;
    g_autoptr(GSocket) socket = listener_open(settings->webhook_listen, 0, error);
    g_autofree char *url = socket ? find_url(settings, socket, error) : NULL;
    if (!url)
        return NULL;
    g_autoptr(WebhookReceiver) receiver = g_new(WebhookReceiver, 1);
    *receiver = (WebhookReceiver){.agent = agent, .secret = find_secret(agent->state)};
    g_autofree char *name = access_webhook_name(settings->node);
    receiver->webhook = json_pack("{ss ss ss ss}", "name", name, "node", settings->node, "url", url, "secret",
                                  receiver->secret);
    receiver->server = (WebhookServer){respond, receiver, MOST_CONNECTIONS, IDLE_SECONDS, NULL};
    if (webhook_server_start(&receiver->server, socket))
        return g_steal_pointer(&receiver);
    g_set_error(error, COMMAND_ERROR, 0, "cannot take webhooks on %s", settings->webhook_listen);
    return NULL;
}

void webhook_receiver_close(WebhookReceiver *receiver)
{
    webhook_server_stop(&receiver->server);
    json_decref(receiver->webhook);
    g_free(receiver->secret);
    g_free(receiver);
}

const json_t *webhook_receiver_subscription(const WebhookReceiver *receiver)
{
    return receiver->webhook;
}
