#include "stop_signals.h"

#include "certificate.h"

#include <malloc.h>
#include <signal.h>

#define TRIM_SECONDS 5
#define TRIMS_PER_CERTIFICATE_CHECK 12

static sigset_t awaited;

void stop_signals_block(bool with_hangup)
{
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGINT);
    sigaddset(&awaited, SIGTERM);
    if (with_hangup)
        sigaddset(&awaited, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &awaited, 0);
}

int stop_signals_await(int seconds)
{
    int signal = sigtimedwait(&awaited, 0, &(struct timespec){.tv_sec = seconds});
    return signal < 0 ? 0 : signal;
}

void stop_signals_serve(const char *certificate_path, const char *key_path, bool stops_on_hangup)
{
    int signal = 0;
    for (unsigned round = 1;
         !(signal = stop_signals_await(TRIM_SECONDS)) || (signal == SIGHUP && !stops_on_hangup); round++) {
        /* A large apply or a burst of requests leaves freed memory that malloc would otherwise keep. */
        malloc_trim(0);
        g_autoptr(GError) error = NULL;
        if ((signal || round % TRIMS_PER_CERTIFICATE_CHECK == 0) &&
            !certificate_load(certificate_path, key_path, &error))
            g_warning("%s; the earlier certificate stays in use", error->message);
    }
}
