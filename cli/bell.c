#include "bell.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

Bell bell_open(void)
{
    int descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (descriptor < 0)
        g_error("cannot make an eventfd: %s", g_strerror(errno));
    return (Bell){descriptor};
}

void bell_close(Bell bell)
{
    close(bell.descriptor);
}

void bell_ring(Bell bell)
{
    eventfd_write(bell.descriptor, 1);
}

bool bell_wait(Bell bell, int milliseconds)
{
    struct pollfd watched = {.fd = bell.descriptor, .events = POLLIN};
    while (poll(&watched, 1, milliseconds) < 0 && errno == EINTR)
        continue;
    eventfd_t rings = 0;
    return eventfd_read(bell.descriptor, &rings) == 0;
}
