/* The web page: the files of api/ui/, as they were when the binary was built. */
#include "routes.h"

extern const char *const UI_FILES[];
extern const char *const UI_FILES_NAMES[];
extern const char *const UI_VIEW_FILES[];
extern const char *const UI_VIEW_FILES_NAMES[];

static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

/* With no-cache a browser asks each time, so after an upgrade it never mixes old files with new. */
/* clang-format off */
static const char *const HEADERS[] = {
    "Content-Security-Policy", POLICY,
    "X-Content-Type-Options", "nosniff",
    "Referrer-Policy", "no-referrer",
    "Cache-Control", "no-cache",
    NULL,
};
/* clang-format on */

static const char *content_type_of(const char *name)
{
    if (g_str_has_suffix(name, ".js"))
        return "text/javascript; charset=utf-8";
    if (g_str_has_suffix(name, ".css"))
        return "text/css; charset=utf-8";
    return g_str_has_suffix(name, ".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

static Response *serve_file(const Request *request, const char *name, const char *text)
{
    g_autofree char *version = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    bool unchanged = etag_listed(request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH), version);
    Response *response = response_empty(unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK);
    response->etag = g_strdup_printf("\"%s\"", version);
    response->headers = HEADERS;
    if (!unchanged) {
        response->content_type = content_type_of(name);
        response_set_static(response, text);
    }
    return response;
}

Response *get_ui(Request *request)
{
    if (!g_str_has_prefix(request->path, "/ui/")) {
        Response *response = response_empty(MHD_HTTP_FOUND);
        /* Relative, so that it holds behind a proxy's path prefix. */
        response->location = g_strdup("ui/");
        return response;
    }
    const char *name = request->name ? request->name : "index.html";
    bool is_view = g_str_has_prefix(request->path, "/ui/views/");
    const char *const *names = is_view ? UI_VIEW_FILES_NAMES : UI_FILES_NAMES;
    for (size_t i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return serve_file(request, name, is_view ? UI_VIEW_FILES[i] : UI_FILES[i]);
    return response_error(MHD_HTTP_NOT_FOUND, "the web page has no such file; it is at /ui/");
}
