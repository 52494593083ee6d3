/* libmicrohttpd with allot's settings and nothing behind it: the ceiling for any server built on it.
 * usage: bare_server BODY_BYTES. It prints its port, answers a POST with a fixed body and a GET with a fixed
 * 304, and runs until its input ends. But a GET of /hold waits for a POST to /wake and then gets the body,
 * and /held counts those that wait. */
#include <arpa/inet.h>
#include <glib.h>
#include <microhttpd.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>

#define CONNECTION_MEMORY (8 << 10)

typedef struct {
    struct MHD_Response *answer;
    struct MHD_Response *not_modified;
    pthread_mutex_t lock;
    GPtrArray *held;
} Bare;

/* A request's state becomes `bare->held` once it has been held. */
static enum MHD_Result hold(Bare *bare, struct MHD_Connection *connection, void **state)
{
    if (*state == bare->held)
        return MHD_queue_response(connection, MHD_HTTP_OK, bare->answer);
    *state = bare->held;
    pthread_mutex_lock(&bare->lock);
    MHD_suspend_connection(connection);
    g_ptr_array_add(bare->held, connection);
    pthread_mutex_unlock(&bare->lock);
    return MHD_YES;
}

/* Returns how many were held. */
static guint count_held(Bare *bare, bool wake)
{
    pthread_mutex_lock(&bare->lock);
    guint count = bare->held->len;
    while (wake && bare->held->len > 0)
        MHD_resume_connection(g_ptr_array_steal_index_fast(bare->held, bare->held->len - 1));
    pthread_mutex_unlock(&bare->lock);
    return count;
}

static enum MHD_Result answer_number(struct MHD_Connection *connection, guint number)
{
    char *text = g_strdup_printf("%u", number);
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(strlen(text), text, g_free);
    enum MHD_Result result = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *path,
                             const char *method, G_GNUC_UNUSED const char *version,
                             G_GNUC_UNUSED const char *upload, size_t *upload_size, void **state)
{
    Bare *bare = data;
    if (!*state || *upload_size > 0) {
        *state = bare;
        *upload_size = 0;
        return MHD_YES;
    }
    if (g_str_equal(path, "/hold"))
        return hold(bare, connection, state);
    if (g_str_equal(path, "/held") || g_str_equal(path, "/wake"))
        return answer_number(connection, count_held(bare, g_str_equal(path, "/wake")));
    return g_str_equal(method, MHD_HTTP_METHOD_POST)
               ? MHD_queue_response(connection, MHD_HTTP_OK, bare->answer)
               : MHD_queue_response(connection, MHD_HTTP_NOT_MODIFIED, bare->not_modified);
}

static struct MHD_Response *fixed(size_t bytes, const char *header, const char *value)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(bytes, g_strnfill(bytes, 'x'), g_free);
    MHD_add_response_header(response, header, value);
    return response;
}

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 2, 2);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    Bare bare = {fixed(g_ascii_strtoull(argv[1], NULL, 10), MHD_HTTP_HEADER_CONTENT_TYPE, "application/json"),
                 fixed(0, MHD_HTTP_HEADER_ETAG, "\"0123456789abcdef\""), PTHREAD_MUTEX_INITIALIZER,
                 g_ptr_array_new()};
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    // clang-format off
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO, 0, NULL, NULL, serve, &bare,
        MHD_OPTION_SOCK_ADDR, &loopback,
        MHD_OPTION_THREAD_POOL_SIZE, CLAMP(g_get_num_processors(), 2, 16),
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MIN(files.rlim_max - 100, 50000),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_END);
    // clang-format on
    g_return_val_if_fail(daemon, 1);
    g_print("%u\n", MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    while (getchar() != EOF)
        continue;
    count_held(&bare, true);
    MHD_stop_daemon(daemon);
    return 0;
}
