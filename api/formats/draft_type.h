/* Accelerator types, by whatever name a vendor has for them, and what each type allows. */
#pragma once

#include "draft.h"

/* The name of the type that `written` means. One that is unknown is made, with a warning. NULL if refused. */
const char *draft_type(Draft *draft, const char *written, Part source);
/* The same for a type that a file should name at `source`, or else ?acceleratorType=. */
const char *draft_type_at(Draft *draft, Part source);

/* The type's MIG profile that `source` names, as "1g.5gb" or "mig-1g.5gb"; NULL if absent or refused. */
const char *draft_partition_size(const Draft *draft, const char *type, Part source);
