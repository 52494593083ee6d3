/* Editing a live allocation. */
#include "kinds.h"
#include "lifecycle.h"

static void swap_status(Allocation *left, Allocation *right)
{
    AllocationStatus status = left->status;
    left->status = right->status;
    right->status = status;
}

const Allocation *allocation_amend(Transaction *transaction, const Allocation *allocation,
                                   const Allocation *wanted, Problems *problems)
{
    if (object_same_spec(&allocation->meta, &wanted->meta))
        return allocation;
    const Field *fixed = record_difference(KINDS[KIND_ALLOCATION].fields, allocation, wanted,
                                           FIELD_RECORDED | FIELD_DESCRIPTIVE);
    if (fixed) {
        g_autofree char *pointer = g_strconcat("/", fixed->name, NULL);
        problems_add(problems, pointer,
                     "%s cannot change while an allocation lives; release it and ask again", fixed->name);
        return NULL;
    }
    Allocation *next = object_copy(wanted);
    g_autoptr(Allocation) present = object_copy(allocation);
    swap_status(next, present);
    return transaction_put(transaction, next);
}
