#include "commands.h"
#include "options.h"
#include "server.h"

int command_serve(int argc, char **argv)
{
    g_auto(ServerOptions) options = {0};
    g_autofree char *database_url = NULL;
    const GOptionEntry entries[] = {
        {"database-url", 0, 0, G_OPTION_ARG_STRING, &database_url, "PostgreSQL's URL or connection string",
         "URL"},
        SERVER_OPTION_ENTRIES(options),
        {0},
    };
    const Usage usage = {
        .summary = "Serves allot's API from your PostgreSQL, migrating it first.",
        .examples = "Example:\n  ALLOT_ADMIN_TOKEN=… allot serve --database-url postgres://allot@db/allot "
                    "--listen 0.0.0.0:8080",
        .entries = {entries},
    };
    if (!options_parse(&usage, &argc, &argv))
        return EXIT_USAGE;
    if (!database_url)
        return command_fail(EXIT_USAGE,
                            "serve needs --database-url or ALLOT_DATABASE_URL; allot dev needs neither");
    if (!options.admin_token || !*g_strstrip(options.admin_token))
        return command_fail(
            EXIT_USAGE, "serve needs ALLOT_ADMIN_TOKEN, a long random text that clients send as their token");

    server_block_signals();
    g_auto(Server) server = {0};
    g_autoptr(GError) error = NULL;
    if (!server_open(&server, &options, database_url, &error) || !server_listen(&server, &options, &error))
        return command_fail(EXIT_FAILED, "%s", error->message);
    server_await_stop();
    return EXIT_OK;
}
