/* The open connections: how many there may be, and by when each must have done its part. libmicrohttpd's own
 * timeout counts only silence, so a client that sends a byte now and then would stay for ever. */
#pragma once

#include "http_settings.h"

#include <microhttpd.h>

typedef struct Connections Connections;

/* Raises the limit on open files, and fails if the settings ask for more than that allows. */
Connections *connections_new(const HttpSettings *settings, GError **error);
/* Call it before the daemon stops. */
void connections_close(Connections *connections);
void connections_free(Connections *connections);

unsigned connections_most(const Connections *connections);
/* With those that are accepted only to be told that the server is full. */
unsigned connections_most_accepted(const Connections *connections);

/* For MHD_OPTION_NOTIFY_CONNECTION, whose data is the Connections. */
void connections_notify(void *data, struct MHD_Connection *connection, void **state,
                        enum MHD_ConnectionNotificationCode code);

#define CONNECTIONS_FULL "too many connections are open; see --max-connections"
bool connection_is_surplus(struct MHD_Connection *connection);
/* Call it before each answer is sent. */
void connection_note_answer(Connections *connections, struct MHD_Connection *connection);
/* Closes it unless this is called again within so many seconds; 0 for never. */
void connection_set_timeout(struct MHD_Connection *connection, int seconds);
