/* `get --watch`: the changes to what a listing shows, as they happen. */
#pragma once

#include "listing.h"

/* Prints `list`, which the listing fetched, and each change since. Returns an exit status if it cannot go on.
 */
int watch(Listing *listing, const json_t *list);
