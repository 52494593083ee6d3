/* A libcurl multi loop that does nothing but sign and post: the ceiling for a sender of webhooks built on it.
 * usage: curl_posts SCRIPT WINDOW. A script is a run of three NUL-ended texts: a URL, a key and a body. It
 * prints the monotonic time, in microseconds, at which it had loaded them and began. */
#include <curl/curl.h>
#include <glib.h>
#include <gnutls/crypto.h>
#include <stdlib.h>

typedef struct {
    CURL *handle;
    struct curl_slist *headers;
} Slot;

typedef struct {
    CURLM *multi;
    const char *next;
    const char *end;
    int posted;
    int in_flight;
} Loop;

static const char *take_text(Loop *loop)
{
    const char *text = loop->next;
    loop->next = strchr(text, '\0') + 1;
    return text;
}

static struct curl_slist *signed_headers(int number, const char *key, const char *body)
{
    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    char line[128];
    int length = g_snprintf(line, sizeof line, "msg_%d.%" G_GINT64_FORMAT ".", number, now);
    gnutls_hmac_hd_t hmac;
    guint8 digest[32];
    gnutls_hmac_init(&hmac, GNUTLS_MAC_SHA256, key, strlen(key));
    gnutls_hmac(hmac, line, (size_t)length);
    gnutls_hmac(hmac, body, strlen(body));
    gnutls_hmac_deinit(hmac, digest);
    g_autofree char *signature = g_base64_encode(digest, sizeof digest);

    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    g_snprintf(line, sizeof line, "webhook-id: msg_%d", number);
    headers = curl_slist_append(headers, line);
    g_snprintf(line, sizeof line, "webhook-timestamp: %" G_GINT64_FORMAT, now);
    headers = curl_slist_append(headers, line);
    g_snprintf(line, sizeof line, "webhook-signature: v1,%s", signature);
    return curl_slist_append(headers, line);
}

static void post_next(Loop *loop, Slot *slot)
{
    if (loop->next == loop->end)
        return;
    const char *url = take_text(loop);
    const char *key = take_text(loop);
    const char *body = take_text(loop);
    curl_slist_free_all(slot->headers);
    slot->headers = signed_headers(loop->posted++, key, body);
    curl_easy_setopt(slot->handle, CURLOPT_URL, url);
    curl_easy_setopt(slot->handle, CURLOPT_HTTPHEADER, slot->headers);
    curl_easy_setopt(slot->handle, CURLOPT_POSTFIELDS, body);
    curl_multi_add_handle(loop->multi, slot->handle);
    loop->in_flight++;
}

/* Each handle is set up once, and used for post after post. */
static void open_slot(Slot *slot)
{
    slot->handle = curl_easy_init();
    curl_easy_setopt(slot->handle, CURLOPT_PRIVATE, slot);
    curl_easy_setopt(slot->handle, CURLOPT_PROXY, "");
    curl_easy_setopt(slot->handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(slot->handle, CURLOPT_TIMEOUT, 15L);
    curl_easy_setopt(slot->handle, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(slot->handle, CURLOPT_DNS_CACHE_TIMEOUT, 0L);
    curl_easy_setopt(slot->handle, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(slot->handle, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(slot->handle, CURLOPT_BUFFERSIZE, 2048L);
}

static void refill_finished(Loop *loop)
{
    int left = 0;
    for (CURLMsg *done; (done = curl_multi_info_read(loop->multi, &left));) {
        if (done->data.result != CURLE_OK) {
            g_printerr("a post failed: %s\n", curl_easy_strerror(done->data.result));
            exit(1);
        }
        char *slot = NULL;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &slot);
        curl_multi_remove_handle(loop->multi, done->easy_handle);
        loop->in_flight--;
        post_next(loop, (Slot *)(void *)slot);
    }
}

int main(int argc, char **argv)
{
    g_autofree char *script = NULL;
    gsize length = 0;
    g_return_val_if_fail(argc == 3, 2);
    if (!g_file_get_contents(argv[1], &script, &length, NULL))
        return 1;
    int window = (int)g_ascii_strtoll(argv[2], NULL, 10);
    g_autofree Slot *slots = g_new0(Slot, window);
    for (int i = 0; i < window; i++)
        open_slot(&slots[i]);
    Loop loop = {.multi = curl_multi_init(), .next = script, .end = script + length};

    gint64 began_at = g_get_monotonic_time();
    for (int i = 0; i < window; i++)
        post_next(&loop, &slots[i]);
    while (loop.in_flight > 0) {
        curl_multi_poll(loop.multi, NULL, 0, 1000, NULL);
        curl_multi_perform(loop.multi, &(int){0});
        refill_finished(&loop);
    }
    g_print("%" G_GINT64_FORMAT "\n", began_at);
    return 0;
}
