#include "http.h"

#include "bounds.h"
#include "listener.h"
#include "routes.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/resource.h>

/* A connection's whole buffer stays resident, and there may be tens of thousands. It also caps the headers.
 */
#define CONNECTION_MEMORY (8 << 10)
#define MOST_THREADS 16
#define RESERVED_DESCRIPTORS 64
#define DRAIN_MICROSECONDS (2L * G_USEC_PER_SEC)

struct Http {
    Services services;
    Holds *holds;
    struct MHD_Daemon *daemon;
    char *url;
    atomic_int requests; /* under way */
    atomic_uint connections;
    unsigned most_connections;
};

static Response *refuse_size(void)
{
    return response_error(MHD_HTTP_CONTENT_TOO_LARGE, "the body is larger than the limit of %ld MiB",
                          MAX_BODY_BYTES >> 20);
}

static enum MHD_Result begin(Http *http, struct MHD_Connection *connection, const char *method,
                             const char *path, void **state)
{
    Request *request = g_new(Request, 1);
    *request = (Request){.services = &http->services,
                         .holds = http->holds,
                         .connection = connection,
                         .arrived_at = g_get_monotonic_time()};
    *state = request;
    http->requests++;
    request->response = routes_admit(request, method, path);

    /* Answering now closes the connection, so only a body that is too large to read is refused at once. */
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && g_ascii_strtoull(length, NULL, 10) > MAX_BODY_BYTES)
        return response_send(request->response ? g_steal_pointer(&request->response) : refuse_size(),
                             connection);
    return MHD_YES;
}

static enum MHD_Result receive(Request *request, const char *data, size_t size)
{
    request->received += size;
    if (!request->response && request->received > MAX_BODY_BYTES)
        request->response = refuse_size();
    if (request->response)
        return request->received <= 4 * MAX_BODY_BYTES ? MHD_YES : MHD_NO;
    if (!request->body)
        request->body = g_string_sized_new(size);
    g_string_append_len(request->body, data, (gssize)size);
    return MHD_YES;
}

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *path,
                             const char *method, G_GNUC_UNUSED const char *version, const char *upload,
                             size_t *upload_size, void **state)
{
    Request *request = *state;
    if (!request)
        return begin(data, connection, method, path, state);
    if (*upload_size > 0) {
        size_t size = *upload_size;
        *upload_size = 0;
        return receive(request, upload, size);
    }
    Response *response = request->response ? g_steal_pointer(&request->response) : request->handler(request);
    return response ? response_send(response, connection) : MHD_YES;
}

static void complete(void *data, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                     G_GNUC_UNUSED enum MHD_RequestTerminationCode code)
{
    Http *http = data;
    if (!*state)
        return;
    request_free(g_steal_pointer(state));
    http->requests--;
}

static void count_connection(void *data, G_GNUC_UNUSED struct MHD_Connection *connection,
                             G_GNUC_UNUSED void **state, enum MHD_ConnectionNotificationCode code)
{
    Http *http = data;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED)
        http->connections--;
    else if (++http->connections == http->most_connections / 10 * 9)
        g_message("%u of at most %u connections are open, and past that new ones wait; raise the limit on "
                  "open files",
                  http->most_connections / 10 * 9, http->most_connections);
}

/* A NUL would cut a name short, and make it another object's. */
static size_t unescape(G_GNUC_UNUSED void *data, G_GNUC_UNUSED struct MHD_Connection *connection, char *text)
{
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

/* Returns the descriptor, or −1. */
static int listen_on(Http *http, const char *address, GError **error)
{
    g_autoptr(GSocket) socket = listener_open(address, 8080, error);
    if (!socket)
        return -1;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    g_autofree char *text = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    http->url = g_strconcat("http://", text, NULL);
    return fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0);
}

static unsigned connection_limit(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    /* A quarter is left for webhooks and the database. */
    return (unsigned)CLAMP(files.rlim_max / 4 * 3, RESERVED_DESCRIPTORS, MAX_CONNECTIONS);
}

Http *http_start(const char *address, Services services, GError **error)
{
    g_autoptr(Http) http = g_new0(Http, 1);
    http->services = services;
    http->most_connections = connection_limit();
    http->holds = holds_start(control_view(services.control));
    int socket = listen_on(http, address, error);
    if (socket < 0)
        return NULL;
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO, 0, NULL, NULL, serve, http,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_THREAD_POOL_SIZE, CLAMP(g_get_num_processors(), 2, MOST_THREADS),
        MHD_OPTION_CONNECTION_LIMIT, http->most_connections,
        MHD_OPTION_NOTIFY_CONNECTION, count_connection, http,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, complete, http,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (!http->daemon)
        g_set_error(error, HTTP_ERROR, 0, "the HTTP server could not start on %s", address);
    return http->daemon ? g_steal_pointer(&http) : NULL;
}

void http_stop(Http *http)
{
    /* Stopping the daemon while anything is suspended would abort the process. */
    holds_close(http->holds);
    for (gint64 end = g_get_monotonic_time() + DRAIN_MICROSECONDS;
         http->requests > 0 && g_get_monotonic_time() < end;)
        g_usleep(G_USEC_PER_SEC / 100);
    g_clear_pointer(&http->daemon, MHD_stop_daemon);
    holds_free(http->holds);
    g_free(http->url);
    g_free(http);
}

const char *http_url(const Http *http)
{
    return http->url;
}
