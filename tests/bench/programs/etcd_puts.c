/* Puts new keys in etcd over gRPC, on many streams of one connection, and prints how many seconds that took.
 * usage: etcd_puts PORT STREAMS COUNT VALUE_BYTES */
#include <arpa/inet.h>
#include <glib.h>
#include <netinet/tcp.h>
#include <nghttp2/nghttp2.h>
#include <unistd.h>

#define HEADER(name, value) \
    { \
        (uint8_t *)(name), (uint8_t *)(value), sizeof(name) - 1, sizeof(value) - 1, 0 \
    }
#define GRPC_PREFIX_BYTES 5

typedef struct {
    char *run; /* keeps its keys apart from those of other runs */
    char *value;
    int count;
    int submitted;
    int written;
    int confirmed;
    int closed;
} Puts;

/* A length-delimited field of a protocol buffer. */
static void add_field(GByteArray *message, uint8_t number, const char *text)
{
    g_byte_array_append(message, &(uint8_t){number << 3 | 2}, 1);
    for (size_t left = strlen(text); left > 0; left >>= 7)
        g_byte_array_append(message, &(uint8_t){(left & 0x7f) | (left > 0x7f ? 0x80 : 0)}, 1);
    g_byte_array_append(message, (const uint8_t *)text, (guint)strlen(text));
}

static ssize_t write_put(G_GNUC_UNUSED nghttp2_session *session, G_GNUC_UNUSED int32_t stream,
                         uint8_t *buffer, size_t room, uint32_t *flags,
                         G_GNUC_UNUSED nghttp2_data_source *source, void *data)
{
    Puts *puts = data;
    g_autofree char *key = g_strdup_printf("/allocations/%s-%d", puts->run, puts->written++);
    g_autoptr(GByteArray) message = g_byte_array_new();
    add_field(message, 1, key);
    add_field(message, 2, puts->value);
    if (room < GRPC_PREFIX_BYTES + message->len)
        g_error("etcd's flow control leaves no room for a whole put");
    buffer[0] = 0;
    memcpy(buffer + 1, &(uint32_t){htonl(message->len)}, sizeof(uint32_t));
    memcpy(buffer + GRPC_PREFIX_BYTES, message->data, message->len);
    *flags |= NGHTTP2_DATA_FLAG_EOF;
    return GRPC_PREFIX_BYTES + message->len;
}

static void submit(nghttp2_session *session, Puts *puts)
{
    static const nghttp2_nv HEADERS[] = {
        HEADER(":method", "POST"),    HEADER(":scheme", "http"),
        HEADER(":authority", "etcd"), HEADER(":path", "/etcdserverpb.KV/Put"),
        HEADER("te", "trailers"),     HEADER("content-type", "application/grpc")};
    if (puts->submitted++ < puts->count)
        nghttp2_submit_request(session, NULL, HEADERS, G_N_ELEMENTS(HEADERS),
                               &(nghttp2_data_provider){.read_callback = write_put}, NULL);
}

static int on_header(G_GNUC_UNUSED nghttp2_session *session, G_GNUC_UNUSED const nghttp2_frame *frame,
                     const uint8_t *name, G_GNUC_UNUSED size_t name_length, const uint8_t *value,
                     G_GNUC_UNUSED size_t value_length, G_GNUC_UNUSED uint8_t flags, void *data)
{
    ((Puts *)data)->confirmed += g_str_equal(name, "grpc-status") && g_str_equal(value, "0");
    return 0;
}

static int on_close(nghttp2_session *session, G_GNUC_UNUSED int32_t stream, G_GNUC_UNUSED uint32_t code,
                    void *data)
{
    ((Puts *)data)->closed++;
    submit(session, data);
    return 0;
}

/* Sends all that is ready in one write, then reads what has come. */
static void exchange(nghttp2_session *session, int link)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    const uint8_t *frame;
    for (ssize_t size; (size = nghttp2_session_mem_send(session, &frame)) > 0;)
        g_byte_array_append(out, frame, (guint)size);
    static uint8_t in[1 << 16];
    ssize_t size =
        out->len == 0 || write(link, out->data, out->len) == out->len ? read(link, in, sizeof in) : -1;
    if (size <= 0 || nghttp2_session_mem_recv(session, in, (size_t)size) < 0)
        g_error("the connection to etcd broke");
}

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 5, 2);
    int link = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in etcd = {
        AF_INET, htons((uint16_t)g_ascii_strtoll(argv[1], NULL, 10)), {htonl(INADDR_LOOPBACK)}, {0}};
    if (connect(link, (struct sockaddr *)&etcd, sizeof etcd) != 0)
        g_error("cannot connect to etcd");
    setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));

    Puts puts = {.run = g_uuid_string_random(),
                 .value = g_strnfill(g_ascii_strtoull(argv[4], NULL, 10), 'x'),
                 .count = (int)g_ascii_strtoll(argv[3], NULL, 10)};
    nghttp2_session_callbacks *callbacks;
    nghttp2_session_callbacks_new(&callbacks);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_close);
    nghttp2_session *session;
    nghttp2_session_client_new(&session, callbacks, &puts);
    nghttp2_submit_settings(session, NGHTTP2_FLAG_NONE, NULL, 0);

    gint64 started_at = g_get_monotonic_time();
    for (gint64 i = g_ascii_strtoll(argv[2], NULL, 10); i > 0; i--)
        submit(session, &puts);
    while (puts.closed < puts.count)
        exchange(session, link);
    if (puts.confirmed != puts.count)
        g_error("etcd confirmed %d of %d puts", puts.confirmed, puts.count);
    g_print("%f\n", (double)(g_get_monotonic_time() - started_at) / G_USEC_PER_SEC);
    return 0;
}
