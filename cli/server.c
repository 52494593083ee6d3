#include "server.h"

#include "policy_codec.h"

#include <malloc.h>
#include <signal.h>

void server_options_clear(ServerOptions *options)
{
    g_free(options->listen);
    g_free(options->admin_token);
    g_strfreev(options->webhook_allow);
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void server_block_signals(void)
{
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

void server_await_stop(void)
{
    /* A large apply or a burst of requests leaves freed memory that malloc would otherwise keep. */
    sigset_t signals = stop_signals();
    while (sigtimedwait(&signals, NULL, &(struct timespec){.tv_sec = 5}) < 0)
        malloc_trim(0);
}

bool server_open(Server *server, const ServerOptions *options, const char *database_url, GError **error)
{
    if (!(server->guard = guard_new((const char *const *)options->webhook_allow, error)) ||
        !(server->control = control_start(database_url, error)))
        return false;
    server->policies = policy_cache_new();
    server->delivery = delivery_start(server->control, server->guard, server->policies);
    return true;
}

bool server_listen(Server *server, const ServerOptions *options, GError **error)
{
    Services services = {server->control, server->delivery, server->guard, server->policies,
                         options->admin_token};
    server->http = http_start(options->listen ? options->listen : "127.0.0.1:8080", services, error);
    if (server->http)
        g_print("allot is serving at %s\n", http_url(server->http));
    return server->http != NULL;
}

void server_close(Server *server)
{
    g_clear_pointer(&server->http, http_stop);
    g_clear_pointer(&server->delivery, delivery_stop);
    g_clear_pointer(&server->control, control_stop);
    g_clear_pointer(&server->policies, policy_cache_free);
    g_clear_pointer(&server->guard, guard_free);
}
