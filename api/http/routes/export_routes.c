/* The configuration in a vendor's format, or in allot's own. */
#include "encode.h"
#include "formats.h"
#include "large_requests.h"
#include "object_answer.h"
#include "routes.h"
#include "yaml_out.h"

#define OWN_FORMAT "allot"

static json_t *export_everything(const Principal *reader, const Fleet *fleet)
{
    json_t *items = json_array();
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (kind != KIND_ALLOCATION)
            FOR_EACH_NODE (node, fleet_objects(fleet, kind))
                if (access_may_read(fleet, reader, g_tree_node_value(node)))
                    json_array_append_new(items, object_document(g_tree_node_value(node)));
    return items;
}

static json_t *export_cluster(Request *request, const Format *format, const Fleet *fleet)
{
    const char *name = request_parameter(request, "cluster");
    const ExportOptions options = {fleet_get(fleet, KIND_CLUSTER, name ? name : DEFAULT_CLUSTER),
                                   request_parameter(request, "name")};
    if (options.cluster)
        return format_export(format, &options, fleet, &request->problems);
    problems_fail(&request->problems, FAULT_NOT_FOUND, "", "there is no cluster named \"%.300s\"",
                  name ? name : DEFAULT_CLUSTER);
    return NULL;
}

static bool wants_yaml(const Request *request, const Format *format)
{
    const char *accept = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    if (accept && (strcasestr(accept, "yaml") || strcasestr(accept, "json")))
        return strcasestr(accept, "yaml") != NULL;
    return format && format_syntax(format) == SYNTAX_YAML;
}

static void append_comments(GString *out, const GArray *warnings)
{
    for (guint i = 0; warnings && i < warnings->len; i++) {
        /* Users' names and labels are in these, and must not end the comment. */
        g_autofree char *ascii = g_str_to_ascii(g_array_index(warnings, Problem, i).detail, "C");
        g_autofree char *line = g_strescape(ascii, "\"");
        g_string_append_printf(out, "# warning: %s\n", line);
    }
}

Response *export(Request *request)
{
    if (!working_on_large_request())
        return request_continue_as_large(request);
    const Format *format = format_named(request->name);
    bool wrapped = request_flag(request, "withWarnings", false);
    if (!format && !g_str_equal(request->name, OWN_FORMAT)) {
        g_autofree char *names = format_names();
        return response_error(MHD_HTTP_NOT_FOUND,
                              "there is no format \"%.60s\"; the formats are " OWN_FORMAT ", %s",
                              request->name, names);
    }
    if (!format && (request_parameter(request, "cluster") || request_parameter(request, "name")))
        return response_error(MHD_HTTP_BAD_REQUEST,
                              "the format " OWN_FORMAT
                              " is the whole configuration, and takes no cluster or name");

    g_auto(Reading) reading = request_read(request);
    json_auto_t *document = format ? export_cluster(request, format, reading.fleet)
                                   : export_everything(&request->principal, reading.fleet);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    Response *response = request_stamp(request, response_json(MHD_HTTP_OK), reading.fleet);
    reading_end(&reading);

    bool yaml = wants_yaml(request, format);
    json_auto_t *listed = format || yaml ? NULL : json_pack("{sO}", "items", document);
    g_autofree char *text =
        yaml ? yaml_write_documents(document)
             : json_dumps(listed ? listed : document, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    if (wrapped) {
        out_object(response->body, NULL);
        out_text(response->body, "text", text);
        problems_encode(response->body, "warnings", request->problems.warnings);
        out_end_object(response->body);
        return response;
    }
    if (yaml) {
        response->content_type = "application/yaml";
        append_comments(response->body, request->problems.warnings);
    }
    g_string_append(response->body, text);
    return response;
}
