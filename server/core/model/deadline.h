/* When time alone will next change an object. schedule/timers.c says what happens then. */
#pragma once

#include "allocation.h"

/* NEVER if it will not. */
static inline Time object_deadline(const Object *object)
{
    return object->kind == KIND_ALLOCATION ? allocation_deadline((const Allocation *)object) : NEVER;
}
