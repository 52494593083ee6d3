/* Heartbeats, and draining. */
#include "decode.h"
#include "node.h"
#include "object_answer.h"
#include "queue.h"
#include "routes.h"

typedef struct {
    Report report;
    char *applied_version;
} Heartbeat;

static const Field HEARTBEAT_FIELDS[] = {
    {"report", FIELD_INLINE, .offset = offsetof(Heartbeat, report), .fields = REPORT_FIELDS},
    {"appliedVersion", FIELD_TEXT, .offset = offsetof(Heartbeat, applied_version)},
    {0},
};

static void heartbeat_clear(Heartbeat *heartbeat)
{
    record_clear(HEARTBEAT_FIELDS, heartbeat);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heartbeat, heartbeat_clear)

static Heartbeat heartbeat_decode(Request *request)
{
    Heartbeat heartbeat = {0};
    record_init(HEARTBEAT_FIELDS, &heartbeat);
    record_decode(HEARTBEAT_FIELDS, &heartbeat, request->document, "", &request->problems);
    const Hardware *hardware = &heartbeat.report.hardware;
    FOR_EACH (gpu, hardware->gpus)
        if (gpu > hardware->gpus.items && gpu->index <= gpu[-1].index && !problems_any(&request->problems))
            problems_add(&request->problems, "/hardware/gpus", "gpus must be in order of index, each once");
    return heartbeat;
}

static Response *report_step(Request *request, Transaction *transaction)
{
    g_auto(Heartbeat) heartbeat = heartbeat_decode(request);
    const Node *node = fleet_get(transaction->fleet, KIND_NODE, request->name);
    if (!node)
        return refuse_missing(request, NULL);
    node_take_report(transaction, node, &heartbeat.report);
    return response_empty(MHD_HTTP_NO_CONTENT);
}

Response *put_node_status(Request *request)
{
    if (!request_parse(request))
        return response_problems(&request->problems);
    g_auto(Heartbeat) heartbeat = heartbeat_decode(request);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);

    g_auto(Reading) reading = request_read(request);
    const Node *node = fleet_get(reading.fleet, KIND_NODE, request->name);
    if (!node)
        return refuse_missing(request, NULL);
    if (!request->dry_run)
        presence_note(control_presence(request->services->control), node, heartbeat.applied_version,
                      control_now());
    if (request->dry_run || node_report_is_news(node, &heartbeat.report))
        return request_write(request, report_step);
    return request_stamp(request, response_empty(MHD_HTTP_NO_CONTENT), reading.fleet);
}

static Response *drain_step(Request *request, Transaction *transaction)
{
    const Node *node = fleet_get(transaction->fleet, KIND_NODE, request->name);
    if (!node)
        return refuse_missing(request, transaction->fleet);
    node_drain(transaction, node);
    queue_settle(transaction);
    return object_answer(request, MHD_HTTP_OK, fleet_get(transaction->fleet, KIND_NODE, request->name),
                         transaction->fleet);
}

Response *drain_node(Request *request)
{
    return request_write(request, drain_step);
}
