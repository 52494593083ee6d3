/* Statements on a Store's connection, each with a deadline. */
#pragma once

#include "store.h"

#include <libpq-fe.h>

#define QUERY_TIMEOUT_SECONDS 15

typedef struct {
    const char *sql; /* without parameters, it may be several statements */
    const char *const *parameters;
    int parameter_count;
    int timeout_seconds; /* of silence; 0 for the usual */
    /* Called for each row as it arrives, as row 0 of a result. Returning false, with an error, fails the
     * query. */
    bool (*on_row)(const PGresult *row, void *data, GError **error);
    void *data;
} Query;

#define PARAMETERS(...) \
    .parameters = (const char *const[]){__VA_ARGS__}, \
    .parameter_count = G_N_ELEMENTS(((const char *const[]){__VA_ARGS__}))

/* Connects first if need be. */
bool query_run(Store *store, const Query *query, GError **error);
/* Abandons the connection, and with it any open transaction. */
void store_disconnect(Store *store);

int64_t row_integer(const PGresult *row, int column);

typedef struct {
    char text[24];
} Digits;
Digits digits(int64_t number);

/* The table of a kind. */
char *table_of(Kind kind);
