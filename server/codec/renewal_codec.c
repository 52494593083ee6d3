#include "renewal_codec.h"

#include "json_out.h"
#include "kinds.h"

static LeaseState lease_state_of(const Object *allocation)
{
    return (LeaseState){allocation->revision, allocation->updated_at,
                        ((const Allocation *)allocation)->status.lease_expires_at};
}

static void set_lease_state(Allocation *allocation, LeaseState lease)
{
    allocation->meta.revision = lease.revision;
    allocation->meta.updated_at = lease.updated_at;
    allocation->status.lease_expires_at = lease.lease_expires_at;
}

bool change_is_renewal(const Change *change)
{
    if (!change->before || change->before->kind != KIND_ALLOCATION ||
        lease_state_of(change->before).lease_expires_at == lease_state_of(change->after).lease_expires_at)
        return false;
    g_autoptr(Object) renewed = lease_state_apply(lease_state_of(change->after), change->before);
    return !record_difference(KINDS[KIND_ALLOCATION].fields, renewed, change->after, 0);
}

static void encode_lease_state(GString *out, const char *key, LeaseState lease)
{
    out_object(out, key);
    out_integer(out, "revision", lease.revision);
    out_integer(out, "updatedAt", lease.updated_at);
    out_integer(out, "leaseExpiresAt", lease.lease_expires_at);
    out_end_object(out);
}

void renewal_encode(GString *out, const Change *change)
{
    out_object(out, "renewal");
    out_text(out, "name", change->after->name);
    encode_lease_state(out, "before", lease_state_of(change->before));
    encode_lease_state(out, "after", lease_state_of(change->after));
    out_end_object(out);
}

static bool decode_lease_state(json_t *member, LeaseState *lease)
{
    json_int_t read[3] = {0};
    int fault = json_unpack(member, "{sI sI sI !}", "revision", &read[0], "updatedAt", &read[1],
                            "leaseExpiresAt", &read[2]);
    *lease = (LeaseState){read[0], read[1], read[2]};
    return !fault;
}

bool renewal_decode(json_t *member, Renewal *renewal)
{
    const char *name = NULL;
    json_t *before = NULL;
    json_t *after = NULL;
    if (json_unpack(member, "{ss so so !}", "name", &name, "before", &before, "after", &after) != 0 ||
        !decode_lease_state(before, &renewal->before) || !decode_lease_state(after, &renewal->after))
        return false;
    renewal->name = g_strdup(name);
    return true;
}

Object *lease_state_apply(LeaseState lease, const Object *allocation)
{
    if (allocation->revision == lease.revision)
        return object_ref(allocation);
    Allocation *copy = object_copy(allocation);
    set_lease_state(copy, lease);
    return &copy->meta;
}
