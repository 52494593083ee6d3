/* Sends a script of requests to a loopback port, checks every answer, and prints the figures as JSON.
 * A script is a run of three NUL-ended texts: a whole request, its status, and text that its body must hold.
 */
#include <arpa/inet.h>
#include <glib.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#define LONGEST_ANSWER (256 << 10)
#define PATIENCE_MILLISECONDS 60000
#define LENGTH_HEADER "\r\nContent-Length: "

typedef struct {
    const char *request;
    size_t length;
    const char *status;
    const char *expected;
} Step;

typedef struct {
    int socket;
    const Step *step;
    gint64 sent_at;
    size_t received;
    char answer[LONGEST_ANSWER];
} Client;

typedef struct {
    GArray *steps;
    int port;
    int clients;
    double seconds; /* to go round the script for; 0 to go through it once */
    double rate;    /* 0 for as fast as it is answered */
    int events;
    GPtrArray *idle;
    GArray *latencies; /* gint64 microseconds */
    guint sent;
    gint64 started_at;
} Load;

static void fail(const char *what, const char *detail)
{
    g_printerr("%s: %s\n", what, detail);
    exit(1);
}

static GArray *read_script(const char *path)
{
    char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, NULL) || length == 0)
        fail("cannot read", path);
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (const char *at = text; at < text + length;) {
        Step step = {.request = at, .length = strlen(at)};
        step.status = step.request + step.length + 1;
        step.expected = strchr(step.status, '\0') + 1;
        at = strchr(step.expected, '\0') + 1;
        g_array_append_val(steps, step);
    }
    return steps;
}

static Client *connect_client(const Load *load)
{
    Client *client = g_new0(Client, 1);
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in server = {AF_INET, htons((uint16_t)load->port), {htonl(INADDR_LOOPBACK)}, {0}};
    if (connect(client->socket, (struct sockaddr *)&server, sizeof server) != 0)
        fail("cannot connect", g_strerror(errno));
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    epoll_ctl(load->events, EPOLL_CTL_ADD, client->socket, &(struct epoll_event){EPOLLIN, {client}});
    return client;
}

static double elapsed(const Load *load)
{
    return (double)(g_get_monotonic_time() - load->started_at) / G_USEC_PER_SEC;
}

static bool has_more(const Load *load)
{
    return load->seconds > 0 ? elapsed(load) < load->seconds : load->sent < load->steps->len;
}

static void send_what_is_due(Load *load)
{
    while (load->idle->len > 0 && has_more(load) &&
           (load->rate == 0 || load->sent <= elapsed(load) * load->rate)) {
        Client *client = g_ptr_array_steal_index_fast(load->idle, load->idle->len - 1);
        client->step = &g_array_index(load->steps, Step, load->sent++ % load->steps->len);
        client->received = 0;
        client->sent_at = g_get_monotonic_time();
        if (write(client->socket, client->step->request, client->step->length) !=
            (ssize_t)client->step->length)
            fail("cannot send", g_strerror(errno));
    }
}

/* NULL until the whole answer has come. */
static const char *read_body(Client *client)
{
    ssize_t size =
        read(client->socket, client->answer + client->received, LONGEST_ANSWER - 1 - client->received);
    if (size <= 0)
        fail("the connection ended, or the answer is too long", client->answer);
    client->received += (size_t)size;
    client->answer[client->received] = '\0';
    const char *blank = strstr(client->answer, "\r\n\r\n");
    if (!blank)
        return NULL;
    const char *header = strstr(client->answer, LENGTH_HEADER);
    const char *body = blank + strlen("\r\n\r\n");
    size_t length = header && header < blank ? strtoul(header + strlen(LENGTH_HEADER), NULL, 10) : 0;
    return body + length <= client->answer + client->received ? body : NULL;
}

static void receive(Load *load, Client *client)
{
    const char *body = read_body(client);
    if (!body)
        return;
    const Step *step = client->step;
    if (!step || strncmp(client->answer + strlen("HTTP/1.1 "), step->status, 3) != 0 ||
        !strstr(body, step->expected))
        fail(step ? step->request : "unasked", client->answer);
    gint64 latency = g_get_monotonic_time() - client->sent_at;
    g_array_append_val(load->latencies, latency);
    g_ptr_array_add(load->idle, client);
}

static void run(Load *load)
{
    load->started_at = g_get_monotonic_time();
    send_what_is_due(load);
    while (load->latencies->len < load->sent || has_more(load)) {
        struct epoll_event ready[256];
        bool paced = load->idle->len > 0 && has_more(load);
        int count = epoll_wait(load->events, ready, G_N_ELEMENTS(ready), paced ? 1 : PATIENCE_MILLISECONDS);
        if (count == 0 && !paced)
            fail("no answer", "timed out");
        send_what_is_due(load);
        for (int i = 0; i < count; i++) {
            receive(load, ready[i].data.ptr);
            send_what_is_due(load);
        }
    }
}

static int compare(const void *left, const void *right)
{
    return (*(const gint64 *)left > *(const gint64 *)right) -
           (*(const gint64 *)left < *(const gint64 *)right);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        fail("usage", "http_load PORT SCRIPT CLIENTS SECONDS RATE");
    static Load load;
    load = (Load){.steps = read_script(argv[2]),
                  .port = (int)g_ascii_strtoll(argv[1], NULL, 10),
                  .clients = (int)g_ascii_strtoll(argv[3], NULL, 10),
                  .seconds = g_ascii_strtod(argv[4], NULL),
                  .rate = g_ascii_strtod(argv[5], NULL),
                  .events = epoll_create1(0),
                  .idle = g_ptr_array_new(),
                  .latencies = g_array_new(FALSE, FALSE, sizeof(gint64))};
    for (int i = 0; i < load.clients; i++)
        g_ptr_array_add(load.idle, connect_client(&load));
    run(&load);
    double seconds = elapsed(&load);
    g_array_sort(load.latencies, compare);
    gint64 p99 = g_array_index(load.latencies, gint64, load.sent * 99UL / 100);
    g_print("{\"answers\": %u, \"seconds\": %f, \"p99\": %f}\n", load.sent, seconds,
            (double)p99 / G_USEC_PER_SEC);
    return 0;
}
