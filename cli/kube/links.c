#include "links.h"

#include "bounds.h"
#include "object.h"

#define CALL_TIMEOUT_SECONDS 30
#define KUBERNETES_PAGE "500"

Links links_open(const ClientOptions *allot, Kubeconfig *kubernetes, int interrupt)
{
    return (Links){.allot = client_new(allot, NULL),
                   .kubernetes = kubeconfig_client(kubernetes),
                   .interrupt = interrupt};
}

void links_close(Links *links)
{
    client_free(links->allot);
    client_free(links->kubernetes);
    g_free(links->failure);
}

static Reply call_on(Links *links, Client *client, Call call)
{
    call.interrupt = call.interrupt ? call.interrupt : links->interrupt;
    call.timeout_seconds = call.timeout_seconds ? call.timeout_seconds : CALL_TIMEOUT_SECONDS;
    Reply reply = client_call(client, &call);
    if (reply.stale && !reply.error)
        reply.error = g_strdup("allot has lost its database");
    if (reply.error)
        text_set(&links->failure, reply.error);
    return reply;
}

Reply links_call_allot(Links *links, Call call)
{
    Reply reply = call_on(links, links->allot, call);
    if (reply.stale)
        reply.status = 0;
    links->allot_away |= reply.status == 0 || reply.status == 401 || reply.status >= 500;
    return reply;
}

Reply links_call_kubernetes(Links *links, Call call)
{
    return call_on(links, links->kubernetes, call);
}

json_t *links_list_allot(Links *links, const char *path, int64_t *revision)
{
    json_auto_t *all = json_object();
    g_autofree char *cursor = NULL;
    do {
        g_autoptr(GString) paged = g_string_new(path);
        query_add(paged, "limit", G_STRINGIFY(MAX_PAGE_SIZE));
        query_add(paged, "cursor", cursor);
        g_auto(Reply) page = links_call_allot(links, (Call){.path = paged->str});
        if (page.error)
            return NULL;
        if (revision && !cursor)
            *revision = page.revision;
        FOR_EACH_ELEMENT (item, value_at(page.body, "items"))
            json_object_set(all, text_at(item, "name"), item);
        text_set(&cursor, text_named(page.body, "nextCursor"));
    } while (cursor);
    return json_incref(all);
}

char *links_list_kubernetes(Links *links, const char *path, void (*take)(const json_t *item, void *data),
                            void *data)
{
    for (g_autofree char *next = NULL;;) {
        g_autoptr(GString) paged = g_string_new(path);
        query_add(paged, "limit", KUBERNETES_PAGE);
        query_add(paged, "continue", next);
        g_auto(Reply) page = links_call_kubernetes(links, (Call){.path = paged->str});
        if (page.error || !*text_at(page.body, "metadata.resourceVersion"))
            return NULL;
        FOR_EACH_ELEMENT (item, value_at(page.body, "items"))
            take(item, data);
        if (!*text_at(page.body, "metadata.continue"))
            return g_strdup(text_at(page.body, "metadata.resourceVersion"));
        text_set(&next, text_at(page.body, "metadata.continue"));
    }
}

bool links_apply_kubernetes(Links *links, const char *path, const json_t *object)
{
    g_autofree char *whole = g_strconcat(path, "?force=true&fieldManager=" FIELD_MANAGER, NULL);
    g_auto(Reply) reply =
        links_call_kubernetes(links, (Call){.method = "PATCH",
                                            .path = whole,
                                            .body = object,
                                            .content_type = "application/apply-patch+yaml"});
    return !reply.error;
}
