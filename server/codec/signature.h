/* Digests, secrets, and signatures as Standard Webhooks defines them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* SHA-256. */
typedef struct {
    guint8 bytes[32];
} Digest;

Digest digest_of(const char *text, size_t length);
/* Writes its first `digits` hexadecimal digits and a NUL. */
void digest_to_hex(Digest digest, char *hex, size_t digits);

/* `prefix` followed by random bytes in base64; with `url_safe`, in the alphabet that needs no quoting. */
char *secret_new(const char *prefix, bool url_safe);
/* Takes a time that depends only on the length of `offered`. */
bool secret_equal(const char *offered, const char *secret);

#define TOKEN_SECRET_PREFIX "allot_"
#define SHORTEST_TOKEN_SECRET 32
#define LONGEST_TOKEN_SECRET 256
/* A secret is long and random, so a plain hash keeps it as well as a slow one would. */
char *token_secret_hash(const char *secret);
bool token_secret_is_valid(const char *secret);

#define WEBHOOK_SECRET_PREFIX "whsec_"
bool webhook_secret_is_valid(const char *secret);

/* "v1," and the signature of a body that is given in `count` parts. */
char *webhook_sign(const char *secret, const char *id, const char *timestamp, GBytes *const *parts,
                   size_t count);
