/* Policies as agents get them. The settings and the large list of teams are the same for a whole pool, so
 * they are rendered once for each change and shared. */
#pragma once

#include "policy.h"

#define POLICY_VERSION_LENGTH 32
/* Up to this size, copying a document's parts together costs less than sending each in a packet of its own.
 */
#define SMALL_DOCUMENT_BYTES (12 << 10)

/* The document is `head` followed by `tail`. */
typedef struct {
    char version[POLICY_VERSION_LENGTH + 1];
    GString *head;
    GBytes *tail;
} PolicyText;

typedef struct PolicyCache PolicyCache;
PolicyCache *policy_cache_new(void);
void policy_cache_free(PolicyCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PolicyCache, policy_cache_free)

/* Any thread that may read the policy's fleet may call this. */
PolicyText policy_render(PolicyCache *cache, const Policy *policy, bool with_teams);
/* Its version alone, which costs little after the first time. It lasts until the fleet changes. */
const char *policy_version(PolicyCache *cache, const Policy *policy, bool with_teams);
void policy_text_clear(PolicyText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PolicyText, policy_text_clear)

/* Writes the members strategy, guaranteed and, unless it may borrow without one, limit. */
void account_encode_quota(GString *out, const Pool *pool, const Account *team);
