/* PostgreSQL, which holds the truth. A Store is one connection, used by one thread at a time and made again
 * whenever it is found broken. */
#pragma once

#include "fleet.h"

typedef struct Store Store;

#define STORE_ERROR g_quark_from_static_string("allot-store")
typedef enum {
    STORE_UNAVAILABLE, /* for a commit, this leaves its outcome unknown */
    STORE_CONFLICT,    /* the log has moved on */
    STORE_DIVERGED,    /* the log no longer has the commit that was last seen */
    STORE_REFUSED,
} StoreError;

/* The last commit that a server has seen. */
typedef struct {
    int64_t revision;
    char id[sizeof "00000000-0000-0000-0000-000000000000"];
} Head;

Store *store_new(const char *url);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* Brings the schema up to date under a lock. Refuses one that is newer than this program. */
bool store_migrate(Store *store, GError **error);

/* The whole fleet as of one commit. */
Fleet *store_load(Store *store, Head *head, GError **error);

/* Commits changes that were decided against `head`, and moves it on. */
bool store_commit(Store *store, Head *head, const GArray *changes, GError **error);

/* Appends what was committed after `head` to `changes`, and moves it on. */
bool store_follow(Store *store, Head *head, GArray *changes, GError **error);

/* Asks to be told of commits. The socket is -1 while there is no connection. */
bool store_listen(Store *store, GError **error);
int store_socket(const Store *store);
/* Whether a commit after `head` has been announced, or the connection has broken. Does not block. */
bool store_has_news(Store *store, const Head *head);

/* Appends up to `limit` changes that came after the revision `after`. */
bool store_read_changes(Store *store, int64_t after, guint limit, GArray *changes, GError **error);

/* Appends the allocations that last had a name, and ended, by name: `name` alone, or `limit` of those that
 * sort after `after`. */
bool store_read_ended(Store *store, const char *name, const char *after, guint limit, GPtrArray *allocations,
                      GError **error);

typedef struct {
    char *name;
    char *uid;
    int64_t delivered_revision;
    int64_t disabled_revision;
} WebhookProgress;

/* A GArray of WebhookProgress that owns its strings. */
GArray *webhook_progress_list_new(void);
bool store_read_progress(Store *store, GArray *progress, GError **error);
bool store_save_progress(Store *store, const GArray *progress, GError **error);
