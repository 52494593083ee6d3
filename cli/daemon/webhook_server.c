#include "webhook_server.h"

#include "bounds.h"
#include "certificate.h"

#include <fcntl.h>

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *path,
                             const char *method, G_GNUC_UNUSED const char *version, const char *upload,
                             size_t *upload_size, void **state)
{
    const WebhookServer *server = data;
    GString *body = *state;
    if (!body) {
        *state = g_string_new(NULL);
        return MHD_YES;
    }
    if (*upload_size > 0) {
        g_string_append_len(body, upload, (gssize)*upload_size);
        *upload_size = 0;
        return body->len <= MAX_BODY_BYTES ? MHD_YES : MHD_NO;
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    unsigned status = server->respond(&(Exchange){connection, method, path, body, answer}, server->data);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(answer->len, answer->str, MHD_RESPMEM_MUST_COPY);
    if (answer->len > 0)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static void complete(G_GNUC_UNUSED void *data, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                     G_GNUC_UNUSED enum MHD_RequestTerminationCode code)
{
    if (*state)
        g_string_free(g_steal_pointer(state), TRUE);
}

gboolean webhook_server_start(WebhookServer *server, GSocket *socket)
{
    const struct MHD_OptionItem *tls = certificate_daemon_options();
    // clang-format off
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
            (tls->option == MHD_OPTION_END ? 0 : MHD_USE_TLS), 0, NULL, NULL, serve, server,
        MHD_OPTION_LISTEN_SOCKET, fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0),
        MHD_OPTION_ARRAY, tls,
        MHD_OPTION_CONNECTION_LIMIT, server->most_connections,
        MHD_OPTION_CONNECTION_TIMEOUT, server->idle_seconds,
        MHD_OPTION_NOTIFY_COMPLETED, complete, NULL,
        MHD_OPTION_END);
    // clang-format on
    return server->daemon != NULL;
}

void webhook_server_stop(WebhookServer *server)
{
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
}
