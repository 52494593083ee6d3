/* What loading the fleet has in common with the other reads. */
#pragma once

#include "query.h"

/* NULL, with an error, if the document cannot be read. */
Object *stored_object(const char *document, GError **error);
/* An `on_row` that reads a revision and an id into a Head. */
bool read_head(const PGresult *row, void *head, GError **error);
