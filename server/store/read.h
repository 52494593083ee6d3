/* What the reads of stored documents have in common. */
#pragma once

#include "problems.h"
#include "query.h"

/* Of the rows of `rows`, in the order of `order`, the first ones whose `column` is about MAX_READ_BYTES long
 * in all. */
#define WITHIN_READ_BYTES(column, order, rows) \
    "(SELECT *, sum(octet_length(" column ")) OVER (ORDER BY " order ") - octet_length(" column \
    ") AS earlier" \
    " FROM (" rows ") wanted) counted WHERE earlier < " G_STRINGIFY(MAX_READ_BYTES)

/* Sets the error for a document that has these problems, and returns false. */
bool refuse_document(const Problems *problems, GError **error);
/* NULL, with an error, if the document cannot be read. `renewal` is the line of a later one, or empty. */
Object *stored_object(const char *document, const char *renewal, GError **error);
/* An `on_row` that reads a revision, an id and the database's format into a Head. */
bool read_head(const PGresult *row, void *head, GError **error);
