/* An inbox for each node, which takes one HTTP message in each round. The messages are kept as they came and
 * checked by the caller, so that checking is not part of what is timed. */
#pragma once

#include <errno.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#define LONGEST_MESSAGE (8 << 10)
#define PATIENCE_MILLISECONDS 60000
#define LENGTH_HEADER "\r\nContent-Length: "

typedef struct {
    int socket;
    size_t received;
    char message[LONGEST_MESSAGE];
} Inbox;

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    g_printerr("%s (the last system error: %s)\n", complaint, g_strerror(errno));
    exit(1);
}

/* Whether the message is now whole. */
static bool inbox_read(Inbox *inbox)
{
    ssize_t size =
        read(inbox->socket, inbox->message + inbox->received, LONGEST_MESSAGE - 1 - inbox->received);
    require(size > 0, "a connection ended, or a message is too long");
    inbox->received += (size_t)size;
    inbox->message[inbox->received] = '\0';
    const char *blank = strstr(inbox->message, "\r\n\r\n");
    if (!blank)
        return false;
    const char *header = strstr(inbox->message, LENGTH_HEADER);
    size_t length = header ? strtoul(header + strlen(LENGTH_HEADER), NULL, 10) : 0;
    return blank + strlen("\r\n\r\n") + length <= inbox->message + inbox->received;
}

/* Calls `on_ready` with each event's number until it has said `count` times that a message is whole. Then
 * prints a line with the monotonic time in microseconds and the bytes that follow: each message and a NUL. */
static void inboxes_fill(Inbox *inboxes, int count, int events, bool (*on_ready)(guint number))
{
    for (int whole = 0; whole < count;) {
        struct epoll_event ready[256];
        int ready_count = epoll_wait(events, ready, G_N_ELEMENTS(ready), PATIENCE_MILLISECONDS);
        require(ready_count > 0, "some messages never came");
        for (int i = 0; i < ready_count; i++)
            whole += on_ready(ready[i].data.u32);
    }
    gint64 filled_at = g_get_monotonic_time();
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += inboxes[i].received + 1;
    printf("%" G_GINT64_FORMAT " %zu\n", filled_at, bytes);
    for (int i = 0; i < count; i++) {
        require(fwrite(inboxes[i].message, inboxes[i].received + 1, 1, stdout) == 1, "cannot print");
        inboxes[i].received = 0;
    }
    require(fflush(stdout) == 0, "cannot print");
}

static void watch(int events, int socket, guint number)
{
    struct epoll_event event = {EPOLLIN, {.u32 = number}};
    require(epoll_ctl(events, EPOLL_CTL_ADD, socket, &event) == 0, "cannot watch a socket");
}
