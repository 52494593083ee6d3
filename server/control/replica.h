/* The writer's fleet, kept equal to the database: by committing to it, and by following what other servers
 * commit. Only the writer's thread uses it, except where said. */
#pragma once

#include "lock.h"
#include "store.h"
#include "transaction.h"
#include "view.h"

#include <stdatomic.h>

DECLARE_LOCK(error_lock);
typedef struct {
    Store *store;
    Fleet *fleet;
    Head head;
    View *view;           /* where readers see what is committed */
    gint64 checked_at;    /* when the database was last tried, in monotonic microseconds */
    Time reachable_since; /* clients could write without a break from then on */

    atomic_bool current;  /* for any thread: whether the database could be reached when it was last tried */
    atomic_bool outdated; /* likewise: it is not current because the database has a newer format */
    pthread_mutex_t error_lock;
    char *last_error GUARDED_BY(error_lock);
} Replica;

/* Migrates the database, starts the clock and loads the fleet. */
Replica *replica_open(const char *database_url, bool sets_clock, GError **error);
void replica_free(Replica *replica);

/* For any thread: a copy of why it is not current; NULL if it is. */
char *replica_last_error(Replica *replica);

/* Applies what others have committed, or reloads if the database is no longer the one that was followed. */
bool replica_catch_up(Replica *replica);

typedef enum { COMMITTED, COMMIT_CONFLICT, COMMIT_REFUSED, COMMIT_UNKNOWN } CommitResult;
/* `changes` are all that the fleet has had since the last commit. `while_waiting` may go on changing it. */
CommitResult replica_commit(Replica *replica, const GArray *changes, WaitCallback while_waiting);

/* After COMMIT_CONFLICT: waits until other servers let this one commit next, provided that it does so within
 * `milliseconds`. Give up a turn that is not used. */
void replica_await_turn(Replica *replica, int64_t milliseconds);
void replica_give_up_turn(Replica *replica);
