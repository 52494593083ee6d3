/* An HTTP server for the webhooks that a client command takes: a thread for each connection, so a handler may
 * block. It serves TLS if a certificate has been loaded. */
#pragma once

#include <gio/gio.h>
#include <microhttpd.h>

typedef struct {
    struct MHD_Connection *connection;
    const char *method;
    const char *path;
    const GString *body;
    GString *answer; /* JSON, if the handler writes any */
} Exchange;

typedef struct {
    unsigned (*respond)(const Exchange *exchange, void *data); /* returns the status */
    void *data;
    unsigned most_connections;
    unsigned idle_seconds;
    struct MHD_Daemon *daemon;
} WebhookServer;

/* It must stay where it is until it is stopped. */
gboolean webhook_server_start(WebhookServer *server, GSocket *socket);
void webhook_server_stop(WebhookServer *server);
