#include "server.h"

#include "certificate.h"
#include "policy_codec.h"
#include "stop_signals.h"

#include <malloc.h>
#include <signal.h>

#define TIDY_SECONDS 5
#define TIDIES_PER_CERTIFICATE_CHECK 12

void server_prepare(const ServerOptions *options)
{
    stop_signals_block(true);
    log_start(options->log_level);
}

static bool load_certificate(const HttpSettings *settings, GError **error)
{
    return !settings->certificate_path ||
           certificate_load(settings->certificate_path, settings->key_path, error);
}

bool server_open(Server *server, const ServerOptions *options, GError **error)
{
    server->options = options;
    if (!load_certificate(&options->http, error) ||
        !(server->guard = guard_new((const char *const *)options->webhook_allow, error)) ||
        !(server->control = control_start(&options->control, error)))
        return false;
    server->policies = policy_cache_new();
    server->delivery = delivery_start(server->control, server->guard, options->webhook_ca, server->policies);
    return true;
}

bool server_listen(Server *server, GError **error)
{
    Services services = {server->control, server->delivery, server->guard, server->policies, NULL};
    server->http = http_start(&server->options->http, services, error);
    return server->http != NULL;
}

void server_run(Server *server)
{
    const ServerOptions *options = server->options;
    int signal = 0;
    for (unsigned round = 1;
         !(signal = stop_signals_await(TIDY_SECONDS)) || (signal == SIGHUP && !options->stops_on_hangup);
         round++) {
        /* A large apply or a burst of requests leaves freed memory that malloc would otherwise keep. */
        malloc_trim(0);
        g_autoptr(GError) error = NULL;
        if ((signal || round % TIDIES_PER_CERTIFICATE_CHECK == 0) &&
            !load_certificate(&options->http, &error))
            g_warning("%s; the earlier certificate stays in use", error->message);
    }
    g_message("draining");
    http_drain(server->http);
    /* A second signal cuts it short. */
    while (stop_signals_await(options->drain_seconds) == SIGHUP)
        continue;
}

void server_close(Server *server)
{
    g_clear_pointer(&server->http, http_stop);
    g_clear_pointer(&server->delivery, delivery_stop);
    g_clear_pointer(&server->control, control_stop);
    g_clear_pointer(&server->policies, policy_cache_free);
    g_clear_pointer(&server->guard, guard_free);
    certificates_forget();
}
