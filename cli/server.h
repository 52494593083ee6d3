/* Wires the server's parts together, for `serve` and `dev`. */
#pragma once

#include "http.h"

typedef struct {
    char *listen;
    char *admin_token;
    GStrv webhook_allow;
} ServerOptions;

void server_options_clear(ServerOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ServerOptions, server_options_clear)

// clang-format off
#define SERVER_OPTION_ENTRIES(options) \
    {"listen", 0, 0, G_OPTION_ARG_STRING, &(options).listen, "Where to listen (127.0.0.1:8080)", "HOST:PORT"}, \
    {"admin-token", 0, 0, G_OPTION_ARG_STRING, &(options).admin_token, \
     "The token that may do everything; safer in ALLOT_ADMIN_TOKEN", "TOKEN"}, \
    {"webhook-allow", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(options).webhook_allow, \
     "A loopback, link-local or metadata range that webhooks may reach; may be repeated", "CIDR"}
// clang-format on

typedef struct {
    Guard *guard;
    PolicyCache *policies;
    Control *control;
    Delivery *delivery;
    Http *http;
} Server;

/* Makes the signals that stop the server wait for server_await_stop. Call it before any thread starts. */
void server_block_signals(void);

/* Everything but listening. */
bool server_open(Server *server, const ServerOptions *options, const char *database_url, GError **error);
bool server_listen(Server *server, const ServerOptions *options, GError **error);
void server_await_stop(void);
void server_close(Server *server);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Server, server_close)
