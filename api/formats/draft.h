/* The fleet as an import would leave it. Objects are documents, which start as the fleet has them, so that
 * whatever an import does not set stays as it was. The draft owns every document that it hands out. */
#pragma once

#include "formats.h"
#include "member.h"
#include "part.h"

typedef struct {
    const Fleet *fleet;
    const ImportOptions *options;
    Problems *problems;
    char *cluster; /* the one that is imported into */

    json_t *documents[KIND_COUNT]; /* name → document; a kind is loaded when it is first used */
    json_t *edited[KIND_COUNT];    /* name → document, of those to be applied */
    json_t *claimed[KIND_COUNT];   /* name → the pointer of the part that defines it */

    /* See draft_item.h. */
    char *item;                /* the one being read, or NULL */
    size_t item_count;         /* of those that were read */
    json_t *declined;          /* item → why */
    const json_t *passed_over; /* what an earlier draft declined, or NULL */
} Draft;

/* False if the options are at fault. Either way the draft must be cleared. */
bool draft_begin(Draft *draft, const Fleet *fleet, const ImportOptions *options, Problems *problems);
/* A new array of the edited documents, with warnings that say which are new; NULL if anything was refused. */
json_t *draft_finish(Draft *draft);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* Name → document, of a whole kind, to read. */
json_t *draft_all(Draft *draft, Kind kind);
/* NULL if there is no such object, or `name` is NULL. */
const json_t *draft_find(Draft *draft, Kind kind, const char *name);
/* The document to change, which is made if it is missing. */
json_t *draft_edit(Draft *draft, Kind kind, const char *name);

/* Notes that `source` defines this object. Refuses it if another part of the file has done so already. */
bool draft_claim(Draft *draft, Kind kind, const char *name, Part source);
/* Claims and edits the object that the vendor calls `original`; NULL if it is refused. */
json_t *draft_define(Draft *draft, Kind kind, const char *original, Part source);

/* What the file says at `source`, else the query parameter; with a warning if the two differ. */
const char *said_or_supplied(Part source, const char *said, const char *parameter, const char *supplied);

/* Keeps a vendor's id, if it is text: an id bears on nothing, so a template's reference is no fault. */
void annotate(json_t *document, const char *key, Part id);
/* Keeps the vendor's name for an object, if allot's differs. */
void annotate_original_name(json_t *document, const char *original);
