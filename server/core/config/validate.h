/* Checks a fleet after a write. A rule between objects is checked from whichever side changed, and the fault
 * is laid at the field of the request that caused it. */
#pragma once

#include "fleet.h"
#include "problems.h"

typedef struct {
    const Fleet *fleet;
    Problems *problems;
    GPtrArray *written; /* in the request's order, those that changed nothing too */
    GPtrArray *deleted;
    GHashTable *deleted_by_name; /* the same, as a set */
    GHashTable *places;          /* Object → its pointer in the request */
    GHashTable *changed;         /* a set of Object */
    unsigned changed_kinds;
} Validation;

Validation validation_begin(const Fleet *fleet, Problems *problems);
void validation_clear(Validation *validation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Validation, validation_clear)

void validation_note_written(Validation *validation, const Object *object, const char *at);
void validation_note_unchanged(Validation *validation, const Object *object, const char *at);
void validation_note_deleted(Validation *validation, const Object *object);

/* Whether the request has deleted an object of this kind and name. */
bool validation_was_deleted(const Validation *validation, const Object *object);
/* NULL for an object that is not in the request. */
const char *validation_where(const Validation *validation, const void *object);
bool validation_changed(const Validation *validation, const void *object);
bool validation_changed_any(const Validation *validation, Kind kind);

/* A field that may be to blame. */
typedef struct {
    const void *object;
    const char *field; /* a JSON Pointer within the object */
} Suspect;

/* The first of the suspects, which end with {0}, that the request changed; else the first. */
Suspect validation_blame(const Validation *validation, const Suspect *suspects);

/* An error at a field that has one already is dropped, since it follows from that one. */
void validation_refuse(Validation *validation, const void *object, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void validation_warn(Validation *validation, const void *object, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The checks, in the order that they run. */
void validate_node_move(Validation *validation, const Node *earlier);
void validate_objects(Validation *validation);
void validate_references(Validation *validation);
void validate_tree(Validation *validation);
void validate_ledgers(Validation *validation, const GPtrArray *rebuilt_pools);
