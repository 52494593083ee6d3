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
} Review;

Review review_begin(const Fleet *fleet, Problems *problems);
void review_clear(Review *review);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)

void review_note_written(Review *review, const Object *object, const char *at);
void review_note_unchanged(Review *review, const Object *object, const char *at);
void review_note_deleted(Review *review, const Object *object);

/* Whether the request has deleted an object of this kind and name. */
bool review_was_deleted(const Review *review, const Object *object);
/* NULL for an object that is not in the request. */
const char *review_where(const Review *review, const void *object);
bool review_changed(const Review *review, const void *object);
bool review_changed_any(const Review *review, Kind kind);

/* A field that may be to blame. */
typedef struct {
    const void *object;
    const char *field; /* a JSON Pointer within the object */
} Suspect;

/* The first of the suspects, which end with {0}, that the request changed; else the first. */
Suspect review_blame(const Review *review, const Suspect *suspects);

/* An error at a field that has one already is dropped, since it follows from that one. */
void review_refuse(Review *review, const void *object, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void review_warn(Review *review, const void *object, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The checks, in the order that they run. */
void review_node_move(Review *review, const Node *earlier);
void review_objects(Review *review);
void review_references(Review *review);
void review_tree(Review *review);
void review_ledgers(Review *review, const GPtrArray *rebuilt_pools);

/* Adds an error for each reference in a record, standing at `at`, that names nothing. */
void references_check(const Fleet *fleet, const Object *object, const char *at, Problems *problems);
