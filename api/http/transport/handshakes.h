/* Suspends a connection whose TLS handshake waits for its client. With epoll, libmicrohttpd 0.9.75 would spin
 * a whole core on it; and with poll, which does not, every request costs as much as there are idle
 * connections. */
#pragma once

#include <microhttpd.h>

typedef struct Handshakes Handshakes;
typedef struct Handshake Handshake;

Handshakes *handshakes_start(void);
/* Resumes them all, and suspends no more. */
void handshakes_stop(Handshakes *handshakes);
void handshakes_free(Handshakes *handshakes);

/* For a new connection. Free it with g_free once that is closed. */
Handshake *handshake_watch(Handshakes *handshakes, struct MHD_Connection *connection, int socket);
