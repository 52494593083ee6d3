/* Threads are POSIX ones, since ThreadSanitizer cannot see GLib's locks. */
#pragma once

#include <pthread.h>

/* Ends the process, with the cause, if the system has no thread to give. */
pthread_t thread_start(const char *name, void *(*run)(void *data), void *data);
