#include "document.h"
#include "kube/kube_node.h"

#include <criterion/criterion.h>

#define GPUS(count) "resources: {limits: {nvidia.com/gpu: " #count "}}"
#define A_GPU "containers: [{" GPUS(1) "}]"
#define REQUIRING(terms) \
    A_GPU ", affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: " \
          "[" terms "]}}}"

static json_t *yaml(const char *text)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_t *document = document_parse(text, strlen(text), SYNTAX_YAML, &problems);
    cr_assert(document, "%s", text);
    return document;
}

static Pod *pod_with(const char *spec)
{
    g_autofree char *text =
        g_strdup_printf("{metadata: {name: a, namespace: b, uid: 0123456789abcdef}, spec: {%s}}", spec);
    json_auto_t *document = yaml(text);
    return pod_read(document);
}

Test(kube_pod, gpus_are_counted_as_the_scheduler_does)
{
    const struct {
        const char *spec;
        int64_t slots;
    } CASES[] = {
        {"containers: [{" GPUS(1) "}, {}, {" GPUS(2) "}]", 3},
        {A_GPU ", initContainers: [{" GPUS(4) "}, {" GPUS(2) "}]", 4},
        {A_GPU ", initContainers: [{restartPolicy: Always, " GPUS(2) "}]", 3},
        {A_GPU ", initContainers: [{restartPolicy: Always, " GPUS(2) "}, {" GPUS(4) "}]", 6},
        {A_GPU ", initContainers: [{" GPUS(4) "}, {restartPolicy: Always, " GPUS(2) "}]", 4},
        {"containers: [{" GPUS(0) "}]", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Pod) pod = pod_with(CASES[i].spec);
        cr_expect_eq(pod ? pod->slots : 0, CASES[i].slots, "%s", CASES[i].spec);
    }
}

Test(kube_pod, requests_win_over_limits_and_overhead_is_added)
{
    g_autoptr(Pod) pod = pod_with("overhead: {cpu: 250m}, containers: [{resources: {requests: {cpu: 1.5}, "
                                  "limits: {cpu: 4, memory: 1Gi, nvidia.com/gpu: 1}}}]");
    cr_expect_eq(pod->millicores, 1750);
    cr_expect_eq(pod->memory, 1 << 30);
}

Test(kube_pod, labels_that_a_pool_does_not_speak_of_leave_it_open)
{
    const struct {
        const char *spec;
        Fit pool;
        Fit node;
    } CASES[] = {
        {A_GPU, FITS, FITS},
        {A_GPU ", nodeSelector: {gpu: l4}", FITS_NOT, FITS_NOT},
        {A_GPU ", nodeSelector: {gpu: h100, zone: a}", FITS_PERHAPS, FITS_NOT},
        {REQUIRING("{matchExpressions: [{key: gpu, operator: NotIn, values: [h100]}]}"), FITS_NOT, FITS_NOT},
        {REQUIRING("{matchExpressions: [{key: spot, operator: DoesNotExist}]}"), FITS_PERHAPS, FITS},
        {REQUIRING("{matchExpressions: [{key: gpu, operator: In, values: [l4]}]}, {matchExpressions: [{key: "
                   "memory, operator: Gt, values: [79]}]}"),
         FITS, FITS},
        {REQUIRING("{matchExpressions: [{key: memory, operator: Lt, values: [80]}]}"), FITS_NOT, FITS_NOT},
        {REQUIRING("{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}"), FITS_PERHAPS, FITS},
        {REQUIRING("{}"), FITS_NOT, FITS_NOT},
    };
    json_auto_t *node = yaml("{name: n1, labels: {gpu: h100, memory: 80}}");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Pod) pod = pod_with(CASES[i].spec);
        cr_expect_eq(pod_fits_labels(pod, value_at(node, "labels")), CASES[i].pool, "%s", CASES[i].spec);
        cr_expect_eq(pod_fits_node(pod, node), CASES[i].node, "%s", CASES[i].spec);
    }
}
