/* usage: held_polls PORT COUNT. Keeps COUNT connections to a loopback port. In each round it takes a
 * NUL-ended request for each from its input, sends them, and prints the answers once it has read them all. */
#include "inboxes.h"

#include <arpa/inet.h>

static Inbox *inboxes;
static int events;

static bool read_answer(guint number)
{
    return inbox_read(&inboxes[number]);
}

static void connect_to(uint16_t port, int number)
{
    struct sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int connection = inboxes[number].socket = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(connection, (struct sockaddr *)&server, sizeof server) == 0, "cannot connect");
    watch(events, connection, (guint)number);
}

/* False once the input has ended. Like an agent, each connects when it has its first request to send. */
static bool send_requests(uint16_t port, int count)
{
    g_autofree char *request = NULL;
    size_t room = 0;
    for (int i = 0; i < count; i++) {
        ssize_t length = getdelim(&request, &room, '\0', stdin) - 1;
        if (length < 0)
            return false;
        if (!inboxes[i].socket)
            connect_to(port, i);
        require(write(inboxes[i].socket, request, (size_t)length) == length, "cannot send");
    }
    return true;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: held_polls PORT COUNT");
    uint16_t port = (uint16_t)g_ascii_strtoll(argv[1], NULL, 10);
    int count = (int)g_ascii_strtoll(argv[2], NULL, 10);
    events = epoll_create1(0);
    inboxes = g_new0(Inbox, count);
    while (send_requests(port, count))
        inboxes_fill(inboxes, count, events, read_answer);
    return 0;
}
