#include "wakeup.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

Wakeup wakeup_open(void)
{
    int descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (descriptor < 0)
        g_error("cannot make an eventfd: %s", g_strerror(errno));
    return (Wakeup){descriptor};
}

void wakeup_close(Wakeup wakeup)
{
    close(wakeup.descriptor);
}

void wakeup_send(Wakeup wakeup)
{
    eventfd_write(wakeup.descriptor, 1);
}

bool wakeup_wait(Wakeup wakeup, int milliseconds)
{
    struct pollfd watched = {.fd = wakeup.descriptor, .events = POLLIN};
    while (poll(&watched, 1, milliseconds) < 0 && errno == EINTR)
        continue;
    eventfd_t count = 0;
    return eventfd_read(wakeup.descriptor, &count) == 0;
}
