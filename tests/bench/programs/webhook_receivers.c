/* usage: webhook_receivers COUNT. Listens on COUNT addresses within 127.1.0.0/16, and prints their URLs. For
 * each line of its input it takes one request at each address, answers 204, and then prints them all. */
#include "inboxes.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>

#define FIRST_ADDRESS 0x7f010001U
#define LISTENER (1U << 31) /* marks an event's number */
#define ANSWER "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n"

static Inbox *inboxes;
static int *listeners;
static int events;

static int listen_at(guint number)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(FIRST_ADDRESS + number)}, {0}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    /* A connection is then accepted only once there is something to read from it. */
    setsockopt(listener, IPPROTO_TCP, TCP_DEFER_ACCEPT, &(int){PATIENCE_MILLISECONDS / 1000}, sizeof(int));
    require(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 1) == 0,
            "cannot listen");
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    char host[INET_ADDRSTRLEN];
    printf("http://%s:%u/\n", inet_ntop(AF_INET, &address.sin_addr, host, sizeof host),
           ntohs(address.sin_port));
    watch(events, listener, number | LISTENER);
    return listener;
}

static bool receive(guint event)
{
    guint number = event & ~LISTENER;
    Inbox *inbox = &inboxes[number];
    if (event & LISTENER) {
        require(inbox->received == 0, "an address was posted to twice");
        inbox->socket = accept(listeners[number], NULL, NULL);
    }
    if (inbox_read(inbox)) {
        require(write(inbox->socket, ANSWER, strlen(ANSWER)) > 0, "cannot answer");
        close(inbox->socket);
        return true;
    }
    if (event & LISTENER)
        watch(events, inbox->socket, number);
    return false;
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: webhook_receivers COUNT");
    int count = (int)g_ascii_strtoll(argv[1], NULL, 10);
    events = epoll_create1(0);
    inboxes = g_new0(Inbox, count);
    listeners = g_new(int, count);
    for (int i = 0; i < count; i++)
        listeners[i] = listen_at((guint)i);
    require(fflush(stdout) == 0, "cannot print");
    while (getchar() == '\n')
        inboxes_fill(inboxes, count, events, receive);
    return 0;
}
