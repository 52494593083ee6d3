/* usage: held_polls PORT COUNT. Keeps COUNT connections to a loopback port. In each round it takes a
 * NUL-ended request for each from its input, sends them, and prints the answers once it has read them all. */
#include "inboxes.h"

#include <arpa/inet.h>

static Inbox *inboxes;

static bool read_answer(guint number)
{
    return inbox_read(&inboxes[number]);
}

/* False once the input has ended. */
static bool send_requests(int count)
{
    g_autofree char *request = NULL;
    size_t room = 0;
    for (int i = 0; i < count; i++) {
        ssize_t length = getdelim(&request, &room, '\0', stdin) - 1;
        if (length < 0)
            return false;
        require(write(inboxes[i].socket, request, (size_t)length) == length, "cannot send");
    }
    return true;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: held_polls PORT COUNT");
    uint16_t port = (uint16_t)g_ascii_strtoll(argv[1], NULL, 10);
    int count = (int)g_ascii_strtoll(argv[2], NULL, 10);
    struct sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int events = epoll_create1(0);
    inboxes = g_new0(Inbox, count);
    for (int i = 0; i < count; i++) {
        inboxes[i].socket = socket(AF_INET, SOCK_STREAM, 0);
        require(connect(inboxes[i].socket, (struct sockaddr *)&server, sizeof server) == 0, "cannot connect");
        watch(events, inboxes[i].socket, (guint)i);
    }
    while (send_requests(count))
        inboxes_fill(inboxes, count, events, read_answer);
    return 0;
}
