/* The read-only `status` of objects, worked out from the fleet as it is now. */
#pragma once

#include "access.h"
#include "queue_position.h"

/* Writes the members of an object's status. The object is the fleet's own, or an allocation that has ended.
 */
void status_encode_members(GString *out, const Object *object, const Fleet *fleet, const Principal *reader,
                           Time now, QueuePositions *positions);

/* Writes an event: a change with its objects in their public form, and only the status that they record. */
void event_encode(GString *out, const char *key, const Change *change);
