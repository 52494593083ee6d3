/* The last changes, in memory, so that those who follow events closely need not ask the database. */
#pragma once

#include "change.h"

#define MOST_RECENT_CHANGES 2048

/* Starts zeroed. */
typedef struct {
    Change ring[MOST_RECENT_CHANGES]; /* by revision */
    int64_t first;
    int64_t end;
    size_t bytes;
} RecentChanges;

/* Its revision must follow the last one's. */
void recent_changes_add(RecentChanges *recent, const Change *change);
void recent_changes_clear(RecentChanges *recent);

/* Like store_read_changes. False if the change after that revision is not here. */
bool recent_changes_read(const RecentChanges *recent, int64_t after, guint limit, GArray *changes);
