/* Writing configuration: any number of objects at once, checked as a whole, all or nothing. */
#pragma once

#include "problems.h"
#include "transaction.h"

typedef struct {
    const Object *object;
    bool deletes; /* the object of this kind and name */
    char *at;     /* where it stands in the request, as a JSON Pointer */
} Edit;

/* A GArray of Edit. Adding takes a reference to the object and a copy of `at`. */
GArray *edits_new(void);
void edits_add(GArray *edits, const Object *object, bool deletes, const char *at);

/* Makes the edits, unless they would break a rule or `problems` has errors already (those of decoding, to
 * which it adds what else it finds). An edit that changes nothing is passed over. */
bool configure(Transaction *transaction, const GArray *edits, Problems *problems);
