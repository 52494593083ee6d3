/* A request as handlers see it.
 *
 * A handler returns its answer, or NULL if it has suspended the request. Once resumed, a request is sent the
 * answer that was left for it; if there is none, its handler runs again. */
#pragma once

#include "editing.h"
#include "holds.h"
#include "http.h"
#include "meters.h"
#include "response.h"

#include <jansson.h>

#define LONGEST_REQUEST_ID 64

typedef struct Request Request;
typedef Response *(*Handler)(Request *request);
typedef Response *(*WriteStep)(Request *request, Transaction *transaction);
typedef Response *(*QueryStep)(Request *request, Store *store);

struct Request {
    const Services *services;
    Holds *holds;
    struct MHD_Connection *connection;
    Handler handler;
    Response *response;
    gint64 arrived_at; /* monotonic microseconds */
    gint64 deadline;   /* of ?wait= */
    char id[LONGEST_REQUEST_ID + 1];
    bool draining; /* the server was, when it came */
    bool admitted; /* its route and its token have been found, or it has been refused */
    bool handled;  /* at least once */
    bool tried_catching_up;
    bool was_held;
    bool ignores_body;
    bool dry_run;

    Token *token;
    char *actor;
    unsigned standings; /* that the route is for */
    Kind kind;          /* of the route, where it has one */
    const char *path;
    char *name; /* the route's {name} */
    GString *body;
    size_t received;
    size_t kept; /* of those bytes */

    /* What a handler leaves for its later steps. */
    Problems problems;
    json_t *document;
    GArray *edits;
    int64_t cursor;
    Allocation *first_seen;
    GString *impact;         /* of a dry run, as JSON */
    atomic_ullong *decision; /* the meter to add to if it is answered */
    WriteStep write_step;
    QueryStep query_step;
};

void request_free(Request *request);

const char *request_header(const Request *request, const char *name);
/* NULL if it is absent or empty. */
const char *request_parameter(const Request *request, const char *name);

/* These add to request->problems, and give `preset`, if a parameter is not what it should be. */
int64_t request_integer(Request *request, const char *name, int64_t least, int64_t most, int64_t preset);
bool request_flag(Request *request, const char *name, bool preset);
/* Refuses a parameter that is not among `known`, which are separated by spaces: a typo must not be ignored.
 */
bool request_check_parameters(Request *request, const char *known);
/* Reads ?wait= into the deadline. */
void request_read_wait(Request *request);

/* Parses the body into request->document. */
bool request_parse(Request *request);

/* Whether an If-Match or If-None-Match header lists this tag, which is given without quotes. */
bool etag_listed(const char *header, const char *tag);

Reading request_read(const Request *request);
bool request_may_be_stale(const Request *request);
/* Says which fleet an answer came from. */
Response *request_stamp(const Request *request, Response *response, const Fleet *fleet);

Editor request_editor(const Request *request);

/* Holds the request for one of the topics, unless its wait is over. If it may not be held, that leaves a
 * refusal, which is sent in place of the handler's answer. Call it while reading `fleet`. */
bool request_await(Request *request, const Fleet *fleet, const Topic *topics, size_t count);
/* The same without any check; it is also woken when its token changes or expires. */
bool request_hold(Request *request, const Topic *topics, size_t count);
Response *refuse_holding(void);
Response *refuse_stopping(void);

/* Suspends the request until the fleet has every write that was acknowledged before it came, on any server.
 * False if it has, or that has been tried. */
bool request_catch_up(Request *request);
/* Whether that was in vain. Ask while reading the fleet. */
bool request_is_behind(const Request *request);

/* Runs `step` on the writer's thread, and answers with its response once that is committed. What a step
 * changed is undone if it answers with an error, or on ?dryRun=true. It may be run more than once. */
Response *request_write(Request *request, WriteStep step);

/* Runs `step` on a thread that may query the database. */
Response *request_query(Request *request, QueryStep step);
/* The same for a step that may take long. */
Response *request_report(Request *request, QueryStep step);
