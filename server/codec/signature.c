#include "signature.h"

#include <sys/random.h>

#define SECRET_BYTES 33 /* a multiple of three needs no padding */
#define LEAST_KEY_BYTES 24
#define MOST_KEY_BYTES 64

char *secret_new(const char *prefix, bool url_safe)
{
    guchar random[SECRET_BYTES];
    if (getentropy(random, sizeof random) != 0)
        g_error("the system has no random numbers to give");
    g_autofree char *text = g_base64_encode(random, sizeof random);
    if (url_safe)
        g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_');
    return g_strconcat(prefix, text, NULL);
}

bool secret_equal(const char *offered, const char *secret)
{
    size_t length = strlen(secret);
    size_t offered_length = strlen(offered);
    volatile size_t difference = length ^ offered_length;
    for (size_t i = 0; i < offered_length; i++)
        difference |= (unsigned char)(offered[i] ^ secret[i < length ? i : 0]);
    return difference == 0;
}

char *token_secret_hash(const char *secret)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, secret, -1);
}

bool token_secret_is_valid(const char *secret)
{
    size_t length = 0;
    while (g_ascii_isgraph(secret[length]))
        length++;
    return !secret[length] && length >= SHORTEST_TOKEN_SECRET && length <= LONGEST_TOKEN_SECRET;
}

static guchar *decode_key(const char *secret, gsize *length)
{
    return g_base64_decode(secret + strlen(WEBHOOK_SECRET_PREFIX), length);
}

bool webhook_secret_is_valid(const char *secret)
{
    if (!g_str_has_prefix(secret, WEBHOOK_SECRET_PREFIX))
        return false;
    /* The decoder skips what is not base64, so encode again to see whether it did. */
    gsize length = 0;
    g_autofree guchar *key = decode_key(secret, &length);
    g_autofree char *again = g_base64_encode(key, length);
    return length >= LEAST_KEY_BYTES && length <= MOST_KEY_BYTES &&
           g_str_equal(again, secret + strlen(WEBHOOK_SECRET_PREFIX));
}

char *webhook_sign(const char *secret, const char *id, const char *timestamp, GBytes *const *parts,
                   size_t count)
{
    gsize length = 0;
    g_autofree guchar *key = decode_key(secret, &length);
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, key, length);
    g_autofree char *heading = g_strdup_printf("%s.%s.", id, timestamp);
    g_hmac_update(hmac, (const guchar *)heading, -1);
    for (size_t i = 0; i < count; i++)
        g_hmac_update(hmac, g_bytes_get_data(parts[i], NULL), (gssize)g_bytes_get_size(parts[i]));

    guint8 digest[32];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    g_autofree char *text = g_base64_encode(digest, sizeof digest);
    return g_strconcat("v1,", text, NULL);
}
