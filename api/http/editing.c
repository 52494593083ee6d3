#include "editing.h"

#include "signature.h"

static void check_webhook(const Guard *guard, const Edit *edit, Problems *problems)
{
    const Webhook *webhook = (const Webhook *)edit->object;
    g_autofree char *url_at = g_strconcat(edit->at, "/url", NULL);
    g_autofree char *secret_at = g_strconcat(edit->at, "/secret", NULL);
    g_autofree char *fault = webhook->url ? guard_url_fault(guard, webhook->url) : NULL;
    if (fault)
        problems_add(problems, url_at, "%s", fault);
    if (webhook->secret && !webhook_secret_is_valid(webhook->secret))
        problems_add(problems, secret_at,
                     "secret must be " WEBHOOK_SECRET_PREFIX
                     " and the base64 of 24 to 64 bytes; leave it out to have one made");
}

bool editing_make(const Guard *guard, Transaction *transaction, const GArray *edits, Problems *problems)
{
    g_autoptr(GArray) completed = edits_new();
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        g_autoptr(Object) object = object_ref(edit->object);
        if (object->kind == KIND_WEBHOOK && !edit->deletes) {
            check_webhook(guard, edit, problems);
            if (!((Webhook *)object)->secret && !fleet_get(transaction->fleet, KIND_WEBHOOK, object->name)) {
                object_unref(object);
                object = object_copy(edit->object);
                ((Webhook *)object)->secret = secret_new(WEBHOOK_SECRET_PREFIX, false);
            }
        }
        edits_add(completed, object, edit->deletes, edit->at);
    }
    return configure(transaction, completed, problems);
}

const char *editing_shown_secret(const Change *change)
{
    return !change->before && change->after->kind == KIND_WEBHOOK ? ((const Webhook *)change->after)->secret
                                                                  : NULL;
}
