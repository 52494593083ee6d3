#include "commands.h"

#include <curl/curl.h>
#include <locale.h>
#include <signal.h>

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    (void)signal(SIGPIPE, SIG_IGN);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    int status = commands_run(argc, argv);
    curl_global_cleanup();
    return status;
}
