/* One object going from one value to another: the unit of the change log, and an event to those who watch. */
#pragma once

#include "object.h"

typedef struct {
    int64_t revision;
    Time time;
    char *actor;
    Object *before; /* NULL if it was created */
    Object *after;  /* NULL if it was deleted; an allocation instead ends in a final state */
} Change;

/* A GArray of Change that owns them. */
GArray *changes_new(void);

/* The object that changed, as it last was. */
const Object *change_subject(const Change *change);

/* Writes the event type: "nodePool.updated", "allocation.admitted". */
void change_append_type(GString *out, const Change *change);

/* Whether a pattern ("allocation.*", "*") matches the change's type. */
bool change_matches(const Change *change, Texts patterns);
bool event_pattern_matches_any_type(const char *pattern);
