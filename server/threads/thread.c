#include "thread.h"

#include <glib.h>
#include <stdlib.h>

pthread_t thread_start(const char *name, void *(*run)(void *data), void *data)
{
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, run, data);
    if (failure) {
        g_critical("cannot start the %s thread: %s", name, g_strerror(failure));
        _Exit(EXIT_FAILURE);
    }
    pthread_setname_np(thread, name);
    return thread;
}
