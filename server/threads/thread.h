/* Starting threads. That ends the process, with the cause, if the system has no thread to give. */
#pragma once

#include <glib.h>
#include <pthread.h>

/* It is a POSIX one, since ThreadSanitizer cannot see GLib's locks. */
pthread_t thread_start(const char *name, void *(*run)(void *data), void *data);
/* Starts all the threads at once. For the same reason, hand a task over under a POSIX lock. */
GThreadPool *thread_pool_start(const char *name, GFunc run, void *data, int threads);
/* Waits for its tasks, and frees it. */
void thread_pool_stop(GThreadPool *pool);
