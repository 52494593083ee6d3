#include "attempt.h"

#include "clock.h"
#include "signature.h"

#define TIMEOUT_SECONDS 15L

struct Attempt {
    CURLM *multi;
    CURL *handle;
    struct curl_slist *headers;
    const Message *message;
    char *joined; /* its parts, if it is small */
    size_t part;
    size_t sent; /* of that part */
    const Guard *guard;
    bool refused;
    char error[CURL_ERROR_SIZE];
};

/* A large body is read from its parts, so that a pool's policy is not copied for each node. */
static size_t read_body(char *buffer, size_t size, size_t count, void *data)
{
    Attempt *attempt = data;
    size_t filled = 0;
    while (attempt->part < MESSAGE_PARTS && filled < size * count) {
        gsize length = 0;
        const char *bytes = g_bytes_get_data(attempt->message->parts[attempt->part], &length);
        size_t taken = MIN(length - attempt->sent, size * count - filled);
        if (taken > 0)
            memcpy(buffer + filled, bytes + attempt->sent, taken);
        filled += taken;
        attempt->sent += taken;
        if (attempt->sent == length) {
            attempt->part++;
            attempt->sent = 0;
        }
    }
    return filled;
}

static void set_body(Attempt *attempt)
{
    size_t length = 0;
    for (int i = 0; i < MESSAGE_PARTS; i++)
        length += g_bytes_get_size(attempt->message->parts[i]);
    curl_easy_setopt(attempt->handle, CURLOPT_POST, 1L);
    curl_easy_setopt(attempt->handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)length);
    curl_easy_setopt(attempt->handle, CURLOPT_READFUNCTION, read_body);
    curl_easy_setopt(attempt->handle, CURLOPT_READDATA, attempt);
    if (length > SMALL_DOCUMENT_BYTES)
        return;
    attempt->joined = g_malloc(length);
    read_body(attempt->joined, 1, length, attempt);
    curl_easy_setopt(attempt->handle, CURLOPT_POSTFIELDS, attempt->joined);
}

static size_t discard(G_GNUC_UNUSED char *buffer, size_t size, size_t count, G_GNUC_UNUSED void *data)
{
    return size * count;
}

static curl_socket_t open_socket(void *data, G_GNUC_UNUSED curlsocktype purpose, struct curl_sockaddr *target)
{
    Attempt *attempt = data;
    attempt->refused = !guard_allows_socket(attempt->guard, &target->addr, target->addrlen);
    return attempt->refused ? CURL_SOCKET_BAD
                            : socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
}

static void add_header(Attempt *attempt, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat(name, ": ", value, NULL);
    attempt->headers = curl_slist_append(attempt->headers, line);
}

static char *sign(const Webhook *webhook, const Message *message, const char *timestamp)
{
    g_autofree char *present =
        webhook_sign(webhook->secret, message->id, timestamp, message->parts, MESSAGE_PARTS);
    g_autofree char *previous =
        webhook->previous_secret_expires_at > clock_now()
            ? webhook_sign(webhook->previous_secret, message->id, timestamp, message->parts, MESSAGE_PARTS)
            : NULL;
    return g_strjoin(" ", present, previous, NULL);
}

Attempt *attempt_start(CURLM *multi, const Webhook *webhook, const Message *message, const Guard *guard,
                       const char *ca_file, void *owner)
{
    Attempt *attempt = g_new(Attempt, 1);
    *attempt = (Attempt){.multi = multi, .handle = curl_easy_init(), .message = message, .guard = guard};

    g_autofree char *timestamp = g_strdup_printf("%" G_GINT64_FORMAT, g_get_real_time() / G_USEC_PER_SEC);
    g_autofree char *signature = sign(webhook, message, timestamp);
    add_header(attempt, "Content-Type", "application/json");
    add_header(attempt, "webhook-id", message->id);
    add_header(attempt, "webhook-timestamp", timestamp);
    add_header(attempt, "webhook-signature", signature);
    attempt->headers = curl_slist_append(attempt->headers, "Expect:");
    set_body(attempt);

    CURL *handle = attempt->handle;
    curl_easy_setopt(handle, CURLOPT_URL, webhook->url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, attempt->headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "allot/" ALLOT_VERSION);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, TIMEOUT_SECONDS);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, attempt->error);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, owner);
    if (ca_file)
        curl_easy_setopt(handle, CURLOPT_CAINFO, ca_file);
    /* A proxy from the environment would hide the real target from the guard. */
    curl_easy_setopt(handle, CURLOPT_PROXY, "");
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, attempt);
    /* With thousands of receivers, libcurl's caches of names and connections cost more than they save. */
    curl_easy_setopt(handle, CURLOPT_DNS_CACHE_TIMEOUT, 0L);
    curl_easy_setopt(handle, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(handle, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(handle, CURLOPT_UPLOAD_BUFFERSIZE, 16384L);
    curl_easy_setopt(handle, CURLOPT_BUFFERSIZE, 2048L);
    curl_multi_add_handle(multi, handle);
    return attempt;
}

AttemptResult attempt_result(const Attempt *attempt, CURLcode code)
{
    AttemptResult result = {0};
    curl_off_t retry_after = 0;
    curl_easy_getinfo(attempt->handle, CURLINFO_RESPONSE_CODE, &result.status);
    curl_easy_getinfo(attempt->handle, CURLINFO_RETRY_AFTER, &retry_after);
    result.retry_after_seconds = retry_after;
    if (code != CURLE_OK && attempt->refused)
        result.error =
            g_strdup("refused to connect to a loopback, link-local or metadata address; see --webhook-allow");
    else if (code != CURLE_OK)
        result.error = g_utf8_make_valid(*attempt->error ? attempt->error : curl_easy_strerror(code), -1);
    else if (result.status / 100 != 2)
        result.error = g_strdup_printf("the receiver answered %ld%s", result.status,
                                       result.status / 100 == 3 ? ", and redirects are not followed" : "");
    return result;
}

void attempt_free(Attempt *attempt)
{
    curl_multi_remove_handle(attempt->multi, attempt->handle);
    curl_easy_cleanup(attempt->handle);
    curl_slist_free_all(attempt->headers);
    g_free(attempt->joined);
    g_free(attempt);
}
