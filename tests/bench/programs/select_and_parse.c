/* Runs a query, parses each row with jansson and drops it, and prints how many rows there were.
 * usage: select_and_parse DATABASE_URL QUERY */
#include <glib.h>
#include <jansson.h>
#include <libpq-fe.h>

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 3, 2);
    PGconn *connection = PQconnectdb(argv[1]);
    PGresult *rows = PQexec(connection, argv[2]);
    if (PQresultStatus(rows) != PGRES_TUPLES_OK)
        g_error("%s", PQerrorMessage(connection));
    for (int i = 0; i < PQntuples(rows); i++) {
        json_auto_t *document = json_loadb(PQgetvalue(rows, i, 0), (size_t)PQgetlength(rows, i, 0), 0, NULL);
        if (!document)
            g_error("row %d is not JSON", i);
    }
    g_print("%d\n", PQntuples(rows));
    PQclear(rows);
    PQfinish(connection);
    return 0;
}
