#include "message.h"

#include "json_out.h"
#include "status_codec.h"

static GString *begin_envelope(const char *type, Time time, int64_t revision)
{
    GString *out = g_string_new("{");
    out_text(out, "type", type);
    out_time(out, "timestamp", time);
    out_integer(out, "revision", revision);
    out_value(out, "data");
    return out;
}

static Message *message_new(char *id, int64_t revision, Time owed_since, GString *head, GBytes *tail)
{
    Message *message = g_new(Message, 1);
    *message = (Message){
        id, revision, owed_since, "", {g_string_free_to_bytes(head), tail, g_bytes_new_static("}", 1)}};
    return message;
}

Message *message_of_policy(const PolicyText *policy, int64_t revision, Time now)
{
    GString *head = g_string_append(begin_envelope("policy.updated", now, revision), policy->head->str);
    /* Not the version: a policy that returns to an earlier one must not look like a repeat. */
    g_autofree char *unique = g_uuid_string_random();
    Message *message =
        message_new(g_strconcat("msg_", unique, NULL), revision, now, head, g_bytes_ref(policy->tail));
    g_strlcpy(message->policy_version, policy->version, sizeof message->policy_version);
    return message;
}

Message *message_of_event(const Webhook *webhook, const Change *change)
{
    g_autoptr(GString) type = g_string_new(NULL);
    change_append_type(type, change);
    GString *head = begin_envelope(type->str, change->time, change->revision);
    event_encode(head, NULL, change);
    /* With the time, since a restored database gives the same revisions to other events. */
    return message_new(g_strdup_printf("evt_%s_%" G_GINT64_FORMAT "_%" G_GINT64_FORMAT, webhook->meta.uid,
                                       change->revision, change->time),
                       change->revision, change->time, head, g_bytes_new_static("", 0));
}

void message_free(void *data)
{
    Message *message = data;
    for (int i = 0; i < MESSAGE_PARTS; i++)
        g_bytes_unref(message->parts[i]);
    g_free(message->id);
    g_free(message);
}
