/* An answer, before it is handed to libmicrohttpd. */
#pragma once

#include "problems.h"

#include <microhttpd.h>
#include <stdint.h>

typedef struct {
    unsigned status;
    const char *content_type; /* NULL if there is no body */
    GString *body;
    GBytes *tail;                     /* follows the body, and is shared with other answers */
    MHD_ContentReaderCallback stream; /* writes the body as it comes, in place of the two above */
    void *stream_data;
    char *etag;
    char *location;
    char *allow;
    int64_t revision; /* that it was made at; 0 to leave unsaid */
    bool stale;
    const char *const *headers; /* more of them: names and values in turn, ending in NULL */
    const char *allowed_origin;
    const char *request_id;
    bool closes; /* the connection */
} Response;

Response *response_empty(unsigned status);
/* With an empty body for the caller to write. */
Response *response_json(unsigned status);
void response_free(Response *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Response, response_free)

/* Problem documents (RFC 9457). */
Response *response_problems(const Problems *problems);
Response *response_error(unsigned status, const char *format, ...) G_GNUC_PRINTF(2, 3);
Response *response_unavailable(void);

/* Opens the body's object again for more members; close it with out_end_object. */
GString *response_reopen(Response *response);

/* Frees the response. */
enum MHD_Result response_send(Response *response, struct MHD_Connection *connection);
