/* The items of a file that stand on their own, such as the configs of a ConfigMap or the pools of a cluster.
 *
 * One that is right for its vendor, but that allot cannot say, must not keep the others out. It is declined,
 * which refuses the draft; the import then starts a new draft, in which that item is passed over. So no item
 * has to know that it will succeed before it edits anything. */
#pragma once

#include "draft.h"

/* Begins the item that messages call `noun` `name`. False, with a warning, if it is to be passed over. */
bool draft_item_begin(Draft *draft, Part source, const char *noun, const char *name);
/* What is declined from here on refuses the file. The next item's beginning ends this one too. */
void draft_item_end(Draft *draft);

/* As part_refuse_value, for a value that is no fault of the file's. */
void draft_item_decline(const Draft *draft, Part part, const char *format, ...) G_GNUC_PRINTF(3, 4);
