/* One thread's connections to allot and to Kubernetes, and what last went wrong on them. */
#pragma once

#include "json_path.h"
#include "kubeconfig.h"

/* As what Kubernetes records allot's writes. */
#define FIELD_MANAGER "allot"

typedef struct {
    Client *allot;
    Client *kubernetes;
    int interrupt;
    char *failure;   /* of the last call that failed */
    bool allot_away; /* one to allot got no answer that can be acted on */
} Links;

Links links_open(const ClientOptions *allot, Kubeconfig *kubernetes, int interrupt);
void links_close(Links *links);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Links, links_close)

/* A stale answer is an error too. */
Reply links_call_allot(Links *links, Call call);
Reply links_call_kubernetes(Links *links, Call call);

/* Every page of one of allot's lists, as a new object by name; NULL on failure. Sets the first page's
 * revision. */
json_t *links_list_allot(Links *links, const char *path, int64_t *revision);
/* Gives `take` each item of every page. Returns a copy of the list's resourceVersion, or NULL on failure. */
char *links_list_kubernetes(Links *links, const char *path, void (*take)(const json_t *item, void *data),
                            void *data);
/* Creates the object, or makes its fields so. */
bool links_apply_kubernetes(Links *links, const char *path, const json_t *object);
