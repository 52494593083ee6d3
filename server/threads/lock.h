/* Says which lock guards what, for clang's thread-safety analysis, which clang-tidy runs:
 *
 *     DECLARE_LOCK(lock);
 *     struct Counter {
 *         pthread_mutex_t lock;
 *         int count GUARDED_BY(lock);
 *     };
 *
 *     LOCK(counter, lock);
 *     counter->count++;
 *     UNLOCK(counter, lock);
 *
 * In C, clang 14 lets an attribute name only a global, so DECLARE_LOCK makes one that stands for that member
 * of every such struct. The analysis thus cannot tell two Counters apart. Nor does it follow a pointer to a
 * guarded member, so mark a function that uses one with REQUIRES. */
#pragma once

#include <glib.h>
#include <pthread.h>

#ifdef __clang__
#define THREAD_SAFETY(attribute) __attribute__((attribute))
#else
#define THREAD_SAFETY(attribute)
#endif

#define GUARDED_BY(name) THREAD_SAFETY(guarded_by(name))

/* These follow a function's parameters. */
#define REQUIRES(name) THREAD_SAFETY(requires_capability(name))
#define ACQUIRES(name) THREAD_SAFETY(acquire_capability(name))
#define RELEASES(name) THREAD_SAFETY(release_capability(name))
/* For one that makes or frees a struct, which no other thread then has, or that implements a lock. */
#define NO_LOCK_ANALYSIS THREAD_SAFETY(no_thread_safety_analysis)

typedef struct THREAD_SAFETY(capability("mutex")) {
    char unused;
} LockName;

#define DECLARE_LOCK(name) G_GNUC_UNUSED static const LockName name = {0}
#define LOCK(owner, name) lock_acquire(&(owner)->name, &(name))
#define UNLOCK(owner, name) lock_release(&(owner)->name, &(name))

static inline void lock_acquire(pthread_mutex_t *mutex, G_GNUC_UNUSED const LockName *name)
    ACQUIRES(name) NO_LOCK_ANALYSIS
{
    pthread_mutex_lock(mutex);
}

static inline void lock_release(pthread_mutex_t *mutex, G_GNUC_UNUSED const LockName *name)
    RELEASES(name) NO_LOCK_ANALYSIS
{
    pthread_mutex_unlock(mutex);
}
