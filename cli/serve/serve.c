#include "command.h"
#include "serve_commands.h"
#include "server.h"

int command_serve(int argc, char **argv)
{
    g_auto(ServerOptions) options = {.log_level = LOG_INFO};
    const GOptionEntry entries[] = {
        {"database-url", 0, 0, G_OPTION_ARG_STRING, &options.control.database_url,
         "PostgreSQL's URL or connection string", "URL"},
        {0},
    };
    const Usage usage = {
        .summary = "Serves allot's API from your PostgreSQL, migrating it first.",
        .examples = "Example:\n  ALLOT_ADMIN_TOKEN=… allot serve --database-url postgres://allot@db/allot "
                    "--listen 0.0.0.0:8080",
        .entries = {entries},
    };
    if (!server_options_parse(&options, usage, &argc, &argv))
        return EXIT_USAGE;
    if (!options.control.database_url)
        return command_fail(EXIT_USAGE,
                            "serve needs --database-url or ALLOT_DATABASE_URL; allot dev needs neither");
    if (!options.http.admin_token)
        return command_fail(
            EXIT_USAGE, "serve needs ALLOT_ADMIN_TOKEN, a long random text that clients send as their token");

    server_prepare(&options);
    g_auto(Server) server = {0};
    g_autoptr(GError) error = NULL;
    if (!server_open(&server, &options, &error) || !server_listen(&server, &error)) {
        log_end(log_begin(LOG_ERROR, error->message));
        return EXIT_FAILED;
    }
    g_message("allot is serving at %s", http_url(server.http));
    server_run(&server);
    return EXIT_OK;
}
