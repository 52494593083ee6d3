#include "request_log.h"

#include "json_log.h"
#include "json_out.h"

#include <gnutls/gnutls.h>
#include <stdatomic.h>

#define LONGEST_LOGGED 512

void request_take_id(Request *request)
{
    const char *given = request_header(request, "X-Request-Id");
    size_t length = 0;
    while (given && g_ascii_isgraph(given[length]))
        length++;
    if (length > 0 && !given[length] && g_strlcpy(request->id, given, sizeof request->id) == length &&
        length <= LONGEST_REQUEST_ID)
        return;
    /* Counting on from a random start takes no lock. */
    static _Thread_local uint64_t next;
    if (!next)
        next = (uint64_t)g_random_int() << 32 | g_random_int();
    uint64_t number = GUINT64_TO_BE(next);
    size_t room = sizeof request->id;
    gnutls_hex_encode(&(gnutls_datum_t){(unsigned char *)&number, sizeof number}, request->id, &room);
    next++;
}

static LogLevel level_of(const Request *request, unsigned status)
{
    if (status >= MHD_HTTP_INTERNAL_SERVER_ERROR)
        return LOG_WARNING;
    return request->write_step || status >= MHD_HTTP_BAD_REQUEST ? LOG_INFO : LOG_DEBUG;
}

static void add_client_text(GString *entry, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, LONGEST_LOGGED));
    out_text(entry, key, valid);
}

void request_log(const Request *request, const char *method, const char *path, const Response *response)
{
    GString *entry = log_begin(level_of(request, response->status), "request");
    if (!entry)
        return;
    out_text(entry, "requestId", request->id);
    add_client_text(entry, "method", method);
    add_client_text(entry, "path", path);
    out_integer(entry, "status", response->status);
    out_text(entry, "actor", request->actor);
    if (response->revision)
        out_integer(entry, "revision", response->revision);
    out_decimal(entry, "milliseconds", g_get_monotonic_time() - request->arrived_at, 3);
    /* Only the server's own errors: the refusal of a body may quote it, secrets and all. */
    if (response->status >= MHD_HTTP_INTERNAL_SERVER_ERROR) {
        out_value(entry, "problem");
        g_string_append(entry, response->body->str);
    }
    log_end(entry);
}

void request_measure(const Request *request, const Response *response)
{
    metrics.responses[response->status]++;
    if (request->decision && response->status < MHD_HTTP_INTERNAL_SERVER_ERROR)
        ++*request->decision;
    Work work = request->work == WORK_READ && request->write_step ? WORK_WRITE : request->work;
    if (request->handled && !request->was_held)
        histogram_add(&metrics.requests[work], g_get_monotonic_time() - request->arrived_at);
}
