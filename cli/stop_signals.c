#include "stop_signals.h"

#include <signal.h>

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
